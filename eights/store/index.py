"""Questions that the index answers without reading events. The audit vouches for it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Executable, Integer, Text, case, cast, func, select, text

from eights.store.database import Database, rows
from eights.store.schema import COUNTED, HUMANS, LARGEST_INTEGER, UNFINISHED, events, games
from eights.store.summary import Summary, read_summary

_PAGE = 1000
# Won, undecided or lost.
_OUTCOME = case((games.c.winner == 0, "w"), (games.c.winner.is_(None), "u"), else_="l")


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _rows(self, statement: Executable) -> list[Any]:
        with self._database.transaction() as connection:
            return rows(connection, statement)

    def newest(self, *, unfinished: bool = False) -> int | None:
        """The ID of the human's newest game. Games among bots are never unfinished."""
        ids = select(games.c.id).where(UNFINISHED if unfinished else HUMANS)
        found = self._rows(ids.order_by(games.c.id.desc()).limit(1))
        return found[0][0] if found else None

    def ids_beginning(self, digits: str) -> list[str]:
        """The newest IDs that begin so, for the shell to offer."""
        ids = select(games.c.id).where(cast(games.c.id, Text).startswith(digits, autoescape=True))
        return [str(row[0]) for row in self._rows(ids.order_by(games.c.id.desc()).limit(100))]

    def summaries(self, limit: int) -> Iterator[tuple[int, Summary | None]]:
        """The newest games, newest first. A damaged row gives None."""
        newest = page = select(games).order_by(games.c.id.desc())
        while limit and (found := self._rows(page.limit(min(limit, _PAGE)))):
            yield from ((row[0], read_summary(row[1:])) for row in found)
            page, limit = newest.where(games.c.id < found[-1][0]), limit - len(found)

    def parent_of(self, game_id: int, fork: Summary) -> int | None:
        """A fork's parent, if that ID holds the same events here: IDs differ between stores."""
        parent, seq = fork.parent or 0, fork.fork_seq or 0
        if parent == game_id or not (0 < parent <= LARGEST_INTEGER and 0 < seq <= LARGEST_INTEGER):
            return None
        both = events.c.game_id.in_([game_id, parent])
        hashes = self._rows(select(events.c.hash).where(both, events.c.seq == seq - 1))
        return parent if len(hashes) == 2 and hashes[0] == hashes[1] else None

    def unfinished(self) -> int:
        """How many of the human's games, forks aside, are still open."""
        count = select(func.count()).where(UNFINISHED, games.c.parent.is_(None))
        return int(self._rows(count)[0][0])

    def tallies(self) -> list[tuple[Any, Any, str, bool, int, int]]:
        """The games that count, as (options, bots, outcome, peeked, games, turns)."""
        groups = games.c["options", "bots", "winner", "peeks"]
        totals = func.count(), cast(func.total(games.c.turns), Integer)
        tally = select(*groups[:2], _OUTCOME, games.c.peeks != 0, *totals)
        return self._rows(tally.where(COUNTED).group_by(*groups))

    def outcomes(self) -> str:
        """The outcomes of the games that count, oldest first."""
        letters = select(_OUTCOME.label("letter")).where(COUNTED)
        in_order = letters.order_by(games.c.id).subquery()
        return self._rows(select(func.group_concat(in_order.c.letter, text("''"))))[0][0] or ""
