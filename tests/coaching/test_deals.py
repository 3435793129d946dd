from itertools import islice

import pytest

from eights import NAMED_RULES, Game, Options
from eights.coaching.deals import cards_ruled_out, deals
from tests.coaching.games import dealt
from tests.tables import answer, random_game, rigged


def test_who_drew_on_a_suit_is_dealt_none_of_it_but_for_the_card_drawn():
    game = dealt("H4 CK S4 C5 S5 D6 H2 D9", hand_size=3, draw_limit=1)
    view = answer(game, "H4", "draw").view()
    view.table.history.remove((1, "pass"))  # which would rule out the drawn card too
    hearts = [sum(card[0] == "H" for card in state.hands[1]) for state in islice(deals(view), 99)]
    assert set(hearts) == {0, 1}


@pytest.mark.parametrize("seed", range(40))
def test_each_deal_holds_the_whole_pack_and_fits_the_view(seed):
    game, _ = random_game(seed, answers=seed, bots="classic")
    view = game.view(0)
    for state in islice(deals(view), 3):
        cards = [*state.stock, *state.table.pile, *(card for hand in state.hands for card in hand)]
        assert sorted(cards) == sorted(game.options.cards)
        assert (list(map(len, state.hands)), state.hands[0]) == (view.table.counts, view.hand)


@pytest.mark.parametrize("bot", ["classic", "first-fit", "expert", "novice"])
@pytest.mark.parametrize(
    "options",
    [
        *map(Options.named, NAMED_RULES),
        Options.named("pesten", several=True, drawn_only=True, play_after_penalty=True),
    ],
    ids=str,
)
def test_a_hand_that_a_plain_bot_really_holds_is_never_ruled_out(options, bot):
    ruled_out = 0
    for seed in range(6):
        game = Game(bot, seed=seed, options=options.changed(players=2 + seed % 3))
        while not game.over:
            state = game.state()
            for hand, places in zip(state.hands[1:], cards_ruled_out(state.table)[1:], strict=True):
                # An older place rules out all that a newer one does.
                for filled, barred in enumerate(places, 1):
                    assert len(set(hand) - barred) >= filled
                    ruled_out += len(barred - set(state.table.pile))
            game.move(game.view().moves[0])
    assert ruled_out > 100


def test_with_two_packs_the_twin_of_a_played_card_may_be_in_a_hand():
    rules = {"two_packs": True, "bots": "human", "moves": "S3"}
    game = rigged("S3 H4", "S3 D6", starter="S5", stock="C3 C4", **rules)
    assert cards_ruled_out(game.view().table)[1] == [set(), set()]


def test_who_drew_on_a_wild_card_may_hold_one_if_none_could_be_played():
    for barred in False, True:
        rules = {"no_wild_on_wild": barred, "must_play": True, "bots": "human"}
        game = rigged("S8 H4", "D3 D6", starter="S5", stock="D2 C4", moves="S8 H draw", **rules)
        unlikely = cards_ruled_out(game.view().table)[1][0]
        assert ("H3" in unlikely, "C8" in unlikely) == (True, not barred)


@pytest.mark.parametrize("drawn_only", [False, True])
def test_a_bot_that_drew_has_no_wild_card_unless_it_could_not_go_out_with_one(drawn_only):
    rules = {"plain_finish": True, "draw_limit": 1, "drawn_only": drawn_only, "stock": "D2 C4 C5"}
    several = rigged("S3 H4", "D4 D6", starter="S5", moves="S3", **rules)
    assert all("C8" in barred for barred in cards_ruled_out(several.view().table)[1])
    last = rigged("S3 S6 H4", "S4 S9 D6", starter="S5", moves="S3 S6", **rules)
    last = answer(last, "draw", "pass").view().table
    assert last.history[-2:] == [(1, "draw"), (1, "pass")]
    # With a second card it could have played the first, unless only the drawn one may be played.
    assert ("C8" in cards_ruled_out(last)[1][0]) == (not drawn_only)


@pytest.mark.parametrize(("bot", "barred"), [("classic", True), ("novice", False)])
def test_a_bot_that_sheds_special_cards_first_had_none_when_it_played_a_plain_one(bot, barred):
    rules = {"plain_finish": True, "skip": "Q", "bots": bot, "moves": "S3"}
    table = rigged("S3 H4", "S4 D6", starter="S5", stock="C4", **rules).view().table
    [left] = cards_ruled_out(table)[1]
    assert ("SQ" in left, "HQ" in left, "S8" in left) == (barred, False, False)
