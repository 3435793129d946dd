"""All that the table shows at one moment. A card that is not in here cannot reach the screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rich.text import Text

from eights import Face, Game, Offer, Options, Scene, Sentence, Step, Story, face_of
from eights.table.look import Look
from eights.table.sheets import Sheet
from eights.text import table as words
from eights.text.keys import Key
from eights.text.words import set_off

RECENT = 100  # steps: enough to fill the tallest pane


class Flight(NamedTuple):
    seat: int
    card: str | None  # None for one that is being drawn, which is seen from behind
    share: float  # of its way, from 0 to 1


@dataclass(frozen=True)
class Picture:
    title: Sequence[str]  # its parts, of which the first matters most
    options: Options
    names: Sequence[str]
    scene: Scene
    step: Step  # the newest that is shown
    recent: Sequence[Sentence]
    near: int  # the seat at the bottom of the screen
    footer: Sequence[Key] = ()  # the key that quits comes by itself
    recap: Sequence[Sentence] = ()  # of the last step, shown where there is room
    message: Text = field(default_factory=Text)
    remarks: Sequence[str] = ()  # shown before the scene's warnings
    invitation: str = ""
    moves: Sequence[str] = ()  # that can be made now
    chosen: str | None = None  # the card under the cursor
    suit: str | None = None  # the suit under the cursor, while one is being picked
    drawn: str | None = None
    chances: Mapping[str, float] = field(default_factory=dict)
    best: str | None = None
    flight: Flight | None = None
    sheet: Sheet | None = None
    asking: str = ""  # a question, to which a number is typed
    confetti: float = 0  # the seconds for which it has fallen
    turns: range | None = None  # of a replay, which gets a slider
    marks: Sequence[int] = ()  # the turns on it that have a mistake

    def face(self, card: str) -> Face:
        return face_of(card, self.options)

    def faces(self, seat: int) -> list[Face]:
        """The cards of a hand. If it lies face down, the list is empty."""
        return [self.face(card) for card in self.scene.places[seat].hand or ()]

    def name(self, seat: int) -> str:
        return words.YOU if seat == self.scene.you else self.names[seat]

    def bot(self, seat: int) -> str:
        """What plays in a seat. Nothing for a person."""
        place = self.scene.places[seat]
        return words.STAND_IN if place.stand_in else place.bot

    @property
    def others(self) -> list[int]:
        """The seats but for the near one, clockwise from it."""
        return [(self.near + step) % len(self.names) for step in range(1, len(self.names))]

    def saying(self, message: Text) -> "Picture":
        """With this message alone below the piles."""
        return replace(self, recap=[], message=message)


def picture_after(
    steps: Sequence[Step], story: Story, game: Game, look: Look, rules_name: str
) -> Picture:
    """The table after the last of these steps, with no keys yet."""
    step, recent = steps[-1], story.recap(steps[-RECENT:])
    told = next((each.sentences for each in reversed(steps) if each.sentences), [])
    rules = [rules_name] if game.options.house_rules() else []
    return Picture(
        title=[words.game(id=game.id), *rules] if game.id else rules,
        options=game.options,
        names=fit_to_show(game.names, look),
        scene=step.scene,
        step=step,
        recent=recent,
        near=story.you or 0,
        recap=recent[len(recent) - len(told) :],
    )


def moves_of(offer: Offer) -> list[str]:
    return [*offer.cards, offer.draw_or_pass] if offer.draw_or_pass else offer.cards


def fit_to_show(names: Sequence[str], look: Look) -> list[str]:
    """A name that the terminal cannot spell gives way to its seat's number."""
    return [
        words.player(seat=seat) if look.ascii and look.spelled(name) != name else set_off(name)
        for seat, name in enumerate(names)
    ]
