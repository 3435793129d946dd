"""Which browser has which name. A browser is known by its mark, and the host by None."""

import secrets

from eights.engine.errors import Refusal
from eights.engine.seats import LONGEST_NAME
from eights.game.seating import seat_players
from eights.room.record import Ask, Person, Record
from eights.room.room import Declined, Room, require
from eights.text import host as said
from eights.text.room import News, refused

MOST_PEOPLE = 20
MOST_ASKS = 5  # a further one takes the place of the oldest
_EARLIER_KEPT = 20


def sit(room: Room, browser: str, typed: str) -> None:
    """Take a new name or a free one, or take back one that this browser had."""
    with room.changing() as record:
        name, own = record.find(typed) or _new_name(typed), record.name_of(browser)
        if own == name:
            return
        require(own is None, "has one", name=own)
        if name not in record.people:
            _make_space(room, record)
        person = record.people.setdefault(name, Person())
        news: News = "moved" if person.vacated else "sat"
        if browser in person.earlier:
            _note_look(room, name)
            news, person.earlier = "took back", person.earlier[: person.earlier.index(browser)]
        elif browser != person.browser:
            require(not person.browser and name != room.host, "taken")
            everybody = record.people.values()
            had_another = any(browser in (each.browser, *each.earlier) for each in everybody)
            if had_another or person.vacated:
                _note_look(room, name)
        _seat(record, name, browser)
        record.announce(news, name)
    room.see(browser)


def _new_name(typed: str) -> str:
    try:
        return seat_players("classic", [typed], 2).seats[0].partition(":")[2]
    except Refusal:
        raise Declined(refused("bad name", number=LONGEST_NAME)) from None


def _make_space(room: Room, record: Record) -> None:
    if len(record.people) >= MOST_PEOPLE:
        unused = [name for name in record.people if room.is_free(name) and not room.games_of(name)]
        require(unused, "full", number=MOST_PEOPLE)
        del record.people[unused[0]]
        _sit_out(record, unused[0])


def _seat(record: Record, name: str, browser: str) -> None:
    person = record.people[name]
    if (person.left or not person.browser) and name not in record.choice.players:
        record.choice.players.append(name)
    person.browser, person.left, person.vacated = browser, False, False
    record.asks = [ask for ask in record.asks if ask.browser != browser]


def _sit_out(record: Record, name: str) -> None:
    record.choice.players = [each for each in record.choice.players if each != name]


def _note_look(room: Room, name: str) -> None:
    """Before the seat changes hands, so that no kill can leave a hand shown and unrecorded."""
    for game_id in room.games_of(name):
        room.games[game_id].note_look("seat")


def leave(room: Room, browser: str) -> None:
    """Give up this browser's name, or its request for one."""
    with room.changing() as record:
        record.asks = [ask for ask in record.asks if ask.browser != browser]
        if name := record.name_of(browser):
            record.people[name].left = True
            _sit_out(record, name)
            record.announce("left", name)


def ask_for(room: Room, browser: str, typed: str) -> None:
    with room.changing() as record:
        name, own = record.find(typed) or "", record.name_of(browser)
        require(own is None, "has one", name=own)
        require(name and name != room.host and not room.is_free(name), "moved on")
        others = [ask for ask in record.asks if ask.browser != browser]
        code = secrets.choice([n for n in range(100, 1000) if n not in [a.code for a in others]])
        record.asks = [*others, Ask(name, browser, code)][-MOST_ASKS:]
        record.announce("asked", name)
    room.tell(said.asked(name=name, code=code))


def may_allow(room: Room, by: str | None, name: str) -> bool:
    """Whether a person may allow a request for this seat. The host always may."""
    return by != name and room.is_seated(by) and not room.is_there(name)


def allow(room: Room, by: str | None, name: str, code: int) -> None:
    with room.changing() as record:
        ask = _take_ask(record, name, code)
        require(by is None or may_allow(room, by, name), "host only")
        _note_look(room, name)
        if (person := record.people[name]).browser and not person.left:
            person.earlier = [*person.earlier, person.browser][-_EARLIER_KEPT:]
        _seat(record, name, ask.browser)
        record.announce("allowed", name, by or "")
    room.see(ask.browser)


def turn_down(room: Room, by: str, name: str, code: int) -> None:
    with room.changing() as record:
        require(by == name or room.is_seated(by), "players only")
        _take_ask(record, name, code)
        record.announce("turned down", name, by)


def _take_ask(record: Record, name: str, code: int) -> Ask:
    found = [ask for ask in record.asks if (ask.name, ask.code) == (name, code)]
    require(found, "no ask")
    record.asks.remove(found[0])
    return found[0]


def free(room: Room, name: str) -> None:
    with room.changing() as record:
        if not record.people.get(name, Person()).browser:
            raise Declined(said.no_browser(name=name))
        record.free(name)


def remind(room: Room, name: str, wanted: bool) -> None:
    with room.changing() as record:
        if (person := record.people.get(name)) and person.reminded != wanted:
            person.reminded = wanted
            record.announce("reminded" if wanted else "not reminded", name)
