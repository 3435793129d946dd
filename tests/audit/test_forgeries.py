"""Games that were rewritten with good hashes. Each fails the check that it should."""

import json
import random
import re

import pytest
from msgspec.structs import replace

from eights import (
    Dealt,
    Drew,
    Ended,
    Forked,
    Game,
    Options,
    Paid,
    Peeked,
    Played,
    Reshuffled,
    RoundEnded,
    Shuffled,
    Skipped,
)
from eights.engine.formats import FORMAT
from eights.store.codec import decode, encode
from tests.audit.forging import fault_of, sample, swapped
from tests.running import eights, forge
from tests.tables import random_game, standard_game


@pytest.mark.parametrize(
    ("old", "new", "check", "message"),
    [
        (Played(0, "C8"), Played(0, "S8"), "rules", "expected a move by Player 0 (D6, C8, draw)"),
        (Played(0, "S3"), Played(0, "S7"), "rules", "found played (seat 0, card S7)"),
        (Played(0, "S3"), Played(0, "C3"), "rules", "found played (seat 0, card C3)"),
        (Played(0, "S3"), Played(1, "S3"), "rules", "expected played (seat 0, card S3)"),
        (Played(2, "CJ"), Played(2, "CK"), "rules", "found played (seat 2, card CK)"),
        (Played(2, "HJ"), Played(2, "SA"), "bots", "first-fit makes, played (seat 2, card HJ),"),
        (Played(2, "CJ"), Drew(2, "S9"), "bots", "found drew (seat 2, card S9)"),
        (Played(2, "CJ"), Drew(2, "SQ"), "rules", "found drew (seat 2, card SQ)"),
        (Drew(3, "S9"), Drew(3, "S8"), "rules", "makes, drew (seat 3, card S9)"),
        (Played(2, "CJ"), Peeked(2), "rules", "found peeked"),
        (Peeked(0), Peeked(1), "rules", "expected a move by Player 0 (C8, draw), found peeked"),
        (Ended("went_out", 0), Ended("went_out", 2), "rules", "winner 0), found ended"),
    ],
)
def test_a_replaced_event(old, new, check, message):
    found = swapped(sample(), old, new)
    assert found[:2] == (check, 0)
    assert message in found[2]


def test_a_forgery_in_a_store_fails_the_audit_and_is_not_replayed():
    game = sample()
    place = game.events.index(Played(2, "HJ"))
    forge([*game.events[:place], Played(2, "SA"), *game.events[place + 1 :]], game)
    result = eights("audit", 1, "--json")
    assert result.status == eights("replay", 1).status == eights("audit", 1).status == 1
    fault = json.loads(result.out)["fault"]
    assert (fault["check"], fault["seq"]) == ("bots", place + 1)


def test_a_deck_that_is_not_the_seeds_even_when_the_game_follows_from_it():
    game = sample()
    found = swapped(game, game.events[1], replace(game.events[1], supplied=False))
    assert found[:2] == ("shuffle", 0)
    assert "as card 1 of the seed's order, found C3" in found[2]


def test_a_supplied_deck_with_a_third_eight_of_spades():
    game = sample()
    stacked = Shuffled((*game.events[1].order[:-2], "S8", "S8"), supplied=True)
    assert swapped(game, game.events[1], stacked) == (
        "shuffle",
        0,
        "expected a whole deck, found another. Doubled: S8. Missing: S2 SQ.",
    )


def test_later_deals_reshuffles_and_scores():
    game, _ = random_game(2, Options(players=5, hand_size=9, empty_stock="reshuffle", to=500))
    deal = [event for event in game.events if isinstance(event, Shuffled)][1]
    reshuffle = next(event for event in game.events if isinstance(event, Reshuffled))
    score = next(event for event in game.events if isinstance(event, RoundEnded))
    assert swapped(game, deal, replace(deal, supplied=True))[:2] == ("shuffle", 0)
    assert swapped(game, reshuffle, Reshuffled(reshuffle.order[::-1]))[:2] == ("shuffle", 0)
    assert swapped(game, score, replace(score, points=(99,) * 5))[:2] == ("rules", 0)


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"format": FORMAT + 1}, "record"),
        ({"format": 0}, "record"),
        ({"seed": str(2**128)}, "shuffle"),
        ({"seed": "01"}, "record"),
        ({"seats": ("human", "classic")}, "rules"),
        ({"format": 1, "seats": ("human", "human", "classic", "classic")}, "rules"),
        ({"seats": ("human", "\x1b[2J", "classic", "classic")}, "bots"),
    ],
)
def test_an_impossible_start(change, check):
    game = sample()
    assert swapped(game, game.events[0], replace(game.events[0], **change))[:2] == (check, 0)


def test_a_record_that_stops_short_goes_on_too_long_or_begins_wrongly():
    game = sample()
    for length in 1, 2, 4, 8, 11, 55:
        check, seq, message = fault_of(game.events[:length])
        assert (check, seq) == ("rules", length + 1)
        assert message.endswith("found the end of the record")
    assert fault_of([*game.events, Peeked(0)])[1:] == (
        57,
        "expected no more events, found peeked (seat 0)",
    )
    assert fault_of(game.events[1:])[:2] == ("rules", 1)
    assert fault_of([Forked(1, 1)])[:2] == ("rules", 1)


