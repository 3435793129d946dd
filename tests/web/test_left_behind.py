"""A phone that lies on the table while the others play on."""

import pytest

from eights import Options
from eights.room import games

pytestmark = pytest.mark.browser


def play_on_without_the_phone(room, until):
    while not until(table := room.tables[room.record.game]):
        name, game = room.game.names[table.seat], room.game
        games.act(room, name, game.id, len(game.events), "move", game.view(name).moves[0])


def left_at_the_first_rounds_end(serve, phone, deed):
    """East's phone lies on the table, and its time stands still."""
    options = Options.named("family", players=3, hand_size=3, to=300, call=None)
    address, room, _ = serve(seed=1, humans=["North", "South", "East"], options=options)
    east = phone(address.link, clock=True).sit("East")
    deed(room)
    play_on_without_the_phone(room, lambda table: table.round == 2)
    while not east.tab.is_visible("#next-round"):
        east.tab.clock.run_for(2000)
    return room, east


def comes_true(phone, condition):
    """Playwright's own waiting would stand still with the phone's time."""
    for _ in range(1000):
        if phone.evaluate(condition):
            return True
        phone.tab.wait_for_timeout(20)
    return False


def until_it_has_heard_all(phone, room):
    newest, events = "(next ?? game)", len(room.game.events)
    assert comes_true(phone, f"{newest}.id === {room.game.id} && {newest}.seq === {events}")


def test_a_phone_whose_stand_in_has_played_on_skips_the_rounds_that_it_missed(serve, phone):
    room, east = left_at_the_first_rounds_end(
        serve, phone, lambda room: games.stand_in(room, "East", "East", 1)
    )
    play_on_without_the_phone(room, lambda table: table.round == 4 and table.turns_over > 3)
    until_it_has_heard_all(east, room)

    assert east.tab.inner_text("#scores").startswith("Round 3")
    east.touch("#next-round")
    assert comes_true(east, "game.coming.length === 0")
    assert sorted(east.cards("#near")) == sorted(room.game.view("East").hand)
    assert east.tab.is_visible("#come-back")


def test_who_has_resigned_from_a_match_is_one_tap_from_the_next_game(serve, phone):
    def resign_with_a_stand_in(room):
        games.stand_in(room, "East", "East", 1)
        games.act(room, "East", 1, 0, "resign", "")

    room, east = left_at_the_first_rounds_end(serve, phone, resign_with_a_stand_in)
    assert "bot plays" not in east.tab.inner_text("#near")
    play_on_without_the_phone(room, lambda table: table.over)
    until_it_has_heard_all(east, room)
    games.deal(room, "North", 1)
    until_it_has_heard_all(east, room)

    east.touch("#rematch")
    assert comes_true(east, "game.id === 2")
