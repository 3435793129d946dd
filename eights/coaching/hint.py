"""A hint for the person on turn: a move, a reason, and each move's chance."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from eights.bots import master
from eights.coaching.chances import Trials, assumption, spoken
from eights.coaching.reasons import advocate
from eights.coaching.rounds import stand_ins
from eights.engine.arguments import check_type
from eights.engine.view import Move, View
from eights.game.game import Game
from eights.text.rules import Spell
from eights.text.words import counted_as, percent

_TOO_CLOSE = 2.0  # standard errors


class Hint(Struct, frozen=True):
    move: Move
    reason: str
    chances: dict[Move, float]  # of winning the round, after each legal move
    too_close: list[Move]  # the other moves that may be just as good
    deals: int
    margin: float  # how far the move's chance may be off
    stand_ins: list[str]  # the others for whom `master` played
    call: bool = False  # whether "last card" has to be called before the move

    def advice(self, spell: Spell = str) -> str:
        """The move and its reason, in one line."""
        first = 'call "last card", then ' if self.call else ""
        return f"Hint: {first}{spoken(self.move, spell)}. {self.reason}"

    @property
    def assumption(self) -> str:
        return assumption("you", self.stand_ins)

    def lines(self, spell: Spell = str) -> list[str]:
        ranked = sorted(self.chances, key=lambda move: (-self.chances[move], move != self.move))
        each = ", ".join(f"{spell(move)} {percent(self.chances[move])}" for move in ranked)
        margin = counted_as(max(1, round(100 * self.margin)), "point")
        lines = [self.advice(spell), f"Chance to win: {each} (give or take {margin})."]
        if self.too_close:
            close = [spell(move) for move in ranked if move in (self.move, *self.too_close)]
            lines.append(f"Too close to call: {', '.join(close)}.")
        return [*lines, self.assumption]


# A pipe may ask a thousand times in a row before it is stopped.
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
    trials, move = Trials(view, view.moves).run(), master(view)
    if trials.is_outclassed(move):
        move = trials.best()
    rivals = sorted((each for each in view.moves if each != move), key=trials.chance, reverse=True)
    close = [
        rival
        for rival in rivals
        if trials.gap(move, rival) < _TOO_CLOSE * trials.error(move, rival)
        and not trials.is_outclassed(rival)
    ]
    return Hint(
        move,
        advocate(view, move, rivals),
        trials.chances(),
        close,
        trials.deals,
        round(trials.margin(move), 4),
        stand_ins(view.table, view.seat, own_bots=True),
        bool(view.table.options.call) and not view.table.called and view.leaves_one(move),
    )
