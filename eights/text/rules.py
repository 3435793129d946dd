"""The rules in plain sentences: all of them, what to do now, and why a move is not allowed."""

from collections.abc import Callable, Collection

from eights.engine.cards import JOKER, JOKERS, OF_RANK, RANK, Card
from eights.engine.dealer import goes_on_without
from eights.engine.effects import WILD_POINTS
from eights.engine.options import STANDARD, Options
from eights.engine.rules import answers_to_penalty
from eights.engine.view import DRAW, PASS, Move, Table, View, barred_as_last
from eights.text.words import SUIT_NAMES, a_rank, card_name, counted_as, listed, rank_name

Spell = Callable[[Move], str]  # how a screen writes a card or a suit

_EMPTY_STOCK = {
    "end": "If the stockpile's last card is drawn, nobody wins.",
    "reshuffle": "When the stockpile is empty, the pile is reshuffled into a new one.",
    "pass": "When the stockpile is empty, you pass instead of drawing.",
}
_PACKS = {32: "The pack has 32 cards, from seven to ace.", 54: "The pack has two jokers."}
_SPELLED = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five"}


def rules_in_force(options: Options) -> list[str]:
    """A sentence for each rule that a player has to know."""
    wild = listed(_kinds(options.wild_cards, options), "or")
    lines = [
        f"Follow the pile's suit or number, or play {wild} and name a suit.",
        "The first to play their last card wins.",
    ]
    if options.pack in _PACKS:
        lines.append(_PACKS[options.pack])
    if options.hand_size != STANDARD.hand_size:
        lines.append(f"Everyone is dealt {counted_as(options.hand_size, 'card')}.")
    lines += _drawing(options) + _special_cards(options) + _going_out(options)
    if options.to:
        lines.append(
            f"The match goes to {options.to}. {wild.capitalize()} counts {WILD_POINTS}; "
            "otherwise a court card 10, an ace 1, and the rest their number."
        )
    return lines


def _drawing(options: Options) -> list[str]:
    lines = [_EMPTY_STOCK[options.empty_stock]]
    if options.draw_limit:
        limit = counted_as(options.draw_limit, "card")
        lines.append(f"After drawing {limit} in a turn, play or pass.")
    else:
        lines.append("If nothing fits, draw until you can play.")
    if options.drawn_only:
        lines.append("After drawing, you may play only the card that you just drew.")
    if options.must_play:
        lines.append("If you hold a card that fits, you must play one.")
    return lines


def _special_cards(options: Options) -> list[str]:
    by_deed: dict[str, set[Card]] = {}
    for card, effect in options.effects.items():
        if effect.special:
            by_deed.setdefault(_deed(card, options), set()).add(card)
    lines = [
        f"Play {listed(_kinds(cards, options), 'or')} and {deed}."
        for deed, cards in by_deed.items()
    ]
    if options.penalty_cards and options.no_stacking:
        lines.append("Nothing answers a penalty.")
    elif options.penalty_cards:
        lines.append("Any penalty card that fits answers a penalty, and passes it on with its own.")
    if options.several:
        lines.append(
            "After a card, you may play others of its rank in the same turn, until you pass. "
            "Their effects add up."
        )
    if options.starter == "bury":
        lines.append("A wild or special card never starts the pile: it is buried.")
    return lines


def _deed(card: Card, options: Options) -> str:
    effect = options.effects[card]
    if effect.draw:
        return f"the next player draws {_SPELLED.get(effect.draw, effect.draw)}"
    if effect.skip:
        return "the next player loses their turn"
    if effect.again:
        return "you have another turn"
    if effect.reverse:
        return "the order of play reverses"
    return "the order of play stays, since there are only two of you"


def _going_out(options: Options) -> list[str]:
    lines = []
    if options.call:
        fine = counted_as(options.call, "card")
        lines.append(f'Call "last card" before you play down to one card, or you draw {fine}.')
    if options.plain_finish:
        lines.append("Your last card cannot be a wild or special one.")
    return lines


def _kinds(cards: Collection[Card], options: Options) -> list[str]:
    """Some cards in few words: "a 2" where they are a whole rank, else "the ace of spades"."""
    kinds = (
        a_rank(RANK[card]) if OF_RANK[RANK[card]].issubset(cards) else f"the {card_name(card)}"
        for card in options.cards
        if card in cards
    )
    return list(dict.fromkeys(kinds))


def what_resigning_does(table: Table, seat: int) -> str:
    what = "match" if table.options.to else "game"
    if goes_on_without(table, seat):
        return f"You lose the {what}, and the others play on without you."
    return f"This ends the {what} as your loss."


def what_to_do(view: View) -> str:
    """For the player on turn: "play a heart, a 7 or an eight, or draw"."""
    table, options, otherwise = view.table, view.table.options, view.draw_or_pass
    or_else = f", or {otherwise}" if otherwise else ""
    if table.declaring:
        return "name a suit"
    if table.following:
        return f"play another {rank_name(RANK[table.top])}{or_else}"
    if table.owed:
        answers = answers_to_penalty(table)
        ways = [f"play {listed(_kinds(answers, options), 'or')}"] if answers else []
        ways += [otherwise] if otherwise else []
        return f"you owe {counted_as(table.owed, 'card')}: {' or '.join(ways)}"
    if barred_as_last(view.hand, options):
        return f"{otherwise}, since your last card cannot be a wild or special one"
    if table.drawn and options.drawn_only:
        if view.playable:
            return f"play the card that you just drew{or_else}"
        return f"{otherwise}, since the card that you just drew does not fit"
    if table.top in JOKERS:
        return f"play any card{or_else}"
    fitting = [f"a {SUIT_NAMES[table.suit].removesuffix('s')}"]
    if table.top in RANK and RANK[table.top] not in (options.wild, JOKER):
        fitting.append(a_rank(RANK[table.top]))
    return f"play {listed(fitting + _kinds(options.wild_cards, options), 'or')}{or_else}"


def why_not(move: Move, view: View, spell: Spell = str) -> str:
    """Which rule keeps a card, "draw" or "pass" from the moves of the player on turn."""
    table, options, instead = view.table, view.table.options, what_to_do(view)
    playable = " or ".join(map(spell, view.playable))
    if move in (DRAW, PASS):
        if options.must_play and not view.draw_or_pass and playable:
            return f"You cannot {move}: who holds a card that fits must play. You have {playable}."
        return f"You cannot {move} now: {instead}."
    card = spell(move)
    if move not in view.hand:
        return f"{card} is not in your hand."
    if table.following:
        return f"{card} cannot follow in this turn: {instead}."
    if barred_as_last(view.hand, options):
        return f"{card} is a wild or special card, which cannot be your last: {view.draw_or_pass}."
    if table.drawn and options.drawn_only and move != view.hand[-1]:
        return f"{card} cannot be played after drawing: {instead}."
    fits = move in options.fits[table.top]
    fault = "does not answer the penalty" if fits else "does not fit the pile"
    return f"{card} {fault}: {instead}. In your hand, {playable or 'nothing'} would."
