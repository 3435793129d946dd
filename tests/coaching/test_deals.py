from itertools import islice

import pytest

from eights import Game, Options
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


@pytest.mark.parametrize("rules", ["assignment", "family", "switch", "last-card", "pesten"])
def test_a_hand_that_a_plain_bot_really_holds_is_never_ruled_out(rules):
    ruled_out = 0
    for seed in range(6):
        game = Game("expert", seed=seed, options=Options.named(rules, players=2 + seed % 3))
        while not game.over:
            state = game.state()
            for hand, places in list(zip(state.hands, cards_ruled_out(state.table), strict=True))[
                1:
            ]:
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
