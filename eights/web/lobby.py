"""What a browser is sent of the room: its people, the next game, and the games so far."""

from typing import Any

from eights.engine.options import MOST_PLAYERS
from eights.room import choosing, games, seats, stored
from eights.room.room import Declined, Room, people_at
from eights.text.questions import questions, second_pack_advice
from eights.text.room import bot_labels, notice, tally
from eights.text.words import bots_label


def about_room(room: Room, browser: str) -> dict[str, Any]:
    """It names no browser, and is worked out without the store."""
    record, people, tables = room.record, room.people, room.tables
    me = record.name_of(browser)
    return {
        "me": me,
        "table": record.game,
        "running": bool(room.running),
        "people": [
            {
                "name": name,
                "state": _state(room, name),
                "plays": name in record.choice.players,
                "was_mine": browser in (person.browser, *person.earlier),
                "may_stand_in": games.may_stand_in(room, me, name),
            }
            for name, person in people.items()
        ],
        "awaited": room.awaited,
        "reminded": [name for name, person in people.items() if person.reminded],
        "notices": [
            (each.number, notice(each.news, each.name, each.by, each.game), each.is_grave)
            for each in record.notices
        ],
        "asked": next(((a.name, a.code) for a in record.asks if a.browser == browser), None),
        "asks": [
            {"name": ask.name, "code": ask.code, "may_allow": seats.may_allow(room, me, ask.name)}
            for ask in record.asks
            if ask.name == me or room.is_seated(me)
        ],
        "aside": [
            {"id": n, "mine": me in people_at(tables[n])} for n in record.aside if n in tables
        ],
        "may_set_aside": games.may_set_aside(room, me),
        "last_end": record.last_end[0] if me in record.last_end[1] else None,
        "choice": None if room.running else _choice(room),
    }


def _state(room: Room, name: str) -> str:
    if room.is_free(name):
        return "free"
    left = (person := room.record.people.get(name)) and person.left
    return "left" if left else "here" if room.is_there(name) else "gone"


def _choice(room: Room) -> dict[str, Any]:
    choice = room.record.choice
    try:
        options = choosing.options_of(choice)
        advice = second_pack_advice(options, options.players)
    except Declined as why_not:
        advice = str(why_not)
    people = len(choice.players)
    return {
        "rules": choice.rules,
        "options": choice.options,
        "bot": bots_label(choice.bots),
        "bots": len(choosing.bots_of(choice)),
        "counts": list(range(max(0, 2 - people), max(0, MOST_PLAYERS - people) + 1)),
        "advice": advice,
    }


def form(room: Room) -> dict[str, Any]:
    """All that can be chosen."""
    asked = questions(choosing.options_to_change(choice := room.record.choice))
    return {"sets": choosing.sets_of(choice), "bots": bot_labels(), "questions": asked}


def games_so_far(room: Room, before: int) -> dict[str, Any]:
    wins = stored.wins(room.store, room.id, room.people)
    page = stored.listed_games(room.store, room.id, before)
    names = [name for name, _ in wins.most_common() if name][: seats.MOST_PEOPLE]
    more = len(page) == stored.GAMES_IN_A_PAGE
    return {"tally": tally(wins, names), "games": page, "more": more}
