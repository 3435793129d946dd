"""A game in steps. A step is one choice with all that follows from it, or a deal, or an end."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from typing import Literal

from msgspec import Struct

from eights.engine import events as e
from eights.engine.arguments import check_type
from eights.engine.cards import Card
from eights.game.game import Game, Seat
from eights.game.viewer import Moment
from eights.story.scene import Ending, Scene, set_scene
from eights.text.narrator import Narrator, Sentence

# A remark moves no card: a hint, a peek, a look, a stand-in's coming or going, a fork's start.
Kind = Literal["deal", "move", "call", "takeback", "resignation", "remark", "end"]


class Step(Struct):
    kind: Kind
    seat: int | None  # whose choice it was
    seq: int  # the number of its last event
    turn: int  # a deal belongs to the turn that follows it
    played: Card | None
    drawn: list[Card | None]  # by that seat. None for a card that the viewer may not know.
    skipped: list[int]
    sentences: list[Sentence]
    scene: Scene  # after it
    moments: list[Moment]  # its events, for a screen that lists them or shows the transcript
    taken_back: bool = False  # by a later step of the same reading


class Story:
    """Follows a game as `game.viewer(seat)` does, and so tells only what that seat may know.

    One seat's story calls that seat "you".
    """

    def __init__(
        self, game: Game, seat: Seat | None = None, *, reveal: bool = False, watching: bool = False
    ) -> None:
        check_type("game", game, Game, "an eights.Game")
        self._viewer = game.viewer(seat, reveal=reveal, watching=watching)
        self.seats, self.sees_all = self._viewer.seats, self._viewer.sees_all
        self.you = self.seats[0] if len(self.seats) == 1 else None

    def steps(self, last: int | None = None) -> list[Step]:
        """Those since the last call. With `last`, only those within so many newest events."""
        steps: list[Step] = []
        groups = _grouped(self._viewer.moments(last))
        for moments, following in zip_longest(groups, groups[1:]):
            if type(takeback := moments[0].fact) is e.TookBack:
                _mark_taken_back(steps, takeback.to)
            steps.append(self._step(moments, awaited=not following or following[0].chosen))
        return steps

    def recap(self, steps: Sequence[Step]) -> list[Sentence]:
        """The sentences of several steps. A player's draws, or a row of cards, make one."""
        return self._narrate([moment for step in steps for moment in step.moments])

    def open_prompt(self) -> str:
        """What an unfinished game's transcript ends with. Call it only after the last `steps`."""
        return "".join(self._viewer.turns())

    def _narrate(self, moments: list[Moment]) -> list[Sentence]:
        sentences = []
        for _, group in groupby(filter(self._is_told, moments), _sentence_of):
            run = list(group)
            sentences += Narrator(run[-1].table, self.you).tell([each.fact for each in run])
        return sentences

    def _is_told(self, moment: Moment) -> bool:
        """The pass that ends a row would tell the others that the player holds that rank."""
        fact = moment.fact
        if type(fact) is e.Passed and moment.table.laid:
            return self.sees_all or fact.seat == self.you
        return type(fact) is not e.Stayed

    def _ending(self, moments: list[Moment]) -> Ending | None:
        ends = [each.fact for each in moments if isinstance(each.fact, e.RoundEnded | e.Ended)]
        if not ends:
            return None
        winner, headline = ends[-1].winner, Narrator(moments[-1].table, self.you).headline(ends[-1])
        return Ending(
            title=headline if winner is None else f"{headline}!",
            winner=winner,
            points=list(ends[0].points) if type(ends[0]) is e.RoundEnded else None,
            final=type(ends[-1]) is e.Ended,
        )

    def _step(self, moments: list[Moment], awaited: bool) -> Step:
        first, last, facts = moments[0], moments[-1], [moment.fact for moment in moments]
        kind, ending = _kind(first.fact), self._ending(moments)
        seats = (getattr(fact, "seat", None) for fact in facts if first.chosen)
        return Step(
            kind=kind,
            seat=next((seat for seat in seats if seat is not None), None),
            seq=last.seq,
            turn=last.turn if kind == "deal" else first.turn,
            played=first.fact.card if type(first.fact) is e.Played else None,
            drawn=[fact.card for fact in facts if isinstance(fact, e.Drew | e.Fined)],
            skipped=[fact.seat for fact in facts if type(fact) is e.Skipped],
            sentences=self._narrate(moments),
            scene=set_scene(last.table, last.hands, self.seats, self.you, ending, awaited),
            moments=moments,
        )


def _grouped(moments: Iterable[Moment]) -> list[list[Moment]]:
    """If the moments begin in the middle of a step, that step is left out."""
    groups: list[list[Moment]] = []
    for moment in moments:
        if _begins_step(moment, groups[-1][-1].fact if groups else None):
            groups.append([moment])
        elif groups:
            groups[-1].append(moment)
    return groups


def _begins_step(moment: Moment, before: e.Event | None) -> bool:
    if type(moment.fact) is e.Ended:
        return type(before) is not e.RoundEnded
    if type(moment.fact) is e.Shuffled:
        return type(before) is not e.Started
    return moment.chosen or isinstance(moment.fact, e.Started | e.RoundEnded)


def _kind(first: e.Event) -> Kind:
    if isinstance(first, e.Started | e.Shuffled):
        return "deal"
    if isinstance(first, e.RoundEnded | e.Ended):
        return "end"
    asides: dict[type, Kind] = {e.Called: "call", e.TookBack: "takeback", e.Resigned: "resignation"}
    return "remark" if isinstance(first, e.Remark) else asides.get(type(first), "move")


def _sentence_of(moment: Moment) -> object:
    """Moments in a row for which this is the same are told in one sentence."""
    fact = moment.fact
    if isinstance(fact, e.Played | e.Drew | e.Fined):
        return type(fact) is e.Played, fact.seat, moment.turn
    return moment.seq


def _mark_taken_back(steps: list[Step], to: int) -> None:
    for step in reversed(steps):
        if step.seq <= to:
            break
        step.taken_back = step.kind in ("move", "call")
