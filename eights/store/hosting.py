"""How browsers reach a game, kept so that a host that was killed comes back at the same link."""

import msgspec

from eights.store.errors import Damaged
from eights.store.file import Database

# To find the game served last, `keep` adds a rising number to the JSON. A spoilt row has none.
_NUMBER = "CASE WHEN json_valid(hosting) THEN json_extract(hosting, '$.number') END"


class Hosting(msgspec.Struct, frozen=True):
    """It is no part of the game, and so is in no export and no backup."""

    secret: str  # in the link
    port: int
    browsers: dict[str, str] = {}  # a person's name -> what stands for the browser in their seat


def read(db: Database, game_id: int) -> Hosting | None:
    """None too if the row was spoilt: the host then makes a new link."""
    try:
        found = db.rows("SELECT hosting FROM hosts WHERE game_id = ?", game_id)
        return msgspec.json.decode(found[0][0], type=Hosting) if found else None
    except (Damaged, msgspec.DecodeError, TypeError):
        return None


def keep(db: Database, game_id: int, hosting: Hosting) -> None:
    text = msgspec.json.encode(hosting).decode()
    number = f"(SELECT coalesce(max({_NUMBER}), 0) + 1 FROM hosts)"
    db.rows(
        f"INSERT OR REPLACE INTO hosts VALUES (?, json_set(?, '$.number', {number}))", game_id, text
    )


def kept_last(db: Database) -> int | None:
    found = db.rows(f"SELECT game_id FROM hosts WHERE {_NUMBER} ORDER BY {_NUMBER} DESC LIMIT 1")
    return found[0][0] if found else None
