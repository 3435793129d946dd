"""A store's index, as entries."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from eights.engine.errors import Refusal
from eights.engine.options import Options
from eights.engine.seats import is_person, names, people, same_name
from eights.store.chain import as_datetime, fingerprint
from eights.store.file import File
from eights.store.index import Row, named_people, read_options
from eights.store.queries import is_parent, newest_first, tables_with_people
from eights.text.words import result


class Fork(NamedTuple):
    turn: int
    parent: int | None  # None unless that ID holds the same events in this store


class Entry(NamedTuple):
    """What the index says of a game. Of a row that cannot be read, only the ID is known."""

    id: int
    status: str = "damaged"  # or "finished", "unfinished" or "newer"
    started: datetime = as_datetime(0)
    turns: int = 0
    result: str = ""
    winner: int | None = None
    options: Options = Options()
    seats: tuple[str, ...] = ()
    imported: bool = False
    fork: Fork | None = None
    fingerprint: str = ""

    @property
    def bots(self) -> list[str]:
        return [seat for seat in self.seats if not is_person(seat)]

    @property
    def people(self) -> list[str]:
        return [names(self.seats)[number] for number in people(self.seats)]


def entries(
    file: File, unfinished: bool, simulated: bool, imported: bool, person: str | None
) -> Iterator[Entry]:
    tables = None
    if person is not None:
        tables = [seats for seats in file.read(tables_with_people) if _has(person, seats)]
    for found in newest_first(file, unfinished, simulated, imported, tables):
        try:
            yield _entry(file, *found)
        except Refusal:  # the whole store failed, so this row may well be sound
            raise
        except (ValueError, TypeError, IndexError):  # tampered with
            yield Entry(found[0])


def _has(person: str, seats: str) -> bool:
    return any(same_name(name, person) for name in named_people(seats).values())


def _entry(file: File, game_id: int, *columns: Any) -> Entry:
    row = msgspec.convert(columns[:-1], Row, strict=False)
    if (options := read_options(row.options)) is None:
        return Entry(game_id, "newer")
    seats, fork = tuple(row.seats.split(",")), None
    if row.fork_turn:
        here = file.read(is_parent, row.parent or 0, game_id, row.fork_seq or 0)
        fork = Fork(row.fork_turn, row.parent if here else None)
    return Entry(
        game_id,
        "finished" if row.finished else "unfinished",
        as_datetime(row.started),
        row.turns,
        result(seats, row.finished, row.winner, row.resigned),
        row.winner,
        options,
        seats,
        bool(columns[-1]),
        fork,
        fingerprint(row.last_hash),
    )
