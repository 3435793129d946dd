"""Could you have won? The last turn from which a win was possible, found with hindsight."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from eights.bots import expert
from eights.coaching.rounds import finished_round, stand_ins
from eights.coaching.search import Search, Spent, give_answer
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import Refusal
from eights.engine.history import Walk
from eights.engine.play import BotsBySeat, play
from eights.engine.state import State
from eights.engine.table import Move
from eights.game.game import Game, Seat
from eights.text.review import Review
from eights.workers.pool import Progress

BUDGET = 1_800_000  # of work: about as many moves of `classic`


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
    seat, round = past.dealt.seat, past.dealt.table.round
    if seat not in game.people:
        raise Refusal(f"Player {seat} is a bot, and `seat` takes a person.")
    check_type("progress", progress, Callable | None, "a function")
    budget = whole_number("budget", budget, 1, 10**12)
    game.check_bots()
    others = stand_ins(past.dealt, own_bots=False)
    verdict = partial(Review, round=round, seat=seat, stand_ins=others, title=past.title)
    if past.won:
        return verdict("won")
    bots = [None if n == seat else bot or expert for n, bot in enumerate(game.bots)]
    search = Search(game.options, seat, bots, budget, progress)
    by_turn = groupby(past.answers, lambda each: each.view.table.turn)
    played = {turn: [each.word for each in given] for turn, given in by_turn}
    every_start = Walk(game.events[0]).turn_starts(game.events)
    starts = [state.branch() for state in every_start if state.table.turn in played]
    # Last turn first: each search rules out positions that the earlier ones would reach again.
    for start in reversed(starts):
        turn = start.table.turn
        start.table.in_person = (seat,)  # bots play for the others, and never forget to call
        play(start, None, bots, round)  # the turn is another's if the seat resigned in it
        if start.table.over or start.table.round != round:
            continue
        try:
            answers = search.win_from(start)
        except Spent:
            return verdict("unknown", searched=search.tried)
        if answers:
            shown = answers if game.over else _without_secrets(game, start, answers, bots)
            return verdict(
                "winnable",
                last_chance=turn,
                played=played[turn],
                answers=shown,
                searched=search.tried,
                withheld=shown != answers,
            )
    return verdict("unwinnable", searched=search.tried)


def _without_secrets(game: Game, start: State, answers: list[Move], bots: BotsBySeat) -> list[Move]:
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
