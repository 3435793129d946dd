"""The docs' examples are true, and nothing is undocumented."""

import doctest
import json
import re
import shlex
import shutil

import pytest
import typer

import eights as library
from eights.analysis.review import BUDGET
from eights.engine.cards import DECK
from eights.engine.options import MOST_POINTS
from eights.store import default_path
from eights.terminal.app import app
from eights.terminal.files import LARGEST_DECK
from eights.terminal.sitting import LONGEST_ANSWER
from tests.running import FIXTURES, ROOT, eights

PAGES = {path: path.read_text() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
PROGRAM = typer.main.get_command(app)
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
    assert len(examples) >= 6
    for command, _, output in examples:
        assert eights(*shlex.split(command)).out == output


def test_the_python_page_runs(saved_games):
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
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
    for line in json.loads((SAVED / "match.json").read_text())["events"]:
        kind, *fields = line["event"]
        row = re.search(rf"^\| `{line['event'][kind]}` \|(.*?)\|", page("format"), re.MULTILINE)
        assert set(re.findall(r"\w+", row[1])) == set(fields)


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
    assert all(each.opts[0] in page("commands") for each in PROGRAM.params)
    assert all(re.search(rf"`{name}\b", page("python")) for name in library.__all__)


def test_the_stated_limits_are_the_real_ones():
    assert f"{BUDGET:,} of your moves" in page("commands")
    assert f"{MOST_POINTS:,} points" in page("rules")
    assert f"{LARGEST_DECK:,} bytes" in page("safety")
    assert f"{LONGEST_ANSWER:,} characters" in page("safety")


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            headings = re.findall(r"^#+ (.*)", PAGES[path.parent / target], re.MULTILINE)
            assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]
