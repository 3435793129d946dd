"""What Hypothesis draws games from."""

from hypothesis import strategies as st
from msgspec.structs import fields

from eights import RANKS, Options

seeds = st.integers(0, 2**128 - 2)
SHORT_MATCHES = st.none() | st.integers(1, 80)


@st.composite
def any_options(draw, points=SHORT_MATCHES, fewest=2):
    players = draw(st.integers(fewest, 7))
    wild, *special = draw(st.permutations(RANKS))[:4]
    skip, reverse, draw_two = (draw(st.sampled_from([rank, None])) for rank in special)
    chosen = {
        "players": players,
        "hand_size": draw(st.integers(3, 7) | st.integers(1, 50 // players)),
        "draw_limit": draw(st.none() | st.integers(1, 3)),
        "empty_stock": draw(st.sampled_from(["reshuffle", "end", "pass"])),
        "skip": skip,
        "reverse": reverse,
        "draw_two": draw_two,
        "to": draw(points),
        "starter": draw(st.sampled_from(["keep", "bury"])),
        "wild": wild,
        "no_stacking": draw(st.booleans()),
        "drawn_only": draw(st.booleans()),
    }
    assert set(chosen) == {field.name for field in fields(Options)}, "Draw the new option too."
    return Options(**chosen)
