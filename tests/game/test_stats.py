"""Statistics that a friend's file or a look at the cards cannot win."""

import json

import pytest
from freezegun import freeze_time

from eights import DECK, Game, Options, Refusal, Rivalry, Store, backup, stats, tally
from tests.running import eights
from tests.tables import answer

SHORT = Options(players=2, hand_size=1)
TOP = ["H4", "C5", "H3", "H5"]
WON, LOST, UNDECIDED = ["H4"], ["draw", "H5"], ["draw"] * 49


@pytest.fixture
def store():
    with Store() as store:
        yield store


def dealt(new=Game, **more):
    """A game in which the first player holds H4, the second C5, and the pile has H3."""
    return new(deck=TOP + [card for card in DECK if card not in TOP], options=SHORT, **more)


def outcomes(tally):
    return tally.won, tally.lost, tally.undecided


def test_games_are_won_lost_undecided_or_unfinished_and_a_resignation_is_a_loss(store):
    for moves in WON, WON, LOST, []:
        answer(dealt(store.new), *moves)
    store.import_game(answer(dealt(), *UNDECIDED).export(), mine=True)
    answer(store.new("expert", options=Options.named("family")), "resign")
    total = stats(store)
    assert (total.games, outcomes(total), total.unfinished) == (5, (2, 2, 1), 1)
    assert (total.average_turns, total.without_help.games, total.with_help.games) == (1.2, 5, 0)
    assert {rules: tally.games for rules, tally in total.by_rules.items()} == {
        "players 2, hand-size 1": 4,
        "family": 1,
    }
    assert outcomes(total.by_bots["expert"]) == (0, 1, 0)


def test_par_is_an_even_share_of_each_games_table(store):
    answer(dealt(store.new), *WON)
    for _ in range(4):
        answer(store.new("expert"), "resign")
    total = stats(store)
    assert (total.par, total.by_bots["expert"].par) == (1.5, 1)
    told = " ".join(eights("stats").out.split())
    assert "Par, an even share of the wins, is 1.5." in told
    assert "expert 0 4 0 0.0% 25.0%" in told


HELP = {
    "a peek": lambda game, store: game.peek(),
    "a hint": lambda game, store: game.note_hint(),
    "a takeback": lambda game, store: answer(game, "draw", "undo"),
    "a look at the hands": lambda game, store: store.open(game.id).viewer(reveal=True),
    "a fork": lambda game, store: answer(store.open(game.id).fork(1), *WON),
}


@pytest.mark.parametrize("kind", HELP)
def test_a_win_after_help_of_any_kind_counts_as_one_with_help(kind, store):
    HELP[kind](game := dealt(store.new), store)
    answer(game, *WON)
    total = stats(store)
    assert (total.games, total.with_help.won, total.without_help.games) == (1, 1, 0)
    assert total.with_peeking.won == 1 - total.without_peeking.won == (kind == "a peek")
    assert game.audit().findings.helped


def test_looking_back_at_a_finished_game_is_no_help_and_forks_and_bots_games_do_not_count(store):
    game = answer(dealt(store.new), *LOST)
    game.viewer(reveal=True)
    answer(game.fork(1), *WON)
    game.fork(1)
    store.new(humans=[])
    total = stats(store)
    assert (total.games, total.without_help.lost, total.unfinished) == (1, 1, 0)
    assert total.streaks.current_outcome == "lost"


def test_an_imported_game_counts_only_as_yours_even_if_you_finish_it(store):
    won = answer(dealt(), *WON).export()
    store.import_game(won)
    store.import_game(dealt().export())
    assert (stats(store).games, stats(store).unfinished) == (0, 0)
    answer(store.open(2), *WON)
    assert (stats(store).games, stats(store).streaks.longest_won) == (0, 0)
    assert store.import_game(won, mine=True).how == "already there"
    store.import_game(won)
    assert (stats(store).won, store.audit(1).ok) == (1, True)


def test_an_import_that_continues_your_game_counts_and_one_that_parts_from_it_does_not(store):
    game = dealt(store.new)
    lost, won = answer(game.copy(), *LOST), answer(game.copy(), *WON)
    store.import_game(lost.export())
    store.import_game(won.export())
    assert outcomes(stats(store)) == (0, 1, 0)


def test_a_new_deal_after_an_imported_game_is_yours(store):
    store.import_game(dealt().export())
    store.open(1).again().resign()
    assert stats(store).games == 1


