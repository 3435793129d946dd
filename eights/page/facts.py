"""What the page says about the game as a whole."""

from eights import Forked, Game, Hinted, Looked, Peeked, Started, TookBack
from eights.text.words import counted_as, listed

_HELP = {Hinted: "hint", TookBack: "takeback", Peeked: "peek", Looked: "look"}


def summary(game: Game) -> str:
    """The line under the title. It calls nobody "you", since a friend may be reading."""
    table, bots = game.view(0).table, len(game.seats) - len(game.people)
    winner = "Nobody" if game.winner is None else game.names[game.winner]
    players = [counted_as(bots, "bot")] if bots else []
    if game.people:
        several = f"{len(game.people)} people"
        players.insert(0, several if game.people[1:] else "1 person")
    rounds = [counted_as(table.round, "round")] if game.options.to else []
    result = f"{winner} won" if game.over else "Unfinished"
    return " · ".join([result, listed(players), *rounds, counted_as(game.turn, "turn")])


def facts(game: Game, seat: int | str | None) -> dict[str, str]:
    """Each fact that applies, under its heading. They hide as much as the transcript does."""
    lines = list(game.viewer(seat).lines())
    events = [line.fact for line in lines]
    found = {"Rules": str(game.options), "Begun": f"{lines[0].at:%Y-%m-%d} (UTC)"}
    for event in events:
        if isinstance(event, Forked):
            found["Fork"] = f"of game {event.parent}, at turn {event.turn}"
        elif isinstance(event, Started) and event.seed:
            found["Seed"] = event.seed
    times = {name: sum(type(event) is kind for event in events) for kind, name in _HELP.items()}
    if any(times.values()):
        found["Help"] = ", ".join(counted_as(times[name], name) for name in times if times[name])
    return found
