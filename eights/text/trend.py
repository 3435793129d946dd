"""What the coach found in many games."""

from math import hypot

from msgspec import Struct

from eights.text.coach import signed, title
from eights.text.language import say, say_counted


class Trend(Struct, frozen=True):
    """Chances of winning, per game. A margin holds 19 times in 20. Too few games have none."""

    games: int
    choices: float
    choices_margin: float | None
    luck: float
    luck_margin: float | None
    newer: float | None  # the choices in that half of the games
    newer_margin: float | None
    older: float | None
    older_margin: float | None
    kind: str | None  # of choice that cost most
    game: int | None  # where it cost most
    round: int | None
    turn: int | None

    def lines(self) -> list[str]:
        lines = [
            say_counted(
                "Your last finished game, in points of your chance to win:",
                "Your last {count} finished games, in points of your chance to win, per game:",
                self.games,
            ),
            say("Your choices: {points}", points=_points(self.choices, self.choices_margin)),
            say("Luck: {points}", points=_points(self.luck, self.luck_margin)),
        ]
        if self.newer is not None and self.older is not None:
            newer = _points(self.newer, self.newer_margin)
            older = _points(self.older, self.older_margin)
            halves = say(
                "Your choices in the newer half: {new}. In the older: {old}.", new=newer, old=older
            )
            lines += ["", halves, self._change(self.newer - self.older)]
        if self.kind:
            place = {"turn": self.turn, "game": title(self.game, self.round)}
            lines += ["", _cost_most(self.kind), say("Look at turn {turn} of {game}.", **place)]
        return lines

    def _change(self, change: float) -> str:
        if self.newer_margin is None or self.older_margin is None:
            return say("These are too few games to tell whether you are getting better.")
        if abs(change) <= hypot(self.newer_margin, self.older_margin):
            return say("That is no clear change.")
        return say("You seem to play better.") if change > 0 else say("You seem to play worse.")


def _points(mean: float, margin: float | None) -> str:
    points = signed(round(100 * mean))
    if margin is None:
        return points
    return say("{points} (give or take {margin})", points=points, margin=round(100 * margin))


def _cost_most(kind: str) -> str:
    return {
        "suit": say("What cost most was the suit that you named."),
        "waiting": say("What cost most was drawing or passing when a card would do better."),
        "playing": say(
            "What cost most was playing a card when drawing or passing would do better."
        ),
        "wild": say("What cost most was when you played your wild cards."),
        "special": say("What cost most was when you played your special cards."),
        "plain": say("What cost most was your pick among plain cards."),
        "call": say('What cost most was not calling "last card".'),
    }[kind]
