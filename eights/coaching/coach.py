"""Was it the play or the cards? Each choice of a round, judged without hindsight.

A chance assumes that `master` plays on. So on average it stays as it is until the seat does
something else, and what it moves by in between is luck, whoever sits there.
"""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

from eights.bots import master
from eights.coaching.chances import Trials
from eights.coaching.rounds import CALL, RESIGN, Deed, finished_round, full_name, stand_ins
from eights.engine.arguments import check_type
from eights.engine.rules import view_of
from eights.engine.table import Move
from eights.engine.view import View
from eights.game.game import Game, Seat
from eights.text.coach import Coaching, Decision
from eights.workers.pool import Progress, checked_jobs, in_order

SMALLEST_MISTAKE = 0.04
_FULL_SHARES = 7  # of a hint's work, which the decisions of a round divide among them


def coach(
    game: Game,
    round: int | None = None,
    *,
    seat: Seat | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Coaching:
    """Judge one seat's choices in a finished round: by default the last."""
    past = finished_round(game, round, seat, "the coach")
    jobs = checked_jobs(jobs)
    check_type("progress", progress, Callable | None, "a function")

    def seen(answer: Deed) -> View:
        return view_of(answer.state, past.seat)

    moves = [each for each in past.answers if each.word not in (CALL, RESIGN)]
    chosen = [each for each in moves if len(seen(each).moves) > 1]
    forgot = [each for each in moves if each.forgot]
    share = min(1, _FULL_SHARES / (len(chosen) + len(forgot) + 1))
    questions: list[Callable[[], Any]] = [
        *(partial(_judge, seen(each), each.word, each.seq, share) for each in chosen),
        *(partial(_cost_of_forgetting, seen(each), each.word, share) for each in forgot),
        *(partial(_chance, seen(each)) for each in past.answers if each.word == RESIGN),
    ]
    moved_first = bool(chosen) and not seen(chosen[0]).history
    if not moved_first:
        questions.append(partial(_chance, view_of(past.dealt, past.seat)))
    found = iter(_answered(questions, jobs, progress))

    decisions: list[Decision] = [next(found) for _ in chosen]
    forgotten = {each.state.table.turn: next(found) for each in forgot}
    resignation = next(found) if past.resigned else 0.0
    deal = decisions[0].chances[decisions[0].usual] if moved_first else next(found)
    gains = sum(decision.gain for decision in decisions)
    choices = _rounded(gains - sum(forgotten.values()) - resignation)
    return Coaching(
        round=past.number,
        seat=past.seat,
        won=past.won,
        decisions=decisions,
        deal=deal,
        choices=choices,
        luck=_rounded(past.won - deal - choices),
        resigned=past.resigned,
        stand_ins=stand_ins(past.dealt.table, past.seat, own_bots=True),
        title=past.title,
        game=game.id,
        match=bool(game.options.to),
        resignation=resignation,
        forgotten=forgotten,
        bot=None if past.seat in game.people else full_name(past.dealt.table, past.seat),
    )


def _answered(
    questions: list[Callable[[], Any]], jobs: int, progress: Progress | None
) -> list[Any]:
    found = []
    with in_order(call, questions, min(jobs, len(questions))) as answers:
        for answer in answers:
            found.append(answer)
            if progress:
                progress(len(found), len(questions))
    return found


def _judge(view: View, played: Move, seq: int, share: float) -> Decision:
    trials, usual = Trials(view, view.moves).run(share), master(view)
    # A mistake has to stand on the very deals that a hint uses, so that the two cannot disagree.
    mistake = _is_mistake(trials, played) and _is_mistake(trials.run(), played)
    best = trials.best(played, usual)
    return Decision(
        turn=view.table.turn,
        seq=seq,
        played=played,
        best=best,
        chances=trials.chances(),
        mistake=mistake,
        doubtful=False,
        grounds=trials.grounds(best, [played]) if mistake else None,
        error=_rounded(trials.error(best, played)) if best != played else 0.0,
        deals=trials.deals,
        usual=usual,
    )


def _is_mistake(trials: Trials, move: Move) -> bool:
    best = trials.best()
    matters = trials.gap(best, move) >= SMALLEST_MISTAKE or trials.chance(best) == 1
    return matters and trials.is_outclassed(move)


def _chance(view: View) -> float:
    move = master(view) if view.moves else None
    return _rounded(Trials(view, [move]).run().chance(move))


def _cost_of_forgetting(view: View, move: Move, share: float) -> float:
    called, forgot = (Trials(view, [move], forgets).run(share / 2) for forgets in (False, True))
    return _rounded(called.chance(move) - forgot.chance(move))


def _rounded(chance: float) -> float:
    return round(chance, 4) + 0.0  # never -0.0
