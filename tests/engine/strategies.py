"""What Hypothesis draws games from."""

from hypothesis import strategies as st

from tests.tables import random_options

seeds = st.integers(0, 2**128 - 2)
SHORT_MATCHES = st.none() | st.integers(1, 80)


@st.composite
def any_options(draw, points=SHORT_MATCHES, fewest=2):
    return random_options(draw(st.randoms(use_true_random=True)), [draw(points)], fewest)
