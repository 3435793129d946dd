"""Rules, told as: given these events, when this move, then these events."""

from copy import deepcopy

import pytest

from eights import Dealt, IllegalMove, Options, Shuffled, Started, TurnedUp
from eights.engine import asides
from eights.engine.formats import FORMAT
from eights.engine.play import play
from eights.engine.reducer import fold
from eights.engine.rules import decide, legal_moves

ASIDES = {"?": asides.peek, "hint": asides.hint, "undo": asides.undo, "resign": asides.resign}
ASIDES["call"] = asides.call


def deal(*hands, starter, stock, seats=None, format=FORMAT, **house_rules):
    """The events that begin a game with only these cards. The stock is given top first.

    With two players they are five, so the first move gives event 6.
    """
    hands = [tuple(hand.split()) for hand in hands]
    options = Options(players=len(hands), hand_size=len(hands[0]), **house_rules)
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    return [
        Started(format, "0", seats or ("human",) * len(hands), options),
        Shuffled((*dealt, starter, *stock.split()), supplied=True),
        *(Dealt(seat, hand) for seat, hand in enumerate(hands)),
        TurnedUp(starter),
    ]


def given(beginning, *events):
    return Scenario(fold([*beginning, *events]))


class Scenario:
    """No bot replies here: each `when` is one move, and `then` has all that follows from it."""

    def __init__(self, state):
        self.state, self.table = state, state.table

    def when(self, seat, move):
        self._choice = seat, move
        return self

    def then(self, *expected):
        count = len(self.state.events)
        play(self.state, self._decided())
        happened, self.table = self.state.events[count:], self.state.table
        assert happened == list(expected), happened
        return self

    def then_refused(self, cause=None):
        with pytest.raises(IllegalMove, match=cause):
            self._decided()
        return self

    def then_offered(self, seat, moves):
        offered = legal_moves(self.state, seat)
        assert offered == moves.split(), offered
        return self

    def _decided(self):
        seat, move = self._choice
        before = deepcopy((self.state.table, self.state.hands, self.state.stock))
        try:
            if move in ASIDES:
                return ASIDES[move](self.state, seat)
            return decide(self.state, seat, move)
        finally:
            after = self.state.table, self.state.hands, self.state.stock
            assert after == before, "Deciding changed the state."


def story(game):
    """The transcript without the menus, the prompts and the final hands."""
    told = game.transcript.partition("[ Final")[0].splitlines(keepends=True)
    return "".join(line for line in told if not line.startswith((" (a)", "Which")))
