"""A game that could be the real one, for all that a seat knows."""

from eights.bots import BOTS
from eights.engine.errors import Refusal, check_type
from eights.engine.events import Started
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.view import Table, View
from eights.game import seating
from eights.game.game import Game, assemble, seed_or_random
from eights.game.seating import Bots


def imagine(view: View, seed: int | None = None, bots: Bots | None = None) -> Game:
    """A game that looks the same from the view's seat, with the unseen cards dealt at random.

    The caller moves for that seat. In the others the built-in bots play as themselves and
    `expert` stands in for anyone else, unless `bots` names who plays there. If another
    seat is on turn, the game stands still, and only `play_out` goes on from it.
    """
    check_type("view", view, View, "a View")
    check_type("view", view.table, Table, "a View that a game gave")
    table = view.table.copy()
    start = Started(table.format, str(seed_or_random(seed)), table.seats, table.options)
    bottom = table.buried[::-1][: table.stock]  # everybody saw these go under
    seen = {*view.hand, *table.pile, *bottom}
    unseen = list(
        shuffled([card for card in table.options.cards if card not in seen], start.seed, 0)
    )
    if len(unseen) + len(bottom) != table.stock + sum(table.counts) - len(view.hand):
        raise Refusal("This view was changed: its cards do not add up to a deck.")
    hands = []
    for seat, count in enumerate(table.counts):
        hands.append(view.hand.copy() if seat == view.seat else unseen[:count])
        del unseen[: 0 if seat == view.seat else count]
    game = assemble(
        State(start, table, hands, [*bottom, *unseen], [], shuffles=1, in_play=not table.over),
        None,
        {},
    )
    others = [seat for number, seat in enumerate(table.seats) if number != view.seat]
    if bots is None:
        game.bots = [BOTS.get(seat) or BOTS["expert"] for seat in others]
    else:
        game.bots = list(map(seating.bot_of, seating.one_each(seating.listed(bots), len(others))))
    game.bots.insert(view.seat, None)
    game.people = (view.seat,)
    return game
