"""A hint for the person on turn: a move, a reason, and each move's chance."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from eights.analysis.chances import Trials, spoken
from eights.analysis.reasons import why
from eights.analysis.rounds import stand_ins
from eights.bots.expert import advice
from eights.engine.errors import check_type
from eights.engine.view import Move, View
from eights.game.game import Game
from eights.words import counted_as, percent, standing_in

WORK = 100_000
_MOST_DEALS = 2_000
_TOO_CLOSE = 2.0  # standard errors


class Hint(Struct, frozen=True):
    move: Move
    reason: str
    chances: dict[Move, float]  # of winning the round, after each legal move
    too_close: list[Move]  # the other moves that may be just as good
    deals: int
    margin: float  # how far the move's chance may be off
    stand_ins: list[str]  # those for whom `expert` played

    def lines(self) -> list[str]:
        ranked = sorted(self.chances, key=lambda move: (-self.chances[move], move != self.move))
        each = ", ".join(f"{move} {percent(self.chances[move])}" for move in ranked)
        margin = counted_as(max(1, round(100 * self.margin)), "point")
        lines = [
            f"Hint: {spoken(self.move)}. {self.reason}",
            f"Chance to win: {each} (give or take {margin}).",
        ]
        if self.too_close:
            close = [move for move in ranked if move == self.move or move in self.too_close]
            lines.append(f"Too close to call: {', '.join(close)}.")
        return lines + standing_in(self.stand_ins)


_last_given: WeakKeyDictionary[Game, tuple[View, Hint]] = WeakKeyDictionary()


def hint(game: Game) -> Hint:
    """Advice from what the person on turn can see. The game records that it was given."""
    check_type("game", game, Game, "an eights.Game")
    game.note_hint()
    view = game.view()
    if game not in _last_given or _last_given[game][0] != view:
        _last_given[game] = view, _work_out(view)
    return _last_given[game][1]


def _work_out(view: View) -> Hint:
    trials, (move, reason) = Trials(view), advice(view)
    work = WORK if len(view.moves) > 1 else WORK / 3
    while trials.work < work and trials.deals < _MOST_DEALS:
        trials.deal()
    if better := [other for other in view.moves if trials.clearly_better(other, move)]:
        usual, move = move, max(better, key=trials.chance)
        reason = why(view, move, usual) or "It wins clearly more often."
    close = [
        other
        for other in view.moves
        if other != move and trials.gap(move, other) < _TOO_CLOSE * trials.error(move, other)
    ]
    others = stand_ins(view.table.seats, view.seat, own_bots=True)
    margin = round(trials.margin(move), 4)
    return Hint(move, reason, trials.chances(), close, trials.deals, margin, others)
