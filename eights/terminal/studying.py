"""The commands that look back at one game: replay and review."""

from itertools import groupby
from typing import Annotated

from eights import transcript
from eights.analysis.audit import open_game
from eights.analysis.review import BUDGET, Review
from eights.analysis.review import review as search
from eights.engine.errors import Refusal, quoted
from eights.store import open_store
from eights.terminal import screen
from eights.terminal.arguments import Db, GameId, Json, Misuse, chosen_or_newest, option
from eights.terminal.sitting import LONGEST_ANSWER, command_line


def replay(
    game_id: GameId = None,
    numbers: Annotated[bool, option("--numbers", None, "Mark each turn with its number.")] = False,
    first: Annotated[int | None, option("--from", "N", "Begin with turn N.")] = None,
    last: Annotated[int | None, option("--until", "N", "End with turn N.")] = None,
    reveal: Annotated[bool, option("--reveal", None, "Show every hand at each turn.")] = False,
    step: Annotated[bool, option("--step", None, "One turn at a time, on a terminal.")] = False,
    db: Db = None,
) -> None:
    """Print a game's transcript.

    \b
    Examples:
      eights replay
      eights replay 3 --numbers --from 10 --until 14
      eights replay 3 --step --reveal
    """
    first = 1 if first is None else first
    if first < 1 or (last is not None and last < first):
        raise Misuse("Turns count from 1, and --until cannot come before --from.")
    if step and not screen.is_interactive():
        raise Misuse("--step needs a terminal. In a pipe, use --from and --until.")
    with open_store(db) as store:
        game_id = chosen_or_newest(store, game_id)
        state, _ = open_game(store, game_id)
    turns = transcript.turns(state.events, screen.painter(), numbers=numbers, reveal=reveal)
    if first > len(turns):
        raise Refusal(f"Game {game_id} has turns 1 to {len(turns)}.")
    if step:
        _step_through(turns[:last], first)
    else:
        screen.out("".join(turns[first - 1 : last]))


def _step_through(turns: list[str], first: int) -> None:
    at, last = first, len(turns)
    screen.out(turns[at - 1])
    while True:
        screen.note(f"-- Turn {at} of {last}. Enter: next, b: back, N: jump, q: quit -- ", end="")
        line = screen.read_line(LONGEST_ANSWER)
        word = line.strip().lower()
        if not line:
            screen.note()
            return
        if word in ("q", "quit") or (at == last and not word):
            return
        if word in ("", "n", "next", "f", "forward"):
            wanted = at + 1
        elif word in ("b", "back"):
            wanted = at - 1
        elif word.isdecimal() and len(word) < 10:
            wanted = int(word)
        else:
            screen.note(f"{quoted(word)} is not Enter, b, a turn's number or q.")
            continue
        if first <= wanted <= last:
            at = wanted
            screen.out(turns[at - 1])
        else:
            screen.note(f"The turns run from {first} to {last}.")


def review(
    game_id: GameId = None,
    round_number: Annotated[
        int | None, option("--round", "N", "The round of a match. Default: the last.")
    ] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Find out whether you could have won, and how.

    \b
    Examples:
      eights review
      eights review 3 --round 2 --json
    """
    with open_store(db) as store:
        game_id = chosen_or_newest(store, game_id)
        state, _ = open_game(store, game_id)
    with screen.progress("Searching", BUDGET) as advance:
        try:
            found = search(state, round_number, advance)
        except Refusal as refusal:
            raise Refusal(f"Cannot review game {game_id}. {refusal}") from None
    if as_json:
        screen.out_json(found)
        return
    what = f"round {found.round} of game {game_id}" if state.table.options.to else f"game {game_id}"
    lines = [part for line in _verdict(found, what) for part in screen.wrapped(line, 2)]
    if found.last_chance:
        fork = command_line(store, "fork", str(game_id), "--turn", str(found.last_chance))
        lines.append(f"Try it: {fork}")
    screen.out_lines(lines)


def _verdict(found: Review, what: str) -> list[str]:
    hindsight = "This is hindsight: it uses cards that you could not see."
    match found.verdict:
        case "won":
            return [f"You won {what}."]
        case "unwinnable":
            return [f"You could not have won {what}, whatever you played.", hindsight]
        case "unknown":
            return [f"Unknown for {what}: the search stopped at its budget of {BUDGET:,} moves."]
    return [
        f"You could have won {what}. Your last chance was turn {found.last_chance}.",
        f"You played: {_listed(found.played)}",
        f"This wins:  {_listed(found.answers)}",
        hindsight,
    ]


def _listed(moves: list[str]) -> str:
    runs = [(move, len(list(run))) for move, run in groupby(moves)]
    return ", ".join(move if count == 1 else f"{move} {count} times" for move, count in runs)
