"""Textual's driver for Linux and macOS, made to bear stray bytes, a hang-up and job control."""

import os
import select
import signal
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_GRACE = 0.05  # seconds. `kill %1` wakes a stopped job and ends it, by two signals in any order.


class _Output:
    """Textual's writing thread must outlive the terminal, or the app waits for it for ever."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


class PosixDriver(LinuxDriver):
    """For a `FullScreen` app."""

    _app: Any
    _file: Any
    _away = False  # the shell has the terminal, and touching it would stop this process

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._file = _Output(self._app.terminal)

    def start_application_mode(self) -> None:
        self._away = self._in_background()
        if self._away:
            self._must_signal_resume = True
            self._sigcont_application()
        else:
            super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        if not self._away:
            super().stop_application_mode()
        self._away = True

    def disable_input(self) -> None:
        if not self._away:
            super().disable_input()

    def write(self, data: str) -> None:
        if not self._away:
            super().write(self._app.look.spelled(data))

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.1)[0]:
                if not (typed := self._read()):
                    self._hang_up()
                    return
                if text := decoder.decode(typed):
                    for event in parser.feed(text):
                        self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

    def _hang_up(self) -> None:
        # What is still buffered would fail again when the program ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._app.terminal.fileno())
        self._loop.call_soon_threadsafe(self._app.fail, SystemExit(128 + signal.SIGHUP))

    def _sigcont_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, _GRACE, self._come_back)

    def _come_back(self) -> None:
        if not self._away or self._app.return_code is not None:
            return
        if self._in_background():
            os.kill(os.getpid(), signal.SIGSTOP)
        else:
            self.resume_application_mode()

    def _in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:  # the terminal is gone, or has no job control
            return False
