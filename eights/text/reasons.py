"""Why one move is better than another, as a player would say it.

A reason states a fact of the position or of the play-outs, and proves nothing. It names no card,
since each screen writes cards in its own way.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from eights.engine.cards import JOKERS, RANK, Card, Suit, suit_of, without
from eights.engine.moves import followers, reason_against
from eights.engine.table import DRAW, Move
from eights.engine.view import View
from eights.text.cards import suit_name
from eights.text.language import say, say_counted
from eights.text.words import shown_names, stockpile_is_low

_NEARLY_OUT = 2  # cards


class Course(NamedTuple):
    """How the next few turns went after a move: in one play-out, or on average."""

    won: float
    beaten: float
    undecided: float
    drawn: float  # cards, apart from the move itself
    drawn_by_others: float  # by each
    strong: float  # wild and special cards in the hand by then


class Grounds(Struct, frozen=True):
    """The facts that a reason is worded from, whenever somebody asks for it."""

    view: View
    move: Move
    rivals: list[Move]  # the strongest first
    way_out: Move | None  # the card that begins a run to an empty hand
    lacked: list[Suit]  # the suits that the next player had to draw on
    courses: dict[Move, Course]


def advocate(grounds: Grounds, equal: list[Move]) -> str:
    """A reason for the move, against the strongest rival that is worse: a card, if any is."""
    view, worse = grounds.view, [each for each in grounds.rivals if each not in equal]
    if not grounds.rivals:
        return _for_the_only_move(view)
    if not worse:
        return say("The moves are about equal.")
    if view.playable == [grounds.move]:
        return next(_for_card(grounds, grounds.move), say("It is the only card that fits."))
    return why(grounds, min(worse, key=lambda each: each == view.draw_or_pass))


def why(grounds: Grounds, worse: Move) -> str:
    """The first thing that speaks for the move, and not for the worse one too."""
    view, better = grounds.view, grounds.move
    if view.table.declaring:
        fact = _for_suit(grounds, better, worse)
    elif better not in RANK:  # holding a card back is surprising, so both are told
        return " ".join(filter(None, [_for_keeping(view, worse), _as_it_goes(grounds, worse)]))
    elif worse not in RANK:
        fact = next(_for_card(grounds, better), _against_waiting(view, worse))
    else:
        shared = set(_for_card(grounds, worse))
        fact = (
            next((each for each in _for_card(grounds, better) if each not in shared), None)
            or _for_keeping(view, worse, better)
            or _for_what_follows(grounds, better, worse)
        )
    return fact or _as_it_goes(grounds, worse)


def _as_it_goes(grounds: Grounds, worse: Move) -> str:
    """What differs most in the play-outs. The weights are roughly what each is worth in chance."""
    this, other = grounds.courses[grounds.move], grounds.courses[worse]
    more = Course(*(one - another for one, another in zip(this, other, strict=True)))
    kept = worse in RANK and not grounds.view.table.options.effects[worse].plain
    strong = more.strong - kept  # that this very card is kept is no news
    fewer_draws = say("That way you draw fewer cards in the turns that follow.")
    if grounds.move == DRAW:
        fewer_draws = say("With one more card now, you are less often stuck without one that fits.")
    worth = {
        say("The gain comes later: the next few turns go much the same."): 0.005,
        say("That way you more often go out within a few turns."): 0.3 * more.won,
        say("Otherwise somebody else more often goes out first, and soon."): -0.3 * more.beaten,
        say("Otherwise the round more often ends with no winner."): -0.5 * more.undecided,
        fewer_draws: -0.08 * more.drawn,
        say("That way you make the others draw more cards."): 0.08 * more.drawn_by_others,
        say("That way you hold more wild or special cards for the finish."): 0.1 * strong,
    }
    return max(worth, key=worth.__getitem__)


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
    if "wild_on_wild" in reasons:
        return say("A wild card cannot go on a wild card, and nothing else fits.")
    return say("Nothing in your hand fits.")


def _for_card(grounds: Grounds, card: Card) -> Iterator[str]:
    """What a card does at once."""
    view, table, options = grounds.view, grounds.view.table, grounds.view.table.options
    effect, rest, duel = options.effects[card], without(view.hand, [card]), len(table.playing) == 2
    name, threat = _next_player(view), table.counts[table.after[view.seat]] <= _NEARLY_OUT
    if not rest:
        yield say("It is your last card, and wins at once.")
    if followers(card, rest, table):
        yield say("You can play more of that rank in this turn.")
    if _goes_again(view, card):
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
    if _goes_again(view, card) and not (played and played.special):
        return say("You keep a card that gives you another turn, for the finish.")
    if kept.skip and not (played and played.special):
        return say("You keep a skip card for when somebody is nearly out.")
    return None


def _goes_again(view: View, card: Card) -> bool:
    effect, duel = view.table.options.effects[card], len(view.table.playing) == 2
    return effect.again or (duel and (effect.skip or effect.again_for_two))


def _is_no_way_out(view: View, card: Card) -> bool:
    return reason_against(card, [card], view.table) == "plain_finish"


def _against_waiting(view: View, move: Move) -> str:
    if move != DRAW:
        return say("It gets rid of a card.")
    if stockpile_is_low(view.table):
        return say("The stockpile is nearly empty, and then nobody wins.")
    return say("It gets rid of a card, and drawing adds one.")


def _for_what_follows(grounds: Grounds, better: Card, worse: Card) -> str | None:
    """Between two cards of which neither does more at once."""
    view, effects = grounds.view, grounds.view.table.options.effects
    if effects[better].names_suit and not effects[worse].names_suit:
        return say("It lets you name the suit.")
    if effects[better].wild:
        return None
    suit, other = suit_of(better), suit_of(worse)
    if reason := _for_lack(grounds, suit, other):
        return reason
    kept, kept_otherwise = _tame(view, better), _tame(view, worse)
    if _held(kept, suit) > _held(kept_otherwise, other):
        return say("You have more {suit} to follow it.", suit=suit_name(suit))
    if len(set(map(suit_of, kept))) > len(set(map(suit_of, kept_otherwise))):
        return say("It leaves you cards in more suits.")
    if len(set(map(RANK.get, kept))) > len(set(map(RANK.get, kept_otherwise))):
        return say("You have another card of that rank, so you can spare this one.")
    return None


def _for_suit(grounds: Grounds, suit: Suit, other: Suit) -> str | None:
    """What speaks for naming it rather than the other."""
    view, name = grounds.view, suit_name(suit)
    held, held_otherwise = _held(_tame(view), suit), _held(_tame(view), other)
    if held and len(view.hand) == 1:
        return say("Your last card is in {suit}.", suit=name)
    if held > held_otherwise:
        return say("You hold more {suit} than {other}.", suit=name, other=suit_name(other))
    return _for_lack(grounds, suit, other)


def _for_lack(grounds: Grounds, suit: Suit, other: Suit) -> str | None:
    if suit not in grounds.lacked or other in grounds.lacked:
        return None
    name = _next_player(grounds.view)
    return say("{name} had to draw on {suit}.", name=name, suit=suit_name(suit))


def _next_player(view: View) -> str:
    return shown_names(view.table.seats)[view.table.after[view.seat]]


def _tame(view: View, played: Card | None = None) -> list[Card]:
    """The cards that are kept and are not wild."""
    kept = without(view.hand, [played] if played else [])
    return [card for card in kept if card not in view.table.options.wild_cards]


def _held(cards: list[Card], suit: Suit) -> int:
    return sum(suit_of(card) == suit for card in cards)
