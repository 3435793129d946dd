"""The one loop that plays a game: a choice, what the dealer adds, and then the bot on turn."""

from collections.abc import Sequence

from eights.engine.cards import Card
from eights.engine.dealer import dealer, new_round
from eights.engine.events import Event, Started
from eights.engine.formats import format_of_new_game
from eights.engine.moves import moves_with
from eights.engine.options import MOST_PLAYERS, Options
from eights.engine.reducer import evolve
from eights.engine.rules import event_of
from eights.engine.state import State, begin
from eights.engine.view import Bot, View

BotsBySeat = Sequence[Bot | None]  # None where the caller moves
NO_BOTS: BotsBySeat = (None,) * MOST_PLAYERS


def start(
    seed: int, seats: tuple[str, ...], options: Options, deck: Sequence[Card] | None = None
) -> State:
    """A new game, dealt and ready for its first move."""
    state = begin(Started(format_of_new_game(seats, options), str(seed), seats, options))
    for event in new_round(state, deck):
        evolve(state, event)
    return state


def play(
    state: State, choice: Event | None, bots: BotsBySeat = NO_BOTS, last_round: int = 10**9
) -> int:
    """Let a choice happen, with all that the dealer adds and the bots reply. Counts their moves.

    It stops at a seat without a bot, at the end of the game, or once `last_round` is over.
    A bot is trusted to choose among its view's moves, and neither to change the view nor keep it.
    """
    view, made = View(0, [], [], state.table), 0
    while True:
        if choice is not None:
            evolve(state, choice)
            for event in dealer(state, choice):
                evolve(state, event)
        table = view.table = state.table
        seat = view.seat = table.seat
        bot = bots[seat]
        if bot is None or table.over or table.round > last_round:
            return made
        hand = view.hand = state.hands[seat]
        view.moves = moves_with(hand, table)
        choice = event_of(state, seat, bot(view))
        made += 1
