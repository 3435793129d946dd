"""What a viewer may not know is nowhere in the file."""

import random

from freezegun import freeze_time
from hypothesis import assume, given, settings, strategies as st
from msgspec import convert
from msgspec.structs import replace

from eights import Event, Looked, Store
from eights.engine.reducer import fold
from eights.page import render
from tests.page.pages import Read, read, stacked, won_at_once
from tests.tables import around, random_game, random_options

SEED = 271828182845904523536028747135


def twin(game, seats):
    """The game with another seed, and other cards wherever these seats saw none in this round."""
    start = game.state().round_seq - 1
    events = [event.to_dict() for event in game.events[start:]]
    seen = set()
    for event in events:
        if event["type"] in ("played", "turned_up", "buried") or event.get("seat") in seats:
            seen |= {event.get("card"), *event.get("cards", [])}
    unseen = [card for card in game.options.cards if card not in seen]
    other = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))

    def swapped(value):
        if isinstance(value, list):
            return list(map(swapped, value))
        return other.get(value, value)

    events = [convert({name: swapped(each[name]) for name in each}, Event) for each in events]
    started, *earlier = game.events[:start]
    return around(fold([replace(started, seed=str(SEED)), *earlier, *events]))


def assert_alike_from(seats, game, seat=None):
    """The two pages are the same but for the fingerprint."""
    one, other = game.copy(), twin(game, seats)
    pages = [render(each, seat=seat, jobs=1).replace(each.fingerprint, "") for each in (one, other)]
    assert one.fingerprint != other.fingerprint
    assert pages[0].split(",") == pages[1].split(",")
    return Read(pages[0])


@freeze_time("2027-03-04")
@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(0, 30), st.sampled_from(["alone", "South", "nobody"]))
def test_games_that_differ_only_in_unseen_cards_give_the_same_page(seed, answers, viewer):
    options = random_options(random.Random(seed), points=[500 if viewer == "nobody" else None])
    people = None if viewer == "alone" else ["North", "South"]
    game, _ = random_game(seed, options, answers=answers, asides=("hint", "undo"), humans=people)
    assume(not game.over)
    seats = {"alone": [0], "South": [1], "nobody": []}[viewer]
    assert_alike_from(seats, game, "South" if viewer == "South" else None)


@freeze_time("2027-03-04")
def test_the_coach_of_a_match_in_progress_gives_nothing_away():
    page = assert_alike_from([0], won_at_once(to=500))

    assert (page.data["coach"]["round"], page.scenes[-1]["round"]) == (1, 2)
    assert page.hands(1) == ["", "C3"]  # as the transcript shows at a round's end


def test_the_seed_is_there_only_once_the_game_is_over():
    game = stacked("S2 S3 S5 S4 S9", humans=["North", "South"], seed=SEED)
    assert str(SEED) not in render(game)
    game.resign()
    assert read(game).facts["Seed"] == str(SEED)


def test_reveal_shows_the_hands_and_is_recorded_but_keeps_the_seed_and_the_stockpile():
    with Store() as store:
        game = store.new(seed=SEED)
        page = render(game, reveal=True)
        stored = store.open(game.id)

    assert stored.events[-1] == Looked("reveal")
    assert stored.fingerprint in page
    hands = [sorted(hand.split()) for hand in Read(page).hands(0)]
    assert hands == list(map(sorted, stored.state().hands))
    assert str(SEED) not in page
    assert [card for card in stored.state().stock if card in str(Read(page).data)] == []


def test_one_persons_page_of_a_finished_game_holds_only_what_they_saw():
    game = stacked("S2 S3 S5 S4 S9", humans=["North", "South"])
    game.resign("North")

    assert read(game, seat="South").hands(0) == [2, "S3 S4"]