def test_help_and_the_mark_of_an_import_survive_reindex_and_backup(store, tmp_path):
    answer(dealt(store.new), "hint", *WON)
    store.import_game(answer(dealt(), *WON).export())
    before = stats(store)
    store.reindex()
    backup(tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as copy:
        assert stats(copy) == stats(store) == before
    assert (before.games, before.with_help.games) == (1, 1)


@pytest.mark.slow
def test_streaks_follow_the_order_of_play_and_not_of_import(store):
    exports = []
    for day, moves in enumerate([WON, WON, WON, LOST, UNDECIDED, LOST, WON, LOST, LOST], 1):
        with freeze_time(f"2020-01-0{day}"):
            exports.append(answer(dealt(), *moves).export())
    for place in 0, 8, 1, 3, 5, 7, 2, 4, 6:
        store.import_game(exports[place], mine=True)
    streaks = stats(store).streaks
    assert (streaks.longest_won, streaks.longest_lost) == (3, 2)
    assert (streaks.current, streaks.current_outcome) == (2, "lost")


def test_a_name_counts_that_persons_games_in_whichever_seat(store):
    answer(dealt(store.new, humans=["Zoë", "Bo"]), *WON)
    answer(dealt(store.new, humans=["Bo", "ZOË"]), *LOST, "C5")
    answer(dealt(store.new, humans=["Zoë"]), *LOST)
    answer(dealt(store.new), *WON)
    dealt(store.new, humans=["Bo"])
    zoe, bo, unnamed = stats(store, "zoë"), stats(store, "Bo"), stats(store)
    assert [outcomes(each) for each in (zoe, bo, unnamed)] == [(2, 1, 0), (0, 2, 0), (1, 0, 0)]
    assert [each.unfinished for each in (zoe, bo, unnamed)] == [0, 1, 0]
    assert (zoe.streaks.longest_won, bo.streaks.longest_lost) == (2, 2)
    with pytest.raises(Refusal, match=r"Nobody named 'Zo'.*Bo, Zoë"):
        stats(store, "Zo")


def test_a_hint_marks_the_person_who_took_it_and_a_look_marks_everyone(store):
    answer(dealt(store.new, humans=["North", "South"]), "hint", *WON)
    assert [stats(store, name).with_help.games for name in ("North", "South")] == [1, 0]
    game = dealt(store.new, humans=["North", "South"])
    game.viewer(reveal=True)
    answer(game, *WON)
    assert [stats(store, name).with_help.games for name in ("North", "South")] == [2, 1]


def test_whoever_resigns_loses_and_a_game_that_only_bots_are_left_in_is_nobodys(store):
    game = store.new(humans=["North", "South"])
    game.resign("South")
    assert (stats(store, "South").games, stats(store, "South").unfinished) == (0, 1)
    game.resign("North")
    for name in "North", "South":
        assert outcomes(stats(store, name)) == (0, 1, 0)
        assert stats(store, name).streaks.current_outcome == "lost"
    assert tally(store, ["North", "South"]) == Rivalry({"North": 0, "South": 0}, 0, 1, 1)


def test_the_household_is_counted_by_person_and_by_group_in_any_order_of_seats(store):
    two = Options(players=2)
    for loser in "South", "South", "north":
        store.new(humans=["North", "South"], options=two).again().resign(loser)
    store.new(humans=["SOUTH", "north"], options=two).resign("south")
    trio = store.new(humans=["East", "North"], options=Options(players=3))
    trio.resign("East"), trio.resign("North")
    trio.fork(turn=1).resign("East")
    assert str(tally(store, ["south", "North"])) == "North 3, South 1"
    assert str(tally(store, ["North", "East"])) == "East 0, North 0, bots 1"
    assert str(tally(store, ["South", "East"])) == "South 0, East 0"
    shown = " ".join(eights("stats", "--people").out.split())
    assert "north 3 2 0 60.0%" in shown.lower()
    assert "North 3, South 1 (of 4 games) East 0, North 0, bots 1 (of 1 game)" in shown
    found = json.loads(eights("stats", "--people", "--json").out)
    assert found["household"][0]["wins"] == {"North": 3, "South": 1}
    assert found["by_person"]["East"]["lost"] == 1


@pytest.mark.parametrize("names", ["Ann", ["Ann", 3], 3])
def test_a_tally_takes_a_list_of_names(names):
    with Store() as store, pytest.raises(Refusal, match="`names` takes"):
        tally(store, names)
