"""Why one move is better than another, as a player would say it.

A reason states a fact of the position, and proves nothing. It names no card, since each screen
writes cards in its own way.
"""

from collections.abc import Iterator

from msgspec import Struct

from eights.engine.cards import JOKERS, OF_RANK, OF_SUIT, RANK, Card, Suit, suit_of
from eights.engine.moves import followers, reason_against
from eights.engine.seats import names
from eights.engine.table import DRAW, Move
from eights.engine.view import View
from eights.text.cards import SUIT_NAMES
from eights.text.language import say, say_counted
from eights.text.words import stockpile_is_low

_NEARLY_OUT = 2  # cards


class Grounds(Struct, frozen=True):
    """The facts that a reason is worded from, whenever somebody asks for it."""

    view: View
    move: Move
    rivals: list[Move]  # the strongest first
    way_out: Move | None  # the card that begins a run to an empty hand
    lacked: list[Suit]  # the suits that the next player had to draw on


def advocate(grounds: Grounds) -> str:
    """A reason for the move, against the first of its rivals that it differs from."""
    view = grounds.view
    if not grounds.rivals:
        return _for_the_only_move(view)
    if view.playable == [grounds.move]:
        return next(_for_card(grounds, grounds.move), say("It is the only card that fits."))
    reasons = (why(grounds, rival) for rival in grounds.rivals if rival != view.draw_or_pass)
    return next(filter(None, reasons), say("Nothing does better."))


def why(grounds: Grounds, worse: Move) -> str | None:
    """The first thing that speaks for the move, and not for the worse one too."""
    view, better = grounds.view, grounds.move
    if view.table.declaring:
        return _first_difference(_for_suit(grounds, better), _for_suit(grounds, worse))
    if better not in RANK:
        return _for_keeping(view, worse) or _for_waiting(view, better)
    if worse not in RANK:
        return next(_for_card(grounds, better), _against_waiting(view, worse))
    return (
        _first_difference(_for_card(grounds, better), _for_card(grounds, worse))
        or _for_keeping(view, worse, better)
        or _for_what_follows(grounds, better, worse)
    )


def _for_the_only_move(view: View) -> str:
    if view.playable:
        return say("It is the only card that fits, and you must play.")
    if view.table.penalty:
        return say("You cannot answer the penalty.")
    reasons = set(map(view.reason_against, view.hand))
    if reasons == {"plain_finish"}:
        return say("You cannot go out with a wild or special card.")
    if "not_drawn" in reasons:
        return say("The card you drew does not fit.")
    return say("Nothing in your hand fits.")


def _first_difference(reasons: Iterator[str], others: Iterator[str]) -> str | None:
    shared = set(others)
    return next((reason for reason in reasons if reason not in shared), None)


def _for_card(grounds: Grounds, card: Card) -> Iterator[str]:
    """What a card does at once."""
    view, table, options = grounds.view, grounds.view.table, grounds.view.table.options
    effect, rest, duel = options.effects[card], _without(view, card), len(table.playing) == 2
    name, threat = _next_player(view), table.counts[table.after[view.seat]] <= _NEARLY_OUT
    if not rest:
        yield say("It is your last card, and wins at once.")
    if followers(card, rest, table):
        yield say("You can play more of that rank in this turn.")
    if effect.again or (effect.skip and duel):
        if card == grounds.way_out:
            yield say("You play again at once, and can go out.")
        if not options.fits[card].isdisjoint(rest):
            yield say("You play again at once, and have a card to follow it.")
    if effect.draw and table.penalty:
        yield say("It passes the penalty on to {name}.", name=name)
    if effect.draw and threat:
        yield say("{name} is nearly out, and this makes them draw.", name=name)
    if effect.draw:
        yield say_counted(
            "It makes {name} draw {count} card.",
            "It makes {name} draw {count} cards.",
            table.owed + effect.draw,
            name=name,
        )
    if effect.skip and not duel and threat:
        yield say("{name} is nearly out, and this skips them.", name=name)
    if effect.skip and not duel:
        yield say("It skips {name}.", name=name)
    if effect.reverse and not duel and threat:
        yield say("{name} is nearly out, and this turns the play away from them.", name=name)


