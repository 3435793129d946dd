"""For a screen of your own: cards, moves, rules and decks as people write them."""

from eights.text.typed import (
    decoded as decoded,
    read_card as read_card,
    read_move as read_move,
    read_rank as read_rank,
    read_suit as read_suit,
    what_to_type as what_to_type,
)
from eights.text.typed_deck import LARGEST_DECK as LARGEST_DECK, read_deck as read_deck
from eights.text.typed_rules import read_rules as read_rules, read_target as read_target
