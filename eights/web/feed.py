"""What a browser is sent: the story of its own seat, and nothing else of the game."""

from typing import Any

from eights import SavedGame, Step, Story
from eights.web.phone.news import rules_with_cards, steps_for_phone

_EVENTS_READ = 300  # at most, when a game is resumed or has gone far ahead elsewhere
_STEPS_KEPT = 100  # the bots' replies to one move can be many


class Feed:
    """The newest steps of one game, for each person by name and for those who watch (None)."""

    def __init__(self, game: SavedGame, awaited: list[str]) -> None:
        """In a rematch, the `awaited` people's browsers still show the last game's end."""
        self.game, self.awaited = game, awaited
        self.ended, self.tally = False, ""
        self._fingerprint = game.fingerprint
        self._stories: dict[str | None, Story] = {None: Story(game, watching=True)}
        self._stories |= {game.names[seat]: Story(game, seat) for seat in game.people}
        self.steps: dict[str | None, list[Step]] = {name: [] for name in self._stories}

    def read_on(self) -> None:
        """The steps are replaced all at once, so other threads may read them at any time."""
        self.steps = {
            name: (self.steps[name] + story.steps(last=_EVENTS_READ))[-_STEPS_KEPT:]
            for name, story in self._stories.items()
        }

    def opening(self) -> dict[str, Any]:
        """What stays the same for the whole game."""
        return {
            "game": self.game.id,
            "fingerprint": self._fingerprint,
            "rules": rules_with_cards(self.game.options),
            "has_call": bool(self.game.options.call),
        }

    def news(self, name: str | None, after: int) -> dict[str, Any]:
        """The steps after the event with this number, or after 0 the last few."""
        steps = steps_for_phone(self._stories[name], self.steps[name], after, self.game.options)
        return steps | {"tally": self.tally, "awaited": self.awaited}
