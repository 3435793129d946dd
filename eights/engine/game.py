"""Starting a game, and the one loop that plays it."""

from collections import Counter
from collections.abc import Sequence

from eights.engine.cards import DECK, Card
from eights.engine.errors import Refusal
from eights.engine.events import FORMAT, Started
from eights.engine.options import Options
from eights.engine.rules import deal, make
from eights.engine.shuffle import check_seed
from eights.engine.state import State, begin
from eights.engine.view import Bot

Seats = Sequence[Bot | None]  # None where a person sits


def start(
    seed: int, seats: tuple[str, ...], options: Options, deck: Sequence[Card] | None = None
) -> State:
    """A new game, dealt and ready for its first move."""
    check_seed(seed)
    if deck is not None and (flaws := deck_flaws(deck)):
        raise Refusal(f"That is not a deck of 52 cards. {flaws}")
    state = begin(Started(FORMAT, str(seed), seats, options))
    deal(state, deck)
    return state


def deck_flaws(deck: Sequence[str]) -> str:
    """What keeps these words from being a whole deck: nothing, if they are one."""
    counts = Counter(deck)
    unknown = [repr(word[:20]) for word in counts if word not in DECK]
    flaws = {
        "Doubled": [card for card in DECK if counts[card] > 1],
        "Missing": [card for card in DECK if not counts[card]],
        "Unknown": unknown if len(unknown) <= len(DECK) else [*unknown[:10], "and more"],
    }
    return " ".join(f"{flaw}: {' '.join(cards)}." for flaw, cards in flaws.items() if cards)


def play_bots(state: State, bots: Seats, most: int = 2**62) -> int:
    """Let the bots move until a person is on turn or the game is over. Returns their moves."""
    table = state.table
    views = [state.view(seat) for seat in range(len(bots))]
    for made in range(most):
        bot = bots[table.seat]
        if bot is None or table.over:
            return made
        make(state, bot(views[table.seat]))
    return most
