"""Any integer type is an integer, and a bad argument raises Refusal in Python's names."""

import numpy
import pytest

import eights
from eights import Game, Options, Refusal, Store, audit_export, from_export, imagine, load
from tests.tables import answer

ODD = [1.5, object(), b"\xff", {"a": 1}, {2}, [[]], -1, 2**200, numpy.array([1.5, 2])]
TEXT = [*ODD, 7, True]  # where text belongs
NUMBER = [*ODD, "1", 2.0, True, float("nan"), numpy.float64(2), numpy.True_]
NAME = [*TEXT, "", "nonsense", "\x1b[2J\n", "x" * 10_000]
BOTS = [*NAME, 0, [], ["classic"] * 9, ["classic", 3, "classic"], {"classic"}]
SEAT = [*NUMBER, 4, "", "Player 1"]
FLAG = [*ODD, "no"]

CALLS = {
    "Game(x)": [*BOTS, None, [None], [None, "classic"]],
    "Game(x, humans=list('ABCD'))": ["nonsense", 7],
    "Game(seed=x)": [*NUMBER, 2**128],
    "Game(options=x)": [*NAME, "family", None, Options],
    "Game(deck=x)": [*NAME, ["SA"], set(eights.DECK), " ".join(eights.DECK), range(10**9)],
    "Game(humans=x)": [*TEXT, [None], [1], {"North", "South"}],
    "Game([None, None, 'classic', 'classic'], humans=x)": [["A"], list("ABC")],
    **{f"Options({name}=x)": NUMBER for name in ("players", "hand_size", "draw_limit", "to")},
    **{f"Options({name}=x)": NAME for name in ("skip", "reverse", "draw_two", "wild")},
    **{f"Options({name}=x)": NAME for name in ("empty_stock", "starter")},
    **{f"Options({name}=x)": FLAG for name in ("no_stacking", "drawn_only")},
    "Options.named(x)": [*NAME, None],
    "Options.named('family', **{x: 1})": ["hands"],
    "game.move(x)": [*NAME, None],
    "game.move('draw', x)": SEAT,
    "game.view(x)": SEAT,
    "game.seat(x)": SEAT,
    "game.resign(x)": SEAT,
    "game.viewer(x)": SEAT,
    "game.viewer(x, reveal=True)": SEAT,
    "game.viewer(reveal=x)": FLAG,
    "game.viewer(paint=x)": NAME,
    "game.state(x)": [*NUMBER, 0, 9],
    "game.fork(x)": [*NUMBER, 0, 2, None],
    "game.again(x)": BOTS,
    "game.again(seed=x)": NUMBER,
    "game.audit(x)": NAME,
    "game.audit(bots=x)": BOTS,
    "game.play_out(x)": NAME,
    "game.play_out(bot=x)": [*BOTS, None],
    "imagine(x)": [*NAME, None, Game(), eights.View(0, [], [], None)],
    "imagine(game.view(), x)": NUMBER,
    "imagine(game.view(), bots=x)": BOTS,
    "Store(x)": [*TEXT, "a\0b"],
    "store.new(x)": BOTS,
    "store.open(x)": [*NUMBER, 10**5000, 0, 2, 2**63, None],
    "store.open(1, x)": BOTS,
    "store.load(x)": [*NUMBER, 0, 2, None],
    "store.audit(x)": [*NUMBER, 0, 2, None],
    "store.audit(1, x)": NAME,
    "list(store.audit_all(x))": [*NAME, 0],
    "store.import_game(x)": [*NAME, None, "{}", "[]"],
    "store.import_game(Game().export(), mine=x)": FLAG,
    "from_export(x)": [*NAME, None],
    "from_export(game.export(), x)": BOTS,
    "audit_export(x)": [*NAME, None],
    "load(x)": [*NUMBER, 0, 2, None],
    "load(1, x)": [*TEXT, "a\0b"],
    "stats(x)": [*NAME, None],
    "stats(store, x)": NAME,
    "eights.simulate(x, 1)": [[], 1000],
    "eights.simulate(games=x)": [1e3],
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("arguments") / "games.db") as store:
        yield store, answer(store.new(seed=1), "draw")


@pytest.mark.parametrize(("call", "values"), CALLS.items(), ids=CALLS)
def test_a_bad_argument_is_refused_in_one_line_and_changes_nothing(
    call, values, saved, monkeypatch
):
    store, game = saved
    monkeypatch.setenv("EIGHTS_DB", str(store.path))
    before, names = store.path.read_bytes(), vars(eights) | {"eights": eights}
    names |= {"store": store, "game": game}
    for x in values:
        with pytest.raises(Refusal) as refusal:
            eval(call, names | {"x": x})
        message = str(refusal.value).replace(str(store.path), "")
        assert message.isprintable()
        assert len(message) < 500
        assert " --" not in f" {message}"
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Options(hand_size=0), "hand_size"),
        (lambda: Game(seed="7"), "seed"),
        (lambda: Game(options="family"), "options"),
        (lambda: Game().fork("1"), "turn"),
        (lambda: Game().state(0), "after"),
        (lambda: Game().view(-1), "seat"),
        (lambda: load("1"), "game_id"),
        (lambda: load(1, db=3), "db"),
        (lambda: Store(3), "path"),
    ],
)
def test_a_refusal_names_the_argument_as_python_does(call, name):
    with pytest.raises(Refusal, match=f"`{name}`"):
        call()


@pytest.mark.parametrize("n", [numpy.int64, numpy.uint8])
def test_numpys_integers_are_integers(n):
    numbers = {"players": 3, "hand_size": 5, "draw_limit": 2, "to": 200}
    options = Options(**{name: n(value) for name, value in numbers.items()})
    plain = Game(seed=7, options=Options(**numbers))
    with Store() as store:
        game = store.new(seed=n(7), options=options)
        game.move("draw", n(0))
        assert load(n(1)).events == store.open(n(1)).events == answer(plain, "draw").events
        assert (game.view(n(1)), game.state(n(5))) == (plain.view(1), plain.state(5))
        assert imagine(game.view(), n(3)).state() == imagine(game.view(), 3).state()
        assert type(store.open(n(1)).id) is type(store.audit(n(1)).id) is int
        game.fork(n(1))
        game.again(seed=n(9)).resign(n(0))
        assert [report.ok for report in store.audit_all()] == [True] * 3


def test_numpys_text_is_text():
    text = numpy.str_
    options = Options.named(text("family"), skip=text("K"), empty_stock=text("pass"))
    bots, humans = numpy.array(["expert", "classic"]), numpy.array(["North", "South"])
    game = Game(bots, options=options, deck=numpy.array(eights.DECK), humans=humans)
    game.move(text("draw"), text("North"))
    assert audit_export(game.export()).ok


def test_the_largest_seed_is_a_seed():
    assert from_export(Game(seed=2**128 - 1).export()).events[0].seed == str(2**128 - 1)
