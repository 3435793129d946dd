"""House rules as flags, in files and under a name."""

import json
import os
import re
import resource
import shlex

import pytest
from hypothesis import given, strategies as st

from eights import DECK, NAMED_RULES, Options, Refusal, load, load_rules, rule_names, save_rules
from eights.engine.kinds import Switch
from eights.engine.options import KINDS, as_typed
from eights.notation import read_deck
from eights.text.rule_sets import LARGEST_RULES
from tests.running import ROOT, eights, process

PAGE = (ROOT / "docs" / "rules.md").read_text()


def dealt(flags):
    assert eights("play", *shlex.split(flags)).status == 0
    return load(json.loads(eights("list", "--json").out)[0]["id"]).options


@pytest.fixture
def toml(tmp_path):
    def write(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--rules standard", Options()),
        ("--skip q --skip j,♠a", Options(skip="J,Q,SA")),
        ("--draw 2:2 --draw 'queen of spades:5'", Options(draw="2:2,SQ:5")),
        ("--draw 2,3:2 --draw Jokers:5 --pack 54", Options(draw="2:2,3:2,joker:5", pack=54)),
        ("--again 7 --again K --reverse 10h", Options(again="7,K", reverse="H10")),
        ("--wild js --skip 8s,ACES --again 9S,10♠", Options(wild="J", skip="8,A", again="S9,S10")),
        ("--rules family --draw none", Options.named("family", draw_two=None)),
        ("--rules family --draw 2:3", Options.named("family", draw_two=None, draw="2:3")),
        (
            "--rules Switch --no-must-play --call NONE",
            Options.named("switch", must_play=False, call=None),
        ),
        ("--rules last-card --no-several", Options.named("last-card", several=False)),
        ("--rules pesten --no-plain-finish", Options.named("pesten", plain_finish=False)),
        ("--humans A,B,C,D,E", Options(players=5)),
        ("--humans A,B", Options(players=4)),
        ("--humans A,B,C,D,E --players 6", Options(players=6)),
    ],
)
def test_flags_give_these_rules(flags, options):
    assert dealt(flags) == options


def test_the_named_sets_are_what_the_rules_page_says():
    [shared] = re.findall(r"five\s+have\s+`(.*?)`", PAGE)
    rows = re.findall(r"^\| `([a-z-]+)` \| `(--.*)` \| 2 to (\d) \|$", PAGE, re.MULTILINE)
    assert ["assignment", *(name for name, _, _ in rows)] == list(NAMED_RULES)
    for name, flags, most in rows:
        assert dealt(f"{shared} {flags} --players {most}") == Options.named(name, players=int(most))
        assert eights("rules", "--rules", name, "--players", int(most) + 1).status == 1


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        ("play --wild J --wild Q", "--wild is given twice", 2),
        ("play --rules family --rules=switch", "--rules is given twice", 2),
        ("rules --several --no-several", "--several cannot go with --no-several", 2),
        ("rules --draw 2:2 --draw 2:3", "--draw names 2 twice", 1),
        ("rules --rules mau-mau --players 7", "--rules stands for: --hand-size 5", 1),
        ("simulate --seed 1 --seed 2", "--seed is given twice", 2),
        ("list --limit 1 --limit 2", "--limit is given twice", 2),
        ("play --draw 2 --draw SQ:5", "--draw takes cards and a count", 1),
        ("play --skip none --skip Q", "not 'none'", 1),
        ("play --draw qs:5", "two ways: write Q or SQ", 1),
        ("play --skip quen", "Did you mean queen?", 1),
        ("play --draw joker:5", "which a --pack of 52 does not hold", 1),
        ("play --rules maumau", "Did you mean mau-mau?", 1),
        ("play --rules nowhere.toml", "nowhere.toml. No such file", 1),
        ("play --humans A,B,C,D,E,F,G,H", "8 people, and a table has 7 seats", 1),
        ("rules --replace", "goes with --save", 2),
        ("rules --save Family", "built-in", 1),
        ("rules --save standard", "built-in", 1),
        ("rules --save ../ours", "cannot be named", 1),
        ("rules --save ours.toml", "cannot be named", 1),
        ("rules --save=", "cannot be named", 1),
        (f"rules --save {'x' * 33}", "1 to 32 characters", 1),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(words, cause, status, tmp_path):
    assert eights(*words.split()).refused(cause, status)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", NAMED_RULES)
def test_a_saved_set_plays_as_it_was_saved(name):
    saved = eights("rules", "--rules", name, "--players", 3, "--save", "The Müllers")
    assert saved.err.endswith("eights play --rules 'The Müllers'\n")
    assert eights("rules", "--rules", "the müllers").out == saved.out
    assert dealt("--rules 'THE MÜLLERS' --to 50") == Options.named(name, players=3, to=50)
    assert rule_names() == [*NAMED_RULES, "The Müllers"]
    assert not re.search("llers|toml", eights("export").out)


