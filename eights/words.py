"""For a screen of your own: the words for cards, counts and results."""

from eights.engine.errors import quoted as quoted
from eights.engine.seats import (
    comparable as comparable,
    is_own_bot as is_own_bot,
    is_person as is_person,
    label as label,
)
from eights.text.cards import (
    SUIT_NAMES as SUIT_NAMES,
    SUIT_SYMBOLS as SUIT_SYMBOLS,
    a_rank as a_rank,
    card_name as card_name,
    rank_name as rank_name,
    with_symbol as with_symbol,
)
from eights.text.language import listed as listed
from eights.text.words import (
    LABELS as LABELS,
    bots_label as bots_label,
    counted_as as counted_as,
    menu as menu,
    percent as percent,
    prompt as prompt,
    result as result,
    stockpile_is_low as stockpile_is_low,
    warnings as warnings,
)
