"""Steps, scenes and sentences: what every screen is given."""

from typing import get_args

import msgspec
import pytest
from hypothesis import given

from eights import DECK, Event, Game, Options, Passed, Refusal, Story, face_of, scene_of
from eights.engine.reducer import REDUCERS
from eights.text.language import speaking
from tests.engine.strategies import any_options, seeds
from tests.tables import answer, random_game, rigged


def told(game, seat=0):
    return [" ".join(map(str, step.sentences)) for step in Story(game, seat).steps()]


def drawn(step):
    """All of a step that a screen may send away."""
    return msgspec.json.encode([step.scene, step.sentences, step.drawn, step.played])


@given(seeds, any_options())
def test_each_event_is_in_one_step_and_each_step_has_words(seed, options):
    game, _ = random_game(seed, options, answers=25, asides=("?", "hint", "undo"))
    steps = Story(game, 0).steps()
    assert [each.seq for step in steps for each in step.moments] == [
        *range(1, len(game.events) + 1)
    ]
    assert all(step.sentences or step.moments[0].fact == Passed(step.seat) for step in steps)
    scene, view = steps[-1].scene, game.view()
    if game.over:
        assert (scene.ending.final, scene.ending.winner, scene.offer) == (True, game.winner, None)
        return
    offer = scene.offer
    assert scene == scene_of(view)
    assert {*offer.cards, *offer.suits, offer.draw_or_pass} - {None} == set(view.moves)
    assert offer.suits or set(offer.refusals) == {*view.hand, "draw", "pass"} - set(view.moves)


def test_every_kind_of_event_has_a_reducer():
    assert set(REDUCERS) == set(get_args(Event))


def test_a_story_goes_on_where_it_stopped_and_last_leaves_out_half_a_step():
    game = Game(seed=5, options=Options.named("family"))
    story, steps = Story(game), []
    while not game.over:
        steps += story.steps()
        game.move(game.view().moves[0])
    whole = Story(game, 0).steps()
    assert list(map(drawn, steps + story.steps())) == list(map(drawn, whole))
    for last in range(1, 25):
        tail = list(map(drawn, Story(game, 0).steps(last)))
        assert tail == list(map(drawn, whole[-len(tail) :]))


@pytest.mark.parametrize("seat", [0, None])
def test_two_games_that_differ_only_in_unseen_cards_have_the_same_story(seat):
    other = list(DECK)
    other[1], other[-1] = other[-1], other[1]  # South's first card, and the stockpile's last
    pair = Options(players=2, call=2)
    games = [
        answer(Game(seed=n, deck=deck, options=pair, humans=["North", "South"]), "draw", "CA")
        for n, deck in enumerate([DECK, other])
    ]
    first, second = ([*map(drawn, Story(game, seat).steps())] for game in games)
    assert first == second
    assert Story(games[0], 1).steps()[0].scene != Story(games[1], 1).steps()[0].scene


def test_whoever_watches_sees_no_hand_until_the_end():
    game = answer(Game(seed=1), "draw", "resign")
    *steps, end = Story(game, watching=True).steps()
    assert {place.hand for step in steps for place in step.scene.places} == {None}
    assert (steps[1].drawn, steps[0].moments[0].fact.seed) == ([None], None)
    assert all(place.hand for place in end.scene.places)


def test_a_penalty_is_one_step_that_tells_of_the_reshuffle_and_of_what_was_forgiven():
    game = rigged(
        "H2 C9", "S5 S6", starter="H3", stock="D4", draw="2:5", empty_stock="reshuffle", moves="H2"
    )
    assert told(game)[1:] == [
        "You played 2♥. Player 1 owes 5 cards.",
        "Player 1 drew a card. The pile is reshuffled. Player 1 drew a card. "
        "Player 1 is forgiven 3 cards.",
    ]


