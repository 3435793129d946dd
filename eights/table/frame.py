"""All that one frame shows. A card that is not in here cannot reach the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import bidirectional

from eights import Face, Game, Offer, Options, Scene, Sentence, Step, Story, face_of
from eights.table.canvas import LEFT_TO_RIGHT, Line
from eights.table.look import Look

RECENT = 100  # steps: enough to fill the tallest pane


class Key(NamedTuple):
    """An entry of the footer. A click on it gives its command, as the key does."""

    label: str
    does: str
    command: str = ""


class Sheet(NamedTuple):
    """A page that lies over the table, such as the rules."""

    title: str
    lines: Callable[[int], list[Line]]  # for a width
    won_at: float | None = None  # by the monotonic clock, if it tells of a win at this keyboard
    muted: bool = False  # it tells of a loss


class Flight(NamedTuple):
    seat: int
    card: str | None  # that is being played; one that is being drawn is seen from behind
    share: float  # of the way


@dataclass(frozen=True)
class Frame:
    title: Sequence[str]  # its parts, of which the first matters most
    options: Options
    names: Sequence[str]
    scene: Scene
    step: Step  # the newest that is shown
    recent: Sequence[Sentence]
    near: int  # the seat at the bottom of the screen
    keys: Sequence[Key] = ()
    recap: Sequence[Sentence] = ()  # of the last step, shown where there is room
    message: Line = field(default_factory=list)
    remarks: Sequence[str] = ()  # shown before the scene's warnings
    invitation: str = ""
    moves: Sequence[str] = ()  # that can be made now
    chosen: str | None = None  # the card under the cursor
    suit: str | None = None  # the suit under the cursor, while one is being picked
    drawn: str | None = None
    chances: Mapping[str, float] = field(default_factory=dict)
    best: str | None = None
    veiled: bool = False  # the near hand waits for its owner to turn it up
    flight: Flight | None = None
    sheet: Sheet | None = None
    scroll: int = 0
    confetti: float = 0  # the seconds for which it has fallen
    turns: range | None = None  # of a replay, which gets a slider
    marks: Sequence[int] = ()  # the turns on it that have a mistake

    def face(self, card: str) -> Face:
        return face_of(card, self.options)

    def faces(self, seat: int) -> list[Face]:
        """None of a hand that lies face down."""
        return [self.face(card) for card in self.scene.places[seat].hand or ()]

    def name(self, seat: int) -> str:
        return "You" if seat == self.scene.you else self.names[seat]


QUIT = Key("q", "Quit", "q")
RULES = Key("r", "Rules", "r")
RESIGN = Key("x", "Resign", "x")
BACK = Key("Esc", "Back", "escape")


def frame_after(steps: Sequence[Step], story: Story, game: Game, look: Look) -> Frame:
    """The table after the last of these steps, with no keys yet."""
    step, recent = steps[-1], story.recap(steps[-RECENT:])
    rules = [str(game.options)] if game.options.house_rules() else []
    return Frame(
        title=[f"Game {game.id}", *rules] if game.id else rules,
        options=game.options,
        names=fit_to_show(game.names, look),
        scene=step.scene,
        step=step,
        recent=recent,
        near=story.you or 0,
        recap=recent[len(recent) - len(step.sentences) :],
    )


def moves_of(offer: Offer) -> list[str]:
    return [*offer.cards, offer.draw_or_pass] if offer.draw_or_pass else offer.cards


def fit_to_show(names: Sequence[str], look: Look) -> list[str]:
    """A name that the terminal cannot spell gives way to its seat's number."""
    shown = []
    for seat, name in enumerate(names):
        if look.ascii and look.spelled(name) != name:
            name = f"Player {seat}"
        elif {"R", "AL"}.intersection(map(bidirectional, name)):
            name += LEFT_TO_RIGHT  # or the number beside it would change sides
        shown.append(name)
    return shown
