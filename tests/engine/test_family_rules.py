"""The options of format 2, alone and together. Each scenario was worked out from their text."""

import pytest

from eights import (
    DECK,
    RANKS,
    Buried,
    Dealt,
    Declared,
    Drew,
    Ended,
    Game,
    IllegalMove,
    Options,
    Paid,
    Passed,
    Penalised,
    Played,
    Reshuffled,
    RoundEnded,
    Skipped,
    TurnedUp,
)
from tests.engine.given import deal, given, story
from tests.tables import answer, lines, rigged

SPECIAL = {"skip": "Q", "reverse": "A", "draw_two": "2"}


def turning_up(top, **rules):
    """A whole deck, with these cards on top once both players have theirs."""
    first = ["C4", "D5", *top.split()]
    deck = first + [card for card in DECK if card not in first]
    return Game(deck=deck, options=Options(players=2, hand_size=1, **rules))


@pytest.mark.parametrize("card", ["H8", "HQ", "HA", "H2"])
def test_a_wild_or_special_starter_is_buried_and_the_next_card_is_turned_up(card):
    game = turning_up(f"{card} S5", starter="bury", **SPECIAL)
    assert game.events[4:] == (Buried(card), TurnedUp("S5"))
    assert (game.state().stock[0], game.view().table.stock) == (card, 49)
    assert game.view().table.pile == ["S5"]
    assert turning_up(f"{card} S5", **SPECIAL).events[4:] == (TurnedUp(card),)


def test_a_rank_that_is_not_special_in_this_game_starts_the_pile():
    assert turning_up("HQ", starter="bury").events[4:] == (TurnedUp("HQ"),)
    game = turning_up("HJ H8", starter="bury", wild="J")
    assert game.events[4:] == (Buried("HJ"), TurnedUp("H8"))


def test_cards_are_buried_until_a_plain_one_comes_and_everyone_sees_them():
    game = turning_up("H8 CQ D2 S5", starter="bury", **SPECIAL)
    assert game.state().stock[:3] == ["D2", "CQ", "H8"]
    assert story(game) == (
        " H8 is buried in the stockpile\n"
        " CQ is buried in the stockpile\n"
        " D2 is buried in the stockpile\n"
        "Pile has S5 <--- your turn\n"
    )


@pytest.mark.parametrize(
    ("last", "events"),
    [("H8 CQ", (TurnedUp("H8"),)), ("H8 C5", (Buried("H8"), TurnedUp("C5")))],
)
def test_the_deal_ends_even_if_only_wild_and_special_cards_are_left(last, events):
    deck = [card for card in DECK if card not in last.split()] + last.split()
    game = Game(deck=deck, options=Options(players=2, hand_size=25, starter="bury", skip="Q"))
    assert game.events[4:] == events
    assert game.view().table.stock == 1
    assert game.audit().ok


def test_every_round_of_a_match_starts_on_a_plain_card():
    game = Game(seed=1, options=Options.named("family", to=1000), humans=[])
    starters = [event.card[1:] for event in game.events if type(event) is TurnedUp]
    buried = [event.card[1:] for event in game.events if type(event) is Buried]
    assert len(starters) > 10
    assert set(buried) == {"8", "Q", "A", "2"} - set(starters)


def jacks(**rules):
    return deal("CJ C8 H8 S7", "DJ D8 S3 H7", starter="H3", stock="C5 C6 C9 CK", wild="J", **rules)


def test_the_wild_rank_fits_anything_and_an_eight_only_by_suit_or_number():
    game = given(jacks()).then_offered(0, "CJ H8 draw")
    game.when(0, "H8").then(Played(0, "H8")).then_offered(1, "DJ D8 H7 draw")


def test_the_wild_rank_declares_a_suit_on_which_an_eight_does_not_fit():
    game = given(jacks()).when(0, "CJ").then(Played(0, "CJ")).then_offered(0, "C D H S")
    game.when(0, "S").then(Declared(0, "S")).then_offered(1, "DJ S3 draw")


