"""A room's games: dealing, playing, standing in, setting aside and taking up."""

import time
from contextlib import suppress
from typing import Literal

from eights.bots import BOTS
from eights.engine.errors import IllegalMove, Refusal
from eights.engine.seats import is_person, names
from eights.game.game import Game
from eights.game.saved import SavedGame
from eights.room import choosing, stored
from eights.room.record import Person, Record
from eights.room.room import Declined, Room, people_at, require, still_playing
from eights.store.errors import MovedOn
from eights.text import host as said
from eights.text.room import refused
from eights.text.words import NAMELESS

MOST_DEALS = 20  # in a minute
MOST_ASIDE = 10

Deed = Literal["move", "call", "undo", "resign", "hint"]


def begin(room: Room, game_id: int | None) -> None:
    """The host brings a game to the table. Without an ID, the one that lies there stays."""
    with room.changing() as record:
        if game_id and game_id != record.game:
            room.games[game_id] = room.games.get(game_id) or room.load(game_id)
            _clear_table(room, record, "")
        if game := room.games.get(game_id or record.game):
            _put_on_table(record, game)
            if not (game.over or _has_its_bots(game)):
                room.tell(said.own_bot(game=game.id))
                _set_aside(record, "")
        if room.host:
            record.free(room.host)


def _clear_table(room: Room, record: Record, by: str) -> None:
    if room.running:
        _set_aside(record, by)
    elif record.game:
        record.last_end = record.game, people_at(room.tables[record.game])


def _put_on_table(record: Record, game: SavedGame) -> None:
    record.game, record.aside = game.id, [each for each in record.aside if each != game.id]
    if not game.over or record.choice.follows != game.id:
        # If they sit apart already, then at screens that this room does not know.
        vacated = game.apart
        for seat in game.people:
            record.people.setdefault(game.names[seat], Person(vacated=vacated))
    if record.choice.follows != game.id:
        choosing.follow(record, game, dealt_here=False)


def _has_its_bots(game: Game) -> bool:
    with suppress(Refusal):
        game.check_bots()
        return True
    return False


def deal(room: Room, name: str, after: int) -> None:
    """`after` is the game that the person sees. Whoever asks second finds the next one dealt."""
    with room.changing() as record:
        if room.running and after < record.game:
            return
        require(not room.running, "not over")
        require(after == record.game, "moved on")
        room.deals = [moment for moment in room.deals if moment > time.monotonic() - 60]
        require(len(room.deals) < MOST_DEALS, "deals", number=MOST_DEALS)
        _clear_table(room, record, name)
        game = stored.deal(room.store, room.id, record, _next_game(room, record))
        room.deals.append(time.monotonic())
        room.games[game.id] = game
        choosing.follow(record, game, dealt_here=True)
        _put_on_table(record, game)
        at_the_end = record.last_end[1] if after else []
        room.awaited = [each for each in at_the_end if each not in (name, room.host)]
    room.tell(said.dealt(name=name, game=game.id, code=game.fingerprint))


def _next_game(room: Room, record: Record) -> Game:
    """A plain rematch keeps the seats as they were, and the bots that the host has loaded."""
    choice, last = record.choice, room.game
    options, bots = choosing.options_of(choice), choosing.bots_of(choice)
    if last and _has_its_bots(last):
        its_bots = [seat for seat in last.seats if not is_person(seat)]
        its_people = set(people_at(room.tables[last.id]))
        if (last.options, its_bots, its_people) == (options, bots, set(choice.players)):
            return last.copy().again()
    nameless = [name for name in choice.players if name in NAMELESS]
    require(not nameless or len(choice.players) == 1, "nameless", name="".join(nameless[:1]))
    built_in = [bot if bot in BOTS else "expert" for bot in bots] or ["expert"]
    return Game(built_in, options=options, humans=None if nameless else choice.players)


