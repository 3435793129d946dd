"""How named people have done against each other."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal, quoted
from eights.engine.seats import likeness
from eights.game.game import Game
from eights.game.store import Store
from eights.store import queries
from eights.store.index import named_people
from eights.store.queries import Alike
from eights.text import words


class Rivalry(Struct):
    """The games that count between exactly these people, in whatever order they sat."""

    wins: dict[str, int]  # by name, the leader first
    bots: int = 0  # games that a bot won
    undecided: int = 0
    games: int = 0

    def __str__(self) -> str:
        return words.wins_listed(self.wins, self.bots)


def tally(store: Store, names: Iterable[str]) -> Rivalry:
    """How it stands between these people."""
    check_type("store", store, Store, "a Store")
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise Refusal(f"`names` takes a list of names, not {quoted(names)}.")
    for name in (names := list(names)):
        check_type("names", name, str, "names")
    found = store.file.read(queries.with_counted_games, rivalries)
    wanted = set(map(likeness, names))
    same = (each for each in found if set(map(likeness, each.wins)) == wanted)
    return next(same, Rivalry(dict.fromkeys(names, 0)))


def games_won(store: Store, game: Game) -> str:
    """The tally between a game's people, as a sentence for its end. Nothing for one person."""
    with suppress(Refusal):  # a busy store or a broken index must not spoil the end
        if len(game.people) > 1:
            rivalry = tally(store, (game.names[seat] for seat in game.people))
            return words.games_won(rivalry.wins, rivalry.bots)
    return ""


def rivalries(kinds: list[Alike]) -> list[Rivalry]:
    """From the index's kinds of games: one for each group of people, the most played first."""
    groups: dict[frozenset[str], Rivalry] = {}
    spelling = usual_spellings((kind.seats, kind.games) for kind in kinds)
    for kind in kinds:
        named = named_people(kind.seats).items()
        called = {seat: spelling[likeness(name)] for seat, name in named}
        if len(called) < 2:
            continue
        new = Rivalry(dict.fromkeys(called.values(), 0))
        rivalry = groups.setdefault(frozenset(called.values()), new)
        rivalry.games += kind.games
        if kind.winner in called:
            rivalry.wins[called[kind.winner]] += kind.games
        elif kind.winner is None:
            rivalry.undecided += kind.games
        else:
            rivalry.bots += kind.games
    for rivalry in groups.values():
        rivalry.wins = dict(sorted(rivalry.wins.items(), key=lambda each: (-each[1], each[0])))
    return sorted(groups.values(), key=lambda each: -each.games)


def usual_spellings(tables: Iterable[tuple[str, int]]) -> dict[str, str]:
    """Each person's name as it was written most often, from values of `seats` and their games."""
    times: Counter[str] = Counter()
    for seats, games in tables:
        times.update(dict.fromkeys(named_people(seats).values(), games))
    return {likeness(name): name for name, _ in reversed(times.most_common())}
