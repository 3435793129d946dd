"""The words of the replay page, and of the table that it shares with the phones."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from eights.engine import events as e
from eights.engine.seats import people
from eights.engine.table import Table
from eights.text.language import ENGLISH, language, listed, say, say_counted
from eights.text.words import NAMELESS, shown_name, shown_names

# These places stay in the sentences that a page is handed, for its script to fill.
OPEN = {place: f"{{{place}}}" for place in ("name", "number", "total", "text")}
_MOST_CARDS = 108  # in two packs with their jokers


def table_words() -> dict[str, object]:
    """By the names that scripts and templates know them by. `cards` has one for each number."""
    return {
        "title": say("Crazy Eights"),
        "too_old": say(
            "The table needs JavaScript, and at least Safari on iOS 15.4, Chrome 108, "
            "Samsung Internet 21 or Firefox 121."
        ),
        "nameless": {name: shown_name(name) for name in NAMELESS},
        "table": say("Table"),
        "suits": {"C": say("Clubs"), "D": say("Diamonds"), "H": say("Hearts"), "S": say("Spades")},
        "cards": [say_counted("{count} card", "{count} cards", n) for n in range(_MOST_CARDS + 1)],
        "points": say("{number} pts", **OPEN),
        "stockpile": say("Stockpile {number}", **OPEN),
        "pile": say("Pile"),
        "clockwise": say("Play goes clockwise"),
        "anticlockwise": say("Play goes anticlockwise"),
        "bot": say("bot"),
        "winner": say("winner"),
        "resigned": say("resigned"),
        "owes": say("owes {number}", **OPEN),
        "drew": say("drew {number}", **OPEN),
        "skipped": say("skipped"),
        "last_card": say("last card"),
        "round": say("Round {number}", **OPEN),
        "coach": say("Coach"),
    }


def page_words(game_id: int | None) -> dict[str, object]:
    return table_words() | {
        "title": say("Crazy Eights: game {id}", id=game_id) if game_id else say("Crazy Eights"),
        "hands": say("Hands"),
        "all_hands": say("All"),
        "peoples_hands": say("People’s"),  # noqa: RUF001
        "no_hands": say("None"),
        "turns": say("Turns"),
        "rounds": say("Round"),
        "first_turn": say("First turn"),
        "previous_turn": say("Previous turn"),
        "next_turn": say("Next turn"),
        "last_turn": say("Last turn"),
        "next_mistake": say("Next mistake"),
        # Translators: a key of the keyboard.
        "home_key": say("Home"),
        # Translators: a key of the keyboard.
        "end_key": say("End"),
        # Translators: starts the replay.
        "play": say("Play"),
        "pause": say("Pause"),
        "link_to_turn": say("A link to this turn"),
        "turn_of": say("Turn {number} of {total}", **OPEN),
        "end_of_round": say("End of round"),
        "end": say("The end"),
        "no_such_turn": say("The link names no turn of this game, whose last is {number}.", **OPEN),
        "taken_back": say("Taken back later:"),
        "to_move": say("{name} is to move.", **OPEN),
        "transcript": say("Transcript"),
        "you_are": "“You” are {name}" if language() == ENGLISH else "",  # in the transcript
        "events": say("Events of this turn"),
        "hidden": say("hidden"),
        "no_events": say("Nothing has happened yet."),
        "about": say("Rules and record"),
        "fingerprint": say("Fingerprint"),
    }


def summary(table: Table) -> str:
    """The line under the title. It calls nobody "you", since a friend may be reading."""
    result = say("Nobody won") if table.over else say("Unfinished")
    if table.winner is not None:
        result = say("{name} won", name=shown_names(table.seats)[table.winner])
    humans = len(people(table.seats))
    players = [say_counted("{count} person", "{count} people", humans)] if humans else []
    if bots := len(table.seats) - humans:
        players.append(say_counted("{count} bot", "{count} bots", bots))
    parts = [result, listed(players)]
    if table.options.to:
        parts.append(say_counted("{count} round", "{count} rounds", table.round))
    return " · ".join([*parts, say_counted("{count} turn", "{count} turns", table.turn)])


def facts(table: Table, events: Sequence[e.Event], begun: date) -> dict[str, str]:
    """Each fact that applies, under its heading. `events` are those that the reader may know."""
    found = {"Rules": str(table.options)} if language() == ENGLISH else {}  # in the flags' words
    found[say("Begun")] = f"{begun} (UTC)"
    for event in events:
        if isinstance(event, e.Forked):
            origin = say("of game {id}, at turn {turn}", id=event.parent, turn=event.turn)
            found[say("Fork")] = origin
        elif isinstance(event, e.Started) and event.seed:
            found[say("Seed")] = event.seed
    times = Counter(map(type, events))
    helps = {
        e.Hinted: say_counted("{count} hint", "{count} hints", times[e.Hinted]),
        e.TookBack: say_counted("{count} takeback", "{count} takebacks", times[e.TookBack]),
        e.Peeked: say_counted("{count} peek", "{count} peeks", times[e.Peeked]),
        e.Looked: say_counted("{count} look", "{count} looks", times[e.Looked]),
    }
    if used := [helps[kind] for kind in helps if times[kind]]:
        found[say("Help")] = ", ".join(used)
    return found
