"""Why one move is better than another, as a player would say it.

A reason states a fact of the position, and proves nothing. It names no card, since each screen
writes cards in its own way.
"""

from collections.abc import Iterator

from eights.bots.inputs import may_hold
from eights.bots.master import way_out
from eights.engine.cards import OF_RANK, OF_SUIT, RANK, Card, Suit, suit_of
from eights.engine.seats import names
from eights.engine.view import DRAW, Move, View, barred_as_last, followers
from eights.text.words import SUIT_NAMES, penalty_faced, stockpile_is_low, wild_card

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_NEARLY_OUT = 2  # cards


def advocate(view: View, move: Move, rivals: list[Move]) -> str:
    """A reason for a move, against the first of its rivals that it differs from."""
    if not rivals:
        return _for_the_only_move(view)
    if view.playable == [move]:
        return next(_for_card(view, move), "It is the only card that fits.")
    alike = [rival for rival in rivals if rival != view.draw_or_pass]
    return next(filter(None, (why(view, move, each) for each in alike)), "Nothing does better.")


def why(view: View, better: Move, worse: Move) -> str | None:
    """The first thing that speaks for the better move, and not for the worse one too."""
    if view.table.declaring:
        return _first_difference(_for_suit(view, better), _for_suit(view, worse))
    if better not in RANK:
        return _for_keeping(view, worse) or _for_waiting(view, better)
    against = _for_card(view, worse) if worse in RANK else iter(())
    return (
        _first_difference(_for_card(view, better), against)
        or (worse not in RANK and _against_waiting(view, worse))
        or _for_keeping(view, worse, better)
        or _for_what_follows(view, better, worse)
    )


def _for_the_only_move(view: View) -> str:
    table, options = view.table, view.table.options
    if view.playable:
        return "It is the only card that fits, and you must play."
    if penalty_faced(table):
        return "You cannot answer the penalty."
    if barred_as_last(view.hand, options):
        return "You cannot go out with a wild or special card."
    if table.drawn and options.drawn_only:
        return "The card you drew does not fit."
    return "Nothing in your hand fits."


def _first_difference(reasons: Iterator[str], others: Iterator[str]) -> str | None:
    shared = set(others)
    return next((reason for reason in reasons if reason not in shared), None)


def _for_card(view: View, card: Card) -> Iterator[str]:
    """What a card does at once."""
    table, options = view.table, view.table.options
    effect, rest = options.effects[card], _without(view, card)
    target, duel = table.after[view.seat], len(table.playing) == 2
    name, held = names(table.seats)[target], table.counts[target]
    threat = f"{name} has {_cards(held)}, and this" if held <= _NEARLY_OUT else None
    if not rest:
        yield "It is your last card, and wins at once."
    if more := followers(card, rest, options):
        yield f"You can play {_cards(1 + len(more))} of that rank in this turn."
    if effect.again or (effect.skip and duel):
        if card == way_out(view):
            yield "You play again at once, and can go out."
        if not options.fits[card].isdisjoint(rest):
            yield "You play again at once, and have a card to follow it."
    if effect.draw and penalty_faced(table):
        yield f"It passes the penalty on, and {name} owes {_cards(table.owed + effect.draw)}."
    elif effect.draw and threat:
        yield f"{threat} makes them draw {_number(effect.draw)}."
    elif effect.draw:
        yield f"It makes {name} draw {_number(effect.draw)}."
    if effect.skip and not duel:
        yield f"{threat} skips them." if threat else f"It skips {name}."
    if effect.reverse and not duel and threat:
        yield f"{threat} turns the play away from them."


