"""The docs' examples are true, and nothing is undocumented."""

import doctest
import json
import re
import shlex
import shutil
from itertools import cycle
from typing import get_args

import pytest
from msgspec.structs import asdict

import eights as library
from eights import DECK, Event, Options
from eights.commands.app import COMMANDS, program
from eights.engine.options import MOST_POINTS
from eights.engine.seats import LONGEST_NAME
from eights.notation import LARGEST_DECK
from eights.store.paths import default_path
from eights.store.schema import commits, events, games, witness
from eights.terminal.keyboard import LONGEST_ANSWER
from tests.running import FIXTURES, ROOT, TRANSCRIPT, eights

PAGES = {path: path.read_text() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
PROGRAM = program(*COMMANDS)
SAVED = FIXTURES / "format-1"


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(kind, text):
    return re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def saved_games(monkeypatch, time_zone):
    time_zone("UTC")
    monkeypatch.delenv("EIGHTS_DB")
    default_path().parent.mkdir(parents=True)
    shutil.copy(SAVED / "store.sqlite", default_path())


def test_the_commands_print_what_the_docs_show(saved_games):
    shown = "".join(block for text in PAGES.values() for block in blocks("console", text))
    examples = [example.partition("\n") for example in shown.split("$ eights ")[1:]]
    assert len(examples) >= 4
    for command, _, output in examples:
        assert eights(*shlex.split(command)).out == output


def test_the_readmes_three_events_are_real(saved_games):
    [shown] = blocks("text", PAGES[ROOT / "README.md"])
    assert shown.count("\n") == 3
    assert shown in eights("events", 1).out


def test_the_rules_page_reproduces_the_sample(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, answers = blocks("sh", page("rules"))[0].split("<")
    played = eights(*command.split()[1:], typed=(ROOT / answers.strip()).read_text())
    assert played.out == TRANSCRIPT.read_text()


@pytest.mark.parametrize("name", ["python", "event-sourcing"])
def test_a_page_of_python_runs(name, saved_games, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    path = str(ROOT / "docs" / f"{name}.md")
    results = doctest.testfile(path, module_relative=False, optionflags=doctest.ELLIPSIS)
    assert results.failed == 0
    assert results.attempted > 10


def test_the_format_pages_code_verifies_a_saved_game():
    code = {}
    exec("\n".join(blocks("python", page("format"))), code)
    export = json.loads((SAVED / "match.json").read_text())
    assert code["verify"](export) == export["last_hash"][:32]
    pile, shuffles = [], 0
    for event in (line["event"] for line in export["events"]):
        if event["type"] in ("shuffled", "reshuffled"):
            cards, pile = (DECK, []) if event["type"] == "shuffled" else (pile[:-1], pile[-1:])
            seed = export["events"][0]["event"]["seed"]
            assert code["shuffle"](cards, seed, shuffles) == event["order"]
            shuffles += 1
        elif event["type"] in ("turned_up", "played"):
            pile.append(event["card"])
    assert shuffles > 2
    assert blocks("json", page("format"))[0].strip() in (SAVED / "fork.json").read_text()


def test_every_event_and_its_fields_are_on_the_format_page():
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|.*\| (\d) \|$", page("format").split("###")[0], re.M)
    assert {
        kind: (tuple(re.findall(r"\w+", fields)), int(since)) for kind, fields, since in rows
    } == {
        each.__struct_config__.tag: (each.__struct_fields__, each.since) for each in get_args(Event)
    }


def test_every_option_and_column_is_on_the_format_page():
    for name, default in asdict(Options()).items():
        assert re.search(rf"`{name}` \| `?{json.dumps(default)}", page("format"))
    store = page("format").partition("## The store")[2]
    for table in events, commits, witness, games:
        rows = store.partition(f"| column of `{table.name}`")[2].partition("\n\n")[0]
        for column in table.c:
            kind = f"`{column.type}`{'?' if column.nullable else ''}"
            assert re.search(rf"`{column.name}`[^|]*\| {re.escape(kind)} \|", rows), column


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-*/*.json")), ids=lambda path: path.stem
)
def test_the_format_pages_verifier_accepts_all_that_the_page_allows(path):
    code = {}
    exec("\n".join(blocks("python", page("format"))), code)
    export = json.loads(path.read_text())
    export["last_hash"] = export["last_hash"].upper()
    for line, at in zip(export["events"], cycle(["{}t{}z", "{} {}000+00:00", "{}T{}-00:00"])):
        line["at"], line["hash"] = at.format(*line["at"][:-1].split("T")), line["hash"].upper()
    report = library.audit_export(json.dumps(export, ensure_ascii=False).encode("utf-16"))
    assert (report.ok, report.fingerprint) == (True, code["verify"](export))


@pytest.mark.parametrize("name", PROGRAM.commands)
def test_every_command_and_option_is_documented_and_its_examples_are_valid(name, saved_games):
    section = re.search(rf"^## {name}\n(.*?)(?=^## |\Z)", page("commands"), re.DOTALL | re.M)[1]
    if "house rules" in section:
        section += page("rules")
    command = PROGRAM.commands[name]
    flags = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
    assert flags - {"--db"} <= set(re.findall(r"--[a-z-]+", section))
    examples = eights(name, "--help").out.partition("Examples:")[2]
    usages = re.findall(rf"eights {name}\b([^>(|\n]*)", examples)
    assert usages
    for usage in usages:
        command.make_context(name, usage.split())


def test_the_programs_own_options_and_python_names_are_documented():
    python = page("python") + page("own-bots")
    assert all(each.opts[0] in page("commands") for each in PROGRAM.params)
    assert all(re.search(rf"[`.]{name}\b", python) for name in library.__all__)


def test_the_stated_limits_are_the_real_ones():
    assert f"{LONGEST_NAME} characters" in page("safety")
    assert f"{MOST_POINTS:,} points" in page("rules")
    assert f"{LARGEST_DECK:,} bytes" in page("safety")
    assert f"{LONGEST_ANSWER:,} characters" in page("safety")


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            linked = (path.parent / target if target else path).read_text(errors="replace")
            headings = re.findall(r"^#+ (.*)", linked, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors


def test_every_file_that_a_page_names_exists():
    named = set(re.findall(r"`((?:eights|tests)/[\w/.-]+)`", "".join(PAGES.values())))
    assert len(named) > 5
    assert [name for name in named if not (ROOT / name).exists()] == []