def test_a_fork_stands_only_at_the_start_of_its_turn():
    game = sample()
    for turn, event in (3, Played(1, "H8")), (9, Drew(0, "D6")), (30, game.events[-1]):
        assert swapped(game, event, Forked(turn, 1), event)[:2] == ("rules", 0)
    assert swapped(game, Played(1, "H8"), Forked(2, 1), Played(1, "CA"))[:2] == ("rules", 1)
    skips, _ = random_game(1, Options(skip="Q", empty_stock="pass", hand_size=12))
    skip = next(event for event in skips.events if isinstance(event, Skipped))
    turn = sum(isinstance(e, Played) for e in skips.events[: skips.events.index(skip)]) + 1
    assert swapped(skips, skip, Forked(turn, 1), skip)[:2] == ("rules", 0)


def test_a_fault_in_an_unfinished_game_names_no_hidden_card():
    game = standard_game(11, answers=3)
    state = game.state()
    secrets = {state.start.seed, *state.stock, *state.hands[1], *state.hands[2], *state.hands[3]}
    forgeries = [[*game.events[:n], *game.events[n + 1 :]] for n in range(len(game.events) - 1)]
    forgeries.append(
        [game.events[0], Shuffled(game.events[1].order[::-1], False), *game.events[2:]]
    )
    forgeries.append([*game.events[:3], Dealt(1, ("SA",)), *game.events[4:]])
    messages = " ".join(fault[2] for fault in map(fault_of, forgeries) if fault)
    assert "the move that classic makes" in messages
    assert not secrets & set(re.findall(r"\w+", messages))


@pytest.mark.parametrize("seed", range(30))
def test_no_event_can_be_put_in_anothers_place(seed):
    rng = random.Random(seed)
    events, strangers = (
        random_game(each, answers=30, asides=("?", "hint", "undo"))[0].events
        for each in (seed, seed + 99)
    )
    for _ in range(15):
        place, event = rng.randrange(1, len(events)), rng.choice(strangers + events)
        if event != events[place]:
            fault = fault_of([*events[:place], event, *events[place + 1 :]])
            by_the_human = getattr(events[place], "seat", None) == 0  # who is free to choose
            assert by_the_human or fault[1] >= place + 1


def test_a_fault_in_a_fork_is_named_by_its_place_among_all_events():
    game = sample()
    events = [*game.events[:7], Forked(1, 1), *game.events[7:]]
    assert fault_of(events) is None
    assert fault_of(events[:9])[1] == 10
    assert fault_of([*events[:-1], Peeked(0)])[1] == 57
    assert fault_of([*events[:7], Forked(2, 1), *events[8:-1]])[1] == 8
    assert fault_of([*events[:7], Forked(2, 1), Played(0, "SA")])[1] == 8
    assert fault_of([replace(game.events[0], format=FORMAT + 1), *events[1:]])[1] == 1
    assert fault_of([game.events[0], Forked(1, 1), *game.events[1:]])[1] == 2


def test_a_wrong_order_is_named_by_its_first_wrong_card():
    game = standard_game(1)
    *same, second_last, last = game.events[1].order
    found = swapped(game, game.events[1], Shuffled((*same, last, second_last), supplied=False))
    assert found[2] == f"expected {second_last} as card 51 of the seed's order, found {last}"


def test_a_bot_that_leaves_a_penalty_half_drawn_breaks_the_rules():
    game, _ = random_game(3, Options(draw_two="2", empty_stock="pass", to=300), "classic")
    place = next(n for n, e in enumerate(game.events) if isinstance(e, Paid) and e.seat)
    check, seq, message = fault_of([*game.events[: place - 1], *game.events[place:]])
    assert (check, seq) == ("rules", place)
    assert message.startswith("expected drew")


def test_the_report_says_how_far_each_check_got():
    game = sample()
    forge([Played(2, "SA") if e == Played(2, "HJ") else e for e in game.events], game)
    report = eights("audit").out.splitlines()
    assert [line[:44].strip() for line in report[1:5]] == [
        "record   ok  no event was changed, added,",
        "shuffle  no fault before that event",
        "rules    no fault before that event",
        f"bots     FAILED at event {game.events.index(Played(2, 'HJ')) + 1}",
    ]
    assert "Outcome" not in report[-1]


def test_a_wrong_deal_to_a_bot_is_not_called_its_move():
    game, _ = random_game(1, Options(to=200), "classic")
    dealt = [event for event in game.events if isinstance(event, Dealt)][4]
    check, _, message = swapped(game, dealt, replace(dealt, cards=dealt.cards[::-1]))
    assert (check, message[:23]) == ("rules", "expected dealt (seat 1,")


@pytest.mark.parametrize("spelling", ["2:02", " 2:2", "2:2\n", "2:2,2:2", "5:5,2:2", "2,5:5"])
def test_an_option_is_stored_in_its_one_spelling(spelling):
    start = Game(options=Options(draw="2:2")).events[0].to_dict()
    assert decode(encode(start))
    start["options"]["draw"] = spelling
    assert decode(encode(start)) is None
