"""Games for the tests of hints, the coach and the review."""

from eights import Game, Options, classic
from eights.engine.cards import PACKS


def finish(game, player=classic, rounds=10**6):
    """Play to the end, or until this many rounds are over."""
    while not game.over and game.view().table.round <= rounds:
        game.move(player(game.view()))
    return game


def dealt(top, backwards=False, seed=0, humans=None, bots="classic", **rules):
    """A game for two, by default of two cards each, whose whole deck starts with these cards."""
    rest = [card for card in PACKS[rules.get("pack", 52)] if card not in top.split()]
    deck = top.split() + rest[:: -1 if backwards else 1]
    options = Options(**{"players": 2, "hand_size": 2} | rules)
    return Game(bots, deck=deck, seed=seed, options=options, humans=humans)
