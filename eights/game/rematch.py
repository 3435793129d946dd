"""Finding the game that a friend has dealt, so that people who sit apart get the same rematch."""

from eights.engine.errors import Refusal
from eights.engine.options import Options
from eights.engine.seats import is_person
from eights.game.seating import Seating
from eights.game.stream import Stream, rebuilt
from eights.store.database import Database
from eights.store.index import options_text
from eights.store.queries import room_of, unfinished_after
from eights.store.reading import read


def rematches(
    db: Database, game_id: int, seated: Seating, options: Options, who: int | str
) -> list[tuple[int, Stream]]:
    """The later games of the same people and rules that wait for this person, newest first."""
    people, found = seated.people, []
    if (seat := seated.number_of(who)) not in people:
        raise Refusal(f"Player {seat} is a bot, and `seat` takes a person.")
    next_seats = seated.for_next_game().seats
    next_seat = people[people.index(seat) - 1]  # each person moves up a seat
    for later_id, joined in unfinished_after(db, game_id, options_text(options)):
        seats = tuple(str(joined).split(","))
        if _only_people(seats) != _only_people(next_seats):
            continue
        if room_of(db, later_id) not in (None, room_of(db, game_id)):  # it is another table's
            continue
        stored = read(db, later_id)
        stream = rebuilt(later_id, stored.record)
        table = stream.state.table
        movers = [mover for mover, _ in table.history]
        has_come = table.round > 1 or next_seat in movers or next_seat in table.resigned
        if stored.apart and not has_come:
            found.append((later_id, stream))
    return found


def _only_people(seats: tuple[str, ...]) -> list[str | None]:
    return [seat if is_person(seat) else None for seat in seats]
