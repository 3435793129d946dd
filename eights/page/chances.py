"""What coach.js draws, with every sentence ready-made, or the reason why there is no chart."""

from typing import Any

from eights import Coaching, Decision, Game, Progress, coach
from eights.text.cards import with_symbol
from eights.text.coach import no_chart
from eights.text.words import percent, shown_names


def chances(
    game: Game,
    seat: int | str | None,
    round: int | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """A round that is asked for by its number is coached or refused, and never passed over."""
    person = game.seat(seat) in game.people if seat is not None else bool(game.people)
    finished = game.over or game.view(0).table.round > 1
    if round is None and not (person and finished and (seat is not None or len(game.people) == 1)):
        return {"note": no_chart(person, finished)}
    coaching = coach(game, round, seat=seat, jobs=jobs, progress=progress)
    account = [f"{label}: {figure}." for label, figure in coaching.account.items()]
    return {
        "round": coaching.round,
        "seat": coaching.seat,
        "won": coaching.won,
        "deal": coaching.deal,
        "labels": coaching.labels(shown_names(game.seats)[coaching.seat]),
        "outcome": coaching.outcome,
        "summary": coaching.summary,
        "remark": " ".join([*account, *coaching.other_costs(), coaching.assumption]),
        "decisions": [_decision(coaching, decision) for decision in coaching.decisions],
    }


def _decision(coaching: Coaching, decision: Decision) -> dict[str, Any]:
    return {
        "turn": decision.turn,
        "played": decision.played,
        "best": decision.best,
        "chances": decision.chances,
        "labels": {m: [with_symbol(m), percent(each)] for m, each in decision.chances.items()},
        "mistake": decision.mistake,
        "mark": decision.mark,
        "shown": decision in coaching.shown,
        "verdict": decision.verdict,
        "told": " ".join(coaching.lesson(decision, with_symbol)),
    }
