"""Was it the play or the cards? Each choice of a round, judged without hindsight."""

from collections.abc import Callable
from textwrap import wrap
from typing import NamedTuple

from msgspec import Struct

from eights.analysis.chances import Trials, spoken
from eights.analysis.chart import Column, chart
from eights.analysis.reasons import why
from eights.analysis.rounds import RESIGN, finished_round, stand_ins
from eights.analysis.workers import checked_jobs, in_order
from eights.bots import expert
from eights.engine.errors import check_type, whole_number
from eights.engine.rules import view_of
from eights.engine.view import Move, View
from eights.game.game import Game, Seat
from eights.words import counted_as, percent, standing_in

SMALLEST_MISTAKE = 0.04
WORK = 85_000  # that every decision gets
MOST_WORK = 340_000  # that one gets while it may or may not be a mistake
_FULL_SHARES = 8  # later decisions of a round get less and less, so that a long one ends too
_DEALS = range(8, 4_000)
_DEALS_FOR_CERTAINTY = 200
_MOST_SHOWN = 8


class Decision(Struct, frozen=True):
    turn: int
    seq: int  # the number of the move's event
    played: Move
    best: Move
    chances: dict[Move, float]  # of winning the round, after each legal move
    mistake: bool
    reason: str | None  # for the best move, where the one played was a mistake
    error: float  # the standard error of the gap between the two
    deals: int

    @property
    def cost(self) -> float:
        return self.chances[self.best] - self.chances[self.played]


class Coaching(Struct, frozen=True):
    """`deal + choices + luck` is 1 for a round that was won, and otherwise 0."""

    round: int
    seat: int
    won: bool
    decisions: list[Decision]
    deal: float  # the chance before anybody moved
    choices: float  # what the mistakes cost, and a resignation: 0 or less
    luck: float
    resigned: bool
    stand_ins: list[str]  # those for whom `expert` played
    title: str

    def lines(self, width: int = 80, ascii_only: bool = False) -> list[str]:
        width = max(20, whole_number("width", width, 1, 10**6))
        columns = [Column(d.turn, d.chances[d.played], d.mistake) for d in self.decisions]
        drawn = chart([*columns, Column(None, self.won)], width, ascii_only) if columns else []
        outcome = "won" if self.won else "resigned" if self.resigned else "did not win"
        opening = f"You {outcome} {self.title}." + " Your chance after each choice:" * bool(drawn)

        def fitted(lines: list[str]) -> list[str]:
            return [part for line in lines for part in wrap(line, width, subsequent_indent="  ")]

        judged = self._mistakes() + self._resignation()
        closing = fitted(self._sum() + standing_in(self.stand_ins))
        return [*fitted([opening]), *drawn, "", *fitted(judged), "", *closing]

    def _mistakes(self) -> list[str]:
        mistakes = [decision for decision in self.decisions if decision.mistake]
        choices = counted_as(len(self.decisions), "choice")
        if not mistakes:
            return [
                f"No clear mistake in {choices}."
                if self.decisions
                else "You made no move that was a choice."
            ]
        worst = sorted(mistakes, key=lambda decision: -decision.cost)[:_MOST_SHOWN]
        cut = f". These {len(worst)} cost most" * (len(worst) < len(mistakes))
        lines = [f'{counted_as(len(mistakes), "mistake")} in {choices}, marked "?"{cut}:']
        for each in sorted(worst, key=lambda decision: decision.seq):
            played, best = (
                f"{spoken(m)} ({percent(each.chances[m])})" for m in (each.played, each.best)
            )
            lines.append(f"Turn {each.turn}: you chose to {played}. Best: {best}.")
            lines += [f"  {each.reason}"] if each.reason else []
        return lines

    def _resignation(self) -> list[str]:
        if not self.resigned:
            return []
        given_up = _rounded(-self.choices - sum(d.cost for d in self.decisions if d.mistake))
        return [f"Resigning gave up a chance of {percent(given_up)}."] if given_up > 0 else []

    def _sum(self) -> list[str]:
        """In whole points that add up as they are printed."""
        deal, choices, result = round(100 * self.deal), round(100 * self.choices), 100 * self.won
        luck = result - deal - choices
        return [
            f"The deal     {deal:4}%",
            f"Your choices {choices:4}",
            f"Luck         {luck:{'+4' if luck else '4'}}",
            f"The result   {result:4}%",
        ]


