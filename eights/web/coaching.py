"""What a phone shows of the coach, in the replay page's words."""

from typing import Any

from eights import Game, coach
from eights.page.chances import described, remark_on


def coached(game: Game, name: str) -> dict[str, Any]:
    coaching = coach(game, seat=game.names.index(name))
    return {
        "outcome": coaching.outcome,
        "remark": remark_on(coaching),
        "decisions": [described(each) | {"reason": each.reason} for each in coaching.decisions],
    }
