"""The program on a real pseudo-terminal."""

import io
import re

import pexpect

from tests.running import PROGRAM

STYLE = re.compile(r"\x1b\[[0-9;]*m")
PROMPT = r"(play|want)\? "
_MODES = re.compile(r"\x1b\[\?\d+[hl]\r?")  # which the line editor switches on and off


def terminal(*words, columns=80):
    arguments = [*PROGRAM[1:], *map(str, words)]
    child = pexpect.spawn(PROGRAM[0], arguments, encoding="utf-8", dimensions=(24, columns))
    child.delaybeforesend, child.logfile_read = None, io.StringIO()
    return child


def reply(child, *answers):
    for answer in answers:
        child.expect(PROMPT)
        child.sendline(answer)
    return child


def finish(child):
    child.expect(pexpect.EOF)
    child.wait()
    return child.exitstatus, _MODES.sub("", child.logfile_read.getvalue()).replace("\r\n", "\n")
