"""A mistake or a doubtful choice, shown where it was made, and playing on from there."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from eights import Coaching, Refusal, Review, Step
from eights.table.cards import with_suits
from eights.table.dialogs import Dialogs
from eights.table.picture import Picture, moves_of
from eights.table.sheets import prose
from eights.text.cards import with_symbol
from eights.text.table import Keys, Words


class Mistake(NamedTuple):
    seat: int
    turn: int
    seq: int | None  # of the move. None stands for the start of the turn.
    lesson: str
    best: str
    chances: Mapping[str, float]

    def place_in(self, steps: Sequence[Step]) -> int:
        """The step after which it was made."""
        if self.seq:
            return bisect_left(steps, self.seq, key=lambda step: step.seq) - 1
        begun = (n for n, s in enumerate(steps) if s.scene.turn >= self.turn and s.scene.offer)
        return next(begun, len(steps) - 1)

    def shown_on(self, picture: Picture) -> Picture:
        offer = picture.scene.offer
        return replace(
            picture.saying(with_suits(self.lesson)),
            step=structs.replace(picture.step, turn=self.turn),
            near=self.seat,
            moves=moves_of(offer) if offer else [],
            chosen=self.best,
            suit=self.best if offer and offer.suits else None,
            chances=self.chances,
            best=self.best,
        )


def mistakes_in(found: Coaching | Review | Refusal) -> list[Mistake]:
    if isinstance(found, Coaching):
        lessons = ((each, " ".join(found.lesson(each, with_symbol))) for each in found.shown)
        return [Mistake(found.seat, d.turn, d.seq, told, d.best, d.chances) for d, told in lessons]
    if isinstance(found, Review) and found.last_chance and found.answers:
        lesson = found.lesson(with_symbol)
        return [Mistake(found.seat, found.last_chance, None, lesson, found.answers[0], {})]
    return []


async def may_fork(dialogs: Dialogs) -> bool:
    game = dialogs.worker.game
    try:
        game.check_bots()
    except Refusal:
        await dialogs.tell(prose(Keys().play_on.does, Words().needs_own_bots))
        return False
    return game.over or await dialogs.confirm(Words().playing_on)
