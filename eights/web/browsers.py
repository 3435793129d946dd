"""Which browser sits in which seat. People are known by name, since a rematch moves them up."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256

from msgspec import structs

from eights import Hosting, Refusal
from eights.text.hosting import of_seat, refused

_NOTICES_KEPT = 8


class Declined(Refusal):
    """A refusal that a browser may read. Others may name the store's path, or a bot's cards."""


def new_secret() -> str:
    return secrets.token_hex(16)


class Seats:
    """It has no lock: whoever changes it holds the room's."""

    def __init__(
        self, names: list[str], hosting: Hosting, host: str | None, tell: Callable[[str], None]
    ) -> None:
        """`host` plays at the terminal, and so in no browser."""
        self.names, self.hosting, self.host, self._tell = names, hosting, host, tell
        self.notices: list[tuple[float, str]] = []
        self._freed: set[str] = set()

    def name_of(self, browser: str) -> str | None:
        """Who sits at the browser with this secret."""
        mark = _mark(browser).encode()
        seated = self.hosting.browsers.items()
        return next((n for n, each in seated if secrets.compare_digest(each.encode(), mark)), None)

    def is_free(self, name: str) -> bool:
        return name in self.names and name != self.host and name not in self.hosting.browsers

    def sit(self, name: str, browser: str, keep: Callable[[Hosting], None]) -> None:
        seated = self.name_of(browser)
        if seated == name:
            return
        if seated is not None:
            raise Declined(of_seat("has one", seated))
        if not self.is_free(name):
            raise Declined(refused("taken"))
        self._change({**self.hosting.browsers, name: _mark(browser)}, keep)
        self._announce(of_seat("moved" if name in self._freed else "sat", name))

    def free(self, name: str, keep: Callable[[Hosting], None]) -> None:
        if name not in self.hosting.browsers:
            raise Declined(f"No browser has {name}'s seat.")
        self._change({n: each for n, each in self.hosting.browsers.items() if n != name}, keep)
        self._freed.add(name)
        self._announce(of_seat("freed", name))

    def _change(self, browsers: dict[str, str], keep: Callable[[Hosting], None]) -> None:
        hosting = structs.replace(self.hosting, browsers=browsers)
        keep(hosting)
        self.hosting = hosting

    def _announce(self, notice: str) -> None:
        self.notices = [*self.notices, (time.time(), notice)][-_NOTICES_KEPT:]
        self._tell(notice)


def _mark(browser: str) -> str:
    """What the store keeps, so that nobody who reads it can pass for the browser."""
    return sha256(browser.encode()).hexdigest()
