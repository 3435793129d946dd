"""Several people in a game: their seats, their names and what each is told."""

import pytest

from eights import DECK, Game, IllegalMove, Options, Refusal, Store, from_export, stats
from eights.engine.play import start
from tests.tables import answer, around, lines


def friends(*moves, humans=("North", "South")):
    """North holds H4 S8, South H9 D2, and the bot H5 C7. The pile has H3."""
    top = ["H4", "H9", "H5", "S8", "D2", "C7", "H3", "SK"]
    deck = top + [card for card in DECK if card not in top]
    return answer(Game(options=Options(players=3, hand_size=2), deck=deck, humans=humans), *moves)


def test_people_sit_first_and_bots_fill_the_seats_that_are_left():
    game = Game(["expert", "classic"], humans=["North", "South"])
    assert game.seats == ("human:North", "human:South", "expert", "classic")
    assert (game.names, game.people) == (["North", "South", "Player 2", "Player 3"], (0, 1))
    assert Game(humans=list("ABCD")).people == (0, 1, 2, 3)
    assert Game(humans="North").names[0] == "North"


def test_the_caller_may_drive_any_seats_and_the_bots_before_them_move_first():
    game = Game(["classic", "classic", None, "expert"], seed=1)
    assert (game.people, game.view().seat, game.view().table.seat) == ((2,), 2, 2)
    assert game.transcript.count("<--- your turn") == 1
    assert Game([None, "classic", None, "expert"], humans=["A", "B"]).names[::2] == ["A", "B"]


def test_a_game_with_nobody_in_it_plays_itself():
    game = Game(seed=1, humans=[])
    assert (game.over, game.people, game.audit().ok) == (True, (), True)


def test_without_a_seat_the_caller_moves_for_whoever_is_on_turn():
    game = friends("H4")
    assert (game.view().seat, game.view().moves) == (1, ["H9", "draw"])
    assert game.view("North").moves == []


@pytest.mark.parametrize("seat", ["South", 1, 2])
@pytest.mark.parametrize("move", ["H4", "H9", "H5", "draw"])
def test_nobody_moves_for_another_seat(seat, move):
    game = friends()
    before = game.export()
    with pytest.raises(IllegalMove):
        game.move(move, seat)
    assert game.export() == before


def test_a_person_is_found_by_name_in_any_case_and_a_stranger_is_told_who_plays():
    game = friends(humans=["Zoë", "南"])
    assert [game.seat(name) for name in ("zoë", " ZOE\u0308 ", "南")] == [0, 0, 1]
    with pytest.raises(Refusal, match=r"nobody named 'Player 2'\. Its people are Zoë, 南\."):
        game.seat("Player 2")


def test_each_person_reads_their_own_menus_and_of_the_others_as_of_bots():
    game = friends("S8", "H", "draw", "H9")
    assert game.viewer("South").read() == lines("""
        Pile has H3
         North chose S8
         North declared suite H
        Pile has H* <--- your turn
         (a) H9 (b) D2 (c) draw
        Which one to play? c
         (a) H9 (b) D2 (c) SK (d) draw
        Which one to play? a
        Pile has H9
         Player 2 chose H5
        Pile has H5
    """)
    assert " South drawing...\n South chose H9\n" in game.viewer("North").read()


def test_by_default_an_unfinished_game_shows_nobodys_hand():
    game = friends("draw")
    assert game.transcript == "Pile has H3\n North drawing...\n"
    assert {hand for moment in game.viewer().moments() for hand in moment.hands} == {None}
    assert "<--- North's turn\n (a) H4 (b) S8 (c) draw" in game.viewer(shared=True).read()


def test_the_winner_is_you_to_one_person_and_has_a_name_for_all_others():
    game = friends("H4", "H9", "S8")
    assert (game.winner, game.result) == (0, "North won")
    assert "\nYou won!\n" in game.viewer("North").read()
    for told in game.viewer("South").read(), game.transcript:
        assert "\nNorth won!\n[ Final card distributions ]\nNorth\nSouth (a) D2\n" in told


def test_a_person_resigns_for_themselves_even_out_of_turn():
    game = friends()
    with pytest.raises(IllegalMove, match="Player 2 is a bot"):
        game.resign(2)
    game.resign("South")
    assert (game.over, game.view().table.resigned) == (False, (1,))
    assert "\nSouth resigned.\n The others play on without South\n" in game.viewer("North").read()
    assert "\nYou resigned.\n" in game.viewer("South").read()
    assert answer(Game(), "resign").result == "you resigned"


def test_peeks_and_takebacks_are_refused_among_several_people():
    game = friends("draw")
    for aside in game.peek, game.undo:
        with pytest.raises(IllegalMove, match="for games with one person"):
            aside()


FINE = ["Zoë", "南", "Дима", "می\u200cرود", "O'Neil", "Mary Ann", "a:b", "x" * 32, "7", "draw"]
FINE += ["classic", "[bold]", "</script>", '"; DROP TABLE x--', "{0}%s\\", "👩\u200d🚀", "Yousef"]
UNFIT = ",\n\t\0\x1b\x9b\u202e\u2028\u2029\ud800\ue000"


def test_names_in_any_script_stay_text_everywhere():
    with Store() as store:
        for name in FINE:
            game = answer(store.new(seed=1, humans=[name, "North"]), "resign")
            assert f"\n{name} resigned.\n" in from_export(game.export()).transcript
            assert store.load(game.id).names[0] == name
        assert [entry.people[0] for entry in store.entries()] == FINE[::-1]


@pytest.mark.parametrize(
    ("humans", "cause"),
    [
        ([""], "1 to 32 characters"),
        (["  "], "1 to 32 characters"),
        (["x" * 33], "1 to 32 characters"),
        (["\u200dAnn"], "1 to 32 characters"),
        *(([f"A{odd}B"], "printable") for odd in UNFIT),
        *(([word], "the game uses that word") for word in ("You", "NOBODY", "player 12")),
        *(([word], "the game uses that word") for word in ("Y\u200dou", "Player  1")),
        (["Ann", "ann"], "must differ"),
        (["Zoë", "Zoe\u0308"], "must differ"),
        (["Ann", "\uff21nn"], "must differ"),
        (["Ann", "A\u200dnn"], "must differ"),
        (list("ABCDE"), "5 people were named for 4 seats"),
    ],
    ids=ascii,
)
def test_a_name_that_could_mislead_a_reader_or_command_a_terminal_is_refused(humans, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        Game(humans=humans)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize(
    "twin", ["North\u3164", "No\ufe0frth", "\u2800north", "N\u043erth", "\uff2eorth", "North\u115f"]
)
def test_new_names_that_look_alike_are_alike(twin):
    with pytest.raises(Refusal, match="is there twice"):
        Game(humans=["North", twin])
    assert Game(humans=["South", "North"]).seat(twin) == 1
    with Store() as store:
        store.new(humans=["North"]).resign(), store.new(humans=[twin]).resign()
        assert stats(store, "North").games == 2


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "You\u3164"])
def test_a_name_cannot_be_invisible_nor_hide_a_reserved_word(name):
    with pytest.raises(Refusal):
        Game(humans=[name])


@pytest.mark.parametrize("space", "\u3000\xa0\u2009")
def test_any_space_in_a_name_is_a_space(space):
    assert Game(humans=[f"{space}Mary{space}Ann"]).names[0] == "Mary Ann"


def test_a_stored_game_with_names_that_look_alike_stays_valid():
    seats = "human:North", "human:North\u3164"
    game = around(start(1, seats, Options(players=2)))
    assert game.audit().ok
    assert [game.seat(name) for name in game.names] == [0, 1]
