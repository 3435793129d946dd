"""The table on a real pseudo-terminal, and the screen that a terminal would make of it."""

import os
import termios

import pexpect
import pyte

from tests.running import PROGRAM
from tests.table.driving import PATIENCE


class Terminal:
    def __init__(self, *words, program=PROGRAM, **environment):
        env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | environment
        arguments = [*program[1:], *map(str, words)]
        self.child = pexpect.spawn(program[0], arguments, PATIENCE, env=env, dimensions=(24, 80))
        self.child.delaybeforesend = None
        self.modes = termios.tcgetattr(self.child.child_fd)
        self.screen, self.output = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self):
        self.output += (more := self.child.read_nonblocking(1 << 16))
        self._stream.feed(more)

    def wait_for(self, *texts):
        try:
            while not all(text in self.text for text in texts):
                self.read()
        except pexpect.ExceptionPexpect:
            raise AssertionError(f"{texts} did not come:\n{self.text}") from None

    def type(self, keys, *texts):
        self.child.send(keys)
        self.wait_for(*texts)

    def finish(self):
        """Its exit status and last words, once it has given the terminal back as it got it."""
        self.output += self.child.read()
        for on, off in ("1049h", "1049l"), ("25l", "25h"), ("1000h", "1000l"), ("7l", "7h"):
            assert self.output.rfind(f"\x1b[?{off}".encode()) > self.output.rfind(
                f"\x1b[?{on}".encode()
            )
        assert termios.tcgetattr(self.child.child_fd) == self.modes
        self.child.wait()
        status = self.child.exitstatus
        return status, self.output.rpartition(b"\x1b[?1049l")[2].decode()
