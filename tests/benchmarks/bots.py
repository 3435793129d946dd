"""How strong `master` is, through `eights tournament` on fresh seeds, and how fast the bots are."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from statistics import fmean

import eights
from eights import NAMED_RULES, Options, Refusal


def standings(rules, players, games, *bots):
    words = ["tournament", *bots, "--rules", rules, "--players", players, "--games", games]
    printed = subprocess.check_output([sys.executable, "cli.py", *map(str, words), "--json"])
    return json.loads(printed)


def percents(share, interval):
    return f"{share:.1%} ({interval[0]:.1%} to {interval[1]:.1%})"


def strength(folder):
    for rules in NAMED_RULES:
        for players in range(2, 8):
            with suppress(Refusal):  # the pack is too small
                Options.named(rules, players=players)
                games = 20_000 if players == 2 else 4_000
                found = standings(rules, players, games, "master", "expert")
                scores = {each["bot"]: each for each in found["standings"]}
                both = [
                    f"{bot} {percents(scores[bot]['score'], scores[bot]['interval'])}"
                    for bot in ("master", "expert")
                ]
                print(f"{rules}, {players} players: {', '.join(both)}", flush=True)
    found = standings("family", 4, 240_000, "master", "expert", "expert", "expert")
    [alone] = [each for each in found["standings"] if each["bot"] == "master"]
    print(f"family, among three expert: {percents(alone['score'], alone['interval'])}")
    print(f"turns: {mean_turns('master'):.1f}, and {mean_turns('expert'):.1f} between two expert")


def mean_turns(bot):
    turns, options = [], Options.named("family", players=2)
    eights.tournament(
        [bot, "expert"], 20_000, options=options, each=lambda game: turns.append(game.turns)
    )
    return fmean(turns)


def speed(folder):
    for bot in "expert", "master":
        for rules in NAMED_RULES:
            began = time.process_time()
            decisions = eights.simulate(bot, 1_000, options=Options.named(rules)).decisions
            rate = decisions / (time.process_time() - began)
            print(f"{f'{bot}, {rules}':<48}{rate:,.0f} decisions a second")
