"""Choosing, dealing, standing in and setting aside."""

import sys
from collections import Counter

import pytest

from eights import CameBack, Options, Refusal, StoodIn, Store, save_rules
from eights.room import choosing, games, seats, stored
from eights.room.room import Declined
from eights.text.room import tally
from eights.web.lobby import games_so_far
from tests.running import eights, sql, tamper
from tests.web.hosts import dealt, opened


def declined(why):
    return pytest.raises(Declined, match=why)


def end(room):
    for seat in room.game.people:
        if not room.game.over:
            games.act(room, room.game.names[seat], room.game.id, 0, "resign", "")


def next_game(room, by="North"):
    end(room)
    games.deal(room, by, room.record.game)
    return room.game


def test_a_latecomer_plays_next_each_begins_in_turn_and_who_left_is_not_dealt_in(room):
    with declined("those who play"):
        games.act(room, "Late", 1, 0, "resign", "")

    assert next_game(room).names == ["South", "North", "Late"]
    assert next_game(room).names == ["North", "Late", "South"]
    end(room), seats.leave(room, "l")
    assert next_game(room).names == ["South", "North"]
    assert room.game.apart


def test_the_choice_is_remembered_and_nothing_is_chosen_or_dealt_during_a_game(room, store):
    for too_soon in (
        lambda: choosing.choose_rules(room, "pesten"),
        lambda: games.deal(room, "Late", 1),
    ):
        with declined("end of the game"):
            too_soon()
    end(room)
    save_rules("Ours", Options.named("switch", to=50))
    choosing.choose_rules(room, "Ours")
    choosing.answer_question(room, "Q", "skip")
    choosing.choose_player(room, "South", False)
    choosing.choose_bots(room, "novice", 2)
    room = opened(store)

    for game in next_game(room), next_game(room):
        assert game.options == Options.named("switch", to=50, skip="8,Q")
        assert sorted(game.seats) == ["human:Late", "human:North", "novice", "novice"]


def test_a_choice_names_no_file_no_own_bot_and_nothing_that_the_form_does_not_offer(room, tmp_path):
    end(room)
    (path := tmp_path / "rules.toml").write_text("hand-size = 3")
    before = room.record
    for choose, *what in [
        (choosing.choose_rules, str(path)),
        (choosing.choose_bots, "mine.py:play", 1),
        (choosing.choose_bots, "expert", 5),
        (choosing.choose_player, "Stranger", True),
        (choosing.answer_question, "players", 5),
        (choosing.answer_question, "hand_size", 0),
    ]:
        with pytest.raises(Declined):
            choose(room, *what)
    assert room.record == before


def test_a_choice_that_cannot_be_dealt_says_why(room):
    end(room)
    choosing.choose_rules(room, "mau-mau")
    for number in range(5):
        seats.sit(room, str(number), f"Guest {number}")
    players = list(room.record.choice.players)
    for why, out in ("at most 7 seats", players[:1]), ("too few", players), ("one person", []):
        with declined(why):
            games.deal(room, "North", 1)
        for name in out:
            choosing.choose_player(room, name, False)


def test_a_person_without_a_name_plays_only_alone(store):
    room = opened(store, **dealt(humans=None))
    seats.sit(room, "a", "Player 0"), end(room)
    choosing.choose_rules(room, "family")
    assert next_game(room, "Player 0").seats == ("human", "classic")
    seats.sit(room, "b", "West"), end(room)
    with declined("Player 0 needs a name"):
        games.deal(room, "West", 2)


def test_deals_have_a_limit_and_a_stale_screen_deals_nothing(room, clock, monkeypatch):
    monkeypatch.setattr(games, "MOST_DEALS", 2)
    next_game(room), next_game(room), end(room)
    for why, after in ("moved on", 2), ("2 deals a minute", 3):
        with declined(why):
            games.deal(room, "North", after)
    clock(61)
    assert next_game(room).id == 4


@pytest.fixture
def deal_cut_off(room, monkeypatch):
    """Just after the game was saved."""
    end(room)
    with monkeypatch.context() as patch:
        patch.setattr(choosing, "follow", lambda *_, **__: sys.exit())
        with pytest.raises(SystemExit):
            games.deal(room, "North", 1)