def join(room: Room, name: str, game_id: int) -> None:
    """This person has left the last game's end for the next game."""
    with room.playing():
        if game_id == room.record.game:
            room.awaited = [each for each in room.awaited if each != name]


def act(room: Room, name: str, game_id: int, seq: int, deed: Deed, move: str) -> Game:
    """Do what a person asks, who has seen `seq` events. Returns a copy of the game after that."""
    with room.playing():
        game, seat = _seat_in(room, name, game_id)
        # A person may resign whatever has happened meanwhile.
        require(deed == "resign" or seq == len(game.events), "moved on")
        require(deed == "resign" or seat == room.tables[game_id].seat, "turn")
        try:
            if deed == "move":
                game.move(move, seat)
            elif deed == "call":
                game.call(seat)
            elif deed == "resign":
                game.resign(seat)
            else:
                game.undo() if deed == "undo" else game.note_hint()
        except MovedOn:
            game.refresh()
            raise Declined(refused("moved on")) from None
        except IllegalMove:  # the engine's own words are English
            require(deed != "undo", "no undo")
            raise
        return game.copy()


def _seat_in(room: Room, name: str, game_id: int) -> tuple[SavedGame, int]:
    require(game_id == room.record.game and game_id in room.games, "moved on")
    require(name in people_at(room.tables[game_id]), "players only")
    return room.games[game_id], room.games[game_id].names.index(name)


def may_stand_in(room: Room, by: str | None, name: str) -> bool:
    """Whether a person may let a bot play for somebody."""
    table = room.running
    if table is None or name not in still_playing(table):
        return False
    allowed = by == name or (room.is_seated(by) and (not room.is_there(name) or room.is_slow(name)))
    return allowed and not table.has_stand_in(names(table.seats).index(name))


def stand_in(room: Room, by: str | None, name: str, game_id: int) -> None:
    """The host, who is None, may at any time."""
    with room.changing() as record:
        game, seat = _seat_in(room, name, game_id)
        if by and room.tables[game_id].has_stand_in(seat):
            return  # somebody else has asked for the same
        require(by is None or may_stand_in(room, by, name), "is there", name=name)
        game.stand_in(seat)
        record.announce("stood in", name, by or "")


def come_back(room: Room, name: str, game_id: int) -> None:
    with room.changing() as record:
        game, seat = _seat_in(room, name, game_id)
        game.come_back(seat)
        record.announce("came back", name)


def may_set_aside(room: Room, by: str | None) -> bool:
    """Its people may. If all of them have gone, the others need not wait for them."""
    table = room.running
    if table is None or by is None:
        return False
    return room.is_seated(by) or not any(map(room.is_there, still_playing(table)))


def set_aside(room: Room, name: str, game_id: int) -> None:
    with room.changing() as record:
        require(game_id == record.game and room.running, "moved on")
        require(may_set_aside(room, name), "players only")
        require(len(record.aside) < MOST_ASIDE, "aside", number=MOST_ASIDE)
        _set_aside(record, name)


def _set_aside(record: Record, by: str) -> None:
    record.announce("set aside", by=by, game=record.game)
    record.aside, record.game = [*record.aside, record.game], 0


def take_up(room: Room, name: str, game_id: int) -> None:
    with room.changing() as record:
        require(game_id in record.aside and not room.games[game_id].over, "moved on")
        require(not room.running, "not over")
        require(name in people_at(room.tables[game_id]), "players only")
        require(_has_its_bots(room.games[game_id]), "own bot")
        _clear_table(room, record, name)
        _put_on_table(record, room.games[game_id])
        record.announce("took up", by=name, game=game_id)
        room.awaited = []


def game_of(room: Room, game_id: int) -> SavedGame:
    """Any game of this room, and no other."""
    require(stored.room_of(room.store, game_id) == room.id, "not over")
    return room.store.open(game_id)


def finished(room: Room, game_id: int) -> SavedGame:
    require((game := game_of(room, game_id)).over, "not over")
    return game
