"""What a browser is sent of a game: the story of its own seat, and nothing else."""

from collections import Counter
from contextvars import copy_context
from typing import Any

from msgspec import structs

from eights import Ended, Game, RoundEnded, SavedGame, Step, Story, View, face_of
from eights.page.parts import faces_in
from eights.room import stored
from eights.room.room import Room, require
from eights.story.faces import in_order
from eights.text.language import language
from eights.text.room import tally
from eights.text.rules import rule_lines

_EVENTS_READ = 300  # at most, when a game is resumed or has gone far ahead elsewhere
_STEPS_KEPT = 100  # the bots' replies to one move can be many
_STEPS_AT_FIRST = 12  # a browser that was away and has missed more jumps ahead
_FIELDS = "kind", "seat", "seq", "played", "drawn", "skipped", "sentences", "scene"


class Feed:
    """One game, with a reader for each name and language. All who watch have the name None."""

    def __init__(self, room: Room, game: SavedGame) -> None:
        self._room, self.game, self._fingerprint = room, game, game.fingerprint
        self.people = [game.names[seat] for seat in game.people]
        self.readers: dict[tuple[str | None, str], Reader] = {}
        self._wins: Counter[str | None] | None = None  # in the room, once this game is over

    def add_reader(self, name: str | None) -> None:
        with self._room.lock:
            if (key := (name, language())) not in self.readers:
                self.readers[key] = Reader(self.game, name)

    def read_on(self) -> None:
        for reader in self.readers.values():
            reader.read_on()
        if self._wins is None and self.game.over:
            self._wins = stored.wins(self._room.store, self._room.id, self.people)

    def tally(self) -> str:
        return tally(self._wins, self.people) if self._wins and self.people[1:] else ""

    def opening(self) -> dict[str, Any]:
        """What stays the same for the whole game."""
        options = self.game.options
        return {
            "game": self.game.id,
            "fingerprint": self._fingerprint,
            "rules": [
                {"text": text, "cards": {card: face_of(card, options) for card in in_order(cards)}}
                for text, cards in rule_lines(options)
            ],
            "has_call": bool(options.call),
        }


class Reader:
    """The newest steps of one story. They are in the language of the request that wanted them."""

    def __init__(self, game: Game, name: str | None) -> None:
        self._story, self._options = _story_for(game, name), game.options
        self._context = copy_context()
        self.steps: list[Step] = []
        self.read_on()

    def read_on(self) -> None:
        """The steps are replaced all at once, so other threads may read them at any time."""
        news = self._context.run(self._story.steps, _EVENTS_READ)
        self.steps = (self.steps + news)[-_STEPS_KEPT:]

    def news(self, after: int) -> dict[str, Any]:
        """The steps after the event with this number, each with a `recap` of its turn so far.

        After 0 they are the last few, and their round's `earlier` turns come as sentences alone.
        """
        kept = self.steps
        steps = [step for step in kept if step.seq > after] if after else kept[-_STEPS_AT_FIRST:]

        def recap(last: Step) -> dict[str, Any]:
            round, turn = last.scene.round, last.turn
            so_far = [
                s for s in kept if s.turn == turn and s.scene.round == round and s.seq <= last.seq
            ]
            return {"round": round, "turn": turn, "sentences": self._story.recap(so_far)}

        before = [] if after else kept[:-_STEPS_AT_FIRST]
        turn_ends = {step.turn: step for step in before if step.scene.round == steps[0].scene.round}
        return {
            "steps": [
                {field: getattr(step, field) for field in _FIELDS}
                | {"recap": recap(step), "call_is_due": _call_is_due(step)}
                # Only the newest offer can still be taken up, and a large hand's is long.
                | ({} if step is steps[-1] else {"scene": structs.replace(step.scene, offer=None)})
                for step in steps
            ],
            "earlier": list(map(recap, turn_ends.values())),
            "faces": faces_in((step.scene for step in steps), self._options),
        }


def last_end(game: SavedGame, name: str | None) -> dict[str, Any]:
    """How a game ended, or else its last finished round."""
    events = game.events
    ends = [seq for seq, event in enumerate(events) if isinstance(event, RoundEnded | Ended)]
    require(ends, "not over")
    steps = _story_for(game, name).steps(last=len(events) - ends[-1] + 1)
    scene = [step.scene for step in steps if step.scene.ending][-1]
    faces = faces_in([scene], game.options)
    return {"id": game.id, "fingerprint": game.fingerprint, "scene": scene, "faces": faces}


def _story_for(game: Game, name: str | None) -> Story:
    """Whoever has no seat in the game watches it."""
    seats = [seat for seat in game.people if game.names[seat] == name]
    return Story(game, seats[0]) if seats else Story(game, watching=True)


def _call_is_due(step: Step) -> bool:
    """For a person who has asked to be reminded."""
    if (offer := step.scene.offer) is None or not offer.may_call or offer.called:
        return False
    moves = [*offer.cards, *offer.suits, *filter(None, [offer.draw_or_pass])]
    view = View(offer.seat, step.scene.places[offer.seat].hand or [], moves, step.moments[-1].table)
    return any(map(view.leaves_one, moves))