def test_other_rules_of_the_same_name_are_replaced_only_on_request():
    path = save_rules("ours", Options(call=2))
    path.write_text(commented := f"{path.read_text()}# Granny insists.\n")
    assert eights("rules", "--call", 2, "--save", "ours").status == 0
    assert eights("rules", "--call", 3, "--save", "Ours").refused("with --replace")
    assert path.read_text() == commented
    assert eights("rules", "--call", 3, "--save", "Ours", "--replace").status == 0
    assert (load_rules("ours"), list(path.parent.iterdir())) == (Options(call=3), [path])


def test_a_full_disk_leaves_the_old_set_whole():
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    path = save_rules("ours", Options(call=2))
    full = {"preexec_fn": fill, "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}}
    assert process("rules", "--save", "ours", "--replace", **full).refused("Cannot write")
    assert (load_rules("ours"), list(path.parent.iterdir())) == (Options(call=2), [path])


def test_a_file_in_the_folder_cannot_shadow_a_built_in_set():
    path = save_rules("ours", Options(call=2))
    path.rename(path.with_stem("Family"))
    assert (rule_names(), load_rules("family")) == (list(NAMED_RULES), Options.named("family"))


PLAIN = 'hand-size = 5\nwild = "J"\nskip = "8,SA"\ndraw = "2:2,SQ:5"\nseveral = true\n'


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace(" ", "\N{NO-BREAK SPACE}"),
        f"# Großmutter\n[rules]\n{PLAIN}".encode("latin-1"),
        'hand_size="5"\nWild="jacks"\nskip=[8,"♠a"]\ndraw=["2:2","QS : 5"]\nseveral="Yes"',
        'Hand-Size=5\nwild="j"\nskip="sa, 8"\nseveral=true\ncall=false\n[draw]\n2=2\nsq=5',
    ],
)
def test_a_file_is_read_as_people_write_it(content, toml):
    expected = Options(hand_size=5, wild="J", skip="8,SA", draw="2:2,SQ:5", several=True)
    assert load_rules(toml(content)) == expected


def test_the_rules_pages_file_is_read_from_the_home_folder(toml, monkeypatch):
    monkeypatch.setenv("HOME", str(toml(PAGE.split("```toml")[1].split("```")[0]).parent))
    changes = {"hand_size": 6, "skip": "8,SA", "draw": "7:2,SK:4", "several": True, "call": None}
    assert dealt("--rules=~/house.toml") == Options.named("mau-mau", **changes)
    assert f"{LARGEST_RULES:,} bytes" in PAGE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("handsize = 5", "no option named 'handsize'. The nearest is hand_size."),
        (
            'empty-stock = "reshufle"',
            "'empty-stock' is end, reshuffle or pass, not 'reshufle'. Did",
        ),
        ('several = "ture"', "'several' is true or false, not 'ture'. Did you mean true?"),
        ('draw = "queen of spdes:5"', "Did you mean queen of spades?"),
        ('rules = "pesto"', "Did you mean pesten?"),
        ("call = true", "'call' is a whole number from 1 to 52"),
        ("skip = 8", "'skip' cannot be 8: 'wild' has that rank"),
        ("call = 2\nskip = Q", 'line 2, column 8). Its lines look like skip = "Q"'),
        ("hand-size = 5\nhand_size = 6", "'hand_size' is given twice"),
        pytest.param("#" * (LARGEST_RULES + 1), "larger than the limit", id="long"),
        pytest.param("skip = " + "[" * 9000, "too large", id="deep"),
        pytest.param("to = 0x" + "f" * 9000, "too large", id="huge"),
    ],
)
def test_a_wrong_file_gets_its_key_and_the_nearest_right_word(content, cause, toml):
    assert eights("play", "--rules", toml(content)).refused(cause)


WRITTEN = r"""
    0 2 8 32 -1 1.5 nan true false 2027-01-01 [] [[2]] [8,"q"] {} {2=2} {a={b=1}} "" "none" "J"
    "2:2" "joker:5" ":" "," "²" "\u001b[2J" "bury" "pesten"
"""
VALUES = st.sampled_from(WRITTEN.split())


@given(st.dictionaries(st.sampled_from([*Options.__struct_fields__, "rules"]), VALUES, max_size=3))
def test_any_file_gives_rules_that_can_be_saved_or_one_printable_line(toml, table):
    try:
        options = load_rules(toml("\n".join(f"{key} = {value}" for key, value in table.items())))
    except Refusal as refusal:
        options = str(refusal)
    if isinstance(options, str):
        assert options.isprintable()
    else:
        assert load_rules(save_rules("ours", options, replace=True)) == options


@pytest.mark.parametrize("pack", [32, 54])
def test_a_deck_holds_the_cards_of_the_games_pack(pack):
    cards = list(reversed(Options(pack=pack).cards))
    assert read_deck(" ".join(cards), Options(pack=pack).cards) == cards
    with pytest.raises(Refusal, match=r"Missing: C2|Not in this pack: JK1 JK2|JK2 JK1"):
        read_deck(" ".join(cards))


