"""The features that have no peer, on small and large inputs."""

import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from functools import partial
from itertools import count, product
from pathlib import Path
from statistics import fmean, median

import eights
from tests.benchmarks import measure
from tests.benchmarks.commands import Player
from tests.benchmarks.measure import seconds, side_by_side

SIZES = 10_000, 100_000  # games in a store


def small_and_large(folder):
    """Whole processes, on one game and on two seven-player matches."""
    games = {"one game": eights.Options()}
    games |= {f"to {to:,}": eights.Options(players=7, to=to) for to in (500, 5_000)}
    columns = [_one_game(folder / name, options) for name, options in games.items()]
    print(f"{'ms':<16}" + "".join(f"{name:>12}" for name in games))
    for row in columns[0]:
        print(f"{row:<16}" + "".join(f"{column[row]:>12,.0f}" for column in columns))

    game = eights.Game(options=eights.Options(to=20_000))
    taken = seconds(lambda: [game.move(game.view().moves[0]) for _ in range(5_000)])
    print(f"Game.view and Game.move, with the bots' replies: {taken / 5_000 * 1e6:.0f} us")


def _one_game(folder, options):
    folder.mkdir()
    db, file, numbers = folder / "games.db", folder / "game.json", count()
    game = measure.played(options)
    measure.save(db, [game])
    file.write_bytes(subprocess.check_output([*measure.EIGHTS, "export", "--db", db]))

    def fresh_import():
        measure.save(other := folder / f"{next(numbers)}.db", [])
        return measure.eights("import", file, "--db", other)

    def command(*words):
        return lambda: measure.eights(*words, "--db", db)

    works = {
        "fork": command("fork", 1, "--turn", max(1, game.turn - 10)),
        "resume": command("resume", 2),
        "replay": command("replay", 1),
        "audit": command("audit", 1),
        "export": command("export", 1),
        "import": fresh_import,
        "events": command("events", 1),
        "replay --html": command("replay", 1, "--html", folder / "game.html"),
        "eights.load": lambda: seconds(lambda: eights.load(1, db)),
    }
    times = (taken * 1e3 for taken in side_by_side(*works.values(), rounds=3))
    return {"(events)": len(game.events), **dict(zip(works, times, strict=True))}


def named_sets(folder):
    """As single games, and in matches up to ten times as long."""
    for bot, name, to in product(("classic", "master"), eights.NAMED_RULES, (None, 300)):
        results = eights.simulate(
            bot, 300 if to else 3_000, options=eights.Options.named(name, to=to)
        )
        moves, rate = results.decisions / results.games, results.decisions / results.seconds
        print(f"{bot}, {name}, to {to}: {moves:,.0f} decisions a game, {rate:,.0f} a second")


def two_packs(folder):
    """Beside one pack, in a single game and in a match that is about ten times as long."""

    def rate(bot, **changes):
        options = eights.Options.named("family", **changes)
        results = eights.simulate(bot, 100 if options.to else 1_000, options=options)
        return results.decisions / results.seconds

    for bot, to in product(("classic", "master"), (None, 300)):
        works = (partial(rate, bot, to=to, two_packs=two) for two in (True, False))
        measure.report(f"{bot}, to {to}, two packs or one", *side_by_side(*works), "decisions/s")


def stand_ins(folder):
    """In a saved game: having a stand-in, a friend's move that it answers, and coming back."""
    options = eights.Options.named("family", to=20_000)
    for events in 0, 1_000, 10_000:
        played = eights.Game(options=options, humans=["North", "South"])
        while len(played.events) < events:
            played.move(played.view().moves[0])
        measure.save(db := folder / f"{events}.db", [played])
        with eights.Store(db) as store:
            game = store.open(1)
            works = [
                partial(game.stand_in, "South"),
                lambda game=game: game.move(game.view("North").moves[0], "North"),
                partial(game.come_back, "South"),
            ]
            times = side_by_side(*(partial(seconds, work) for work in works), rounds=50)
        print(f"after {events:,} events:", ", ".join(f"{each * 1e3:.1f} ms" for each in times))


