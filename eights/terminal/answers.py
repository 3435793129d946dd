"""The words that inform a player at the prompt. Each sees only what that player sees."""

from eights import Game, View, hint
from eights.notation import what_to_type
from eights.rulebook import rules_in_force
from eights.words import a_rank, counted_as


def _help(game: Game, view: View) -> list[str]:
    if view.table.declaring:
        how = f"Name the suit that must follow {a_rank(game.options.wild)}: D or diamonds."
    elif view.moves:
        how = f"Type a menu letter, a card (S10, 10 of spades) or {view.moves[-1]}."
    alone = [
        "  ?       see the other hands (this is recorded)",
        "  undo    take back your last move (this is recorded)",
    ]
    return [
        *([how, f"Right now, {what_to_type(view)}."] if view.moves else []),
        *(alone if len(game.people) == 1 else []),
        "  hint    your chance after each move (this is recorded)",
        "  table   count everyone's cards and the stockpile",
        "  resign  end the game as your loss",
        "  quit    stop; the game is saved",
        *rules_in_force(game.options),
    ]


def _table(game: Game, view: View) -> list[str]:
    table = view.table
    lines = [
        f"{name} has {counted_as(count, 'card')}"
        + (f" and {score} of {table.options.to} points" if table.options.to else "")
        for name, count, score in zip(game.names, table.counts, table.scores, strict=True)
    ]
    lines.append(f"Stockpile has {counted_as(table.stock, 'card')}")
    if table.direction < 0:
        lines.append("The order of play is reversed")
    return lines


def standing(game: Game, view: View) -> str:
    """Where a resumed game stands, in one line."""
    table, seat = view.table, view.seat
    others = [f"{name} has {table.counts[n]}" for n, name in enumerate(game.names) if n != seat]
    cards = f"You have {counted_as(len(view.hand), 'card')}, {', '.join(others)}"
    line = f"Turn {table.turn}. {cards}, the stockpile {table.stock}."
    if table.options.to:
        best = max(score for n, score in enumerate(table.scores) if n != seat)
        line += f" Round {table.round}: {table.scores[seat]} points against {best}"
        line += f", playing to {table.options.to}."
    return line


QUESTIONS = {"help": _help, "table": _table, "hint": lambda game, view: hint(game).lines()}
