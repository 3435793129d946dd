"""The sentences under the table that say what happens in a frame."""

from collections import Counter
from itertools import groupby
from typing import Any

from eights.words import SUIT_NAMES, a_rank, counted_as

# The seat whose name begins it, if any, and the rest. The page sets names apart from its own words.
Sentence = tuple[int | None, str]

_NO_WINNER = {
    "empty_stockpile": "The stockpile is empty. Nobody wins.",
    "all_passed": "Everyone has passed. Nobody wins.",
    "turn_limit": "The turn limit is reached. Nobody wins.",
}
_PLAIN = {
    "passed": "passes",
    "peeked": "peeks at the hands",
    "hinted": "gets a hint",
    "took_back": "takes back a move",
    "resigned": "resigns",
    "reversed": "reverses the order of play",
    "skipped": "is skipped",
    "paid": "has paid the penalty",
}


def captions(events: list[dict[str, Any]], round: int, to_move: int | None) -> list[Sentence]:
    """One sentence for each player that the events are about, or that the game waits for."""
    told = [deed for event in events if (deed := _deed(event, round))]
    if to_move is not None:
        told.append((to_move, "is to move"))
    sentences: list[Sentence] = []
    for seat, deeds in groupby(told, lambda deed: deed[0]):
        times = Counter(text for _, text in deeds)
        *first, last = (_repeated(text, count) for text, count in times.items())
        if seat is None:
            sentences.append((seat, " ".join([*first, last])))
        else:
            sentences.append((seat, f"{', '.join(first)} and {last}." if first else f"{last}."))
    return sentences


def _card_name(card: str) -> str:
    """ "the queen of hearts"."""
    return f"the {a_rank(card[1:]).split()[1]} of {SUIT_NAMES[card[0]]}"


def _repeated(text: str, count: int) -> str:
    return f"draws {counted_as(count, 'card')}" if text == "draws" else text


def _deed(event: dict[str, Any], round: int) -> Sentence | None:
    match event:
        case {"type": "drew", "seat": seat}:
            return seat, "draws"
        case {"type": "played", "seat": seat, "card": card}:
            return seat, f"plays {_card_name(card)}"
        case {"type": "declared", "seat": seat, "suit": suit}:
            return seat, f"declares {SUIT_NAMES[suit]}"
        case {"type": "penalised", "seat": seat, "owed": owed}:
            return seat, f"owes {counted_as(owed, 'card')}"
        case {"type": kind, "seat": seat} if kind in _PLAIN:
            return seat, _PLAIN[kind]
        case {"type": "forked"}:
            return None, "The fork begins here."
        case {"winner": None, "why": why}:
            return None, _NO_WINNER.get(why, "Nobody wins.")
        case {"type": "round_ended", "winner": winner}:
            return winner, f"wins round {round}"
        case {"type": "ended", "winner": winner, "why": why}:
            return winner, "wins the match" if why == "reached_points" else "wins"
    return None
