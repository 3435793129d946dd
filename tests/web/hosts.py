"""Hosts on this machine's loopback address, and browsers that are no more than HTTP clients."""

import json
import re
import select
import socket
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from eights import DECK, Options, Store
from eights.room import games, stored
from eights.room.room import Room
from eights.web.network import listen, read_address
from eights.web.server import serving
from tests.running import spawn

LOOPBACK = "127.0.0.1"


@pytest.fixture
def clock(monkeypatch):
    """A room's time stands still. Call this to let seconds pass."""
    now = SimpleNamespace(seconds=1000.0, monotonic=lambda: now.seconds)
    for module in "room", "games":
        monkeypatch.setattr(f"eights.room.{module}.time", now)
    return lambda seconds: setattr(now, "seconds", now.seconds + seconds)


class Address(NamedTuple):
    port: int
    secret: str

    @property
    def link(self):
        return f"http://{LOOPBACK}:{self.port}/{self.secret}/"

    def connect(self, source=LOOPBACK):
        return socket.create_connection((LOOPBACK, self.port), 10, (source, 0))


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict


class Browser:
    def __init__(self, address, accepts="en"):
        self.accepts = accepts
        self.address, self.cookie, self.received = address, "", b""
        self.game = self.step = self._stream = None

    def _send(self, method, path, body=None, headers=None):
        connection = HTTPConnection(LOOPBACK, self.address.port, timeout=30)
        path = path if path.startswith("/") else f"/{self.address.secret}/{path}"
        usual = {"Cookie": self.cookie, "Content-Type": "application/json"}
        usual["Accept-Language"] = self.accepts
        connection.request(method, path, body, usual | (headers or {}))
        return connection.getresponse()

    def ask(self, path, body=None, headers=None, method=None):
        data = json.dumps(body) if isinstance(body, dict) else body
        with self._send(method or ("GET" if body is None else "POST"), path, data, headers) as got:
            assert "event-stream" not in got.headers.get("content-type", "")  # it would never end
            reply = Reply(got.status, got.read().decode(), dict(got.headers))
        self.received += reply.text.encode()
        return reply

    def open(self):
        """Open the stream, and return its first message."""
        self.close()
        self._stream = self._send("GET", "events")
        self.cookie = self._stream.headers.get("set-cookie", self.cookie).partition(";")[0]
        return self.read()

    def read(self):
        deadline = time.monotonic() + 30
        while not (line := self._stream.readline()).startswith(b"data: {"):
            assert time.monotonic() < deadline, self.message
            assert line, "The stream has ended."
            if line.startswith(b"event: "):
                self.last_event = line.split()[1]
        self.received += line
        self.message = json.loads(line.removeprefix(b"data: "))
        self.game = self.message.get("game", self.game)
        self.step = [self.step, *self.message["steps"]][-1]
        return self.message

    def until(self, holds):
        for _ in range(200):
            if holds(self):
                return self
            self.read()
        raise AssertionError(self.message)

    def sit(self, name):
        self.open()
        assert self.ask("sit", {"name": name}).status == 200
        return self.until(lambda _: self.message["me"] == name)

    def answer(self, do, move="", **more):
        return self.ask(
            "answer", {"game": self.game, "seq": self.seq, "do": do, "move": move} | more
        )

    def wish(self, do, name="", number=0, value=None):
        return self.ask("wish", {"do": do, "name": name, "number": number, "value": value})

    def deal(self):
        return self.wish("deal", number=self.open()["table"])

    def play(self, move):
        seq = self.seq
        assert (reply := self.answer("move", move)).status == 200, reply
        return self.until(lambda _: self.seq > seq)

    def catch_up(self, seq):
        return self.until(lambda _: self.seq >= seq)

    @property
    def seq(self):
        return self.step["seq"]

    @property
    def scene(self):
        return self.step["scene"]

    @property
    def free(self):
        return [each["name"] for each in self.message["people"] if each["state"] == "free"]

    def close(self):
        if self._stream:
            self._stream.close()


def first_move(offer):
    return [*offer["suits"], *offer["cards"], offer["draw_or_pass"]][0]


def dealt(top="S2 S3 S5 S4 S9 HK", humans=("North", "South"), **more):
    """For `Store.new`: North holds S2 and S5, South S3 and S4, and the pile starts with S9."""
    deck = [*top.split(), *(card for card in DECK if card not in top.split())]
    options = Options(players=2, hand_size=2)
    return {"seed": 1, "deck": deck, "options": options, "humans": humans} | more


def opened(store, tell=print, host=None, port=0, **deal):
    """The room that was served last. With a deal it is a new room, with that game."""
    game_id = store.new(**deal).id if deal else None
    own = deal.get("bots") if callable(deal.get("bots")) else None
    room = Room(store, stored.find_or_make(store, game_id), tell, host, own)
    room.open(port)
    games.begin(room, game_id)
    return room


@contextmanager
def served(path=None, address=None, **deal):
    """A room, served within this process. Gives its address, the room and what it tells."""
    told = []
    with listen(0, lan=False) as listener:
        port = listener.getsockname()[1]
        room = opened(Store(path), told.append, port=port, **deal)
        with serving(room, listener, address and read_address(address, port)):
            yield Address(port, room.record.secret), room, told


class Host:
    """The program itself, once it has given its link."""

    def __init__(self, *words, **more):
        self.process, self.said = spawn(*words, **more), ""
        self.link = re.search(r"https?://\S+", self.until("Everybody opens"))[0]
        self.address = Address(urlsplit(self.link).port, urlsplit(self.link).path.strip("/"))

    def until(self, text):
        while True:
            assert select.select([self.process.stderr], [], [], 30)[0], self.said
            line = self.process.stderr.readline().decode()
            assert line, self.said
            self.said += line
            if text in line:
                return line

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def kill(self):
        self.process.kill()
        self.process.communicate()