@pytest.mark.parametrize(
    "jokers", [("Joker", "joker"), ("Red Joker", "Black Joker"), ("🃏", "🃟"), ("joker1", "JK2")]
)
def test_jokers_lie_where_they_are_listed_and_not_where_a_title_names_them(jokers):
    first, rest = DECK[:9], DECK[9:]
    text = "\n".join(["Our deck with a joker or so", *first, jokers[0], *rest, jokers[1]])
    assert read_deck(text, Options(pack=54).cards) == [*first, "JK1", *rest, "JK2"]


@pytest.mark.parametrize("rules", ["mau-mau", "pesten"])
def test_play_reads_a_deck_as_the_games_own_pack(rules, file):
    cards = Options.named(rules).cards[::-1]
    assert eights("play", "--rules", rules, "--deck", file(" ".join(cards))).status == 0
    assert load(1).events[1].order == cards
    assert eights("play", "--rules", rules, "--deck", file(" ".join(DECK))).refused("Cannot use")


@pytest.mark.parametrize(
    ("flags", "lost", "keep"),
    [
        ("--rules switch --draw SJ,CJ:5", "2:2", "--draw 2:2,CJ:5,SJ:5"),
        ("--rules pesten --again 7", "K", "--again 7,K"),
        ("--rules family --draw-two 3", "2:2", "--draw 2:2"),
    ],
)
def test_one_line_names_what_an_option_took_from_a_set_and_how_to_keep_it(flags, lost, keep):
    [line] = [each for each in eights("play", *flags.split()).err.splitlines() if "set's" in each]
    assert f"the set's {lost}." in line
    assert line.endswith(keep)
    assert "set's" not in eights("rules", *flags.split()[:2], *keep.split()).err


@pytest.mark.parametrize("flags", ["--draw none", "--draw 2:3", "--hand-size 5", "--skip 8,9"])
def test_nothing_is_said_where_nothing_was_taken_unawares(flags):
    assert "set's" not in eights("rules", "--rules", "switch", *flags.split()).err


def test_a_file_that_takes_a_power_from_its_set_is_told_so(toml):
    path = toml('rules = "switch"\ndraw = "SJ:5"')
    assert "the set's 2:2" in eights("rules", "--rules", path).err


@pytest.mark.parametrize("content", ["", "\r\n# nothing\r\n", "[rules]\n"])
def test_a_file_without_a_rule_is_refused_but_such_a_saved_set_loads(content, toml):
    assert eights("play", "--rules", toml(content)).refused("holds no rule")
    save_rules("plain", Options()).write_text(content)
    assert load_rules("plain") == Options()


def test_a_file_follows_its_sets_correction_and_can_take_it_back(toml):
    assert load_rules(toml('rules = "mau-mau"')).no_wild_on_wild
    old = load_rules(toml('rules = "mau-mau"\nwild-on-wild = true\nwild-points = 50'))
    assert old == dealt("--rules mau-mau --wild-on-wild --wild-points 50")
    assert str(old) == "mau-mau, wild-on-wild, wild-points 50"


@pytest.mark.parametrize("name", [name for name in KINDS if isinstance(KINDS[name], Switch)])
def test_each_switch_has_a_flag_and_its_opposite(name):
    assert getattr(dealt(f"--{as_typed(name, True)}"), name) is True
    assert getattr(dealt(f"--rules pesten --{as_typed(name, False)}"), name) is False


def test_a_deck_of_two_packs_has_each_card_twice(file):
    cards = [*Options(pack=54).cards[:-2], "joker", "joker"] * 2
    words = "play", "--pack", 54, "--two-packs", "--deck"
    assert eights(*words, file(" ".join(cards))).status == 0
    assert load(1).events[1].order == Options(pack=54, two_packs=True).cards
    assert eights(*words, file(" ".join(["C2", *cards[1:]]))).refused(
        "More than twice: C2. Missing: CA"
    )


def test_where_a_second_pack_is_all_that_is_missing_the_refusal_says_so(file):
    assert eights("rules", "--rules", "mau-mau", "--players", 7).refused("--two-packs adds cards")
    assert eights("play", "--deck", file(" ".join(DECK * 2))).refused("takes --two-packs")


def test_a_set_is_not_saved_beside_one_whose_name_looks_the_same():
    save_rules("Oma", Options(skip="Q"))
    with pytest.raises(Refusal, match="Other rules are saved as 'Oma'"):
        save_rules("Oma\u3164", Options(skip="K"))


def test_list_calls_rules_by_the_name_of_a_saved_set():
    save_rules("Oma", Options(call=2, players=3))
    save_rules("ours", Options(call=2))
    save_rules("spoilt", Options()).write_text("?")
    for flags in "--rules ours", "--rules oma --players 2", "--call 3":
        dealt(flags)
    listed = re.findall("unfinished +(.*)", eights("list").out)
    assert listed == ["call 3", "Oma, players 2", "ours"]
