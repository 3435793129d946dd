"""The words that inform a player at the prompt. Each sees only what that player sees."""

from eights import Game, View, hint
from eights.text.rules import rules_in_force
from eights.text.typed import what_to_type
from eights.text.words import counted_as


def _help(game: Game, view: View) -> list[str]:
    lines = []
    if view.table.declaring and view.moves:
        lines.append("Name the suit that must follow: D or diamonds.")
    elif view.moves:
        other = f" or {view.draw_or_pass}" if view.draw_or_pass else ""
        lines.append(f"Type a menu letter, a card (S10, 10 of spades){other}.")
    if view.moves:
        lines.append(f"Right now, {what_to_type(view)}.")
    if game.options.call:
        lines.append('  call    call "last card", and stay on turn')
    if len(game.people) == 1:
        lines.append("  ?       see the other hands (this is recorded)")
        lines.append("  undo    take back your last move (this is recorded)")
    return [
        *lines,
        "  hint    your chance after each move (this is recorded)",
        "  table   count everyone's cards and the stockpile",
        "  resign  give up the game, as your loss",
        "  quit    stop; the game is saved",
        *rules_in_force(game.options),
    ]


def _table(game: Game, view: View) -> list[str]:
    table = view.table
    lines = []
    for seat in table.playing:
        points = (
            f" and {table.scores[seat]} of {table.options.to} points" if table.options.to else ""
        )
        lines.append(f"{game.names[seat]} has {counted_as(table.counts[seat], 'card')}{points}")
    lines.append(f"Stockpile has {counted_as(table.stock, 'card')}")
    if table.direction < 0:
        lines.append("The order of play is reversed")
    return lines


def where_it_stands(game: Game, view: View) -> str:
    """One line, for a game that is resumed."""
    table, seat = view.table, view.seat
    others = [f"{game.names[n]} has {table.counts[n]}" for n in table.playing if n != seat]
    cards = f"You have {counted_as(len(view.hand), 'card')}, {', '.join(others)}"
    line = f"Turn {table.turn}. {cards}, the stockpile {table.stock}."
    if table.options.to:
        best = max(table.scores[n] for n in table.playing if n != seat)
        line += f" Round {table.round}: {table.scores[seat]} points against {best}"
        line += f", playing to {table.options.to}."
    return line


QUESTIONS = {"help": _help, "table": _table, "hint": lambda game, view: hint(game).lines()}
