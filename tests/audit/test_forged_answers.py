"""Forgeries of what format 2 brought: takebacks, people, resignations, options and own bots."""

import re

import pytest
from msgspec.structs import replace

from eights import (
    DECK,
    Buried,
    Drew,
    Ended,
    Forked,
    Game,
    Hinted,
    Looked,
    Options,
    Peeked,
    Played,
    Resigned,
    TookBack,
    TurnedUp,
    classic,
    first_fit,
)
from tests.audit.forging import added, fault_of, sample, swapped
from tests.tables import answer, random_game


def friends(*moves):
    """North holds C3 C8 S3 HK S5 DQ, South H8 CA and more, and the pile has S10."""
    deck = sample().events[1].order
    return answer(Game("first-fit", seed=1, deck=deck, humans=["North", "South"]), *moves)


def started(game, **changes):
    return [replace(game.events[0], **changes), *game.events[1:]]


def test_a_takeback_that_restores_any_other_position():
    game = answer(sample(2), "undo")
    true = game.events[-1]
    for to in set(range(1, len(game.events) + 2)) - {true.to}:
        check, place, message = swapped(game, true, TookBack(0, to))
        assert (check, place) == ("rules", 0)
        assert message.startswith(f"expected took_back (seat 0, to {true.to}), found")


def test_a_takeback_with_no_move_to_take_back():
    assert added(sample(0), TookBack(0, 7))[:2] == ("rules", 0)


def test_the_line_that_was_taken_back_is_checked_too():
    game = answer(sample(1), "undo", "C8")
    assert swapped(game, Played(2, "CJ"), Drew(2, "S9"))[:2] == ("bots", 0)


def test_a_takeback_cannot_be_left_out():
    game = answer(sample(1), "undo", "S3")
    assert swapped(game, TookBack(0, 7))[:2] == ("rules", 0)


@pytest.mark.parametrize("event", [Peeked(0), TookBack(0, 7)])
def test_a_peek_or_a_takeback_among_several_people(event):
    assert added(friends("draw"), event)[:2] == ("rules", 0)


def test_a_move_or_a_hint_for_anothers_seat():
    game = friends("S3")
    assert game.view().seat == 1
    for event in Played(0, "C3"), Played(0, "H8"), Drew(0, "S9"), Hinted(0), Played(2, "CJ"):
        assert added(game, event)[:2] == ("rules", 0)
    assert fault_of([*game.events, Hinted(1), Played(1, "H8")]) is None


def test_a_fault_names_no_card_of_a_persons_hand_while_others_could_read_it():
    game = friends("S3")
    message = added(game, Played(1, "SQ"))[2]
    assert message == "expected a move by Player 1, found played (seat 1, card hidden)"
    over = added(game, Played(1, "SQ"), Ended("went_out", 1))[2]
    assert over.startswith(f"expected a move by Player 1 ({', '.join(game.view().moves)})")


def test_a_fault_tells_a_person_who_plays_alone_their_legal_moves():
    assert added(sample(0), Played(0, "SQ"))[2].startswith("expected a move by Player 0 (C8, S3, ")


def test_a_fork_names_a_parent_that_any_reader_of_json_can_hold():
    assert fault_of([*sample(0).events, Forked(1, 2**53 - 1)]) is None
    for parent in 0, 2**53:
        assert added(sample(0), Forked(1, parent))[:2] == ("record", 0)


def test_a_move_after_a_resignation():
    game = answer(sample(1), "resign")
    assert added(game, Played(0, "C3"))[:2] == ("rules", 0)
    assert swapped(game, game.events[-1], Played(0, "C3"))[:2] == ("rules", 0)
    assert swapped(game, game.events[-1])[:2] == ("rules", 0)


def test_a_resignation_that_wins_or_is_a_bots_or_never_happened():
    game = answer(sample(1), "resign")
    assert swapped(game, game.events[-1], Ended("resigned", 0))[:2] == ("rules", 0)
    assert swapped(game, Resigned(0), Resigned(1))[:2] == ("rules", 0)
    assert swapped(game, Resigned(0), Resigned(4))[:2] == ("rules", 0)
    assert swapped(game, Resigned(0))[:2] == ("rules", 0)


@pytest.mark.parametrize("bots", ["first-fit", lambda view: first_fit(view)])
@pytest.mark.parametrize(
    "event", [Peeked(0), Hinted(0), Hinted(1), Looked("reveal"), Resigned(0), TookBack(0, 7)]
)
def test_nothing_comes_between_a_move_and_the_bots_reply(event, bots):
    game = answer(Game(bots, deck=sample().events[1].order), "S3")
    assert swapped(game, Played(1, "H8"), event, Played(1, "H8"))[:2] == ("rules", 0)


def test_a_fork_comes_before_the_asides_of_its_turn_and_never_in_the_middle_of_it():
    for answers in ["hint"], ["?"], ["draw"], ["C8"], ["draw", "undo", "hint"]:
        game = answer(sample(0), *answers)
        message = f"expected a fork at turn {game.turn}, found it elsewhere"
        assert added(game, Forked(game.turn, 1)) == ("rules", 0, message)


