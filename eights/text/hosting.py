"""What the host's server tells a phone."""

from typing import Literal

from eights.text.language import say

Why = Literal[
    "moved on", "turn", "not over", "taken", "no seat", "cookies", "address", "unreadable", "failed"
]


def refused(why: Why) -> str:
    return {
        "moved on": say("The game has moved on, so that was not applied."),
        "turn": say("It is not your turn."),
        "not over": say("That waits for the end of the game."),
        "taken": say("That seat is not free. The host can free it."),
        "no seat": say("This browser has no seat."),
        "cookies": say("A seat needs a browser that keeps cookies."),
        "address": say("Use the address in the host's link."),
        "unreadable": say("The host cannot read that request."),
        "failed": say("That failed. The host's terminal says why."),
    }[why]


def of_seat(news: Literal["sat", "moved", "freed", "has one"], name: str) -> str:
    return {
        "sat": say("{name} sat down.", name=name),
        "moved": say("{name} sat down at another browser.", name=name),
        "freed": say("The host freed {name}'s seat.", name=name),
        "has one": say("This browser is {name}'s already.", name=name),
    }[news]


def hint_too_soon(seconds: int) -> str:
    return say("Wait {seconds} seconds between hints.", seconds=seconds)
