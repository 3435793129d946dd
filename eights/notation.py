"""For a screen of your own: cards, moves, rules and decks as people write them."""

from eights.text.typed import (
    LARGEST_DECK as LARGEST_DECK,
    OFF as OFF,
    decoded as decoded,
    read_card as read_card,
    read_deck as read_deck,
    read_move as read_move,
    read_rank as read_rank,
    read_rules as read_rules,
    read_suit as read_suit,
    read_target as read_target,
    what_to_type as what_to_type,
)
