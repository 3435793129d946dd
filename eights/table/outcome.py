"""The sheet at the end of a round or a game: who won and how, every hand, and the standing."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from time import monotonic

from rich.cells import cell_len
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from eights import Game, Refusal, Sentence, Store, games_won, stats
from eights.engine.seats import label
from eights.table.canvas import shorten
from eights.table.cards import strip, written
from eights.table.look import BRIGHT, NAME, QUIET, TEXT, Look
from eights.table.picture import Picture
from eights.table.sentences import in_a_row
from eights.table.sheets import Sheet
from eights.text import table as words


def outcome(
    picture: Picture, look: Look, own: Sequence[int], move: Sequence[Sentence], closing: list[str]
) -> Sheet:
    """`own` are the seats at this keyboard, and `move` is the last one that was made.

    More `closing` lines may be added while the sheet is shown.
    """
    ending = picture.scene.ending
    assert ending
    why = list(takewhile(lambda sentence: not sentence.result, picture.step.sentences))

    def content(width: int) -> Group:
        below = [Text(), Text("\n".join(closing), BRIGHT)] if closing else []
        return Group(in_a_row(picture, why or move), "", _hands(picture, look, width), *below)

    won = ending.winner in own
    return Sheet(ending.title, content, monotonic() if won and ending.final else None, not won)


def standing(store: Store, game: Game) -> list[str]:
    """The tally between the people of a game that has just ended, or the one person's streak."""
    if game.copied:
        return []  # a fork does not count
    if len(game.people) > 1:
        return [games_won(store, game)]
    with suppress(Refusal):  # a busy store or a broken index must not spoil the end
        total = stats(store, label(game.seats[game.people[0]]) or None)
        streak = total.streaks.current if total.streaks.current_outcome == "won" else 0
        return words.record(total.won, total.games, streak, total.streaks.longest_won)
    return []


def _hands(picture: Picture, look: Look, width: int) -> Table:
    """A row for each player. Up to four hands are shown as cards, and more by their names."""
    scene, seats = picture.scene, range(len(picture.names))
    assert scene.ending
    grid = Table.grid(Column(no_wrap=True), Column(no_wrap=True))
    names = [f"{shorten(picture.name(seat), max(8, width // 4))}  " for seat in seats]
    scores = [
        f"{words.points(score=each.score or 0)} " if scene.goal else "" for each in scene.places
    ]
    gains = [f"(+{gain}) " if gain else "" for gain in scene.ending.points or [0] * len(seats)]
    room = width - sum(max(map(cell_len, column)) for column in (names, scores, gains))
    hands = [picture.faces(seat) for seat in seats]
    roomy = len(hands) <= 4 and all(strip(hand, room, look) for hand in hands if hand)
    for seat, hand in enumerate(hands):
        won = seat == scene.ending.winner
        score = scores[seat] + gains[seat].ljust(max(map(len, gains)))
        score = score.rjust(max(map(len, scores)) + max(map(len, gains)))
        cards = Text("\n").join(strip(hand, room, look)) if roomy else written(hand)
        empty = Text(words.RESIGNED if scene.places[seat].resigned else words.NO_CARDS, QUIET)
        if seat and roomy:
            grid.add_row()
        name = Text(names[seat], BRIGHT if won else NAME)
        grid.add_row(name, Text(score, BRIGHT if won else TEXT), cards or empty)
    return grid
