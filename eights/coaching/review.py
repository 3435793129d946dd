"""Could you have won? The last turn from which a win was possible, found with hindsight."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, structs

from eights.bots import expert
from eights.coaching.rounds import finished_round, stand_ins
from eights.coaching.search import Search, Spent, give_answer
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import Refusal
from eights.engine.history import Walk
from eights.engine.play import play
from eights.engine.state import State
from eights.engine.table import Move
from eights.engine.view import Bot
from eights.game.game import Game, Seat
from eights.text import review as text
from eights.text.turn import Spell
from eights.workers.pool import Progress

BUDGET = 1_800_000  # of work: about as many moves of `classic`


class Review(Struct, frozen=True):
    verdict: Literal["won", "winnable", "unwinnable", "unknown"]
    round: int
    last_chance: int | None = None  # the last turn at whose start a win was possible
    played: list[Move] = []  # what the person did in that turn
    answers: list[Move] = []  # what wins from there
    searched: int = 0  # the person's moves that were tried
    seat: int = 0
    withheld: bool = False  # whether `answers` stops early, to keep a secret of the match
    stand_ins: list[str] = []  # the other people, for whom `expert` played
    title: str = "the game"

    def lines(self, spell: Spell = str) -> list[str]:
        lines = [text.conclusion(self.verdict, self.title, self.last_chance, self.searched)]
        if self.verdict == "winnable":
            lines += text.two_ways(self.played, self.answers, self.withheld, spell)
        return (
            lines if self.verdict in ("won", "unknown") else lines + text.hindsight(self.stand_ins)
        )

    def lesson(self, spell: Spell = str) -> str:
        return text.way_to_win(self.last_chance, self.answers, spell)


def review(
    game: Game,
    round: int | None = None,
    *,
    seat: Seat | None = None,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> Review:
    """Review one person's play in a finished round: by default the last."""
    check_type("game", game, Game, "an eights.Game")
    if not game.people:
        raise Refusal("It was played among bots, so it has no choices to look back on.")
    past = finished_round(game, round, seat, "a review")
    if past.seat not in game.people:
        raise Refusal(f"Player {past.seat} is a bot, and `seat` takes a person.")
    check_type("progress", progress, Callable | None, "a function")
    budget = whole_number("budget", budget, 1, 10**12)
    game.check_bots()
    others = stand_ins(past.dealt.table, past.seat, own_bots=False)
    found = Review("won", past.number, seat=past.seat, stand_ins=others, title=past.title)
    if past.won:
        return found
    bots = [None if n == past.seat else bot or expert for n, bot in enumerate(game.bots)]
    search = Search(past.dealt, past.seat, bots, budget, progress)
    by_turn = groupby(past.answers, lambda each: each.state.table.turn)
    played = {turn: [each.word for each in given] for turn, given in by_turn}
    every_start = Walk(game.events[0]).turn_starts(game.events)
    starts = [state.branch() for state in every_start if state.table.turn in played]
    # Last turn first: each search rules out positions that the earlier ones would reach again.
    for start in reversed(starts):
        turn = start.table.turn
        start.table.in_person = (past.seat,)  # bots play for the others, and never forget to call
        play(start, None, bots, past.number)  # who resigned out of turn has to wait for it
        if start.table.over or start.table.round != past.number:
            continue
        try:
            answers = search.win_from(start)
        except Spent:
            return structs.replace(found, verdict="unknown", searched=search.tried)
        if answers:
            shown = answers if game.over else _without_secrets(game, start, answers, bots)
            return structs.replace(
                found,
                verdict="winnable",
                last_chance=turn,
                played=played[turn],
                answers=shown,
                searched=search.tried,
                withheld=shown != answers,
            )
    return structs.replace(found, verdict="unwinnable", searched=search.tried)


def _without_secrets(
    game: Game, start: State, answers: list[Move], bots: Sequence[Bot | None]
) -> list[Move]:
    """A winning line, cut off after a reshuffle that would give a later deal away.

    The shuffles of a match are numbered. A reshuffle that happens only in the line takes the
    number, and so the random order, of a shuffle in a round that is still to be finished.
    """
    state, used_up = start.branch(), game.state().earlier_shuffles
    for place, answer in enumerate(answers):
        if state.shuffles > used_up:
            return answers[:place]
        give_answer(state, answer, bots)
    return answers