def moves(folder):
    """`Game.view` and `Game.move` in a first round, and in the first after 10,000 events."""
    options, early, late = eights.Options.named("family", to=20_000), [], []

    def play_round(game):
        """The microseconds of each move."""
        round = game.view().table.round
        while game.view().table.round == round:
            yield seconds(lambda: game.move(game.view().moves[0])) * 1e6

    for _ in range(200):
        game = eights.Game(options=options)
        early += play_round(game)
        while len(game.events) < 10_000:
            list(play_round(game))
        late += play_round(game)
    measure.report("a move, late and early in a match", fmean(late), fmean(early), "us", digits=1)


def takebacks(folder):
    for many in 100, 1_000, 10_000:
        game = eights.Game()
        taken = seconds(lambda g=game, n=many: [(g.move("draw"), g.undo()) for _ in range(n)])
        measure.save(db := folder / f"{many}.db", [game])
        loading = seconds(lambda db=db: eights.load(1, db))
        print(f"{many:,} moves taken back: {taken / many * 1e6:.0f} us each,", end=" ")
        print(f"and eights.load takes {loading * 1e3:.0f} ms")


def following(folder):
    """From a move's commit to the watcher's next prompt, and what waiting costs."""
    for played in 0, 1_000:
        with eights.Store(db := folder / f"{played}.db") as store:
            game, delays = store.new(options=eights.Options(to=20_000)), []
            for _ in range(played):
                game.move(game.view().moves[0])
            watcher = Player("--follow", "--db", db, name="replay")
            for _ in range(50):
                time.sleep(random.random() / 10)
                game.move(game.view().moves[0])
                delays.append(seconds(lambda w=watcher: w.wait(w.process.stdout)) * 1e3)
            before = measure.cpu_seconds(watcher.process.pid)
            time.sleep(10)
            share = (measure.cpu_seconds(watcher.process.pid) - before) / 10
            watcher.process.kill()
        print(f"--follow after {played:,} answers: median {median(delays):.0f} ms,", end=" ")
        print(f"worst {max(delays):.0f} ms; waiting takes {share:.1%} of a core")


def migration(folder):
    """The games of a release's fixture, repeated under new IDs."""
    keys = {"games": "id", "events": "game_id", "witness": "game_id"}
    for release, games in product((1, 2, 3), SIZES):
        fixture = Path(__file__).parents[1] / f"fixtures/format-{release}/store.sqlite"
        shutil.copy(fixture, db := folder / "db")
        with closing(sqlite3.connect(db)) as old, old:
            while (have := old.execute("SELECT count(*) FROM games").fetchone()[0]) < games:
                [last] = old.execute("SELECT max(id) FROM games").fetchone()
                for table, key in keys.items():
                    if rest := [row[1] for row in old.execute(f"PRAGMA table_info({table})")][1:]:
                        chosen = f"{key} IN (SELECT id FROM games ORDER BY id LIMIT ?)"
                        more = f"SELECT {key} + ?, {', '.join(rest)} FROM {table} WHERE {chosen}"
                        old.execute(f"INSERT INTO {table} {more}", (last, min(have, games - have)))
            if release == 3:  # a tenth of the games were served, ten at each link
                hosting = "json_object('secret', hex(id / 100), 'port', 8000, 'number', id)"
                served = f"SELECT id, json_set({hosting}, '$.browsers', json('{{}}')) FROM games"
                old.execute(f"REPLACE INTO hosts {served} WHERE id % 10 = 0")
        taken, memory = measure.with_memory("list", "--db", db)
        print(f"first command on a {release}.0 store of {games:,} games:", end=" ")
        print(f"{taken:.2f} s, {memory:.0f} MB")


def restoring(folder):
    """In the place of a store of the same size."""
    for games in SIZES:
        db, copy = folder / f"{games}.db", folder / f"copy of {games}.db"
        measure.eights("simulate", "--save", "--games", games, "--db", db)
        shutil.copy(db, copy)
        taken, memory = measure.with_memory("restore", copy, "--db", db)
        print(f"restore, {games:,} games: {taken:.2f} s, {memory:.0f} MB")
