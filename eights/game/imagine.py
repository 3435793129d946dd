"""A game that could be the real one, for all that a seat knows."""

from eights.bots import BOTS
from eights.engine.arguments import check_type
from eights.engine.cards import without
from eights.engine.errors import Refusal
from eights.engine.events import Started
from eights.engine.seats import is_person
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.table import Table
from eights.engine.view import Bot, View
from eights.game import seating
from eights.game.dealing import seed_or_random
from eights.game.game import Game, Seat
from eights.game.seating import Bots, Seating
from eights.game.stream import Stream


class _Imagined(Game):
    """Bots play for the other people, but a view shows the table as the real one does."""

    in_person: tuple[int, ...]

    def view(self, seat: Seat | None = None) -> View:
        view = super().view(seat)
        view.table.in_person = self.in_person
        return view


def imagine(view: View, seed: int | None = None, bots: Bots | None = None) -> Game:
    """A game that looks the same from the view's seat, with the unseen cards dealt at random.

    The caller moves for that seat. In the others the built-in bots play as themselves and
    `expert` stands in for anyone else, unless `bots` names who plays there. If another
    seat is on turn, the game stands still, and only `play_out` goes on from it.
    """
    check_type("view", view, View, "a View")
    check_type("view", view.table, Table, "a View that a game gave")
    state, seats = imagined_state(view, seed_or_random(seed)), view.table.seats
    if is_person(seats[view.seat]):
        state.table.in_person = (view.seat,)
    others = [seat for number, seat in enumerate(seats) if number != view.seat]
    given = [seat if seat in BOTS else "expert" for seat in others] if bots is None else bots
    players: list[Bot | None] = [
        seating.bot_of(each) for each in seating.one_each(seating.as_list(given), len(others))
    ]
    players.insert(view.seat, None)
    game = _Imagined.holding(Stream(state), Seating(seats, tuple(players)))
    game.in_person = view.table.in_person
    return game


def imagined_state(view: View, seed: int) -> State:
    """It has no events, and no seat in it is played in person: so nobody forgets to call."""
    table = view.table.copy()
    table.in_person = ()
    start = Started(table.format, str(seed), table.seats, table.options)
    bottom = table.buried[::-1][: table.stock]  # everybody saw these go under
    unseen = without(table.options.cards, [*view.hand, *table.pile, *bottom])
    if len(unseen) + len(bottom) != table.stock + sum(table.counts) - len(view.hand):
        raise Refusal("This view was changed: its cards do not add up to a deck.")
    unseen, hands = list(shuffled(unseen, start.seed, 0)), []
    for seat, count in enumerate(table.counts):
        if seat == view.seat:
            hands.append(view.hand.copy())
        else:
            hands.append(unseen[:count])
            del unseen[:count]
    return State(start, table, hands, [*bottom, *unseen], [], shuffles=1, in_play=not table.over)
