"""What the player on turn is told. It puts the engine's answers into words, and knows no rule."""

from collections.abc import Callable

from eights.engine.cards import OF_SUIT, SUITS
from eights.engine.dealer import goes_on_without
from eights.engine.moves import allowed_cards
from eights.engine.table import DRAW, Move, Table
from eights.engine.view import View
from eights.text.cards import a_suit, kinds_of
from eights.text.language import capitalised, listed, say, say_as, say_counted
from eights.text.rules import REFUSALS

Spell = Callable[[Move], str]  # how a screen writes a card or a suit

_MOST_EXCEPTIONS = 2  # with more, it is plainer to name the cards in the hand


def what_to_do(view: View) -> str:
    """For the player on turn: "play a heart, a 7 or an eight, or draw"."""
    table, otherwise = view.table, view.draw_or_pass
    if table.declaring:
        return say("name a suit")
    cards = _what_may_be_played(view)
    if otherwise == DRAW and table.penalty:
        if not cards:
            return say_counted("draw {count} card", "draw {count} cards", table.penalty)
        return say_counted(
            "play {cards}, or draw {count} card",
            "play {cards}, or draw {count} cards",
            table.penalty,
            cards=cards,
        )
    if otherwise is None:
        return say("play {cards}", cards=cards)
    if otherwise == DRAW:
        return say("play {cards}, or draw", cards=cards) if cards else say("draw a card")
    if table.following:
        return say("play {cards} too, or pass", cards=cards)
    return say("play {cards}, or pass", cards=cards) if cards else say_as("a command", "pass")


def why_not(move: Move, view: View, spell: Spell = str) -> str:
    """Which rule refuses a move, and what to do instead. Nothing for a legal move."""
    if (reason := view.reason_against(move)) is None:
        return ""
    refusal = say(REFUSALS[reason], card=spell(move))
    return f"{refusal} {capitalised(what_to_do(view))}." if view.moves else refusal


def what_resigning_does(table: Table, seat: int) -> str:
    if goes_on_without(table, seat):
        if table.options.to:
            return say("You lose the match, and the others play on without you.")
        return say("You lose the game, and the others play on without you.")
    if table.options.to:
        return say("This ends the match as your loss.")
    return say("This ends the game as your loss.")


def _what_may_be_played(view: View) -> str:
    """A suit is named if most of its cards are allowed, and the rest of it as exceptions."""
    options, allowed = view.table.options, allowed_cards(view.hand, view.table)
    pack = set(options.effects)
    suits = [s for s in SUITS if 2 * len(allowed & OF_SUIT[s]) > len(pack & OF_SUIT[s])]
    if len(suits) == len(SUITS):
        named, kinds = pack, [say("any card")]
    else:
        named = pack & {card for suit in suits for card in OF_SUIT[suit]}
        tame, wild = allowed - named - options.wild_cards, (allowed - named) & options.wild_cards
        kinds = [*map(a_suit, suits), *kinds_of(tame, allowed), *kinds_of(wild, allowed)]
    exceptions = kinds_of(named - allowed, pack - allowed)
    if len(exceptions) > _MOST_EXCEPTIONS:
        return listed(kinds_of(set(view.playable)), "or")
    cards, others = listed(kinds, "or"), listed(exceptions, "or")
    return say("{cards} (but not {others})", cards=cards, others=others) if others else cards