def test_a_rounds_end_tells_its_points_and_turns_the_hands_up():
    game = rigged("H4", "SK", starter="H3", stock="D4", to=10, moves="H4")
    *_, last_card, end = Story(game, 0).steps()
    assert (last_card.scene.on_turn, last_card.scene.places[1].hand) == (None, None)
    assert told(game)[-1] == "You won round 1. You scored 10 points. You won the match."
    assert (end.scene.ending.title, end.scene.ending.points) == ("You won the match!", [10, 0])
    assert end.scene.places[1].hand == ["SK"]


def test_a_forgotten_call_is_told_and_never_foretold():
    game = rigged("H4 H5", "S5 S6", starter="H3", stock="D4 D6 H9 C9", call=2)
    scene = scene_of(game.view())
    assert scene.offer.may_call
    assert "call" not in " ".join([scene.offer.prompt, *scene.warnings])
    assert told(answer(game, "H4"))[1] == (
        "You played 4♥. You forgot to call last card. You drew 2 cards."
    )


def test_moves_that_were_taken_back_are_marked():
    game = answer(Game(seed=11), "C8", "H", "undo", "S")
    steps = Story(game).steps()
    undo = [step.kind for step in steps].index("takeback")
    assert [step.taken_back for step in steps] == [1 < n < undo for n in range(len(steps))]


def test_draws_in_a_row_are_added_up_in_a_recap():
    story = Story(answer(Game(seed=1), "draw", "draw", "draw"))
    assert [each.text for each in story.recap(story.steps()[1:])] == ["drew 3 cards"]


@pytest.mark.parametrize(
    ("players", "card", "labels"),
    [
        (3, "HA", ["rev"]),
        (2, "HA", []),
        (3, "JK1", ["wild", "+5"]),
        (3, "SJ", ["wild"]),
        (3, "C8", ["skip"]),
        (3, "DK", ["again"]),
        (3, "D9", []),
    ],
)
def test_a_card_is_labelled_with_what_it_does_in_this_game(players, card, labels):
    assert face_of(card, Options.named("pesten", players=players)).labels == labels


def test_a_joker_after_which_no_suit_is_named_is_not_labelled_as_if_one_were():
    with speaking("nl"):
        jack, joker = (face_of(card, Options.named("pesten")).labels[0] for card in ("SJ", "JK1"))
    assert (jack, joker) == ("kleur", "vrij")


def test_the_pass_that_ends_a_row_is_told_only_to_its_player():
    rules = {"several": True, "bots": "human", "moves": "S9 pass"}
    game = rigged("S9 H9 S3", "D4 D6 D7", starter="S5", stock="C3 C4", **rules)

    def told(*seat, **how):
        return [str(each) for step in Story(game, *seat, **how).steps() for each in step.sentences]

    assert told(0)[-1] == "You passed."
    assert told(1)[-1] == told(watching=True)[-1] == told()[-1] == "Player 0 played 9♠."
    assert "passes" not in game.viewer(1).read(discreet=True)  # as a terminal shows it
    assert "passes" in game.viewer(1).read()


def test_a_stand_ins_moves_are_not_told_as_its_persons_own():
    game = rigged("S9 H2", "D4 D6", starter="S5", stock="C3 C4", bots="human")
    game.stand_in(0)
    game.resign(0)

    assert told(game)[1:4] == ["You have a stand-in.", "Your stand-in played 9♠.", "You resigned."]
    assert told(game, 1)[2] == "Player 0 played 9♠."


def test_a_row_of_cards_is_one_sentence_in_a_recap():
    rules = {"several": True, "bots": "human", "moves": "S9 H9 D9"}
    story = Story(rigged("S9 H9 D9 S3", "D4 D6 D7 D2", starter="S5", stock="C3 C4", **rules), 1)
    assert list(map(str, story.recap(story.steps()[1:]))) == ["Player 0 played 9♠, 9♥ and 9♦."]


@pytest.mark.parametrize("card", ["zz", "JK1", None, []])
def test_only_a_card_of_the_pack_has_a_face(card):
    with pytest.raises(Refusal, match="`card` takes a card of the pack"):
        face_of(card, Options())
