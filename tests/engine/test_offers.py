"""Every offer and every refusal that a screen shows agrees with the legal moves."""

import re
from random import Random

from hypothesis import given

from eights import RANKS, SUITS, Game, scene_of
from eights.engine.cards import JOKER, OF_RANK, OF_SUIT, RANK
from eights.engine.moves import allowed_cards
from eights.rulebook import what_to_do, why_not
from eights.text.cards import a_rank, a_suit, card_name
from tests.engine.strategies import any_options, seeds

MEANING = {a_rank(rank): OF_RANK[rank] for rank in (*RANKS, JOKER)}
MEANING |= {a_suit(suit): OF_SUIT[suit] for suit in SUITS}
MEANING |= {f"the {card_name(card)}": {card} for card in RANK} | {"any card": set(RANK)}
MEANING["the joker"] = OF_RANK[JOKER]


def named_in(text):
    return {
        card
        for words, cards in MEANING.items()
        if re.search(rf"\b{words}\b", text)
        for card in cards
    }


def views(seed, options):
    rng, game = Random(seed), Game([None] * options.players, seed=seed, options=options)
    for _ in range(40):
        if not game.over:
            yield (view := game.view())
            game.move(rng.choice(view.moves + view.moves[:-1] * 2))


@given(seeds, any_options())
def test_each_move_is_either_offered_or_refused_with_a_reason(seed, options):
    for view in views(seed, options):
        for move in *view.hand, *SUITS, "draw", "pass", "SQ":
            assert (move in view.moves) == (view.reason_against(move) is None)
            assert (move in view.moves) == (why_not(move, view) == "")
        offer = scene_of(view).offer
        assert {*offer.cards, *offer.suits, offer.draw_or_pass} - {None} == set(view.moves)
        assert not offer.refusals.keys() & view.moves
        if not view.table.declaring:
            assert allowed_cards(view.hand, view.table) & set(view.hand) == set(view.playable)


@given(seeds, any_options())
def test_who_does_what_the_prompt_says_makes_a_legal_move_and_misses_none(seed, options):
    for view in views(seed, options):
        if not view.table.declaring:
            prompt = what_to_do(view)
            offered, _, exceptions = re.sub(r"draw .*", "", prompt).partition("(but not")
            named = (named_in(offered) - named_in(exceptions)) & set(view.hand)
            # The jokers have one name, so a prompt cannot tell which of two was just drawn.
            assert set(map(card_name, named)) == set(map(card_name, view.playable)), prompt
            assert [w for w in ("draw", "pass") if w in prompt] == [view.draw_or_pass] * (
                view.draw_or_pass is not None
            )
