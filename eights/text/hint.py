"""A hint: a move, a reason, and each move's chance. It is worded when it is read."""

from msgspec import Struct

from eights.engine.table import Move
from eights.text.coach import assumption, move_name
from eights.text.language import listed, say, say_counted
from eights.text.reasons import Grounds, advocate
from eights.text.turn import Spell
from eights.text.words import percent


class Hint(Struct, frozen=True):
    move: Move
    grounds: Grounds
    chances: dict[Move, float]  # of winning the round, after each legal move
    too_close: list[Move]  # the other moves that may be just as good
    deals: int
    margin: float  # how far the move's chance may be off
    stand_ins: list[str]  # the others for whom `master` played
    call: bool = False  # whether "last card" has to be called before the move

    @property
    def reason(self) -> str:
        return advocate(self.grounds, self.too_close)

    @property
    def assumption(self) -> str:
        return assumption(None, self.stand_ins)

    def advice(self, spell: Spell = str) -> str:
        """What to do, with no figures: that moves are about equal, or else why this one."""
        equal = listed([spell(move) for move in (self.move, *self.too_close[:2])])
        at = {"move": move_name(self.move, spell), "equal": equal}
        if self.too_close and self.call:
            return say('Hint: {equal} are about equal, so call "last card", then {move}.', **at)
        if self.too_close:
            return say("Hint: {equal} are about equal, so you may as well {move}.", **at)
        calling = say('Hint: call "last card", then {move}.', **at)
        told = calling if self.call else say("Hint: {move}.", **at)
        return f"{told} {self.reason}"

    def lines(self, spell: Spell = str) -> list[str]:
        ranked = sorted(self.chances, key=lambda move: (-self.chances[move], move != self.move))
        figures = say_counted(
            "Chance to win: {chances} (give or take {count} point).",
            "Chance to win: {chances} (give or take {count} points).",
            max(1, round(100 * self.margin)),
            chances=", ".join(f"{spell(move)} {percent(self.chances[move])}" for move in ranked),
        )
        close = ", ".join(spell(move) for move in ranked if move in (self.move, *self.too_close))
        doubt = [say("Too close to call: {moves}.", moves=close)] if self.too_close[2:] else []
        return [self.advice(spell), figures, *doubt, self.assumption]