def _for_keeping(view: View, card: Card, instead: Card | None = None) -> str | None:
    """Why a card is worth keeping, where the one that is played instead is not its like."""
    options = view.table.options
    kept, played = options.effects[card], options.effects[instead] if instead else None
    if kept.wild and not (played and played.wild):
        wild = wild_card(options) if RANK[card] == options.wild else RANK[card]
        return f"It fits, and your {wild} can wait." if played else f"Keep your {wild} for later."
    if played and options.plain_finish and kept.plain and not played.plain:
        return "You cannot go out with a wild or special card, so this one goes first."
    if kept.draw and not (played and played.draw):
        return "You keep a penalty card for when it hurts more."
    if (kept.again or kept.skip) and not (played and played.special):
        if kept.again or len(view.table.playing) == 2:
            return "You keep a card that gives you another turn, for the finish."
        return "You keep a skip card for when somebody is nearly out."
    return None


def _for_waiting(view: View, move: Move) -> str:
    if move == DRAW and not view.table.owed:
        return "A new card may give you a better way on."
    return "The card that fits will be of more use later."


def _against_waiting(view: View, move: Move) -> str:
    if move != DRAW:
        return "It gets rid of a card."
    if stockpile_is_low(view.table):
        return "The stockpile is nearly empty, and then nobody wins."
    return "It gets rid of a card, and drawing adds one."


def _for_what_follows(view: View, better: Card, worse: Card) -> str | None:
    """Between two cards of which neither does more at once."""
    effects = view.table.options.effects
    if effects[better].wild:
        return None if effects[worse].wild else "It lets you name the suit."
    suit, other = suit_of(better), suit_of(worse)
    if suit != other and (reason := _for_lack(view, suit, other)):
        return reason
    kept, kept_otherwise = _tame(view, better), _tame(view, worse)
    held, held_otherwise = len(kept & OF_SUIT[suit]), len(kept_otherwise & OF_SUIT[other])
    if held > held_otherwise:
        return f"You have {_number(held)} more in {SUIT_NAMES[suit]} to follow it."
    if len(suits := set(map(suit_of, kept))) > len(set(map(suit_of, kept_otherwise))):
        return f"It leaves you cards in {_number(len(suits))} suits."
    if len(set(map(RANK.get, kept))) > len(set(map(RANK.get, kept_otherwise))):
        return "You have another card of that rank, so you can spare this one."
    if _unseen(view, OF_SUIT[suit]) < _unseen(view, OF_SUIT[other]):
        return f"Fewer {SUIT_NAMES[suit]} are left for the others to follow with."
    if _unseen(view, OF_RANK[RANK[better]]) < _unseen(view, OF_RANK[RANK[worse]]):
        return "Fewer cards of its rank are left to change the suit with."
    return None


def _for_suit(view: View, suit: Suit) -> Iterator[str]:
    """What speaks for naming it."""
    held, name = len(_tame(view) & OF_SUIT[suit]), SUIT_NAMES[suit]
    if held and len(view.hand) == 1:
        yield f"Your last card is in {name}."
    if reason := _for_lack(view, suit):
        yield reason
    if held:
        yield f"You hold {_cards(held)} in {name}."
    if _unseen(view, OF_SUIT[suit]) == min(_unseen(view, each) for each in OF_SUIT.values()):
        yield f"Few {name} are left for the others to follow with."


def _for_lack(view: View, suit: Suit, other: Suit = "") -> str | None:
    """That the next player seems to lack this suit, and not the other one."""
    table = view.table
    target = table.after[view.seat]
    lacked = [each for each, most in may_hold(table, target).items() if most < table.counts[target]]
    if suit in lacked and other not in lacked:
        return f"{names(table.seats)[target]} had to draw on {SUIT_NAMES[suit]}."
    return None


def _without(view: View, card: Card | None) -> list[Card]:
    return [each for each in view.hand if each != card]


def _tame(view: View, played: Card | None = None) -> set[Card]:
    """The cards that are kept and are not wild."""
    return set(_without(view, played)) - view.table.options.wild_cards


def _unseen(view: View, cards: frozenset[Card]) -> int:
    options = view.table.options
    return len(cards.intersection(options.cards).difference(view.hand, view.table.pile))


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _cards(count: int) -> str:
    return "one card" if count == 1 else f"{_number(count)} cards"
