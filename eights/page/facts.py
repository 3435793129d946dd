"""What the page says about the game as a whole."""

from collections import Counter

from eights import Game
from eights.page.frames import Frame
from eights.words import counted_as

_HELP = {"hinted": "hint", "took_back": "takeback", "peeked": "peek", "looked": "look"}


def summary(game: Game) -> str:
    """The line under the title."""
    rounds = game.view(0).table.round
    length = [counted_as(rounds, "round")] if game.options.to else []
    # A person's name keeps its own spelling.
    named = game.result.rpartition(" ")[0] in game.names
    result = game.result if named else game.result.capitalize()
    players = counted_as(len(game.seats), "player")
    return " · ".join([result, players, *length, counted_as(game.turn, "turn")])


def facts(game: Game, frames: list[Frame]) -> dict[str, str]:
    """Each fact that applies, under its heading. They come from the frames, and so hide as much."""
    start = frames[0].moments[0]
    events = [moment.event for frame in frames for moment in frame.moments]
    kinds = Counter(event["type"] for event in events)
    forks = [event for event in events if event["type"] == "forked"]
    found = {
        "Rules": str(game.options),
        "Begun": f"{start.at:%Y-%m-%d} (UTC)",
        "Fork": forks and "of game {parent}, at turn {turn}".format_map(forks[-1]),
        "Help": ", ".join(counted_as(kinds[kind], _HELP[kind]) for kind in _HELP if kinds[kind]),
        "Seed": start.event["seed"],
    }
    return {name: value for name, value in found.items() if value}
