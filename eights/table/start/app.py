"""The first page, and the app that holds all pages."""

from typing import ClassVar

from rich.color import ColorType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from eights import SUIT_ORDER, Options, face_of
from eights.table.app import Cloth
from eights.table.canvas import Box, Canvas
from eights.table.cards import LARGE, draw_face
from eights.table.fullscreen import FullScreen
from eights.table.look import Colour, Ink, Look, style
from eights.table.start.answers import Answers
from eights.table.start.games import Games, resume
from eights.table.start.new_game import NewGame
from eights.table.start.parts import Desk, Notice, Page, Wish, plain
from eights.table.start.statistics import Statistics

_PAGES = {"New game": NewGame, "Games": Games, "Statistics": Statistics}


class Menu(OptionList):
    # Enter opens a page before the next key is looked at, so that a quick second one deals.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.open", "Open", key_display="Enter")
    ]


class Home(Page, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", "Quit")]

    def body(self) -> ComposeResult:
        with Vertical(id="felt"):
            yield Cloth()
            yield Menu()

    def on_mount(self) -> None:
        assert isinstance(self.app, StartApp)
        self.query_one(Cloth).canvas = _four_wild_cards(self.app.look)
        menu, options = self.query_one(Menu), [Option(name, name) for name in [*_PAGES, "Quit"]]
        self.unfinished = next(self.desk.store.entries(unfinished=True), None)
        if game := self.unfinished:
            people = game.people if game.people[1:] else []
            about = plain(f"Continue game {game.id}: {', '.join([*people, str(game.options)])}")
            options.insert(0, Option(about, "Continue"))
        menu.add_options(options).highlighted = 0

    async def action_open(self) -> None:
        option = self.query_one(Menu).highlighted_option
        chosen = option.id if option else None
        if chosen in _PAGES:
            await self.app.push_screen(_PAGES[chosen](self.desk))
        elif chosen == "Continue" and self.unfinished:
            resume(self, self.unfinished)
        else:
            self.app.exit()

    async def on_option_list_option_selected(self) -> None:
        await self.action_open()


class StartApp(FullScreen[Answers | Wish]):
    """It ends with the answers for a new game, with a wish, or with nothing."""

    CSS_PATH = "start.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+q,ctrl+d", "quit", show=False),
    ]

    def __init__(
        self, desk: Desk, at_game: int | None = None, trouble: str = "", look: Look | None = None
    ) -> None:
        """With `at_game`, it opens at that game in the list. `trouble` is told first."""
        super().__init__(look)
        self.desk, self.at_game, self.trouble = desk, at_game, trouble
        self.animation_level = "none"
        self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """The table's colours, for the style sheet."""
        look = getattr(self, "look", Look())  # Textual asks before the terminal is known, too
        return {colour.name.lower(): _in_css(colour, look) for colour in Colour}

    def get_default_screen(self) -> Home:
        return Home(self.desk)

    def on_mount(self) -> None:
        if self.at_game:
            self.push_screen(Games(self.desk, self.at_game))
        if self.trouble:
            self.push_screen(Notice("Sorry", self.trouble))

    def action_interrupt(self) -> None:
        self.fail(KeyboardInterrupt())


def _in_css(colour: Colour, look: Look) -> str:
    painted = style(Ink(paper=colour), look.colours or 16).bgcolor
    assert painted
    if painted.type in (ColorType.STANDARD, ColorType.DEFAULT):
        return f"ansi_{painted.name}"
    return painted.get_truecolor().hex


def _four_wild_cards(look: Look) -> Canvas:
    options, step = Options(), LARGE.width + 2
    canvas = Canvas(len(SUIT_ORDER) * step, LARGE.height, look)
    canvas.fill(Box(0, 0, canvas.width, canvas.height), Ink(paper=Colour.FELT))
    faces = {face.suit: face for face in (face_of(card, options) for card in options.wild_cards)}
    for number, suit in enumerate(SUIT_ORDER):
        draw_face(canvas, Box(1 + number * step, 0, *LARGE), faces[suit], Colour.FACE)
    return canvas
