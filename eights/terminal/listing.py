"""The commands that survey a store: list and stats."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import asdict

from eights.analysis.stats import Stats, Tally, bots_label
from eights.analysis.stats import stats as add_up
from eights.engine.errors import Refusal
from eights.store import open_store
from eights.store.chain import fingerprint, moment
from eights.store.summary import Summary, read_options
from eights.terminal import screen
from eights.terminal.arguments import Db, Json, option
from eights.transcript import counted_as

if TYPE_CHECKING:
    from eights.store.games import Store

Row = tuple[int, Summary | None]


def list_games(
    limit: Annotated[int | None, option("--limit", "N", "How many. Default: 20.")] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """List the newest games.

    \b
    Examples:
      eights list
      eights list --limit 100 --json
    """
    if limit is not None and limit < 1:
        raise Refusal("--limit is at least 1.")
    with open_store(db) as store:
        rows = store.index.summaries(limit or 20)
        if as_json:
            screen.out_json_array(_as_json(store, *row) for row in rows)
        else:
            screen.out_lines(_as_table(store, rows))


def result(finished: bool, winner: int | None, human: bool) -> str:
    if not finished:
        return "unfinished"
    if winner is None:
        return "nobody won"
    return "you won" if human and winner == 0 else f"Player {winner} won"


def _as_json(store: "Store", game_id: int, game: Summary | None) -> dict[str, object]:
    if game is None:
        return {"id": game_id, "status": "damaged"}
    fork = game.fork_turn and {
        "turn": game.fork_turn,
        "parent": store.index.parent_of(game_id, game),
    }
    return {
        "id": game_id,
        "status": "finished" if game.finished else "unfinished",
        "started": moment(game.started).astimezone().isoformat(timespec="seconds"),
        "turns": game.turns,
        "result": result(game.finished, game.winner, game.human),
        "winner": game.winner,
        "rules": asdict(read_options(game.options)),
        "bots": game.bots.split(","),
        "simulated": not game.human,
        "fork": fork,
        "fingerprint": fingerprint(game.last_hash),
    }


def _as_table(store: "Store", rows: Iterator[Row]) -> Iterator[str]:
    width = 0
    for game_id, game in rows:
        if not width:
            width = max(2, len(str(game_id)))
            yield f"{'ID':>{width}}  {'Started':<16}  Turns  {'Result':<12}  Rules"
        if game is None:
            yield f"{game_id:>{width}}  damaged: see `eights audit {game_id}`"
            continue
        started = f"{moment(game.started).astimezone():%Y-%m-%d %H:%M}"
        outcome = result(game.finished, game.winner, game.human)
        columns = f"{game_id:>{width}}  {started}  {game.turns:>5}  {outcome:<12}  "
        yield from screen.packed(columns, _remarks(store, game_id, game))
    if not width:
        yield f"No games in {store.path} yet. `eights play` starts one."


def _remarks(store: "Store", game_id: int, game: Summary) -> list[str]:
    remarks = str(read_options(game.options)).split(", ")
    if not game.human:
        remarks.append("simulated")
    if game.fork_turn:
        parent = store.index.parent_of(game_id, game)
        remarks.append(f"fork {f'of {parent} ' if parent else ''}at turn {game.fork_turn}")
    if (bots := bots_label(game.bots)) != "classic":
        remarks += f"bots {bots}".split(", ")
    return remarks


def stats(as_json: Json = False, db: Db = None) -> None:
    """Show how you have been doing.

    \b
    Examples:
      eights stats
      eights stats --json
    """
    with open_store(db) as store:
        total = add_up(store)
    if as_json:
        screen.out_json(total)
    else:
        screen.out_lines(_stats_lines(total))


def _stats_lines(total: Stats) -> Iterator[str]:
    waiting = f" {total.unfinished:,} unfinished." if total.unfinished else ""
    if not total.games:
        advice = "`eights resume` goes on" if waiting else "`eights play` starts one"
        yield f"No finished games yet.{waiting} {advice}."
        return
    games, streaks = counted_as(total.games, "finished game"), total.streaks
    yield f"{games}, {total.average_turns} turns on average.{waiting}"
    yield ""
    for outcome in "won", "lost", "undecided":
        count = getattr(total, outcome)
        yield f"{outcome.capitalize():<22}{count:>24,}  {_share(count, total.games)}"
    yield ""
    yield (
        f"Streaks: now {streaks.current} {streaks.current_outcome}; "
        f"longest {streaks.longest_won} won, {streaks.longest_lost} lost."
    )
    peeking = {"without": total.without_peeking, "with": total.with_peeking}
    for title, parts in ("Peeking", peeking), ("Rules", total.by_rules), ("Bots", total.by_bots):
        yield ""
        yield f"{title:<22}{'Won':>7}{'Lost':>7}{'Undecided':>10}  Share won"
        for name, tally in sorted(parts.items(), key=lambda part: -part[1].games):
            if tally.games:
                yield from _tally_lines(name, tally)


def _tally_lines(name: str, tally: Tally) -> Iterator[str]:
    if len(name) > 20:
        yield from screen.packed("  ", name.split(", "))
        name = ""
    counts = f"{tally.won:>7,}{tally.lost:>7,}{tally.undecided:>10,}"
    yield f"  {name:<20}{counts}  {_share(tally.won, tally.games)}"


def _share(count: int, games: int) -> str:
    return f"{screen.bar(count / games, 24)} {count / games:>6.1%}"
