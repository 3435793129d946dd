"""The coach's figures for the page's chart and a phone's list, or the reason why there are none."""

from typing import Any

from eights import Coaching, Decision, Game, Progress, coach
from eights.text.words import counted_as, percent, with_symbol


def chances(
    game: Game,
    seat: int | str | None,
    round: int | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """A round that is asked for by its number is coached or refused, and never passed over."""
    if round is None and (reason := _why_not(game, seat)):
        return {"note": reason}
    coaching = coach(game, round, seat=seat, jobs=jobs, progress=progress)
    return {
        "round": coaching.round,
        "seat": coaching.seat,
        "won": coaching.won,
        "deal": coaching.deal,
        "outcome": coaching.outcome,
        "remark": _remark_on(coaching),
        "decisions": [_described(decision) for decision in coaching.decisions],
    }


def _described(decision: Decision) -> dict[str, Any]:
    played, best = (decision.told(move, with_symbol) for move in (decision.played, decision.best))
    return {
        "turn": decision.turn,
        "played": decision.played,
        "best": decision.best,
        "chances": decision.chances,
        "labels": {m: [with_symbol(m), percent(each)] for m, each in decision.chances.items()},
        "mistake": decision.mistake,
        "told": f"{played}. Best: {best}." if decision.mistake else f"{played}.",
        "reason": decision.reason,
        "advice": f"Best: {best}. {decision.reason or ''}" if decision.mistake else "",
    }


def _remark_on(coaching: Coaching) -> str:
    """Was it the play or the cards? In whole points that add up."""
    deal, choices, luck = coaching.points
    remark = (
        f"The deal gave {deal}%. Choices {'added' if choices > 0 else 'cost'} "
        f"{counted_as(abs(choices), 'percentage point')}, "
        f"and luck {'took' if luck < 0 else 'added'} {abs(luck)}."
    )
    return " ".join([remark, *coaching.other_costs(), coaching.assumption])


def _why_not(game: Game, seat: int | str | None) -> str | None:
    if not game.people or (seat is not None and game.seat(seat) not in game.people):
        return "The coach judges only a person's moves."
    if not game.over and game.view(0).table.round == 1:
        return "The coach waits until a round is finished."
    if seat is None and len(game.people) > 1:
        return "The coach judges one person. A page that is written with --as NAME has their chart."
    return None
