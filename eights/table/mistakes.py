"""A mistake, shown where it was made, and playing on from there."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from eights import Coaching, Refusal, Review, Step
from eights.table.cards import with_suits
from eights.table.dialogs import Dialogs
from eights.table.frame import Frame, Key, moves_of
from eights.table.look import BRIGHT, TEXT
from eights.table.sheets import prose
from eights.text.words import with_symbol

PLAY_ON = Key("f", "Play on", "f")

_ANSWERS_SHOWN = 8
_NO_BOTS = "This game needs its own bots. `eights fork` takes them with --bots."
_A_LOOK = "This game stays as it is, and records that somebody has looked at its hidden cards."


class Stopped(Exception):
    """Nobody waits for the coach or the review any more."""


class Mistake(NamedTuple):
    seat: int
    turn: int
    seq: int | None  # of the move. None stands for the start of the turn.
    words: str
    best: str
    chances: Mapping[str, float]

    def place_in(self, steps: Sequence[Step]) -> int:
        """The step after which it was made."""
        if self.seq:
            return bisect_left(steps, self.seq, key=lambda step: step.seq) - 1
        begun = (n for n, s in enumerate(steps) if s.scene.turn >= self.turn and s.scene.offer)
        return next(begun, len(steps) - 1)

    def shown_on(self, frame: Frame) -> Frame:
        offer = frame.scene.offer
        return replace(
            frame,
            step=structs.replace(frame.step, turn=self.turn),
            near=self.seat,
            recap=[],
            message=[(f"Turn {self.turn}:", BRIGHT), *with_suits(f" {self.words}", TEXT)],
            moves=moves_of(offer) if offer else [],
            chosen=self.best,
            suit=self.best if offer and offer.suits else None,
            chances=self.chances,
            best=self.best,
        )


def mistakes_in(found: Coaching | Review) -> list[Mistake]:
    if isinstance(found, Review):
        if not (found.last_chance and found.answers):
            return []
        first = ", ".join(map(with_symbol, found.answers[:_ANSWERS_SHOWN]))
        more = " and so on" if found.answers[_ANSWERS_SHOWN:] or found.withheld else ""
        words = f"your last chance. With hindsight, this wins: {first}{more}."
        return [Mistake(found.seat, found.last_chance, None, words, found.answers[0], {})]
    mistakes = []
    for each in found.decisions:
        if each.mistake:
            played, best = (each.told(move, with_symbol) for move in (each.played, each.best))
            words = f"you chose to {played}. Best: {best}. {each.reason or ''}"
            mistakes.append(
                Mistake(found.seat, each.turn, each.seq, words, each.best, each.chances)
            )
    return mistakes


async def may_fork(dialogs: Dialogs, frame: Frame) -> bool:
    game = dialogs.link.game
    try:
        game.check_bots()
    except Refusal:
        await dialogs.tell(frame, prose("Play on", _NO_BOTS))
        return False
    return game.over or await dialogs.confirm(frame, "Play on as a new game?", _A_LOOK, "Play on")
