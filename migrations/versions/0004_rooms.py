"""Links and seats move from games to rooms, and format 4 may be stored. No event changes."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
import sqlalchemy as sa
from alembic import context, op

revision = "0004"
down_revision = "0003"


class Hosting(msgspec.Struct):
    """As release 3.0 kept it for each game that was served."""

    secret: str
    port: int
    browsers: dict[str, str]
    number: Annotated[int, msgspec.Meta(ge=0, lt=2**53)]  # highest for the one served last


def upgrade() -> None:
    rooms = op.create_table(
        "rooms",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("served", sa.Integer, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    room_games = op.create_table(
        "room_games",
        sa.Column("game_id", sa.Integer, primary_key=True),
        sa.Column("room_id", sa.Integer, nullable=False),
    )
    op.create_index("rooms_by_serving", "rooms", ["served"])
    op.create_index("room_games_by_room", "room_games", ["room_id"])
    # A damaged table fails the upgrade, which is then tried once more, and leaves that table out.
    if context.config.attributes.get("reading_hosts"):
        return
    context.config.attributes["reading_hosts"] = True
    links = _by_link()
    op.drop_table("hosts")
    context.config.attributes["reading_hosts"] = False
    finished = set()
    if links and op.get_context().opts["with_index"]:
        unfinished = {n for (n,) in _rows("SELECT id FROM games WHERE NOT finished")}
        finished = {n for served in links for n, _ in served} - unfinished
    for room_id, served in enumerate(links, 1):
        *earlier, (game_id, last) = served
        record = {
            "secret": last.secret,
            "port": last.port,
            "people": {name: {"browser": mark} for name, mark in last.browsers.items()},
            "game": game_id,
            "aside": [n for n, _ in earlier if n not in finished],
        }
        op.execute(rooms.insert().values(id=room_id, served=last.number, record=json.dumps(record)))
        op.bulk_insert(room_games, [{"game_id": n, "room_id": room_id} for n, _ in served])


def _by_link() -> list[list[tuple[int, Hosting]]]:
    """Each link's games, in the order of their serving. A spoilt row's game gets no room."""
    hostings, links = [], dict[str, list[tuple[int, Hosting]]]()
    for game_id, text in _rows("SELECT game_id, hosting FROM hosts"):
        with suppress(ValueError, TypeError, RecursionError):
            hostings.append((game_id, msgspec.json.decode(text, type=Hosting)))
    for game_id, hosting in sorted(hostings, key=lambda each: each[1].number):
        links.setdefault(hosting.secret, []).append((game_id, hosting))
    return list(links.values())


def _rows(query: str) -> Sequence[Any]:
    return op.get_bind().exec_driver_sql(query).all()