def test_with_wild_jacks_eights_may_skip_and_sevens_draw_two():
    game = given(jacks(skip="8", draw_two="7")).when(0, "H8").then(Played(0, "H8"), Skipped(1))
    game.when(0, "CJ").then(Played(0, "CJ")).when(0, "H").then(Declared(0, "H"))
    game.when(1, "H7").then(Played(1, "H7"), Penalised(0, 2)).then_offered(0, "S7 draw")


def test_a_wild_card_does_not_answer_a_penalty():
    start = deal("H7 C4", "DJ D8", starter="H3", stock="C5 C6 C9", wild="J", draw_two="7")
    given(start, Played(0, "H7"), Penalised(1, 2)).then_offered(1, "draw")


def test_the_wild_rank_is_worth_50_and_an_eight_8_and_a_winning_one_declares_nothing():
    start = deal("SJ", "DJ", "D8", starter="H3", stock="C5", wild="J", to=58)
    given(start).when(0, "SJ").then(
        Played(0, "SJ"), RoundEnded("went_out", 0, (58, 0, 0)), Ended("reached_points", 0)
    )


@pytest.mark.parametrize("rank", RANKS)
def test_any_rank_can_be_wild(rank):
    start = deal(f"C{rank} SK", "D3 D4", starter="H3", stock="S3", wild=rank)
    given(start).when(0, f"C{rank}").then(Played(0, f"C{rank}")).then_offered(0, "C D H S")


def owing_two(stock="C5 C6 C7", **rules):
    start = deal("D2 D4 D5", "C2 D8 DK", starter="D3", stock=stock, draw_two="2", **rules)
    return given(start, Played(0, "D2"), Penalised(1, 2))


def test_without_stacking_nothing_answers_a_penalty():
    owing_two().then_offered(1, "C2 draw")
    game = owing_two(no_stacking=True).then_offered(1, "draw").when(1, "C2").then_refused()
    game.when(1, "draw").then(Drew(1, "C5"), Drew(1, "C6"), Paid(1, 0))


def test_without_stacking_the_same_rank_may_follow_once_the_penalty_is_paid():
    start = deal(
        "D2 H2 D5", "C4 C9 SK", starter="D3", stock="C5 C6 C7", **SPECIAL, no_stacking=True
    )
    game = given(start, Played(0, "D2"), Penalised(1, 2), Drew(1, "C5"), Drew(1, "C6"), Paid(1, 0))
    game.when(0, "H2").then(Played(0, "H2"), Penalised(1, 2))


@pytest.mark.parametrize("bot", ["classic", "first-fit", "expert"])
def test_without_stacking_a_bot_draws_two_and_keeps_its_two(bot):
    rules = {"draw_two": "2", "no_stacking": True, "bots": bot}
    game = rigged("D2 H4 H5", "C2 S9 SK", starter="D3", stock="C5 C6 C7", **rules, moves="D2")
    assert game.state().hands[1] == ["C2", "S9", "SK", "C5", "C6"]


def drawing(stock, **rules):
    return given(deal("H4 S8 C9", "D5 H6 DK", starter="H3", stock=stock, drawn_only=True, **rules))


def test_before_drawing_any_card_that_fits_may_be_played():
    drawing("C5 C6").then_offered(0, "H4 S8 draw")


def test_after_drawing_only_the_card_just_drawn_may_be_played():
    game = drawing("H7 C5 D3 C6").when(0, "draw").then(Drew(0, "H7")).then_offered(0, "H7 draw")
    game.when(0, "H4").then_refused().when(0, "S8").then_refused()
    game.when(0, "draw").then(Drew(0, "C5")).then_offered(0, "draw")
    game.when(0, "draw").then(Drew(0, "D3")).then_offered(0, "D3 draw")


def test_the_older_cards_are_free_again_in_the_next_turn():
    game = drawing("C5 C6 C7", draw_limit=1).when(0, "draw").then(Drew(0, "C5"))
    game.then_offered(0, "pass").when(0, "pass").then(Passed(0))
    game.when(1, "H6").then(Played(1, "H6")).then_offered(0, "H4 S8 draw")


