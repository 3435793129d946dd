"""The rooms' tables, and the lock that gives a room one host at a time."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

import msgspec
from msgspec.structs import replace
from sqlalchemy import Select, func, select, update

from eights.engine.errors import Refusal
from eights.engine.seats import is_person, likeness, names, people
from eights.game.game import Game
from eights.game.saved import SavedGame, save
from eights.game.store import Store
from eights.room.record import Record
from eights.store import log, queries
from eights.store.database import Database
from eights.store.errors import Damaged, explained
from eights.store.schema import games, room_games, rooms
from eights.text import host as said
from eights.text.words import result, shown_names

GAMES_IN_A_PAGE = 20

_SERVED_LAST = select(rooms.c.id).order_by(rooms.c.served.desc())
_SERVED_NEXT = select(func.coalesce(func.max(rooms.c.served), 0) + 1).scalar_subquery()
_INDEXED = select(room_games).join(games, games.c.id == room_games.c.game_id)


def room_of(store: Store, game_id: int) -> int | None:
    return store.file.read(queries.room_of, game_id)


def last_room(store: Store) -> int | None:
    return store.file.read(_number, _SERVED_LAST)


def last_game(store: Store) -> int | None:
    """The game on the table of the room that was served last, or else that room's newest."""
    if (room_id := last_room(store)) is None:
        return None
    its_games = select(room_games.c.game_id).where(room_games.c.room_id == room_id)
    newest = its_games.order_by(room_games.c.game_id.desc())
    return read(store, room_id).game or store.file.read(_number, newest)


def find_or_make(store: Store, game_id: int | None = None) -> int:
    """This game's room, or without a game the room that was served last."""

    def work(db: Database) -> int:
        if found := queries.room_of(db, game_id) if game_id else _number(db, _SERVED_LAST):
            return found
        db.change(rooms.insert().values(served=_SERVED_NEXT, record=_text(Record())))
        [(room_id,)] = db.rows(_SERVED_LAST.limit(1))
        _place(db, room_id, game_id)
        return int(room_id)

    return store.file.write(work)


def read(store: Store, room_id: int) -> Record:
    return store.file.read(_read, room_id)


def keep(store: Store, room_id: int, record: Record) -> None:
    """The room then counts as the one served last, and the game on its table as its own."""
    store.file.write(_keep, room_id, record)


def deal(store: Store, room_id: int, record: Record, game: Game) -> SavedGame:
    """A new game is saved and put on the table in one transaction."""

    def put_on_table(db: Database, game_id: int) -> None:
        _keep(db, room_id, replace(record, game=game_id))

    return save(store.file, game, apart=True, also=put_on_table)


def sit_at_terminal(store: Store, game_id: int, name: str) -> None:
    """If this name is free in the game's room, a browser that picks it then has a look."""

    def work(db: Database, room_id: int) -> None:
        record = _read(db, room_id)
        if (person := record.people.get(name)) and not person.browser:
            person.vacated = True
            db.change(update(rooms).where(rooms.c.id == room_id).values(record=_text(record)))

    if room_id := room_of(store, game_id):
        store.file.write(work, room_id)


def _number(db: Database, query: Select[int]) -> int | None:
    with suppress(Damaged):  # as in an older store that cannot be upgraded, which has no rooms
        return next((number for (number,) in db.rows(query.limit(1))), None)
    return None


def _read(db: Database, room_id: int) -> Record:
    """A room whose row was spoilt keeps its games, and gets a new link."""
    [(text,)] = db.rows(select(rooms.c.record).where(rooms.c.id == room_id))
    with suppress(ValueError, TypeError, RecursionError):
        return msgspec.json.decode(text, type=Record)
    return Record()


def _keep(db: Database, room_id: int, record: Record) -> None:
    for name, stored in _read(db, room_id).people.items():
        if stored.vacated and name in record.people and not record.people[name].browser:
            record.people[name].vacated = True  # somebody has sat down at a terminal meanwhile
    row = update(rooms).where(rooms.c.id == room_id)
    db.change(row.values(served=_SERVED_NEXT, record=_text(record)))
    _place(db, room_id, record.game)


def _text(record: Record) -> str:
    return msgspec.json.encode(record).decode()


def _place(db: Database, room_id: int, game_id: int | None) -> None:
    if game_id and (found := queries.room_of(db, game_id)) != room_id:
        if found:
            raise Refusal(f"Game {game_id} belongs to another room.")
        log.place(db, game_id, room_id)


def listed_games(store: Store, room_id: int, before: int) -> list[dict[str, object]]:
    """One page of them, newest first."""
    columns = games.c["id", "seats", "finished", "winner", "resigned"]
    query = _INDEXED.with_only_columns(*columns).order_by(room_games.c.game_id.desc())
    page = query.where(room_games.c.room_id == room_id, room_games.c.game_id < before)
    found = []
    for game_id, joined, over, *end in store.file.read(Database.rows, page.limit(GAMES_IN_A_PAGE)):
        seats = joined.split(",")
        who = [shown_names(seats)[seat] for seat in people(seats)]
        found.append(
            {"id": game_id, "people": who, "over": over, "result": result(seats, over, *end)}
        )
    return found


def wins(store: Store, room_id: int, spelt: Iterable[str] = ()) -> Counter[str | None]:
    """Of everybody who has finished a game here, by their names as `spelt`. The bots are None."""
    spelling = {likeness(name): name for name in spelt}
    kind, won = games.c["seats", "winner"], Counter[str | None]()
    query = _INDEXED.with_only_columns(*kind, func.count()).group_by(*kind)
    finished = query.where(room_games.c.room_id == room_id, games.c.finished)
    with suppress(Refusal):  # a busy store or a broken index must not spoil a game's end
        for joined, winner, count in store.file.read(Database.rows, finished):
            seats = joined.split(",")
            for seat, name in enumerate(names(seats)):
                who = spelling.setdefault(likeness(name), name) if is_person(seats[seat]) else None
                won[who] += count * (seat == winner)
    return won


@contextmanager
def sole_host(store: Store, room_id: int, advice: str = said.ASK_ITS_HOST) -> Iterator[None]:
    """SQLite's lock on an empty file, which works on every system and ends with its process."""
    path = store.file.absolute.resolve()
    folder = path.with_name(f"{path.name}-rooms")
    with ExitStack() as stack:
        with explained(folder):
            folder.mkdir(0o700, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(folder / str(room_id), timeout=0)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise Refusal(f"{said.SERVED} {advice}") from None
        yield
