"""A game, moment by moment, as one viewer may know it."""

from eights import DECK, Game, Options
from tests.tables import answer, lines, rigged


def short(moves="draw H4"):
    return rigged("H4 C5", "S9 D2", starter="H2", stock="C9 SK H7 D5", moves=moves)


def test_each_event_comes_with_its_turn_and_its_line_and_without_anothers_secret():
    told = [(m.seq, m.turn, m.event, m.line) for m in short().viewer().moments()]
    assert told[0][2]["seed"] is None
    assert told[0][2]["seats"] == ["human", "classic"]
    assert told[1:] == [
        (2, 1, {"type": "shuffled", "order": None, "supplied": True}, ""),
        (3, 1, {"type": "dealt", "seat": 0, "cards": ["H4", "C5"]}, ""),
        (4, 1, {"type": "dealt", "seat": 1, "cards": None}, ""),
        (5, 1, {"type": "turned_up", "card": "H2"}, ""),
        (6, 1, {"type": "drew", "seat": 0, "card": "C9"}, "Which one to play? c"),
        (7, 1, {"type": "played", "seat": 0, "card": "H4"}, "Which one to play? a"),
        (8, 2, {"type": "drew", "seat": 1, "card": None}, " Player 1 drawing..."),
        (9, 2, {"type": "drew", "seat": 1, "card": None}, " Player 1 drawing..."),
        (10, 2, {"type": "played", "seat": 1, "card": "H7"}, " Player 1 chose H7"),
    ]


def test_each_moment_has_the_table_and_your_hand_as_they_were_then():
    moments = list(short().viewer().moments())[4:7]
    assert [(moment.table.top, moment.table.stock, moment.hands) for moment in moments] == [
        ("H2", 4, [["H4", "C5"], None]),
        ("H2", 3, [["H4", "C5", "C9"], None]),
        ("H4", 3, [["C9", "C5"], None]),
    ]


def test_before_the_deal_nobody_holds_a_card_or_has_a_point():
    table = next(short().viewer().moments()).table
    assert (table.counts, table.scores, table.stock, table.round) == ([0, 0], [0, 0], 0, 0)
    assert (table.seat, table.direction, table.owed, table.turns_over) == (0, 1, 0, 0)


def test_the_order_of_a_reshuffle_is_nobodys_to_know():
    game = rigged("H4 C5", "S9 D2", starter="H3", stock="C9", empty_stock="reshuffle", moves="H4")
    assert {"type": "reshuffled", "order": None} in [m.event for m in game.viewer().moments()]


def test_a_finished_game_and_a_revealed_one_keep_no_secret():
    for game, more in (short("draw H4 resign"), {}), (short(), {"reveal": True}):
        moments = list(game.viewer(**more).moments())
        assert [moment.event for moment in moments] == [event.to_dict() for event in game.events]
        assert moments[4].hands == [["H4", "C5"], ["S9", "D2"]]


def test_a_rounds_end_shows_all_hands_and_the_next_deal_hides_them_again():
    game = rigged("H4", "D6", starter="H2", stock="C5 C6", to=500, bots="human", moves="H4")
    moments = list(game.viewer(0).moments())
    assert (moments[6].event["type"], moments[6].hands) == ("round_ended", [[], ["D6"]])
    assert [(moment.turn, moment.hands[1]) for moment in moments[7:]] == [(2, None)] * 4


def test_reading_along_gives_the_transcript_piece_by_piece():
    game = Game(seed=3, options=Options.named("family", to=60))
    viewer, told = game.viewer(), ""
    while not game.over:
        told += viewer.read()
        answer(game, "hint", game.view().moves[0])
    assert told + viewer.read() == game.transcript
    assert viewer.read() == ""


def test_a_takeback_to_the_suit_prompt_opens_a_turn_with_no_menu():
    game = rigged("S8 C5", "C9 D2", starter="H2", stock="C3 H7", moves="S8 C undo")
    assert game.transcript.endswith(
        lines("""
         Player 0 took back a move
        Pile has S8 <--- your turn
        Which suit you want?
    """)
    )


def test_a_view_tells_whether_a_card_will_ask_for_a_suit():
    view = rigged("SJ C8", "C9 D2", starter="H2", stock="C3", wild="J").view()
    assert [card for card in (*DECK[:13], "SJ", "draw") if view.asks_suit(card)] == ["CJ", "SJ"]
    assert not rigged("S8", "C9", starter="H2", stock="C3").view().asks_suit("S8")


def test_views_are_equal_only_if_all_that_they_hold_is():
    game = short("")
    for name, other in {"seat": 1, "hand": [], "moves": [], "table": short().view().table}.items():
        setattr(view := game.view(), name, other)
        assert view != game.view()
    assert game.view() == game.view() != "a view"
