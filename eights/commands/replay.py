"""eights replay"""

import time
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated

import eights
from eights import Busy, Game, Refusal, Viewer
from eights.engine.errors import quoted
from eights.terminal import files, keyboard, layout, screen
from eights.terminal.arguments import As, Db, GameId, Misuse, chosen_or_newest, number, option
from eights.terminal.sitting import Sitting, check_table
from eights.text.language import ENGLISH

# Each way of showing a game, and the options that mean nothing beside it.
_CLASHES = {
    "--html": ["--table", "--step", "--follow", "--from", "--until", "--numbers"],
    "--table": ["--step"],
    "--follow": ["--step", "--from", "--until", "--file"],
    "--file": ["ID"],
}


def command(
    game_id: GameId = None,
    numbers: Annotated[bool, option("--numbers", None, "Mark each turn with its number.")] = False,
    first: Annotated[int | None, number("--from", "N", "Begin with turn N.")] = None,
    last: Annotated[int | None, number("--until", "N", "End with turn N.")] = None,
    reveal: Annotated[bool, option("--reveal", None, "Show every hand at each turn.")] = False,
    seat: As = None,
    step: Annotated[bool, option("--step", None, "One turn at a time, on a terminal.")] = False,
    table: Annotated[bool, option("--table", None, "Step through it at the table.")] = False,
    follow: Annotated[bool, option("--follow", None, "Watch a game until it ends.")] = False,
    html: Annotated[str | None, option("--html", "FILE", "Write it as a web page.")] = None,
    round: Annotated[int | None, number("--round", "N", "The round that the page coaches.")] = None,
    language: Annotated[
        str | None, option("--language", "CODE", "The page's language, such as de or nl.")
    ] = None,
    file: Annotated[
        str | None, option("--file", "FILE", "Replay an export; - is standard input.")
    ] = None,
    db: Db = None,
) -> None:
    """Show a game again.

    Examples:
      eights replay
      eights replay 3 --numbers --from 10 --until 14
      eights replay 3 --table
      eights replay 3 --html game.html
    """
    switches = {"--numbers": numbers, "--step": step, "--table": table, "--follow": follow}
    values = {"ID": game_id, "--from": first, "--until": last, "--html": html, "--file": file}
    given = {n for n in switches if switches[n]} | {n for n in values if values[n] is not None}
    for way in given & _CLASHES.keys():
        for other in given.intersection(_CLASHES[way]):
            raise Misuse(f"{way} cannot go with {other}.")
    first = 1 if first is None else first
    if first < 1 or (last is not None and last < first):
        raise Misuse("Turns count from 1, and --until cannot come before --from.")
    if round is not None and html is None:
        raise Misuse("--round goes with --html. In a transcript, use --from and --until.")
    if language is not None and html is None:
        raise Misuse("--language goes with --html. The terminal speaks only English.")
    if step and not screen.is_interactive():
        raise Misuse("--step needs a terminal. In a pipe, use --from and --until.")
    if table:
        check_table()

    with ExitStack() as stack:
        if file is None:
            store = stack.enter_context(eights.Store(db))
            game: Game = store.load(chosen_or_newest(store, game_id, seat))
        else:
            with files.export_in(file, "Cannot replay") as content:
                game = eights.from_export(content)
        if first > game.turn:
            raise Refusal(f"The game has turns 1 to {game.turn}.")
        if html is not None:
            _write_page(game, html, seat, round, reveal, ENGLISH if language is None else language)
            return
        if table:
            from eights.table import Replay  # Textual loads slowly

            fork = Replay(game, seat, reveal=reveal, first=first, last=last, follow=follow).watch()
            if isinstance(fork, eights.SavedGame):
                Sitting(store, db, None, seat, table).sit(fork, inviting=True)
            return
        viewer = game.viewer(seat, reveal=reveal, numbers=numbers, paint=screen.painter())
        if follow and isinstance(game, eights.SavedGame):
            _follow(game, viewer)
        elif step:
            _step_through(viewer.turns()[:last], first)
        else:
            screen.out_transcript("".join(viewer.turns()[first - 1 : last]))


def _write_page(
    game: Game, path: str, seat: str | None, round: int | None, reveal: bool, language: str
) -> None:
    from eights.page import render

    def rendered() -> str:
        with layout.progress("Coaching") as advance:
            page = partial(render, game, seat=seat, round=round, reveal=reveal, language=language)
            return page(jobs=None, progress=advance)

    # Rendering records a look at the hidden cards, so first make sure that the page will fit.
    room = page_room(game) if reveal and not game.over else 0
    files.write_page(path, rendered, room)


def page_room(game: Game) -> int:
    """More bytes than the game's page can take."""
    return 500_000 + 4_000 * len(game.events)


def _follow(game: "eights.SavedGame", viewer: Viewer) -> None:
    shown = viewer.read()
    try:
        screen.out_transcript(shown)
        while not game.over:
            time.sleep(keyboard.POLL_SECONDS)
            with suppress(Busy):
                if game.refresh() and (news := viewer.read()):
                    screen.out_transcript(shown := news)
    finally:
        screen.out("" if shown.endswith("\n") else "\n")


def _step_through(turns: list[str], first: int) -> None:
    at, last = first, len(turns)
    screen.out_transcript(turns[at - 1])
    while True:
        answer = keyboard.ask(f"-- Turn {at} of {last}. Enter: next, b: back, N: jump, q: quit -- ")
        if answer is None:
            screen.note()
            return
        word = answer.lower()
        if word in ("q", "quit", "exit") or (at == last and not word):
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
            screen.out_transcript(turns[at - 1])
        else:
            screen.note(f"The turns run from {first} to {last}.")
