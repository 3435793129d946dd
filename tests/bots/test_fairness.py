"""No seat is given what a player cannot see.

Each test plays two decks that differ only in cards that the seat has not seen.
"""

import gc
from random import Random
from types import ModuleType

import pytest
from hypothesis import given
from msgspec import Struct, structs
from msgspec.structs import astuple, replace

from eights import (
    BOTS,
    DECK,
    Buried,
    Ended,
    Game,
    IllegalMove,
    Played,
    Reshuffled,
    RoundEnded,
    Started,
    State,
    TurnedUp,
    imagine,
)
from eights.bots import MEMORYLESS
from tests.engine.strategies import any_options, seeds
from tests.tables import random_options

NAMES = ["North", "East", "South", "West", "Ann", "Bo", "Cy"]


def first_moves(seed, options):
    """A deck, and the moves of all seats while no card has come from the seed and nobody has won.

    The moves are legal with any other unseen cards too.
    """
    rng = Random(seed)
    deck, moves = rng.sample(options.cards, len(options.cards)), []
    game = Game([None] * options.players, seed=0, options=options, deck=deck)
    for _ in range(rng.randint(0, 30)):
        legal = game.view().moves
        move, before = rng.choice(legal + legal[:-1] * 4), len(game.events)
        game.move(move)
        if any(isinstance(new, Ended | RoundEnded | Reshuffled) for new in game.events[before:]):
            return deck, moves, game.events[:before]
        moves.append(move)
    return deck, moves, game.events


def with_other_unseen_cards(deck, events, seat):
    shown = {event.card for event in events if isinstance(event, Played | TurnedUp | Buried)}
    for event in events:
        if getattr(event, "seat", None) == seat:
            shown.update(getattr(event, "cards", [getattr(event, "card", None)]))
    unseen = [card for card in deck if card not in shown]
    others = iter(unseen[1:] + unseen[:1])
    return [card if card in shown else next(others) for card in deck]


def twins(seed, options):
    """A seat, the moves, and two decks that it cannot tell apart."""
    # That a special card was not buried would tell that only such cards are left.
    hand_size = min(options.hand_size, (options.pack - 26) // options.players) or 1
    # These two rules let a player's move tell of their hand, as they do at a real table.
    options = replace(options, hand_size=hand_size, several=False, must_play=False)
    deck, moves, events = first_moves(seed, options)
    seat = seed % options.players
    return seat, moves, options, (deck, with_other_unseen_cards(deck, events, seat))


def all_that_is_given(game, seat):
    moments = [structs.replace(moment, at=None) for moment in game.viewer(seat).moments()]
    return moments, game.viewer(seat).read(), game.viewer(seat, numbers=True).turns(), repr(game)


def refusal_of(game, seat):
    with pytest.raises(IllegalMove) as refusal:
        game.move("nonsense", seat)
    return str(refusal.value)


@given(seeds, any_options())
def test_one_of_several_people_is_given_the_same_views_transcripts_and_moments(seed, options):
    seat, moves, options, decks = twins(seed, options)
    people = NAMES[: options.players]
    one, other = (
        Game(seed=number, options=options, deck=deck, humans=people)
        for number, deck in enumerate(decks)
    )
    for move in moves:
        one.move(move)
        other.move(move)
        assert one.view(seat) == other.view(seat)
    assert all_that_is_given(one, seat) == all_that_is_given(other, seat)
    assert all_that_is_given(one, None) == all_that_is_given(other, None)
    assert refusal_of(one, seat) == refusal_of(other, seat)
    assert one.transcript == other.transcript
    assert one.audit().findings == other.audit().findings
    assert one.state().stock != other.state().stock or len(one.state().stock) < 2


@given(seeds, any_options())
def test_an_own_bot_is_handed_the_same_views(seed, options):
    seat, moves, options, decks = twins(seed, replace(options, call=None))  # bots never forget
    given_to = {}
    for number, deck in enumerate(decks):
        script, views = iter(moves), []

        def bot(view, script=script, views=views):
            if (move := next(script, None)) is None:
                raise KeyboardInterrupt
            views.append(view.copy() if view.seat == seat else None)
            return move

        with pytest.raises(KeyboardInterrupt):
            Game(bot, seed=number, options=options, deck=deck, humans=[])
        given_to[number] = views
    assert given_to[0] == given_to[1]


@given(seeds, any_options())
def test_a_bots_choice_and_an_imagined_game_do_not_depend_on_unseen_cards(seed, options):
    seat, moves, options, decks = twins(seed, options)
    games = [Game([None] * options.players, options=options, deck=deck) for deck in decks]
    for move in moves:
        one, other = (game.view(seat) for game in games)
        if one.moves:
            assert [bot(one) for bot in BOTS.values()] == [bot(other) for bot in BOTS.values()]
            assert imagine(one, 5).state() == imagine(other, 5).state()
        for game in games:
            game.move(move)


@pytest.mark.parametrize("bots", BOTS)
def test_one_person_against_real_bots_is_given_the_same_whatever_lies_in_the_stockpile(bots):
    deck = Random(1).sample(DECK, len(DECK))
    games = [Game(bots, deck=each) for each in (deck, deck[:42] + deck[:41:-1])]
    for game in games:
        for _ in range(3):
            game.move(game.view().moves[0])
        game.undo()
        game.note_hint()
    assert games[0].view().table.stock >= 10
    assert games[0].view() == games[1].view()
    assert all_that_is_given(games[0], None) == all_that_is_given(games[1], None)


def reachable(start):
    """Of a struct it follows the fields, and so not the rules' own sets, which name every card."""
    reached, waiting = {}, [start]
    while waiting:
        each = waiting.pop()
        if id(each) not in reached and not isinstance(each, type | ModuleType):
            reached[id(each)] = each
            waiting += astuple(each) if isinstance(each, Struct) else gc.get_referents(each)
    return list(reached.values())


def test_nothing_hidden_can_be_reached_from_a_view_or_from_what_an_own_bot_is_handed():
    def check(view):
        reached = reachable(view)
        words = {each for each in reached if isinstance(each, str)}
        assert words & set(DECK) == {*view.hand, *view.table.pile}
        reached += reachable(vars(view.table.options))
        assert not any(isinstance(each, State | Started) for each in reached)
        assert str(2**100) not in reached
        checked.append(view.seat)
        return view.moves[0]

    checked = []
    game = Game(check, seed=2**100)
    while not game.over:
        game.move(check(game.view()))
    assert set(checked) == {0, 1, 2, 3}


@pytest.mark.parametrize("name", sorted(MEMORYLESS))
def test_memoryless_bots_ignore_the_past(name):
    def bot(view):
        blank = view.copy()
        blank.table.pile[:-1] = reversed(blank.table.pile[:-1])
        blank.table.drew_on = blank.table.other_turns = blank.table.history = None
        assert BOTS[name](blank) == BOTS[name](view)
        return BOTS[name](view)

    for seed in range(10):
        assert Game(bot, seed=seed, options=random_options(Random(seed)), humans=[]).over
