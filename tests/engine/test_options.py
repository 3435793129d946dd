import pytest

from eights import Options, Refusal


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"players": 1}, "from 2 to 7"),
        ({"players": 8}, "from 2 to 7"),
        ({"players": 2.0}, "whole number"),
        ({"hand_size": 0}, "from 1 to 12"),
        ({"players": 3, "hand_size": 17}, "no stockpile"),
        ({"draw_limit": 0}, "from 1"),
        ({"to": 0}, "from 1"),
        ({"to": 20_001}, "to 20,000"),
        ({"empty_stock": "stop"}, "end, reshuffle or pass"),
        ({"skip": "8"}, "`skip` cannot be 8: `wild` has that rank"),
        ({"wild": "Q", "reverse": "Q"}, "`reverse` cannot be Q: `wild` has that rank"),
        ({"wild": None}, "`wild` takes a rank"),
        ({"wild": "Jack"}, "`wild` takes a rank"),
        ({"draw_two": 2}, "`draw_two` takes a rank, such as 'Q' or '2', not 2"),
        ({"starter": "burn"}, "`starter` is keep or bury, not 'burn'"),
        ({"no_stacking": "no"}, "`no_stacking` takes True or False"),
        ({"drawn_only": 1}, "`drawn_only` takes True or False"),
        ({"draw_limit": 53}, "`draw_limit` is a whole number from 1 to 52"),
        ({"draw_limit": True}, "`draw_limit` is a whole number"),
        ({"players": 2, "hand_size": 26}, "`hand_size` is a whole number from 1 to 25"),
        ({"reverse": "1"}, "takes a rank"),
        ({"skip": "Q", "draw_two": "Q"}, "must differ"),
    ],
)
def test_impossible_options_are_refused(rules, reason):
    with pytest.raises(Refusal, match=reason):
        Options(**rules)


def test_the_largest_deal_leaves_one_card():
    assert Options(players=2, hand_size=25).hand_size == 25


def test_the_ends_of_each_range_are_allowed():
    assert Options(players=7, hand_size=7, draw_limit=52, to=20_000).to == 20_000
    assert Options(players=2, hand_size=1, draw_limit=1, to=1).to == 1


def test_the_family_rules_are_six_options():
    assert Options.named("family") == Options(
        empty_stock="reshuffle", draw_limit=1, skip="Q", reverse="A", draw_two="2", starter="bury"
    )


def test_the_assignments_rules_are_the_default():
    assert Options.named("assignment") == Options()
    assert Options().house_rules() == {}


def test_other_options_override_a_named_set():
    options = Options.named("family", players=2, skip=None, starter="keep", draw_limit=3)
    assert options == Options(
        players=2, empty_stock="reshuffle", draw_limit=3, reverse="A", draw_two="2"
    )


def test_a_named_set_is_checked_like_any_other():
    with pytest.raises(Refusal, match="must differ"):
        Options.named("family", wild="Q")
    with pytest.raises(Refusal, match=r"`rules` is assignment, family, .* or standard, not 'mine'"):
        Options.named("mine")


@pytest.mark.parametrize(
    ("options", "name"),
    [
        (Options(), "standard"),
        (Options(hand_size=1, skip="Q"), "hand-size 1, skip Q"),
        (Options(wild="J", no_stacking=True), "wild J, no-stacking"),
        (Options.named("family"), "family"),
        (Options.named("family", players=2, drawn_only=True), "family, players 2, drawn-only"),
    ],
)
def test_rules_are_called_as_a_player_would_call_them(options, name):
    assert str(options) == name


@pytest.mark.parametrize(
    ("name", "changes", "listed"),
    [
        ("family", {"draw_limit": 2}, "family, draw-limit 2"),
        ("pesten", {"call": None}, "pesten, call none"),
        # These three are the sets as release 3.0 stored them.
        ("switch", {"several": False}, "switch, no-several"),
        ("pesten", {"free_joker": False}, "pesten, no-free-joker"),
        (
            "mau-mau",
            {"no_wild_on_wild": False, "wild_points": 50},
            "mau-mau, wild-on-wild, wild-points 50",
        ),
    ],
)
def test_rules_near_a_named_set_are_listed_as_it_with_the_difference(name, changes, listed):
    assert str(Options.named(name, **changes)) == listed


@pytest.mark.parametrize(("length", "shown"), [(30, "x" * 30), (31, "x" * 30 + "...")])
def test_a_refusal_repeats_at_most_thirty_characters_of_a_wrong_value(length, shown):
    with pytest.raises(Refusal) as refusal:
        Options(starter="x" * length)
    assert str(refusal.value).endswith(f"not '{shown}'.")


def test_options_are_given_by_name_so_that_a_new_one_moves_no_other():
    with pytest.raises(TypeError):
        Options(2)
