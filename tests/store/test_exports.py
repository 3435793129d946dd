"""An export is accepted only as docs/format.md describes it."""

import json
import re
import resource
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from itertools import islice, product
from string import ascii_letters

import pytest
from hypothesis import given, strategies as st

from eights import LARGEST_EXPORT, Game, Options, Refusal, audit_export
from eights.store.export import _MOST_MARKS
from tests.running import eights, process
from tests.store.files import FORMAT_2

EXPORT = (FORMAT_2 / "friends.json").read_text()
FINGERPRINT = json.loads(EXPORT)["last_hash"][:32]
TIME, HASH = r'(?<="at":")[^"]*', r'(?<=hash":")[^"]*'


def changed(pattern, change, count=0):
    text, made = re.subn(pattern, lambda found: change(found[0]), EXPORT, count=count)
    assert made
    return text


def in_india(time):
    return datetime.fromisoformat(time).astimezone(timezone(timedelta(hours=5.5))).isoformat()


def unescaped(**layout):
    return json.dumps(json.loads(EXPORT), ensure_ascii=False, **layout)


ALLOWED = {
    "UTF-8": unescaped().encode(),
    "UTF-8 with a mark": unescaped().encode("utf-8-sig"),
    "UTF-16 from PowerShell": EXPORT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + unescaped()).encode("utf-16-be"),
    "another layout": unescaped(indent=3, sort_keys=True).encode(),
    "hashes in capitals": changed(HASH, str.upper).encode(),
    "another offset, in microseconds": changed(TIME, in_india).encode(),
    "times in small letters": changed(TIME, str.lower).encode(),
}


@pytest.mark.parametrize("form", ALLOWED)
def test_what_the_format_allows_is_the_same_game(form, tmp_path):
    (file := tmp_path / "game.json").write_bytes(ALLOWED[form])
    assert eights("audit", "--file", file, "--expect", FINGERPRINT).status == 0
    assert eights("import", file).status == 0
    assert eights("export", 1).out == EXPORT


def ending(new):
    return changed('"winner":null', lambda _: new)


FORBIDDEN = {
    "a doubled key": (ending('"winner":1,"winner":null'), "'winner' twice"),
    "a doubled key, escaped": (ending('"w\\u0069nner":1,"winner":null'), "'winner' twice"),
    "a doubled count": (changed('"count":', lambda key: f"{key}1,{key}"), "'count' twice"),
    "a doubled time": (changed('"at":', lambda key: f'{key}"",{key}', 1), "'at' twice"),
    "infinity for null": (ending('"winner":1e999'), "expected an event"),
    "NaN for null": (ending('"winner":NaN'), "NaN is not a number"),
    "a seat as a fraction": (changed('"seat":0', lambda old: f"{old}.0", 1), "expected an event"),
    "a seat as a truth": (changed('"seat":0', lambda _: '"seat":false', 1), "expected an event"),
    "another key": (changed('"seq":2,', lambda old: f'{old}"note":1,'), "unknown field"),
    "another key in an event": (ending('"winner":null,"note":1'), "expected an event"),
    "half a character": (changed("Zo", lambda _: "\\ud800"), "expected an event"),
    "half a character in a key": (changed('"count"', lambda _: '"\\ud800"'), "not "),
    "spaces in a hash": (changed(HASH, lambda h: f"{h[:2]} {h[2:]}"), "found no hash"),
    "a space in the last hash": (changed(HASH, lambda h: f"{h} ", 1), "to be no hash"),
    "a microsecond": (changed(TIME, lambda t: f"{t[:-1]}001Z"), "expected a time"),
    "a nanosecond": (changed(TIME, lambda t: f"{t[:-1]}000001Z"), "expected a time"),
    "no offset": (changed(TIME, lambda t: t[:-1]), "expected a time"),
    "no dashes": (changed(TIME, lambda t: t.replace("-", "")), "expected a time"),
    "the hour 24": (changed(TIME, lambda _: "2027-01-01T24:00:00Z"), "expected a time"),
    "the year 1": (changed(TIME, lambda _: "0001-01-01T00:00:00+23:00"), "expected a time"),
    "a wrong count": (changed('"count":', lambda key: f"{key}1"), "events, found"),
    "a vast count": (changed('"count":', lambda key: key + "9" * 5000), "not JSON"),
    "no events": (json.dumps(json.loads(EXPORT) | {"events": []}), "found none"),
    "another format": (changed('"eights"', lambda _: '"chess"'), "not a game exported"),
    "two documents": (EXPORT * 2, "not JSON"),
    "a cut-off end": (EXPORT[:-99], "cut off"),
    "an end cut off in a list": (EXPORT[: EXPORT.index("]}") + 2], "cut off"),
    "a comma too many": (unescaped()[:-1] + ",}", "not JSON"),
    "words after the end": (EXPORT + "sent from my phone", "not JSON"),
    "deep nesting": ("[" * 1_000_000, "nested too deeply"),
    "nothing": (" \n", "empty"),
}


@pytest.mark.parametrize("form", FORBIDDEN)
def test_anything_else_is_refused_with_its_cause(form, db):
    text, cause = FORBIDDEN[form]
    (file := db.with_name("game.json")).write_text(text, "utf-8")
    assert eights("import", file).refused(cause)
    assert eights("audit", "--file", file).status == 1
    assert not db.exists()


def with_little_memory(*words):
    cap = 1_500_000_000
    return process(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))


HEAD = '{"format":"eights","version":2,"count":1,"last_hash":"","events":[%s]}'
EVENT = HEAD % '{"seq":1,"at":"","hash":"","event":[%s]}'


@pytest.mark.parametrize(
    ("around", "value"), [("[%s]", "{}"), (HEAD, "[]"), (EVENT, '"ab"')], ids=range(3)
)
@pytest.mark.slow
def test_millions_of_values_are_refused_before_they_fill_the_memory(around, value, file):
    junk = file(around % (f"{value}," * (66_000_000 // (len(value) + 1)) + value))
    assert with_little_memory("import", junk).refused("too many values")


@pytest.mark.slow
@pytest.mark.parametrize("keys", [999, 3_890_000])
def test_the_costliest_junk_that_is_read_at_all_fits_the_memory(keys, file):
    names = map("".join, product(ascii_letters, repeat=4))
    objects = (
        "{"
        + ",".join(f'"{name}":"\N{PLAYING CARD BLACK JOKER}"' for name in islice(names, keys))
        + "}"
        for _ in range(3_890_000 // keys)
    )
    assert with_little_memory("import", file(EVENT % ",".join(objects))).refused("Did not import")


@pytest.mark.parametrize(("players", "hand_size"), [(2, 1), (2, 25), (7, 1), (7, 7)])
def test_no_real_export_within_the_limit_has_too_many_values(players, hand_size):
    options = Options(players=players, hand_size=hand_size, to=100)
    export = Game("classic", seed=1, humans=[], options=options).export()
    for mark, most in _MOST_MARKS.items():
        assert export.count(mark) / len(export) * LARGEST_EXPORT < most


@given(st.integers(0, len(EXPORT) - 1), st.integers(0, 3), st.binary(max_size=3))
def test_an_export_that_passes_after_an_edit_says_what_it_said(place, removed, added):
    edited = EXPORT[:place].encode() + added + EXPORT[place + removed :].encode()
    with suppress(Refusal):
        if audit_export(edited).ok:
            events = [[line["event"] for line in json.loads(t)["events"]] for t in (edited, EXPORT)]
            assert events[0] == events[1]
