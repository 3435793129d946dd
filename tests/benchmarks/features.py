"""The features that have no peer, on small and large inputs."""

import random
import subprocess
from collections import Counter
from itertools import count
from statistics import median, quantiles

import eights
from eights.analysis.review import review
from tests.benchmarks import measure
from tests.benchmarks.measure import seconds, side_by_side


def small_and_large(folder):
    """Whole processes, on one game and on two seven-player matches."""
    games = {"one game": eights.Options()}
    games |= {f"to {to:,}": eights.Options(players=7, to=to) for to in (500, 5_000, 20_000)}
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
    state = measure.played(options)
    measure.save(db, [state])
    file.write_bytes(subprocess.check_output([*measure.EIGHTS, "export", "--db", db]))

    def fresh_import():
        measure.save(other := folder / f"{next(numbers)}.db", [])
        return measure.eights("import", file, "--db", other)

    def command(*words):
        return lambda: measure.eights(*words, "--db", db)

    works = {
        "fork": command("fork", 1, "--turn", max(1, state.table.turn - 10)),
        "resume": command("resume", 2),
        "replay": command("replay", 1),
        "audit": command("audit", 1),
        "export": command("export", 1),
        "import": fresh_import,
        "review": command("review", 1),
        "eights.load": lambda: seconds(lambda: eights.load(1, db)),
    }
    times = (taken * 1e3 for taken in side_by_side(*works.values(), rounds=3))
    return {"(events)": len(state.events), **dict(zip(works, times, strict=True))}


def reviews(folder):
    """Games that were not won, by kind of play."""
    family = eights.Options(empty_stock="reshuffle", skip="Q", reverse="A", draw_two="2")
    kinds = {
        "classic against classic": (1_000, {}),
        "random against classic": (1_000, {"human": lambda view: random.choice(view.moves)}),
        "classic against expert": (1_000, {"bots": "expert"}),
        "house rules": (50, {"options": family}),
    }
    for name, (games, kind) in kinds.items():
        times, verdicts, worst = [], Counter(), None
        while len(times) < games:
            state = measure.played(**kind)
            if state.table.winner != 0:
                times.append(seconds(lambda s=state, v=verdicts: v.update([review(s).verdict])))
                worst = state if times[-1] == max(times) else worst
        measure.save(db := folder / f"{name}.db", [worst])
        taken, memory = measure.with_memory("review", "--db", db)
        print(
            f"{name}: median {median(times) * 1e3:.1f} ms, "
            f"95% {quantiles(times, n=20)[-1] * 1e3:.0f} ms, worst {max(times):.2f} s "
            f"({taken:.2f} s and {memory:.0f} MB as a command); {dict(verdicts)}",
            flush=True,
        )
