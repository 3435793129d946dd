"""The one loop that plays a game: evolve, ask the dealer, ask the bot on turn."""

from collections.abc import Sequence

from eights.engine.cards import Card
from eights.engine.dealer import dealer
from eights.engine.events import Event, Shuffled, Started
from eights.engine.formats import format_of_new_game
from eights.engine.options import MOST_PLAYERS, Options
from eights.engine.reducer import evolve
from eights.engine.rules import event_of, moves_with
from eights.engine.state import State, begin
from eights.engine.view import Bot, View

BotsBySeat = Sequence[Bot | None]  # None where the caller moves
NO_BOTS: BotsBySeat = (None,) * MOST_PLAYERS


def start(
    seed: int, seats: tuple[str, ...], options: Options, deck: Sequence[Card] | None = None
) -> State:
    """A new game, dealt and ready for its first move."""
    state = begin(Started(format_of_new_game(seats, options), str(seed), seats, options))
    play(state, dealer(state, state.start) if deck is None else Shuffled(tuple(deck), True))
    return state


def play(
    state: State, event: Event | None, bots: BotsBySeat = NO_BOTS, last_round: int = 10**9
) -> int:
    """Let an event happen, with all that the dealer adds and the bots reply. Counts their moves.

    It stops at a seat without a bot, at the end of the game, or once `last_round` is over.
    A bot is trusted to choose among its view's moves, and neither to change the view nor keep it.
    """
    view, made = View(0, [], [], state.table), 0
    while True:
        if event is None:
            table = view.table = state.table
            seat = view.seat = table.seat
            bot = bots[seat]
            if bot is None or table.over or table.round > last_round:
                return made
            view.hand = state.hands[seat]
            view.moves = moves_with(view.hand, table)
            event = event_of(state, seat, bot(view))
            made += 1
        evolve(state, event)
        event = dealer(state, event)
