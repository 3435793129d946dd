"""Working out a hint for the person on turn."""

from weakref import WeakKeyDictionary

from eights.bots import master
from eights.coaching.chances import Trials
from eights.coaching.rounds import stand_ins
from eights.engine.arguments import check_type
from eights.engine.view import View
from eights.game.game import Game
from eights.text.hint import Hint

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
    ranked = sorted(view.moves, key=trials.chance, reverse=True)
    equal = [each for each in ranked if not trials.is_behind(each)]
    move = move if move in equal else trials.best()
    return Hint(
        move,
        trials.grounds(move, [each for each in ranked if each != move]),
        trials.chances(),
        [each for each in equal if each != move],
        trials.deals,
        round(trials.margin(move), 4),
        stand_ins(view, own_bots=True),
        bool(view.table.options.call) and not view.table.called and view.leaves_one(move),
    )
