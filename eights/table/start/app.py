"""The first page, and the app that holds all pages."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.widgets import OptionList

from eights import SUIT_ORDER, Entry, Options, face_of
from eights.table.app import Cloth
from eights.table.canvas import Canvas
from eights.table.cards import LARGE, draw_face
from eights.table.fullscreen import STYLES, FullScreen
from eights.table.look import Colour, Look, ink
from eights.table.start.answers import Answers
from eights.table.start.games import Games, resume
from eights.table.start.new_game import NewGame
from eights.table.start.parts import Desk, Notice, Page, Wish, plain
from eights.table.start.statistics import Statistics
from eights.text import start as words
from eights.text.rule_sets import name_of_rules


class Menu(OptionList):
    # OptionList's own Enter sends a message, which a quick second Enter would overtake.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.open", words.OPEN, key_display="Enter")
    ]


class Home(Page[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", words.QUIT)]

    def body(self) -> ComposeResult:
        with Vertical(id="felt"):
            yield Cloth()
            yield Menu()

    def on_mount(self) -> None:
        assert isinstance(self.app, StartApp)
        self.query_one(Cloth).canvas = _four_wild_cards(self.app.look)
        self.entries: dict[str, Entry | type[Page[None]] | Wish | None] = {
            words.NEW_GAME: NewGame,
            words.GAMES: Games,
            words.STATISTICS: Statistics,
            words.ROOM: Wish("serve", 0),
            words.QUIT: None,
        }
        if game := next(self.desk.store.entries(unfinished=True), None):
            people = game.people if game.people[1:] else []
            fork = [words.FORK] if game.fork else []
            about = ", ".join([*fork, *people, name_of_rules(game.options)])
            self.entries = {words.go_on(id=game.id, about=about): game, **self.entries}
        self.query_one(Menu).add_options(map(plain, self.entries)).highlighted = 0

    async def action_open(self) -> None:
        chosen = list(self.entries.values())[self.query_one(Menu).highlighted or 0]
        if isinstance(chosen, Entry):
            resume(self, chosen)
        elif isinstance(chosen, type):
            await self.app.push_screen(chosen(self.desk))
        else:
            self.app.exit(chosen)

    async def on_option_list_option_selected(self) -> None:
        await self.action_open()


class StartApp(FullScreen[Answers | Wish]):
    """It ends with the answers for a new game, with a wish, or with nothing."""

    CSS_PATH = [STYLES, "start.tcss"]  # noqa: RUF012

    def __init__(self, desk: Desk, at_game: int | None = None, trouble: str = "") -> None:
        """With `at_game`, it opens at that game in the list. `trouble` is told first."""
        super().__init__()
        self.desk, self.at_game, self.trouble = desk, at_game, trouble

    def get_default_screen(self) -> Home:
        return Home(self.desk)

    def on_mount(self) -> None:
        if self.at_game:
            self.push_screen(Games(self.desk, self.at_game))
        if self.trouble:
            self.push_screen(Notice(self.trouble))


def _four_wild_cards(look: Look) -> Canvas:
    options, step = Options(), LARGE.width + 2
    canvas = Canvas(len(SUIT_ORDER) * step, LARGE.height, look)
    canvas.fill(Region(0, 0, canvas.width, canvas.height), ink(None, Colour.FELT))
    faces = {face.suit: face for face in (face_of(card, options) for card in options.wild_cards)}
    for number, suit in enumerate(SUIT_ORDER):
        draw_face(canvas, Region(1 + number * step, 0, *LARGE), faces[suit], Colour.FACE)
    return canvas
