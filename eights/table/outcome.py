"""The sheet at the end of a round or a game: who won and how, every hand, and the standing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from time import monotonic

from rich.cells import cell_len

from eights import Game, Refusal, Sentence, Store, games_won, stats
from eights.table.canvas import Line, length, shorten, wrap
from eights.table.cards import strip, written
from eights.table.frame import Frame, Sheet
from eights.table.look import BRIGHT, NAME, QUIET, TEXT, Look
from eights.table.sentences import in_a_row
from eights.text.words import label


def outcome(
    frame: Frame,
    look: Look,
    own: Sequence[int],
    last_move: Sequence[Sentence] = (),
    closing: Callable[[], list[str]] = list,
) -> Sheet:
    """`own` are the seats at this keyboard. The `closing` lines may change while it is shown."""
    ending = frame.scene.ending
    assert ending
    why = list(takewhile(lambda sentence: not sentence.result, frame.step.sentences))

    def lines(width: int) -> list[Line]:
        below = [line for text in closing() for line in wrap([(text, BRIGHT)], width)]
        parts = wrap(in_a_row(frame, why or last_move), width), _hands(frame, look, width), below
        return [line for part in parts if part for line in [[], *part]][1:]

    won = ending.winner in own
    return Sheet(ending.title, lines, monotonic() if won and ending.final else None, not won)


def standing(store: Store, game: Game) -> list[str]:
    """The tally between the people of a game that has just ended, or the one person's streak."""
    if game.copied:
        return []  # a fork does not count
    if len(game.people) > 1:
        return [games_won(store, game)]
    with suppress(Refusal):  # a busy store or a broken index must not spoil the end
        total = stats(store, label(game.seats[game.people[0]]) or None)
        streaks, record = total.streaks, f"You have won {total.won:,} of {total.games:,}."
        if streaks.current_outcome == "won" and streaks.current > 1:
            longest = streaks.longest_won
            best = "your best yet" if streaks.current == longest else f"your best is {longest:,}"
            return [f"{streaks.current:,} wins in a row: {best}.", record]
        if total.won == 1 and streaks.current_outcome == "won":
            return ["Your first win."]
        return [record] if total.won else []
    return []


def _hands(frame: Frame, look: Look, width: int) -> list[Line]:
    seats, scores = range(len(frame.names)), _scores(frame)
    room = min(max(cell_len(frame.name(seat)) for seat in seats), max(8, width // 4)) + 2
    left = width - room - len(scores[0])
    hands = [frame.faces(seat) for seat in seats]
    roomy = len(hands) <= 4 and all(strip(hand, left, look) for hand in hands if hand)
    rows: list[Line] = []
    for seat, hand in enumerate(hands):
        won = frame.scene.ending and seat == frame.scene.ending.winner
        name = shorten(frame.name(seat), room - 2)
        lead = [(name, BRIGHT if won else NAME), (" " * (room - cell_len(name)), TEXT)]
        lead.append((scores[seat], BRIGHT if won else TEXT))
        if rows and roomy:
            rows.append([])
        cards = strip(hand, left, look) if roomy else written(hand, left)
        empty = "resigned" if frame.scene.places[seat].resigned else "no cards"
        for row in cards or [[(empty, QUIET)]]:
            rows.append([*lead, *row])
            lead = [(" " * length(lead), TEXT)]
    return rows


def _scores(frame: Frame) -> list[str]:
    """All of one length."""
    scene = frame.scene
    if not (scene.goal and scene.ending):
        return [""] * len(scene.places)
    digits = max(len(str(place.score)) for place in scene.places)
    gains = [f" (+{won})" if won else "" for won in scene.ending.points or [0] * len(scene.places)]
    return [
        f"{place.score:>{digits}} pts{gain:<{max(map(len, gains))}} "
        for gain, place in zip(gains, scene.places, strict=True)
    ]
