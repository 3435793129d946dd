"""A scene: what lies where, and what may be done. It is built from what one viewer knows."""

from collections.abc import Sequence

from msgspec import Struct

from eights.engine.cards import Card, Suit, suit_of
from eights.engine.moves import moves_with
from eights.engine.seats import is_person, label, people
from eights.engine.table import DRAW, PASS, Move, Table
from eights.engine.view import View
from eights.story.faces import SUIT_ORDER, in_order
from eights.text.cards import with_symbol
from eights.text.turn import what_resigning_does, what_to_do, why_not
from eights.text.words import shown_names, stockpile_is_low, warnings

_PILE_SHOWN = 3


class Place(Struct, frozen=True):
    """One seat at the table."""

    name: str  # "North", "Player 2"
    bot: str  # "master", "mine.py:clever", or nothing for a person
    count: int
    hand: list[Card] | None  # in the order to show it. None lies face down.
    score: int | None  # in a match
    last_card: bool
    resigned: bool
    stand_in: bool  # a bot moves for this person
    if_resigning: str  # a sentence on what that would do, for a seat that the viewer plays for


class Offer(Struct, frozen=True):
    """What the person on turn may do. There are either `suits` to name, or all the rest."""

    seat: int
    prompt: str  # "play a heart, a 7 or an eight, or draw"
    cards: list[Card]  # that may be played, in the order of the hand as it is shown
    draw_or_pass: Move | None
    suits: list[Suit]
    asks_suit: list[Card]  # the cards after which a suit is named at once
    longest_suit: Suit  # to suggest for that
    refusals: dict[Move, str]  # why not, for each other card in the hand and for draw and pass
    drawn: Card | None  # the card that was just drawn
    may_call: bool  # whenever the rules have a call, so that it is no reminder
    called: bool
    may_undo: bool


class Ending(Struct, frozen=True):
    title: str  # "You won!", "North won round 2!", "Nobody won"
    winner: int | None
    points: list[int] | None  # what each seat collects, in a match
    final: bool  # the game is over, and not only a round


class Scene(Struct, frozen=True):
    you: int | None  # the seat that is spoken to as "you"
    round: int
    turn: int
    goal: int | None  # the points that win the match
    clockwise: bool
    places: list[Place]
    on_turn: int | None  # None once a round or the game has ended
    pile: list[Card]  # its top few cards, topmost last
    suit: Suit  # to follow. Nothing while it is being named, or if any card fits.
    declared: bool  # the suit was named, and may differ from the top card's
    declaring: bool
    owed: int  # by the seat on turn
    stock: int
    stock_is_low: bool  # it is about to end the game
    warnings: list[str]
    offer: Offer | None  # if the person on turn is one whom the viewer plays for
    ending: Ending | None


def scene_of(view: View) -> Scene:
    """The present scene for one seat, such as whoever holds a shared keyboard."""
    hands = [view.hand if seat == view.seat else None for seat in range(len(view.table.seats))]
    return set_scene(view.table, hands, [view.seat], view.seat)


def set_scene(
    table: Table,
    hands: Sequence[list[Card] | None],
    own: Sequence[int],
    you: int | None,
    ending: Ending | None = None,
    awaited: bool = True,
) -> Scene:
    """`own` are the seats that the viewer plays for. No move is `awaited` just before an end."""
    on_turn = table.seat if awaited and not (ending or table.over) else None
    hand = hands[table.seat] if on_turn in own and on_turn in table.in_person else None
    return Scene(
        you=you,
        round=table.round,
        turn=table.turn,
        goal=table.options.to,
        clockwise=table.direction > 0,
        places=_places(table, hands, own, on_turn),
        on_turn=on_turn,
        pile=table.pile[-_PILE_SHOWN:],
        suit="" if table.declaring else table.suit,
        declared=table.top != table.pile[-1],
        declaring=table.declaring,
        owed=0 if on_turn is None else table.penalty,
        stock=table.stock,
        stock_is_low=stockpile_is_low(table),
        warnings=[] if on_turn is None else warnings(table, own[0] if len(own) == 1 else None),
        offer=_offer(View(table.seat, hand, moves_with(hand, table), table)) if hand else None,
        ending=ending,
    )


def _places(
    table: Table, hands: Sequence[list[Card] | None], own: Sequence[int], on_turn: int | None
) -> list[Place]:
    return [
        Place(
            name=name,
            bot="" if is_person(player) else label(player) or player,
            count=table.counts[seat],
            hand=None if hand is None else in_order(hand),
            score=table.scores[seat] if table.options.to else None,
            last_card=on_turn is not None and table.counts[seat] == 1 and seat in table.playing,
            resigned=seat in table.resigned,
            stand_in=table.has_stand_in(seat),
            if_resigning=what_resigning_does(table, seat) if seat in own else "",
        )
        for seat, (player, name, hand) in enumerate(
            zip(table.seats, shown_names(table.seats), hands, strict=True)
        )
    ]


def _offer(view: View) -> Offer:
    table = view.table
    suits_held = [suit_of(card) for card in view.hand if card not in table.options.wild_cards]
    refused = [] if table.declaring else [*in_order(view.hand), DRAW, PASS]
    return Offer(
        seat=view.seat,
        prompt=what_to_do(view),
        cards=in_order(view.playable),
        draw_or_pass=view.draw_or_pass,
        suits=list(SUIT_ORDER) if table.declaring else [],
        asks_suit=in_order(filter(view.asks_suit, view.playable)),
        longest_suit=max(SUIT_ORDER, key=suits_held.count),
        refusals={m: why_not(m, view, with_symbol) for m in refused if m not in view.moves},
        drawn=view.hand[-1] if table.history[-1:] == [(view.seat, DRAW)] and table.drawn else None,
        may_call=bool(table.options.call),
        called=table.called,
        may_undo=len(people(table.seats)) == 1,
    )
