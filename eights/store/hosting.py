"""How browsers reach a game, kept so that a host that was killed comes back at the same link."""

import msgspec
from sqlalchemy import case, func, insert, select

from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.schema import hosts

# To find the game served last, `keep` adds a rising number to the JSON. A spoilt row has none.
_NUMBER = case((func.json_valid(hosts.c.hosting), func.json_extract(hosts.c.hosting, "$.number")))


class Hosting(msgspec.Struct, frozen=True):
    """It is no part of the game, and so is in no export and no backup."""

    secret: str  # in the link
    port: int
    browsers: dict[str, str] = {}  # a person's name -> what stands for the browser in their seat


def read(db: Database, game_id: int) -> Hosting | None:
    """None too if the row was spoilt: the host then makes a new link."""
    try:
        found = db.rows(select(hosts.c.hosting).where(hosts.c.game_id == game_id))
        return msgspec.json.decode(found[0][0], type=Hosting) if found else None
    except (Damaged, msgspec.DecodeError, TypeError):
        return None


def keep(db: Database, game_id: int, hosting: Hosting) -> None:
    number = select(func.coalesce(func.max(_NUMBER), 0) + 1).scalar_subquery()
    text = func.json_set(msgspec.json.encode(hosting).decode(), "$.number", number)
    db.change(insert(hosts).prefix_with("OR REPLACE").values(game_id=game_id, hosting=text))


def kept_last(db: Database) -> int | None:
    found = db.rows(select(hosts.c.game_id).where(_NUMBER > 0).order_by(_NUMBER.desc()).limit(1))
    return found[0][0] if found else None
