"""What the human may type at a prompt, and what they are told in return."""

from eights.bots.expert import advice
from eights.engine.cards import RANK, SUIT_NAMES, read_card, read_suit
from eights.engine.errors import Refusal, quoted
from eights.engine.options import Options
from eights.engine.view import DRAW, PASS, Move, Table, View
from eights.transcript import LABELS, counted_as, menu


def read_move(answer: str, view: View) -> Move:
    """The legal move that an answer stands for. Anything else is refused with its reason."""
    table = view.table
    if not answer:
        raise Refusal(f"Nothing typed: {_due(table)}.")
    if table.declaring:
        if suit := read_suit(answer):
            return suit
        raise Refusal(f"{quoted(answer)} is not a suit: {_due(table)}.")
    offered = dict(zip(LABELS, menu(view), strict=False))
    word = answer.lower()
    label = word.removeprefix("(").removesuffix(")")
    move = word if word in (DRAW, PASS) else offered.get(label) or read_card(answer)
    if move is None:
        last = LABELS[len(offered) - 1]
        raise Refusal(
            f"{quoted(answer)} is not on the menu: type a to {last}, a card, help or quit."
        )
    if move in view.moves:
        return move
    if move in (DRAW, PASS):
        raise Refusal(f"You cannot {move} now: {_due(table)}.")
    if move not in view.hand:
        raise Refusal(f"{move} is not in your hand.")
    fitting = " ".join(view.moves[:-1]) or "nothing"
    raise Refusal(f"{move} does not fit the pile: {_due(table)}. In your hand, {fitting} would.")


def _due(table: Table) -> str:
    """What the player on turn has to do."""
    if table.declaring:
        return "type C, D, H or S"
    other = table.draw_or_pass()
    if table.owed:
        return f"you owe {table.owed} cards: play {_a(RANK[table.top])} or {other}"
    rank = RANK.get(table.top, "8")
    number = "" if rank == "8" else f", {_a(rank)}"
    return f"play a {SUIT_NAMES[table.suit][:-1]}{number} or an eight, or {other}"


def _a(rank: str) -> str:
    return {"A": "an ace", "J": "a jack", "Q": "a queen", "K": "a king"}.get(rank, f"a {rank}")


def _help(view: View) -> list[str]:
    if view.table.declaring:
        how = "Name the suit that must follow your eight: D, diamonds or ♦."
    else:
        how = f"Type a menu letter, a card (S10, 10s) or {view.table.draw_or_pass()}."
    return [
        how,
        f"Right now, {_due(view.table)}.",
        "  ?      see the other hands (this is recorded)",
        "  table  count everyone's cards and the stockpile",
        "  hint   ask the expert bot",
        "  quit   stop; the game is saved",
        "The first to play their last card wins.",
        *_rules_in_force(view.table.options),
    ]


def _rules_in_force(options: Options) -> list[str]:
    lines = [
        {
            "end": "If the stockpile's last card is drawn, nobody wins.",
            "reshuffle": "When the stockpile is empty, the pile is reshuffled into a new one.",
            "pass": "When the stockpile is empty, you pass instead of drawing.",
        }[options.empty_stock]
    ]
    if options.draw_limit:
        lines.append(
            f"After drawing {counted_as(options.draw_limit, 'card')} in a turn, play or pass."
        )
    if options.skip:
        lines.append(f"Play {_a(options.skip)} and the next player loses their turn.")
    if options.reverse:
        effect = "the order of play reverses" if options.players > 2 else "nothing changes for two"
        lines.append(f"Play {_a(options.reverse)} and {effect}.")
    if options.draw_two:
        lines.append(f"Play {_a(options.draw_two)} and the next player draws two or plays another.")
    if options.to:
        lines.append(f"The match goes to {options.to}. Eights count 50, court cards 10, aces 1.")
    return lines


def _table(view: View) -> list[str]:
    table = view.table
    lines = [
        f"Player {seat} has {counted_as(count, 'card')}"
        + (f" and {table.scores[seat]} of {table.options.to} points" if table.options.to else "")
        for seat, count in enumerate(table.counts)
    ]
    lines.append(f"Stockpile has {counted_as(table.stock, 'card')}")
    if table.direction < 0:
        lines.append("The order of play is reversed")
    return lines


def _hint(view: View) -> list[str]:
    move, reason = advice(view)
    verb = "declare " if view.table.declaring else "" if move in (DRAW, PASS) else "play "
    return [f"Hint: {verb}{move}. {reason}"]


# Words that inform and change nothing. Each sees only what the player sees.
QUESTIONS = {"help": _help, "table": _table, "hint": _hint}