@pytest.mark.usefixtures("deal_cut_off")
def test_a_room_goes_on_after_a_deal_that_failed_half_way(room, store):
    seats.sit(room, "w", "West")

    assert next_game(room).id == 3
    assert [game["id"] for game in stored.listed_games(store, room.id, 9)] == [3, 2, 1]


@pytest.mark.usefixtures("deal_cut_off")
def test_a_deal_lies_on_its_table_as_soon_as_it_is_in_the_store(store):
    room = opened(store)

    assert (room.game.id, room.record.last_end) == (2, (1, ["North", "South"]))
    assert next_game(room).names == ["North", "Late", "South"]


def test_a_bot_stands_in_for_oneself_the_gone_and_the_slow_and_never_by_a_timer(room, clock):
    def may():
        names = "North", "South", "Late"
        return [(by[0], n[0]) for by in names for n in names if games.may_stand_in(room, by, n)]

    assert may() == [("N", "N"), ("S", "S")]
    with declined("No bot can stand in for North"):
        games.stand_in(room, "South", "North", 1)
    clock(59), room.see("n")
    assert may() == [("N", "N"), ("N", "S"), ("S", "S")]
    clock(1), room.see("s"), room.catch_up()
    assert may() == [("N", "N"), ("S", "N"), ("S", "S")]
    assert room.game.turn == 1
    games.stand_in(room, "South", "North", 1)
    assert (may(), room.game.view("South").moves != []) == ([("S", "S")], True)
    games.come_back(room, "North", 1)
    assert may() == [("N", "N"), ("S", "S")]
    assert room.game.audit().ok


def test_no_bot_is_offered_for_somebody_who_has_resigned(store, clock):
    room = opened(store, seed=1, humans=["North", "South", "East"])
    games.act(room, "East", 1, 0, "resign", "")

    assert [games.may_stand_in(room, "North", name) for name in ("South", "East")] == [True, False]


def test_whoever_has_left_cannot_be_chosen_to_play(room):
    games.set_aside(room, "North", 1), seats.leave(room, "n")
    with declined("moved on"):
        choosing.choose_player(room, "North", True)


def test_a_person_is_awaited_until_they_have_joined_this_very_game(room):
    next_game(room)
    games.join(room, "South", 1)
    assert room.awaited == ["South"]
    games.join(room, "South", 2)
    assert room.awaited == []


def test_a_game_that_was_set_aside_and_has_ended_elsewhere_is_not_taken_up(room, store):
    games.set_aside(room, "North", 1)
    store.open(1).resign("North")
    with declined("moved on"):
        games.take_up(room, "South", 1)


def test_the_host_lets_a_bot_stand_in_at_any_time_and_a_rematch_has_none(room):
    games.stand_in(room, None, "South", 1)
    assert room.game.events[-1] == StoodIn(1)
    assert next_game(room).view(0).table.in_person == (0, 1, 2)


@pytest.mark.parametrize(
    ("how", "back"), [(("--as", "South"), [1]), (("--together",), [0, 1])], ids=["as", "together"]
)
def test_resuming_takes_the_seat_back(room, store, how, back):
    games.stand_in(room, None, "South", 1), games.stand_in(room, None, "North", 1)
    eights("resume", *how, typed="quit\n")
    game = store.open(1)

    assert [event.seat for event in game.events if type(event) is CameBack] == back
    assert (game.turn == 1) == (back == [0, 1])


def test_a_game_is_set_aside_by_its_players_or_once_they_have_gone(room, store, clock):
    clock(7), room.see("s")
    with declined("those who play"):
        games.set_aside(room, "Late", 1)
    clock(7)
    games.set_aside(room, "Late", 1)
    room = opened(store)
    games.deal(room, "Late", 0)
    for why, name in ("end of the game", "North"), ("those who play", "Late"):
        with declined(why):
            games.take_up(room, name, 1)
        end(room)
    with declined("moved on"):
        games.take_up(room, "North", 2)
    games.take_up(room, "South", 1)

    assert (room.game.id, room.record.aside) == (1, [])
    assert next_game(room).options.hand_size == 2


def test_only_so_many_games_are_set_aside_and_none_is_played_there(room, monkeypatch):
    monkeypatch.setattr(games, "MOST_ASIDE", 1)
    games.set_aside(room, "North", 1), games.deal(room, "North", 0)
    with declined("moved on"):
        games.act(room, "North", 1, 0, "resign", "")
    with declined("moved on"):
        games.set_aside(room, "North", 1)
    with declined("At most 1"):
        games.set_aside(room, "North", 2)


