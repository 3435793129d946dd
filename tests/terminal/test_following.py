"""`events --all`, from any position and for as long as it is wanted."""

import json
from types import SimpleNamespace

import pytest

from eights import Game, Store
from tests.running import eights, save, spawn, tamper


def logged(*words):
    return list(map(json.loads, eights("events", "--all", "--json", *words).out.splitlines()))


@pytest.fixture
def store():
    with Store() as store:
        first, second = store.new(seed=1), store.new(seed=2)
        first.move("draw"), second.move("draw"), first.fork(turn=1), first.undo()
        save(Game(seed=3))
        yield store


def test_the_log_is_printed_in_the_order_of_its_commits_from_any_position(store):
    every = logged()
    places = [(each.position, each.game, each.seq) for each in store.since(0)]
    assert [(each["position"], each["game"], each["seq"]) for each in every] == places
    assert [each["game"] for each in every[13:17]] == [2, 1, 2, 1]
    for count in range(len(every) + 1):
        assert logged("--after", count) == every[count:]
    alone = list(map(json.loads, eights("events", 1, "--json").out.splitlines()))
    assert [
        {"position": each["position"]} | alone[each["seq"] - 1]
        for each in every
        if each["game"] == 1
    ] == [each for each in every if each["game"] == 1]


def test_follow_prints_each_later_event_once_and_keeps_hidden_cards_hidden(store):
    last = logged()[-1]["position"]
    follower = spawn("events", "--all", "--json", "--follow", "--after", last - 1)
    try:
        assert json.loads(follower.stdout.readline())["position"] == last
        store.new(seed=4).move("draw")
        news = [json.loads(follower.stdout.readline()) for _ in range(8)]
    finally:
        follower.kill()
        follower.communicate()
    assert news == logged("--after", last)
    assert (news[0]["seed"], news[1]["order"], news[3]["cards"]) == (None, None, None)


def test_an_altered_game_is_left_out_and_named(store):
    tamper("UPDATE events SET at = at + 1 WHERE game_id = 2 AND seq = 3")
    assert {each["game"] for each in logged()} == {1, 3, 4}
    for words in (), ("--follow",):
        result = eights("events", "--all", *words)
        assert (result.status, "Game 2 is damaged" in result.err) == (1, True)


@pytest.mark.parametrize("words", ["--after 3", "--follow", "--all --after -1"])
def test_a_position_is_one_of_the_whole_log(words):
    assert eights("events", *words.split()).refused("--after", status=2)


def test_following_a_game_audits_it_only_at_first_sight_and_at_its_end(monkeypatch):
    loads, load = [], Store.load
    with Store() as store:
        game = store.new(seed=1)

        def play_on(seconds):
            if game.over:
                raise KeyboardInterrupt
            game.move(game.view().moves[0])

        monkeypatch.setattr("eights.commands.events.time", SimpleNamespace(sleep=play_on))
        monkeypatch.setattr(Store, "load", lambda *given: loads.append(1) or load(*given))
        followed = list(
            map(json.loads, eights("events", "--all", "--json", "--follow").out.splitlines())
        )

    assert len(loads) == 2
    afterwards = logged()
    assert [each["seq"] for each in followed] == [each["seq"] for each in afterwards]
    assert followed[-1] == afterwards[-1]
    bots_draws = [each for each in followed[:-9] if each["type"] == "drew" and each["seat"]]
    assert {each["card"] for each in bots_draws} == {None}
