"""The choice of the next game: who plays, the bots and the rules."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice

from eights.bots import BOTS
from eights.engine.errors import Refusal
from eights.engine.options import MOST_PLAYERS, Options
from eights.engine.seats import is_person
from eights.game.game import Game
from eights.room.record import Choice, Record
from eights.room.room import Declined, Room, require
from eights.text.questions import answered, now_resting, questions, with_players
from eights.text.room import refused
from eights.text.rule_sets import load_rules, rule_names


def bots_of(choice: Choice) -> list[str]:
    """A person who joins takes a bot's seat."""
    return list(islice(cycle(choice.bots), max(0, choice.seats - len(choice.players))))


def options_of(choice: Choice) -> Options:
    """Declines if this choice cannot be dealt."""
    require(choice.players, "nobody plays")
    require(len(choice.players) <= MOST_PLAYERS, "too many", number=MOST_PLAYERS)
    try:
        return with_players(choice.options, max(choice.seats, len(choice.players)))
    except Refusal as refusal:
        raise Declined(str(refusal)) from None


def options_to_change(choice: Choice) -> Options:
    """For as many players as there will be, so that the form offers only what they can play."""
    with suppress(Declined):
        return options_of(choice)
    return choice.options


def sets_of(choice: Choice) -> list[str]:
    """The built-in and the saved sets. The empty name stands for the room's own rules."""
    return ["", *rule_names()] if choice.own else rule_names()


def follow(record: Record, game: Game, dealt_here: bool) -> None:
    """Make the choice a rematch of this game, in which the next person begins."""
    choice, players = record.choice, [game.names[seat] for seat in game.people]
    everybody = dict.fromkeys([*players[1:], players[0], *choice.players])
    choice.players = [n for n in everybody if n in record.people and not record.people[n].left]
    choice.follows = game.id or 0
    if not dealt_here:
        bots = [seat for seat in game.seats if not is_person(seat)]
        choice.seats, choice.bots = len(game.seats) if bots else 2, bots or choice.bots
        _set_rules(choice, game.options)
        choice.resting = []


@contextmanager
def _choosing(room: Room) -> Iterator[Choice]:
    with room.changing() as record:
        require(not room.running, "not over")
        yield record.choice


def choose_player(room: Room, name: str, plays: bool) -> None:
    with _choosing(room) as choice:
        require(name in room.people and not room.people[name].left, "moved on")
        if plays != (name in choice.players):
            choice.players.append(name) if plays else choice.players.remove(name)


def choose_bots(room: Room, bot: str, count: int) -> None:
    """Without a `bot`, they stay of the kind that they are."""
    with _choosing(room) as choice:
        seats = len(choice.players) + count if count else 2
        require(bot in ("", *BOTS) and count >= 0, "unreadable")
        require(seats <= MOST_PLAYERS, "too many", number=MOST_PLAYERS)
        choice.seats, choice.bots = max(seats, 2), [bot] if bot else choice.bots


def choose_rules(room: Room, name: str) -> None:
    with _choosing(room) as choice:
        require(name in sets_of(choice), "unreadable")  # any other name could be taken for a file's
        choice.options = choice.own if choice.own and not name else load_rules(name)
        choice.rules, choice.resting = name, []


def answer_question(room: Room, key: str, value: object) -> None:
    with _choosing(room) as choice:
        options = options_to_change(choice)
        offered = [v for each in questions(options) if each.key == key for _, v in each.answers]
        if value not in offered:
            raise Declined(refused("moved on"))
        _set_rules(choice, answered(options, key, offered[offered.index(value)], choice.resting))
        choice.resting = now_resting(choice.resting, options, choice.options)


def _set_rules(choice: Choice, options: Options) -> None:
    choice.options, choice.rules = options, ""
    for name in rule_names():
        with suppress(Refusal):  # a set that cannot be read, or not played by so many
            if load_rules(name).changed(players=options.players) == options:
                choice.rules = name
                return
    choice.own = options
