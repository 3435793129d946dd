"""Was it the play or the cards? Each choice of a round, judged without hindsight.

A chance assumes that `master` plays on. So on average it stays as it is until the seat does
something else, and what it moves by in between is luck, whoever sits there.
"""

from collections.abc import Callable, Iterable
from functools import partial
from operator import call
from typing import Any

from msgspec.structs import replace

from eights.bots import master
from eights.coaching.chances import Trials
from eights.coaching.rounds import CALL, RESIGN, Answer, Round, finished_round, full_name, stand_ins
from eights.engine.arguments import check_type
from eights.engine.cards import RANK
from eights.engine.seats import is_person
from eights.engine.table import Move
from eights.engine.view import View
from eights.game.game import Game, Seat
from eights.text.coach import MOST_SHOWN, Coaching, Decision
from eights.workers.pool import Progress, checked_jobs, in_order

SMALLEST_MISTAKE = 0.04
_SUSPECTS = 4  # decisions that get a long second look, besides any that seem to be mistakes
_FIRST_LOOK = 3  # times a hint's work, which the decisions of a round divide among them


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
    check_type("progress", progress, Callable | None, "a function")
    return judge_round(past, checked_jobs(jobs), progress)


def judge_round(
    past: Round, jobs: int = 1, progress: Progress | None = None, effort: float = 1
) -> Coaching:
    """A first look at every decision picks those that are worth a long second one."""
    seat, table = past.dealt.seat, past.dealt.table
    moves = [each for each in past.answers if each.word not in (CALL, RESIGN)]
    chosen = [each for each in moves if len(each.view.moves) > 1]
    forgot = [each for each in moves if each.forgot]
    resigned = [each for each in past.answers if each.word == RESIGN]
    share = effort * min(0.5, _FIRST_LOOK / (len(chosen) + len(forgot) + 1))
    questions: list[Callable[[], Any]] = [
        *(partial(_judge, each, share) for each in chosen),
        *(partial(_cost_of_forgetting, each, share) for each in forgot),
        *(partial(_chance, each.view, effort) for each in resigned),
    ]
    moved_first = bool(chosen) and not chosen[0].view.history
    if not moved_first:
        questions.append(partial(_chance, past.dealt, effort))
    found = iter(answered(questions, len(questions), jobs, _half(progress, 0)))

    first: list[Decision] = [next(found) for _ in chosen]
    decisions = _look_again(chosen, first, share, effort, jobs, progress)
    forgotten = {each.view.table.turn: next(found) for each in forgot}
    resignation = next(found) if resigned else 0.0
    deal = decisions[0].chances[decisions[0].usual] if moved_first else next(found)
    gains = sum(decision.gain for decision in decisions)
    choices = _rounded(gains - sum(forgotten.values()) - resignation)
    return Coaching(
        round=table.round,
        seat=seat,
        won=past.won,
        decisions=decisions,
        deal=deal,
        choices=choices,
        luck=_rounded(past.won - deal - choices),
        resigned=bool(resigned),
        stand_ins=stand_ins(past.dealt, own_bots=True),
        title=past.title,
        game=past.game,
        match=bool(table.options.to),
        resignation=resignation,
        forgotten=forgotten,
        bot=None if is_person(table.seats[seat]) else full_name(table, seat),
    )


def answered(
    questions: Iterable[Callable[[], Any]], count: int, jobs: int, progress: Progress | None
) -> list[Any]:
    found = []
    with in_order(call, questions, max(1, min(jobs, count))) as answers:
        for answer in answers:
            found.append(answer)
            if progress:
                progress(len(found), count)
    return found


def _half(progress: Progress | None, which: int) -> Progress | None:
    """The first or the second half of one bar."""
    return progress and (lambda done, count: progress(50 * which + 50 * done // count, 100))


def _look_again(
    chosen: list[Answer],
    first: list[Decision],
    share: float,
    effort: float,
    jobs: int,
    progress: Progress | None,
) -> list[Decision]:
    """The costliest are measured at length, on fresh deals.

    So is, briefly, every other that counts in the sum: to keep only the figures that happened to
    look harmless would flatter the player.
    """
    costliest = sorted(first, key=lambda each: -each.cost)[:_SUSPECTS]
    again = []
    for answer, each in zip(chosen, first, strict=True):
        suspect = each.mistake or (each in costliest and each.cost > 0)
        if suspect or each.played != each.usual or each is first[0]:  # `deal` may rest on the first
            again.append(partial(_judge, answer, effort if suspect else share, each, suspect))
    found = answered(again, len(again), jobs, _half(progress, 1))
    if progress and not again:
        progress(100, 100)
    marked = sorted((each for each in found if each.mark), key=lambda each: -each.cost)
    found += [
        replace(each, doubtful=False, grounds=None) for each in marked[MOST_SHOWN:] if each.doubtful
    ]
    return list({each.seq: each for each in (*first, *found)}.values())


def _judge(
    answer: Answer, share: float, first: Decision | None = None, suspect: bool = True
) -> Decision:
    view, played = answer.view, answer.word
    # The second look uses the very deals that a hint uses, so that the two cannot disagree.
    trials, usual = Trials(view, view.moves, batch=0 if first else 1).run(share), master(view)
    best = trials.best(played, usual)
    mistake = suspect and _is_mistake(trials, played)
    twice = first is not None and first.chances[best] > first.chances[played]
    doubtful = suspect and twice and trials.is_behind(played) and not mistake
    return Decision(
        turn=view.table.turn,
        seq=answer.seq,
        played=played,
        best=best,
        chances=trials.chances(),
        mistake=mistake,
        doubtful=doubtful,
        grounds=trials.grounds(best, [played]) if mistake or doubtful else None,
        error=_rounded(trials.error(best, played)) if best != played else 0.0,
        deals=trials.deals,
        usual=usual,
        kind=_kind(view, played, usual if usual != played else best),
    )


def _kind(view: View, played: Move, instead: Move) -> str:
    if view.table.declaring:
        return "suit"
    if played not in RANK or instead not in RANK:
        return "playing" if played in RANK else "waiting"
    one, other = (view.table.options.effects[card] for card in (played, instead))
    return "wild" if one.wild or other.wild else "plain" if one.plain and other.plain else "special"


def _is_mistake(trials: Trials, move: Move) -> bool:
    best = trials.best()
    matters = trials.gap(best, move) >= SMALLEST_MISTAKE or trials.chance(best) == 1
    return matters and trials.is_outclassed(move)


def _chance(view: View, effort: float) -> float:
    move = master(view) if view.moves else None
    return _rounded(Trials(view, [move]).run(effort / 2).chance(move))


def _cost_of_forgetting(answer: Answer, share: float) -> float:
    view, move = answer.view, answer.word
    called, forgot = (Trials(view, [move], forgets).run(share / 2) for forgets in (False, True))
    return _rounded(called.chance(move) - forgot.chance(move))


def _rounded(chance: float) -> float:
    return round(chance, 4) + 0.0  # never -0.0