def _for_keeping(view: View, card: Card, instead: Card | None = None) -> str | None:
    """Why a card is worth keeping, unless the one that is played instead does the same."""
    options = view.table.options
    kept, played = options.effects[card], options.effects[instead] if instead else None
    if kept.wild and not played:
        return say("Keep your wild card for later.")
    if kept.wild and played and not played.wild:
        if card in JOKERS:
            return say("It fits, and your joker can wait.")
        if RANK[card] == "8":
            return say("It fits, and your eight can wait.")
        return say("It fits, and your wild card can wait.")
    if instead and _is_no_way_out(view, instead) and not _is_no_way_out(view, card):
        return say("You cannot go out with a wild or special card, so this one goes first.")
    if kept.draw and not (played and played.draw):
        return say("You keep a penalty card for when it hurts more.")
    if (kept.again or kept.skip) and not (played and played.special):
        if kept.again or len(view.table.playing) == 2:
            return say("You keep a card that gives you another turn, for the finish.")
        return say("You keep a skip card for when somebody is nearly out.")
    return None


def _is_no_way_out(view: View, card: Card) -> bool:
    return reason_against(card, [card], view.table) == "plain_finish"


def _for_waiting(view: View, move: Move) -> str:
    if move == DRAW and not view.table.owed:
        return say("A new card may give you a better way on.")
    return say("The card that fits will be of more use later.")


def _against_waiting(view: View, move: Move) -> str:
    if move != DRAW:
        return say("It gets rid of a card.")
    if stockpile_is_low(view.table):
        return say("The stockpile is nearly empty, and then nobody wins.")
    return say("It gets rid of a card, and drawing adds one.")


def _for_what_follows(grounds: Grounds, better: Card, worse: Card) -> str | None:
    """Between two cards of which neither does more at once."""
    view, effects = grounds.view, grounds.view.table.options.effects
    if effects[better].wild:
        return None if effects[worse].wild else say("It lets you name the suit.")
    suit, other = suit_of(better), suit_of(worse)
    if suit in grounds.lacked and other not in grounds.lacked:
        return _had_to_draw(view, suit)
    kept, kept_otherwise = _tame(view, better), _tame(view, worse)
    if _held(kept, suit) > _held(kept_otherwise, other):
        return say("You have more {suit} to follow it.", suit=SUIT_NAMES[suit])
    if len(set(map(suit_of, kept))) > len(set(map(suit_of, kept_otherwise))):
        return say("It leaves you cards in more suits.")
    if len(set(map(RANK.get, kept))) > len(set(map(RANK.get, kept_otherwise))):
        return say("You have another card of that rank, so you can spare this one.")
    if _unseen(view, OF_SUIT[suit]) < _unseen(view, OF_SUIT[other]):
        return _few_left(suit)
    if _unseen(view, OF_RANK[RANK[better]]) < _unseen(view, OF_RANK[RANK[worse]]):
        return say("Fewer cards of its rank are left to change the suit with.")
    return None


def _for_suit(grounds: Grounds, suit: Suit) -> Iterator[str]:
    """What speaks for naming it."""
    view, name = grounds.view, SUIT_NAMES[suit]
    held = _held(_tame(view), suit)
    if held and len(view.hand) == 1:
        yield say("Your last card is in {suit}.", suit=name)
    if suit in grounds.lacked:
        yield _had_to_draw(view, suit)
    if held:
        yield say_counted(
            "You hold {count} card in {suit}.", "You hold {count} cards in {suit}.", held, suit=name
        )
    if _unseen(view, OF_SUIT[suit]) == min(_unseen(view, each) for each in OF_SUIT.values()):
        yield _few_left(suit)


def _had_to_draw(view: View, suit: Suit) -> str:
    return say("{name} had to draw on {suit}.", name=_next_player(view), suit=SUIT_NAMES[suit])


def _few_left(suit: Suit) -> str:
    return say("Fewer {suit} are left for the others to follow with.", suit=SUIT_NAMES[suit])


def _next_player(view: View) -> str:
    return names(view.table.seats)[view.table.after[view.seat]]


def _without(view: View, card: Card | None) -> list[Card]:
    rest = view.hand.copy()
    if card:
        rest.remove(card)  # only one copy, if there are two
    return rest


def _tame(view: View, played: Card | None = None) -> list[Card]:
    """The cards that are kept and are not wild."""
    return [card for card in _without(view, played) if card not in view.table.options.wild_cards]


def _held(cards: list[Card], suit: Suit) -> int:
    return sum(card in OF_SUIT[suit] for card in cards)


def _unseen(view: View, cards: frozenset[Card]) -> int:
    seen = sum(card in cards for card in view.hand + view.table.pile)
    return sum(card in cards for card in view.table.options.cards) - seen
