"""Games for the tests: rigged ones that show their cards, and random ones."""

import random
from textwrap import dedent

from eights import transcript
from eights.bots import BOTS, seated
from eights.engine import rules
from eights.engine.cards import RANKS
from eights.engine.events import FORMAT, Peeked, Started
from eights.engine.game import play_bots, start
from eights.engine.options import STANDARD, Options
from eights.engine.state import apply, begin


def rigged(*hands, starter, stock, moves="", bots="classic", **house_rules):
    """A game with only these cards, after the human's moves. The stock is given top first."""
    hands = [hand.split() for hand in hands]
    options = Options(players=len(hands), hand_size=len(hands[0]), **house_rules)
    state = begin(Started(FORMAT, "0", ("human", *[bots] * (len(hands) - 1)), options))
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    rules.deal(state, [*dealt, starter, *stock.split()])
    return answer(state, *moves.split())


def answer(state, *moves):
    for move in moves:
        if move == "?":
            apply(state, Peeked(0))
        else:
            rules.make(state, move)
            play_bots(state, seated(state.start.seats))
    return state


def told(state):
    return "".join(transcript.turns(state.events))


def lines(text):
    """Expected output from an indented block, whose open prompts get their trailing space."""
    return dedent(text).lstrip("\n").replace("play?\n", "play? \n").replace("want?\n", "want? \n")


def random_options(rng, points=(None, None, 1, 60, 150)):
    players = rng.randint(2, 7)
    ranks = rng.sample([rank for rank in RANKS if rank != "8"], 3)
    skip, reverse, draw_two = (rng.choice([rank, None]) for rank in ranks)
    return Options(
        players=players,
        hand_size=rng.choice([rng.randint(1, 7), 50 // players]),
        draw_limit=rng.choice([None, 1, 3]),
        empty_stock=rng.choice(["end", "reshuffle", "pass"]),
        skip=skip,
        reverse=reverse,
        draw_two=draw_two,
        to=rng.choice(points),
    )


def random_game(seed, options=None, bots=None, answers=10**6):
    """A game in which the human picks legal moves by chance. Returns it and their answers."""
    rng = random.Random(seed)
    options = options or random_options(rng)
    seats = [bots or rng.choice(list(BOTS)) for _ in range(options.players - 1)]
    state, given = start(seed, ("human", *seats), options), []
    while not state.table.over and len(given) < answers:
        moves = state.view(0).moves
        given.append(rng.choice(["?", *moves, *moves[:-1] * 8]))
        answer(state, given[-1])
    return state, given


def standard_game(seed, answers=10**6):
    return random_game(seed, STANDARD, "classic", answers)[0]


def flags(state):
    """The options of `eights play` that start this game."""
    words = ["--seed", state.start.seed, "--bots", ",".join(state.start.seats[1:])]
    for name, value in state.table.options.house_rules().items():
        words += [f"--{name.replace('_', '-')}", str(value)]
    return words