def test_a_drawn_wild_card_still_declares_its_suit():
    game = drawing("C8 C6").when(0, "draw").then(Drew(0, "C8")).when(0, "C8").then(Played(0, "C8"))
    game.then_offered(0, "C D H S")


def test_a_drawn_skip_gives_two_players_a_new_turn_with_the_whole_hand():
    game = drawing("HQ C6", skip="Q").when(0, "draw").then(Drew(0, "HQ"))
    game.when(0, "HQ").then(Played(0, "HQ"), Skipped(1)).then_offered(0, "H4 S8 draw")


def test_the_cards_of_a_penalty_do_not_bind_the_next_turn():
    game = owing_two(drawn_only=True).then_offered(1, "C2 draw")
    game.when(1, "draw").then(Drew(1, "C5"), Drew(1, "C6"), Paid(1, 0))
    game.when(0, "D5").then(Played(0, "D5")).then_offered(1, "D8 DK C5 draw")


def test_the_card_drawn_after_a_reshuffle_is_the_one_that_may_be_played():
    game = drawing("C5", empty_stock="reshuffle").when(0, "H4").then(Played(0, "H4"))
    game.when(1, "draw").then(Drew(1, "C5")).then_offered(1, "draw")
    game.when(1, "draw").then(Reshuffled(("H3",)), Drew(1, "H3")).then_offered(1, "H3 pass")


def forced_to_pass(format):
    """Nothing is left to draw. Player 1 owed two cards and passed, with an eight in hand."""
    rules = {"draw_two": "2", "empty_stock": "pass", "format": format}
    start = deal("D2 C4", "S8 S9", starter="D3", stock="C5", **rules)
    game = given(start, Drew(0, "C5"), Played(0, "D2"), Penalised(1, 2)).then_offered(1, "pass")
    return game.when(1, "pass").then(Passed(1)).when(0, "pass")


def test_a_pass_forced_by_a_penalty_does_not_count_toward_everyone_passed():
    game = forced_to_pass(format=2).then(Passed(0)).then_offered(1, "S8 pass")
    game.when(1, "pass").then(Passed(1), Ended("all_passed", None))


def test_in_a_game_of_format_1_it_does():
    forced_to_pass(format=1).then(Passed(0), Ended("all_passed", None))


def test_passes_with_draws_between_them_end_no_round():
    game = given(deal("C4", "D9", starter="S3", stock="C5 C6 C7 CK", draw_limit=1))
    game.when(0, "draw").then(Drew(0, "C5")).when(0, "pass").then(Passed(0))
    game.when(1, "draw").then(Drew(1, "C6")).when(1, "pass").then(Passed(1))


def test_the_family_game_with_every_new_option_at_once():
    new = {"wild": "J", "skip": "8", "no_stacking": True, "drawn_only": True}
    options = Options.named("family", players=3, hand_size=3, **new)
    top = "H2 C2 HA  H8 D4 S6  H9 DJ S7  CJ D8 H3  C5 C6 C7 SK".split()  # noqa: SIM905
    game = Game(options=options, deck=top + [card for card in DECK if card not in top])
    assert game.events[2] == Dealt(0, ("H2", "H8", "H9"))
    answer(game, "H2", "draw")
    with pytest.raises(IllegalMove):
        game.move("H9")
    assert story(answer(game, "pass")).partition("turn\n")[2] == lines("""
         Player 1 owes 2 cards
        Pile has H2
         Player 1 drawing...
         Player 1 drawing...
         Player 1 took a penalty of 2 cards
        Pile has H2
         Player 2 chose HA
         Player 2 reversed the order of play
        Pile has HA
         Player 1 chose DJ
         Player 1 declared suite C
        Pile has C* <--- your turn
         Player 0 passes
        Pile has C*
         Player 2 drawing...
         Player 2 passes
        Pile has C*
         Player 1 chose C2
         Player 0 owes 2 cards
        Pile has C2 <--- your turn
    """)
    assert game.events[5:8] == (Buried("CJ"), Buried("D8"), TurnedUp("H3"))
    assert game.audit().ok