class _Question(NamedTuple):
    view: View
    played: Move | None  # None where only the position's worth is asked
    share: float = 1
    seq: int = 0


def coach(
    game: Game,
    round: int | None = None,
    *,
    seat: Seat | None = None,
    jobs: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Coaching:
    """Judge one person's choices in a finished round: by default the last."""
    past = finished_round(game, round, seat, "the coach")
    jobs = checked_jobs(jobs)
    check_type("progress", progress, Callable | None, "a function")
    views = [(step, view_of(step.state, past.seat)) for step in past.steps]
    chosen = [(step, view) for step, view in views if step.move != RESIGN and view.moves[1:]]
    questions = [
        _Question(view, step.move, min(1, _FULL_SHARES / count) ** 2, step.seq)
        for count, (step, view) in enumerate(chosen, 1)
    ]
    opens = bool(questions) and not questions[0].view.history  # then that tells the deal's worth
    questions += [] if opens else [_Question(view_of(past.dealt, past.seat), None)]
    questions += [_Question(view, None) for step, view in views if step.move == RESIGN]
    decisions, worths = [], []
    with in_order(_answer, questions, min(jobs, len(questions))) as answers:
        for done, answer in enumerate(answers, 1):
            if isinstance(answer, Decision):
                decisions.append(answer)
            else:
                worths.append(answer)
            if progress:
                progress(done, len(questions))
    deal, *given_up = [max(decisions[0].chances.values()), *worths] if opens else worths
    choices = _rounded(-sum([*(each.cost for each in decisions if each.mistake), *given_up]))
    luck = _rounded(past.won - deal - choices)
    others = stand_ins(game.seats, past.seat, own_bots=True)
    return Coaching(
        past.number, past.seat, past.won, decisions, deal, choices, luck, past.resigned, others,
        past.title,
    )  # fmt: skip


def _answer(question: _Question) -> Decision | float:
    view, played, _, seq = question
    trials = Trials(view)
    while trials.deals < _DEALS.start or (trials.deals < _DEALS.stop and _open(trials, question)):
        trials.deal()
    if played is None:
        return _rounded(trials.chance(expert(view) if view.moves else None))
    goes_out = len(view.hand) == 1 and view.moves[0] in view.hand
    best = view.moves[0] if goes_out else trials.best(played, expert(view))
    clear = trials.clearly_better(best, played) and trials.gap(best, played) >= SMALLEST_MISTAKE
    mistake = best != played and (clear or trials.chance(best) == 1)  # a certain win was there
    reason = why(view, best, played) if mistake else None
    error = _rounded(trials.error(best, played)) if best != played else 0.0
    return Decision(
        view.table.turn, seq, played, best, trials.chances(), mistake, reason, error, trials.deals
    )


def _open(trials: Trials, question: _Question) -> bool:
    """Whether more deals are worth their work."""
    played = question.played
    if trials.work < WORK * question.share:
        return True
    if played is None:
        return False
    rival = max((move for move in trials.view.moves if move != played), key=trials.chance)
    certain = trials.chance(rival) == 1
    if certain and trials.deals < _DEALS_FOR_CERTAINTY:
        return True
    gap, error = trials.gap(rival, played), trials.error(rival, played)
    settled = trials.clearly_better(rival, played) and gap - error > SMALLEST_MISTAKE
    suspect = certain or gap + error > SMALLEST_MISTAKE
    return suspect and not settled and trials.work < MOST_WORK * question.share


def _rounded(chance: float) -> float:
    return round(chance, 4) + 0.0  # never -0.0
