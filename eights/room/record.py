"""What a room remembers. It is no part of any game, and so is in no export and no backup."""

import secrets
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, field

from eights.engine.effects import Power
from eights.engine.options import Options
from eights.engine.seats import same_name
from eights.text.room import News

HIGHEST_PORT = 65_535

_NOTICES_KEPT = 8  # of those about a seat that changed hands, and as many of the rest


def new_secret() -> str:
    return secrets.token_hex(16)


def mark_of(secret: str) -> str:
    """What stands for a browser in the store, so that nobody who reads it can pass for one."""
    return sha256(secret.encode()).hexdigest()


class Person(Struct):
    browser: str = ""  # its mark, or nothing while the name is free
    earlier: list[str] = []  # the browsers that may take the seat back, oldest first
    left: bool = False  # such a person is kept only for as long as they hold cards
    reminded: bool = False  # of the call
    vacated: bool = False  # the name is free, but its cards may have been on another screen


class Ask(Struct):
    """A browser's request for a seat that is not free."""

    name: str
    browser: str
    code: int  # on show at both ends, so that nobody allows a stranger's request by mistake


class Notice(Struct):
    number: int
    news: News
    name: str = ""  # whom it is about
    by: str = ""  # who did it. Nothing is the host.
    game: int = 0

    @property
    def is_grave(self) -> bool:
        """Whether a seat changed hands, which nobody should miss."""
        return self.news in ("allowed", "took back", "freed")


class Choice(Struct):
    """What the next deal will be."""

    players: list[str] = []  # the first one begins
    seats: int = 4  # bots fill those that the players leave
    bots: Annotated[list[str], Meta(min_length=1)] = field(default_factory=lambda: ["expert"])
    options: Options = Options.named("family")
    rules: str = "family"  # the name of the set that has these options, if any does
    own: Options | None = None  # the last rules that were no set's, so that a slip loses nothing
    resting: list[Power] = []  # of ranks that an answer has made wild or taken away
    follows: int = 0  # the game whose rematch it began as


class Record(Struct):
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")] = field(default_factory=new_secret)
    port: Annotated[int, Meta(ge=0, le=HIGHEST_PORT)] = 0
    people: dict[str, Person] = {}
    asks: list[Ask] = []
    notices: list[Notice] = []
    choice: Choice = field(default_factory=Choice)
    game: int = 0  # the one on the table, finished or not
    aside: list[int] = []  # the other unfinished ones
    last_end: tuple[int, list[str]] = (0, [])  # the finished game before, and its people

    def name_of(self, browser: str) -> str | None:
        """Who sits at the browser with this mark."""
        people = self.people.items()
        return next((n for n, each in people if each.browser == browser and not each.left), None)

    def find(self, typed: str) -> str | None:
        """A game of an earlier release may have two names that look alike, so the same is first."""
        if typed in self.people:
            return typed
        return next((name for name in self.people if same_name(name, typed)), None)

    def free(self, name: str) -> None:
        """Anybody may pick this name, and no earlier browser may take it back."""
        if self.people.get(name, Person()).browser:
            self.announce("freed", name)
        self.people[name] = Person(vacated=True)
        self.asks = [ask for ask in self.asks if ask.name != name]

    def announce(self, news: News, name: str = "", by: str = "", game: int = 0) -> None:
        number = self.notices[-1].number + 1 if self.notices else 1
        self.notices.append(new := Notice(number, news, name, by, game))
        alike = [each for each in self.notices if each.is_grave == new.is_grave]
        for old in alike[:-_NOTICES_KEPT]:
            self.notices.remove(old)