def test_a_takeback_begins_a_turn_even_where_it_returns_to_the_middle_of_one():
    game = answer(sample(0), "draw", "draw", "undo")
    assert fault_of([*game.events, Forked(2, 1), Forked(2, 5)]) is None


def burying(**rules):
    top = ["C4", "D5", "H8", "S5"]
    deck = top + [card for card in DECK if card not in top]
    return Game(deck=deck, options=Options(players=2, hand_size=1, **rules))


def test_a_card_buried_against_the_rules_or_left_unburied():
    buried, kept = burying(starter="bury"), burying()
    assert swapped(kept, TurnedUp("H8"), Buried("H8"), TurnedUp("S5"))[:2] == ("rules", 0)
    assert swapped(buried, Buried("H8"), TurnedUp("H8"))[:2] == ("rules", 0)
    assert swapped(buried, TurnedUp("S5"), Buried("S5"), TurnedUp("CA"))[:2] == ("rules", 0)


@pytest.mark.parametrize("claim", [{"wild": "J"}, {"no_stacking": True}, {"drawn_only": True}])
def test_a_game_that_claims_an_option_that_it_did_not_follow(claim):
    options = Options(draw_two="2", empty_stock="reshuffle", to=400)
    game = random_game(1, options, "classic")[0]
    assert fault_of(started(game, options=replace(options, **claim)))[0] in ("rules", "bots")


@pytest.mark.parametrize(
    "new",
    [
        {"options": Options(starter="bury")},
        {"options": Options(wild="J")},
        {"options": Options(no_stacking=True)},
        {"options": Options(drawn_only=True)},
        {"humans": ["North"]},
        {"bots": [None, None, "classic", "classic"]},
        {"bots": ["classic", "classic", "classic", None]},
        {"bots": lambda view: classic(view)},
    ],
)
def test_format_1_with_seats_or_options_that_it_never_had(new):
    game = Game(seed=1, **new)
    assert fault_of(game.events) is None
    assert fault_of(started(game, format=1))[:2] == ("rules", 1)


def test_format_1_with_its_own_seats_and_options_and_the_new_answers_is_sound():
    game = answer(Game(seed=1, options=Options(skip="Q")), "hint", "draw", "undo", "resign")
    assert fault_of(started(game, format=1)) is None


@pytest.mark.parametrize(
    ("seat", "check"),
    [
        ("human:", "rules"),
        ("human:\x1b[2J", "rules"),
        ("human:Player 2", "rules"),
        ("human:NORTH", "rules"),
        ("human: South", "rules"),
        ("human:a,b", "rules"),
        ("own:", "rules"),
        ("own:a\nb", "rules"),
        ("own:" + "x" * 65, "rules"),
        ("own", "bots"),
        ("owner:x", "bots"),
        ("classic:mine", "bots"),
        ("humane", "bots"),
        ("os:system", "bots"),
    ],
)
def test_a_seat_that_nobody_could_have_taken(seat, check):
    seats = "human:North", seat, "classic", "classic"
    found = fault_of(started(friends(), seats=seats))
    assert found[:2] == (check, 1)
    assert found[2].isprintable()


def contrary(view):
    return view.moves[max(0, len(view.moves) - 2)]


def test_an_own_bots_game_cannot_pass_for_a_built_in_bots():
    game = Game(contrary, seed=1, humans=[])
    assert fault_of(started(game, seats=("classic",) * 4))[0] == "bots"


def test_an_own_bots_choices_are_checked_only_if_it_is_supplied():
    game = Game(["classic", contrary, "expert", contrary], seed=1, humans=[])
    assert (game.audit().ok, game.audit().findings.unchecked) == (True, [1, 3])
    report = game.audit(bots=contrary)
    assert (report.ok, report.findings.unchecked) == (True, [])
    check, _, message = fault_of(game.events, bots=lambda view: classic(view))
    assert check == "bots"
    assert message.startswith("expected the move that own:contrary makes, played (seat ")
    assert message.endswith("Or the bot that was supplied is not the one that played")


def test_an_own_bot_that_is_not_supplied_must_still_move_legally_and_in_time():
    game = answer(Game(contrary, deck=sample().events[1].order), "S3")
    reply = game.events[8]
    assert swapped(game, reply, Played(1, "CA"))[:2] == ("rules", 0)
    over = fault_of([*game.events[:8], Ended("went_out", 1)])[2]
    assert over.startswith("expected the move that own:contrary makes, found ended")
    assert fault_of(game.events[:8]) == (
        "rules",
        9,
        "expected the move that own:contrary makes, found the end of the record",
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_fault_in_an_unfinished_match_names_a_hidden_card_or_the_seed(seed):
    options = Options.named("family", players=3, to=500)
    events = random_game(2**99 + seed, options, None, 25, ["hint"], ["North", "South"])[0].events
    for place in range(len(events)):
        for forged in [], [events[place], events[place]], [events[0]], [events[1]]:
            if fault := fault_of([*events[:place], *forged, *events[place + 1 :]]):
                assert not {*DECK, events[0].seed} & set(re.findall(r"\w+", fault[2]))
