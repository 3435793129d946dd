"""The pictures that the page steps through: one for each turn, and one for each round's end."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Any

from msgspec import Struct, structs

from eights import Game, Scene, Sentence, Step, Story
from eights.text.language import ENGLISH, language


class Frame(Struct, omit_defaults=True):
    link: str  # what follows the # in its address
    turn: int
    scene: Scene
    sentences: list[Sentence] = []
    seq: int = 0  # the number of its first event
    events: list[dict[str, Any]] = []
    played: list[str] = []  # still in the hand of the seat on turn
    drawn: list[str | None] = []  # in that hand already
    skipped: list[int] = []
    taken_back: bool = False
    waiting: bool = False  # for the move of an unfinished game


def frames(game: Game, seat: int | str | None, reveal: bool) -> Iterator[tuple[Frame, str]]:
    """Each frame with its part of the transcript. That is English: others get the sentences."""
    revealed = Story(game, seat, reveal=True).steps() if reveal else None  # first: it adds an event
    story, onlooker = Story(game, seat), Story(game, watching=True)
    steps = story.steps()
    if revealed:
        steps = list(map(_with_hands, steps, revealed))
    # The sentences are an onlooker's, since the reader may turn any hand face down.
    told = {step.seq: step for step in onlooker.steps()}
    turns = [list(turn) for _, turn in groupby(steps, lambda s: (s.turn, s.kind == "end"))]
    now, before = steps[-1].scene, steps[0].scene
    if not game.over and now.turn != steps[-1].turn:
        turns.append([])
    for turn in turns:
        text = "".join(moment.text for step in turn for moment in step.moments)
        if turn is turns[-1] and not game.over:
            frame = Frame(f"turn-{now.turn}", now.turn, now, waiting=True)
            text += story.open_prompt()
        else:
            frame, before = _pictured(turn, before), turn[-1].scene
        frame.scene = structs.replace(frame.scene, offer=None, warnings=[])
        frame.sentences = onlooker.recap([told[step.seq] for step in turn])
        frame.seq = turn[0].moments[0].seq if turn else 0
        frame.events = [moment.event for step in turn for moment in step.moments]
        yield frame, text if language() == ENGLISH else " ".join(map(str, frame.sentences)) + "\n"


def _pictured(turn: list[Step], before: Scene) -> Frame:
    """A turn is pictured after its draws, and just before its card is played."""
    first = turn[0]
    if ending := first.scene.ending:
        link = "end" if ending.final else f"end-of-round-{first.scene.round}"
        return Frame(link, first.turn, first.scene)
    start = first.scene if first.kind == "deal" else before

    def comes_before_the_card(step: Step) -> bool:
        gives_up = step.kind == "resignation" and step.seat == start.on_turn
        return not (step.played or step.kind == "takeback" or gives_up)

    # After a takeback a turn can begin with its wild card played, and only the suit to name.
    opening = [] if start.declaring else list(takewhile(comes_before_the_card, turn))
    shown = opening[-1].scene if opening else start
    moves = [step for step in turn if step.kind == "move"]
    return Frame(
        f"turn-{first.turn}",
        first.turn,
        structs.replace(shown, on_turn=start.on_turn, owed=start.owed),
        played=[step.played for step in moves if step.played],
        drawn=[card for step in opening for card in step.drawn],
        skipped=[seat for step in moves for seat in step.skipped],
        taken_back=bool(moves) and all(step.taken_back for step in moves),
    )


def _with_hands(step: Step, revealed: Step) -> Step:
    """The hands and what went into them, but neither the seed nor the stockpile's order."""
    moments = [
        structs.replace(moment, fact=whole.fact) if hasattr(whole.fact, "seat") else moment
        for moment, whole in zip(step.moments, revealed.moments, strict=True)
    ]
    return structs.replace(revealed, moments=moments)
