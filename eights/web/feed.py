"""What a browser is sent of a game: the story of its own seat, and nothing else."""

from collections import Counter
from contextvars import copy_context
from typing import Any

from eights import Ended, Game, RoundEnded, SavedGame, Step, Story
from eights.page.parts import faces_in
from eights.room.room import Declined
from eights.text.room import refused, tally
from eights.web.phone.news import rules_with_cards, steps_for_phone

_EVENTS_READ = 300  # at most, when a game is resumed or has gone far ahead elsewhere
_STEPS_KEPT = 100  # the bots' replies to one move can be many


def story_for(game: Game, name: str | None) -> Story:
    """Whoever has no seat in the game watches it."""
    seats = [seat for seat in game.people if game.names[seat] == name]
    return Story(game, seats[0]) if seats else Story(game, watching=True)


class Reader:
    """The newest steps of one story. They are in the language of the request that wanted them."""

    def __init__(self, game: Game, name: str | None) -> None:
        self.story, self._context = story_for(game, name), copy_context()
        self.steps: list[Step] = []
        self.read_on()

    def read_on(self) -> None:
        """The steps are replaced all at once, so other threads may read them at any time."""
        news = self._context.run(self.story.steps, _EVENTS_READ)
        self.steps = (self.steps + news)[-_STEPS_KEPT:]


class Feed:
    """One game, with a reader for each name and language. All who watch have the name None."""

    def __init__(self, game: SavedGame) -> None:
        self.game, self._fingerprint = game, game.fingerprint
        self.people = [game.names[seat] for seat in game.people]
        self.readers: dict[tuple[str | None, str], Reader] = {}
        self.wins: Counter[str | None] | None = None  # in the room, once this game is over

    def opening(self) -> dict[str, Any]:
        """What stays the same for the whole game."""
        return {
            "game": self.game.id,
            "fingerprint": self._fingerprint,
            "rules": rules_with_cards(self.game.options),
            "has_call": bool(self.game.options.call),
        }

    def news(self, reader: Reader, after: int) -> dict[str, Any]:
        """The steps after the event with this number, or after 0 the last few."""
        steps = steps_for_phone(reader.story, reader.steps, after, self.game.options)
        between_them = tally(self.wins, self.people) if self.wins and self.people[1:] else ""
        return steps | {"tally": between_them}


def last_end(game: SavedGame, name: str | None) -> dict[str, Any]:
    """How a game ended, or else its last finished round."""
    events = game.events
    ends = [seq for seq, event in enumerate(events) if isinstance(event, RoundEnded | Ended)]
    if not ends:
        raise Declined(refused("not over"))
    steps = story_for(game, name).steps(last=len(events) - ends[-1] + 1)
    scene = [step.scene for step in steps if step.scene.ending][-1]
    faces = faces_in([scene], game.options)
    return {"id": game.id, "fingerprint": game.fingerprint, "scene": scene, "faces": faces}
