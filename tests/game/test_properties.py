"""What holds for any options and any mix of moves, takebacks, hints, looks, stops and forks."""

from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from eights import BOTS, Game, IllegalMove, Store, audit_export, from_export
from tests.engine.strategies import any_options, seeds

STEPS = ["move"] * 12 + ["undo"] * 4 + ["hint", "peek", "look", "stop", "fork"]


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("properties")
    with Store(folder / "here.db") as here, Store(folder / "there.db") as there:
        yield here, there


def own(view):
    return view.moves[0]


@st.composite
def tables(draw):
    """The arguments of a game in which people, built-in bots and an own bot sit anywhere."""
    options = draw(any_options())
    seat = st.sampled_from([*BOTS, own, *BOTS, None])
    bots = draw(st.lists(seat, min_size=options.players, max_size=options.players))
    bots[draw(st.integers(0, options.players - 1))] = None
    humans = draw(st.sampled_from([None, ["Zoë", *"BCDEFG"][: bots.count(None)]]))
    return {"bots": bots, "seed": draw(seeds), "options": options, "humans": humans}


def any_move(game, rng):
    moves = game.view().moves
    return rng.choice(moves + moves[:-1] * 3)


def position(game):
    """All that decides how a game goes on. Only the count of turns outlasts a takeback."""
    state = game.state()
    state.table.other_turns = None
    return state.table, state.hands, state.stock, state.shuffles


def step(game, kind, rng, reopened):
    match kind:
        case "move":
            game.move(any_move(game, rng))
        case "undo":
            game.undo()
        case "hint":
            game.note_hint()
        case "peek":
            game.peek()
        case "look":
            game.viewer(reveal=True)
        case "resign":
            game.resign(rng.choice(game.people))
        case "stop":
            same = reopened(game)
            assert (same.state(), same.export()) == (game.state(), game.export())
            return same
        case "fork":
            return game.fork(rng.randint(1, game.turn))
    return game


def played(game, rng, steps, reopened):
    """The game and its forks, after random steps. A step that is refused must change nothing."""
    games = [game]
    for kind in [*rng.choices(STEPS, k=steps), rng.choice(["resign", "stop"])]:
        if game.over and kind not in ("stop", "fork"):
            continue
        before = game.events, position(game)
        try:
            game = step(game, kind, rng, reopened)
        except IllegalMove:
            assert kind in ("undo", "peek")
            assert (game.events, position(game)) == before
        games[len(games) - (kind != "fork") :] = [game]
    return games


@given(tables())
def test_every_game_in_memory_audits_and_comes_back_from_its_export(table):
    def reopened(game):
        return from_export(game.export(), own if own in table["bots"] else None)

    for game in played(Game(**table), Random(table["seed"]), 50, reopened):
        assert game.audit(bots=own if own in table["bots"] else None).fault is None
        assert reopened(game).transcript == game.transcript
        for seat in game.people:
            moments = game.viewer(seat).moments()
            assert game.viewer(seat).read().startswith("".join(each.text for each in moments))


@settings(max_examples=settings().max_examples // 4)  # each step waits for the disk
@given(tables())
def test_every_saved_game_audits_exports_and_imports(stores, table):
    here, there = stores

    def reopened(game):
        return here.open(game.id, own if own in table["bots"] else None)

    for game in played(here.new(**table), Random(table["seed"]), 14, reopened):
        assert game.audit().fault is audit_export(game.export()).fault is None
        arrival = there.import_game(game.export())
        twin = there.load(arrival.id)
        assert (twin.export(), twin.state()) == (game.export(), game.state())
        assert twin.audit().findings == game.audit().findings


@given(seeds, any_options(), st.integers(0, 6))
def test_undo_restores_exactly_the_position_before_your_last_move(seed, options, seat):
    rng = Random(seed)
    bots = rng.choices(list(BOTS), k=options.players)
    bots[seat % options.players] = None
    game, earlier = Game(bots, seed=seed, options=options), []
    for kind in rng.choices(["move"] * 9 + ["undo"] * 4 + ["hint", "peek", "look"], k=80):
        if game.over:
            break
        before = position(game)
        if kind == "undo" and not earlier:
            with pytest.raises(IllegalMove):
                game.undo()
            continue
        step(game, kind, rng, None)
        if kind == "move":
            earlier = [*earlier, before] if game.view().table.round == before[0].round else []
        else:
            assert position(game) == (earlier.pop() if kind == "undo" else before)
