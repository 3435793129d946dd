import re
from pathlib import Path

import pandas

from eights import Game
from tests.running import ROOT, eights, save


def test_the_documented_call_keeps_every_digit_of_a_seed(tmp_path, monkeypatch):
    seeds = [2**127 + 1, 2**53 + 1, 7]
    save(*(Game(seed=seed, humans=[]) for seed in seeds))
    monkeypatch.chdir(tmp_path)
    Path("events.jsonl").write_text(eights("events", "--all", "--json").out)
    [call] = re.findall(r"`(pandas\.read_json.*?)`", (ROOT / "docs/commands.md").read_text("utf-8"))
    assert eval(call, {"pandas": pandas}).seed.dropna().tolist() == list(map(str, seeds))
