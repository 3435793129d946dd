"""Games for the tests: rigged ones that show their cards, and random ones."""

import random
from contextlib import suppress
from textwrap import dedent

from eights import BOTS, RANKS, SUITS, Game, IllegalMove, Options, Started
from eights.engine.cards import PACKS
from eights.engine.dealer import new_round
from eights.engine.formats import FORMAT
from eights.engine.kinds import Switch
from eights.engine.options import KINDS
from eights.engine.reducer import evolve
from eights.engine.state import begin
from eights.game.seating import seat_again
from eights.game.stream import Stream


def rigged(*hands, starter, stock, moves="", bots="classic", format=FORMAT, **house_rules):
    """A game with only these cards, after the moves. The stock is given top first.

    Seat 0 is a person's. With `bots="human"`, all seats are.
    """
    hands = [hand.split() for hand in hands]
    options = Options(players=len(hands), hand_size=len(hands[0]), **house_rules)
    state = begin(Started(format, "0", ("human", *[bots] * (len(hands) - 1)), options))
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    for event in new_round(state, [*dealt, starter, *stock.split()]):
        evolve(state, event)
    return answer(around(state), *moves.split())


def around(state):
    return Game.holding(Stream(state), seat_again(state.start.seats))


def answer(game, *answers):
    asides = {"?": game.peek, "hint": game.note_hint, "undo": game.undo, "resign": game.resign}
    asides["call"] = game.call
    for each in answers:
        asides[each]() if each in asides else game.move(each)
    return game


def lines(text):
    """Expected output from an indented block, whose open prompts get their trailing space."""
    return dedent(text).lstrip("\n").replace("play?\n", "play? \n").replace("want?\n", "want? \n")


def random_options(rng, points=(None, None, 1, 60, 150), fewest=2):
    """Any rules at all: every option is drawn."""
    players, pack = rng.randint(fewest, 7), rng.choice([32, 52, 52, 54])
    ranks = [rank for rank in RANKS if f"S{rank}" in PACKS[pack]]
    wild = rng.choice(["8", "8", rng.choice(ranks)])
    ranks = rng.sample([rank for rank in ranks if rank != wild], len(ranks) - 1)
    draw_two = rng.choice([ranks.pop(), None])
    targets = [*ranks, *(rng.choice(SUITS) + rank for rank in ranks), *["joker"] * (pack == 54)]
    rng.shuffle(targets)

    def some():
        return [targets.pop() for _ in range(rng.choice([0, 0, 1, 1, 2]))]

    chosen = {
        "players": players,
        "hand_size": min((pack - 2) // players, rng.choice([rng.randint(1, 7)] * 2 + [25])),
        "draw_limit": rng.choice([None, 1, 3]),
        "empty_stock": rng.choice(["end", "reshuffle", "pass"]),
        "skip": some(),
        "reverse": some(),
        "draw_two": draw_two,
        "to": rng.choice(points),
        "starter": rng.choice(["keep", "bury"]),
        "wild": wild,
        "draw": {target: rng.choice([1, 2, 5]) for target in some()},
        "again": some(),
        "call": rng.choice([None, None, 1, 3]),
        "pack": pack,
        "wild_points": rng.choice([50, 50, 1, 20, 100]),
    }
    chosen |= {name: rng.random() < 0.3 for name in KINDS if isinstance(KINDS[name], Switch)}
    assert set(chosen) == set(Options.__struct_fields__), "Draw the new option too."
    return Options(**chosen)


def random_game(seed, options=None, bots=None, answers=10**6, asides=("?",), humans=None):
    """A game in which the people pick legal answers by chance. Returns it and their answers."""
    rng = random.Random(seed)
    options = options or random_options(rng)
    count = options.players - (len(humans) if humans else 1)
    seats = [bots or rng.choice(list(BOTS)) for _ in range(count)]
    game, given = Game(seats, seed=seed, options=options, humans=humans), []
    while not game.over and len(given) < answers:
        view = game.view()
        calls = (
            ["call"] * 8 if options.call and len(view.hand) == 2 and not view.table.called else []
        )
        chosen = rng.choice([*asides, *view.moves, *(view.playable or view.moves[:-1]) * 8, *calls])
        with suppress(IllegalMove):  # an aside that is not allowed here
            answer(game, chosen)
            given.append(chosen)
    return game, given


def standard_game(seed, answers=10**6, asides=("?",)):
    return random_game(seed, Options(), "classic", answers, asides)[0]


def flags(game):
    """The options of `eights play` that start this game."""
    words = ["--seed", game.events[0].seed]
    if bots := game.seats[len(game.people) :]:
        words += ["--bots", ",".join(bots)]
    if game.seats[0] != "human":
        words += ["--humans", ",".join(game.names[: len(game.people)])]
    for name, value in game.options.house_rules().items():
        words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return words
