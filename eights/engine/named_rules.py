"""The games that families play, each as its changes to the assignment's game."""

from typing import Any

_AT_HOME = {"draw_limit": 1, "empty_stock": "reshuffle", "starter": "bury"}

NAMED_RULES: dict[str, dict[str, Any]] = {
    "assignment": {},
    "family": dict(_AT_HOME, skip="Q", reverse="A", draw_two="2"),
    "mau-mau": dict(
        _AT_HOME,
        pack=32,
        hand_size=5,
        wild="J",
        draw="7:2",
        skip="8",
        call=2,
        no_wild_on_wild=True,
        wild_points=20,
    ),
    "switch": dict(
        _AT_HOME,
        hand_size=7,
        wild="A",
        draw="2:2",
        skip="8",
        reverse="J",
        must_play=True,
        call=1,
        several=True,
    ),
    "last-card": dict(
        _AT_HOME, hand_size=7, wild="A", draw="2:2,5:5", skip="10", again="J", several=True, call=2
    ),
    "pesten": dict(
        _AT_HOME,
        pack=54,
        hand_size=7,
        wild="J",
        draw="2:2,joker:5",
        skip="8",
        reverse="A",
        again="7,K",
        plain_finish=True,
        call=2,
        free_joker=True,
    ),
}
