"""The words for each house rule: what it is called, how it is told, and what it refuses."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from eights.engine.cards import Card
from eights.engine.effects import Effect
from eights.engine.moves import Reason
from eights.engine.options import STANDARD, Options
from eights.text.cards import kinds_of
from eights.text.language import listed, phrase, say, say_counted

# For each option: its flag's help, and its question in a form.
LABELS = {
    "players": phrase("Players"),
    "pack": phrase("The pack"),
    "two_packs": phrase("Two packs, shuffled together"),
    "hand_size": phrase("Cards dealt to each player"),
    "call": phrase('Cards to draw for not calling "last card"'),
    "to": phrase("Play a match, to so many points"),
    "wild": phrase("The rank that is wild"),
    "skip": phrase("The next player is skipped"),
    "reverse": phrase("The order of play reverses"),
    "again": phrase("You have another turn"),
    "draw": phrase("The next player draws cards"),
    "draw_two": phrase("The next player draws two"),
    "wild_points": phrase("Points for a wild card in a match"),
    "draw_limit": phrase("Draws in a turn before you may pass"),
    "empty_stock": phrase("When the stockpile runs out"),
    "starter": phrase("If a wild or special card is turned up first"),
    "several": phrase("Several cards of one rank in a turn"),
    "must_play": phrase("Who holds a card that fits must play"),
    "drawn_only": phrase("After drawing, only that card may be played"),
    "plain_finish": phrase("The last card cannot be wild or special"),
    "no_wild_on_wild": phrase("No wild card on a wild card"),
    "no_stacking": phrase("Nothing answers a penalty"),
    "play_after_penalty": phrase("Who has taken a penalty may still play"),
    "free_joker": phrase("No suit is named after a joker"),
    "reverse_again": phrase("Between two, a reverse card gives another turn"),
}
# For each value of an option that is a choice.
VALUES: dict[str | int, str] = {
    32: phrase("32 cards, from seven to ace"),
    52: phrase("52 cards"),
    54: phrase("52 cards and two jokers"),
    "end": phrase("Nobody wins"),
    "reshuffle": phrase("The pile is reshuffled"),
    "pass": phrase("You pass instead of drawing"),
    "keep": phrase("It starts the pile"),
    "bury": phrase("It goes under the stockpile"),
}
# For each reason that the engine gives against a move.
REFUSALS: dict[Reason, str] = {
    "off_turn": phrase("It is not your turn."),
    "suit_first": phrase("The suit has to be named first."),
    "no_suit_asked": phrase("There is no suit to name now."),
    "not_in_hand": phrase("{card} is not in your hand."),
    "plain_finish": phrase("{card} is a wild or special card, so it cannot be your last."),
    "other_rank": phrase("{card} cannot follow in this turn."),
    "not_drawn": phrase("{card} is not the card that you just drew."),
    "no_answer": phrase("{card} does not answer the penalty."),
    "wild_on_wild": phrase("{card} is wild, so it cannot go on a wild card."),
    "no_fit": phrase("{card} does not fit the pile."),
    "must_play": phrase("You hold a card that fits, so you must play."),
    "in_a_row": phrase("You have played already, so you cannot draw."),
    "penalty_taken": phrase("You have taken your penalty, so you cannot draw again."),
    "nothing_to_draw": phrase("There is nothing left to draw."),
    "draw_limit": phrase("You cannot draw again in this turn."),
    "may_draw": phrase("You cannot pass while you can draw."),
}

_PACKS = {
    32: phrase("The pack has 32 cards, from seven to ace."),
    54: phrase("The pack has two jokers."),
}
_EMPTY_STOCK = {
    "end": phrase("If the stockpile's last card is drawn, nobody wins."),
    "reshuffle": phrase("When the stockpile is empty, the pile is reshuffled into a new one."),
    "pass": phrase("When the stockpile is empty, you pass instead of drawing."),
}


class Rule(NamedTuple):
    text: str
    cards: Set[Card] = frozenset()  # that it speaks of


def rules_in_force(options: Options) -> list[str]:
    """A sentence for each rule that a player has to know."""
    return [rule.text for rule in rule_lines(options)]


def rule_lines(options: Options) -> list[Rule]:
    """The same, each with the cards that it speaks of."""
    follow = phrase("Follow the pile's suit or number, or play {cards} and name a suit.")
    return [
        Rule(say(follow, cards=_either(options.suit_cards)), options.suit_cards),
        Rule(say("The first to play their last card wins.")),
        *map(Rule, _dealing_and_drawing(options)),
        *_special_cards(options),
        *map(Rule, _playing(options)),
    ]


def what_it_does(effect: Effect) -> str:
    """For a card that somebody has picked up. Nothing for a plain one."""
    this = say("this card")
    wild = say("This card is wild, and you name a suit.") if effect.names_suit else _free(this)
    return " ".join([wild] * effect.wild + [_power(this, effect)] * effect.special)


def _dealing_and_drawing(options: Options) -> Iterator[str]:
    if options.pack in _PACKS:
        yield say(_PACKS[options.pack])
    if options.two_packs:
        yield say("Two packs are shuffled together.")
    if (n := options.hand_size) != STANDARD.hand_size:
        yield say_counted("Everyone is dealt {count} card.", "Everyone is dealt {count} cards.", n)
    yield say(_EMPTY_STOCK[options.empty_stock])
    if options.draw_limit:
        yield say_counted(
            "After drawing {count} card in a turn, play or pass.",
            "After drawing {count} cards in a turn, play or pass.",
            options.draw_limit,
        )
    else:
        yield say("If nothing fits, draw until you can play.")
    if options.drawn_only:
        yield say("After drawing, you may play only the card that you just drew.")
    if options.must_play:
        yield say("If you hold a card that fits, you must play one.")


def _special_cards(options: Options) -> Iterator[Rule]:
    alike: dict[str, set[Card]] = {}
    for card, effect in options.effects.items():
        if effect.special:
            alike.setdefault(_power("", effect), set()).add(card)
    for cards in alike.values():
        yield Rule(_power(_either(cards), options.effects[min(cards)]), cards)
    if free := options.wild_cards - options.suit_cards:
        yield Rule(_free(_either(free)), free)


def _power(cards: str, effect: Effect) -> str:
    if effect.draw:
        return say_counted(
            "Play {cards} and the next player draws {count} card.",
            "Play {cards} and the next player draws {count} cards.",
            effect.draw,
            cards=cards,
        )
    if effect.skip:
        return say("Play {cards} and the next player loses their turn.", cards=cards)
    if effect.again:
        return say("Play {cards} and you have another turn.", cards=cards)
    if effect.reverse:
        return say("Play {cards} and the order of play reverses.", cards=cards)
    stays = phrase("Play {cards} and the order of play stays, since there are only two of you.")
    return say(stays, cards=cards)


def _free(cards: str) -> str:
    return say("Play {cards} on any suit. No suit is named, and any suit may follow.", cards=cards)


def _playing(options: Options) -> Iterator[str]:
    if options.penalty_cards and options.no_stacking:
        yield say("Nothing answers a penalty.")
    elif options.penalty_cards:
        yield say("Any penalty card that fits answers a penalty, and passes it on with its own.")
    if options.penalty_cards and options.play_after_penalty:
        yield say("After taking a penalty, you may still play a card that fits.")
    if any(effect.reverse and effect.again_for_two for effect in options.effects.values()):
        yield say("Once only two players are left, a reverse card gives another turn.")
    if options.no_wild_on_wild:
        yield say("You cannot put a wild card on a wild card.")
    if options.several:
        yield say(
            "After a card, you may play others of its rank in the same turn, until you pass. "
            "Their effects add up."
        )
    if options.starter == "bury":
        yield say("A wild or special card never starts the pile: it is buried.")
    if options.call:
        yield say_counted(
            'Call "last card" before you play down to one card, or you draw {count} card.',
            'Call "last card" before you play down to one card, or you draw {count} cards.',
            options.call,
        )
    if options.plain_finish:
        yield say("Your last card cannot be a wild or special one.")
    if options.to:
        yield say(
            "The match goes to {goal}. A wild card counts {points}; "
            "otherwise a court card 10, an ace 1, and the rest their number.",
            goal=options.to,
            points=options.wild_points,
        )


def _either(cards: Set[Card]) -> str:
    return listed(kinds_of(cards), "or")