def test_an_older_game_brings_back_no_old_seat_and_the_newer_is_set_aside_with_a_word(room):
    games.set_aside(room, "North", 1), games.deal(room, "North", 0)
    seats.free(room, "North")
    games.begin(room, 1)

    assert (room.record.name_of("n"), room.record.aside) == (None, [2])
    assert (room.record.notices[-1].news, room.record.notices[-1].game) == ("set aside", 2)


def test_a_rematch_takes_over_no_other_tables_game_and_a_game_has_one_room(store):
    room = opened(store, **dealt())
    end(room)
    other = opened(store, **dealt(humans=["South", "North"], apart=True))
    store.open(1).again().sit_apart()

    assert next_game(room).id == 4
    assert store.open(1).waiting_rematch("North") == 4
    end(room)
    assert (store.open(1).waiting_rematch("North"), store.open(3).resign("South")) == (3, None)
    assert store.open(1).waiting_rematch("North") is None
    with pytest.raises(Refusal, match="another room"):
        games.begin(room, other.game.id)
    assert stored.find_or_make(store, 2) == other.id


def test_a_game_whose_own_bot_was_not_given_is_set_aside(store):
    seats.sit(opened(store, **dealt(humans=["North"], bots=lambda v: v.moves[0])), "n", "North")
    room = opened(store, (told := []).append)

    assert told == [
        "Game 1 has a bot of your own: resume it with --bots.",
        "The host set game 1 aside.",
    ]
    with declined("only the host"):
        games.take_up(room, "North", 1)
    games.deal(room, "North", 0)
    assert room.game.seats == ("human:North", "expert")


def test_a_damaged_game_or_row_does_not_lock_the_room(room, store):
    tamper("UPDATE events SET at = at + 1 WHERE seq = 2")
    again = opened(store, (told := []).append)
    assert (again.game, again.record.secret, len(told)) == (None, room.record.secret, 1)
    sql("UPDATE rooms SET record = '{'")
    assert opened(store).record.secret != room.record.secret


def test_the_list_and_the_tally_have_only_this_rooms_games(room, store, monkeypatch):
    monkeypatch.setattr(stored, "GAMES_IN_A_PAGE", 2)
    end(opened(store, **dealt()))
    next_game(room), next_game(room)

    assert [[g["id"] for g in stored.listed_games(store, 1, n)] for n in (9, 3)] == [[4, 3], [1]]
    assert dict(stored.wins(store, 1)) == {"North": 0, "South": 1, "Late": 1}


def test_the_tally_knows_a_person_who_left_and_came_back_in_another_spelling(room):
    end(room), seats.leave(room, "s"), seats.sit(room, "s", "SOUTH")
    next_game(room), end(room)

    assert games_so_far(room, 9)["tally"] == "Games won: SOUTH 2, Late 0, North 0."


def test_the_tally_keeps_a_number_beside_a_name_that_is_read_from_the_right():
    wins = Counter({"جدتي": 2, "North": 1})
    assert tally(wins, list(wins)) == "Games won: جدتي\N{LEFT-TO-RIGHT MARK} 2, North 1."


def test_two_who_let_a_bot_stand_in_at_once_both_get_their_wish(store, clock):
    room = opened(store, seed=1, humans=["North", "South", "East"])
    for by in "South", "East":
        games.stand_in(room, by, "North", 1)

    assert room.game.events.count(StoodIn(0)) == 1


def test_own_rules_are_remembered_and_cannot_be_chosen_before_there_are_any(room, store):
    end(room), choosing.choose_rules(room, "pesten")
    own = room.record.choice.own  # those of the first game
    choosing.choose_rules(room := opened(store), "")
    assert room.record.choice.options == own == room.game.options

    with declined("cannot read"), Store(store.path.with_name("other.db")) as other:
        choosing.choose_rules(opened(other), "")


def test_ranks_that_come_back_with_the_pack_have_their_powers_again_but_not_in_another_set(room):
    def after(*packs):
        for pack in packs:
            choosing.answer_question(room, "pack", pack)
        return room.record.choice.options

    end(room), choosing.choose_rules(room, "pesten")
    assert after(32, 52, 54).effects == Options.named("pesten", players=4).effects
    after(32), choosing.choose_rules(room, "mau-mau")
    assert after(54).effects["S2"].plain
