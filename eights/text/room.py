"""What a room tells its people: refusals, notices and the tally."""

from collections import Counter
from typing import Literal

from eights.text.language import phrase, say
from eights.text.words import games_won, set_off, shown_name

Why = str  # a key of _REFUSALS
News = Literal[
    "sat", "moved", "left", "freed", "asked", "allowed", "turned down", "took back", "stood in",
    "came back", "set aside", "took up", "reminded", "not reminded",
]  # fmt: skip

_REFUSALS = {
    "moved on": phrase("The game has moved on, so that was not applied."),
    "turn": phrase("It is not your turn."),
    "illegal": phrase("That cannot be done now."),
    "no undo": phrase("There is no move of yours to take back."),
    "not over": phrase("That waits for the end of the game."),
    "players only": phrase("That is for those who play in this game."),
    "taken": phrase("That name is taken. If it is yours, pick it and ask for its seat."),
    "has one": phrase("This browser is {name}'s already."),
    "bad name": phrase(
        'A name has 1 to {number} characters and no comma, and is not "you", "nobody" or '
        '"Player 2".'
    ),
    "nameless": phrase("{name} needs a name to play with others: leave, and then type one."),
    "full": phrase("A room has at most {number} people. The host can free a name."),
    "no ask": phrase("Nobody asks for that seat any more."),
    "host only": phrase("Only the host can allow that."),
    "is there": phrase("No bot can stand in for {name} now."),
    "nobody plays": phrase("Choose at least one person to play."),
    "too many": phrase("A table has at most {number} seats."),
    "deals": phrase("A room has at most {number} deals a minute."),
    "aside": phrase("At most {number} games can be set aside. Finish one of them, or resign."),
    "own bot": phrase("That game has a bot of the host's own, so only the host can resume it."),
    "hint": phrase("Wait {number} seconds between hints."),
    "no seat": phrase("This browser has no seat."),
    "cookies": phrase("A seat needs a browser that keeps cookies."),
    "link": phrase("This link leads to no table. Ask the host for the new one."),
    "address": phrase("Use the address in the host's link."),
    "unreadable": phrase("The host cannot read that request."),
    "failed": phrase("That failed. The host's terminal says why."),
}
_NOTICES: dict[News, str] = {
    "sat": phrase("{name} sat down."),
    "moved": phrase("{name} sat down at another browser."),
    "left": phrase("{name} left."),
    "asked": phrase("Somebody asks for {name}'s seat."),
    "allowed": phrase("{by} allowed another browser to take {name}'s seat."),
    "turned down": phrase("{by} turned down the request for {name}'s seat."),
    "took back": phrase("{name}'s earlier browser took the seat back."),
    "stood in": phrase("{by} let a bot play for {name}."),
    "came back": phrase("{name} is back."),
    "set aside": phrase("{by} set game {game} aside."),
    "took up": phrase("{by} took game {game} up again."),
    "reminded": phrase("{name} has switched on a reminder of the call."),
    "not reminded": phrase("{name} has switched off the reminder of the call."),
}
_NOTICES_OF_THE_HOST: dict[News, str] = {
    "freed": phrase("The host freed {name}'s seat."),
    "allowed": phrase("The host allowed another browser to take {name}'s seat."),
    "stood in": phrase("The host let a bot play for {name}."),
    "set aside": phrase("The host set game {game} aside."),
}


def refused(why: Why, name: object = "", **places: object) -> str:
    return say(_REFUSALS[why], name=shown_name(str(name)), **places)


def notice(news: News, name: str, by: str, game: int) -> str:
    """`by` is the person who did it, or nothing for the host."""
    name, by = shown_name(name), shown_name(by)
    if news == "stood in" and by == name:
        return say("{name} lets a bot play for a while.", name=name)
    sentences = _NOTICES if by and news in _NOTICES else _NOTICES | _NOTICES_OF_THE_HOST
    return say(sentences[news], name=name, by=by, game=game)


def tally(wins: Counter[str | None], names: list[str]) -> str:
    """Between these people, and the bots, who are None."""
    ranked = sorted(names, key=lambda name: (-wins[name], name))
    return games_won({set_off(name): wins[name] for name in ranked}, wins[None]) if names else ""


def bot_labels() -> dict[str, str]:
    """The built-in bots, weakest first where that can be said."""
    return {
        "novice": say("easy (novice)"),
        "expert": say("medium (expert)"),
        "master": say("hard (master)"),
        "classic": "classic",
        "first-fit": "first-fit",
    }
