"""What the start screen is given and gives back, and the parts that its pages share."""

import re
from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Footer, OptionList, Static

from eights import Entry, Options, Store

BACK = Binding("escape,q", "app.pop_screen", "Back", key_display="Esc")

T = TypeVar("T")


class Desk(NamedTuple):
    """The store, and the commands' own words for what is in it."""

    store: Store
    remarks: Callable[[Entry], list[str]]
    audit: Callable[[int], Iterable[str]]
    warning: Callable[[Options], str]  # before a deal, or nothing


class Wish(NamedTuple):
    """To do something with a saved game."""

    action: str  # "resume", "replay" or "coach"
    game_id: int
    seat: str | None = None
    phones: bool = False


def plain(text: object, justify: Literal["left", "right"] = "left") -> Text:
    """Never markup, and never a command to the terminal."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", str(text)), justify=justify)


def worded(refusal: Exception) -> str:
    """A refusal names Python's arguments, as in `hand_size`."""
    return re.sub(r"`(\w+)`", lambda name: name[1].replace("_", " "), str(refusal))


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]
    HEADING = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def compose(self) -> ComposeResult:
        yield Static(" · ".join(filter(None, ["Crazy Eights", self.HEADING])), id="heading")
        yield from self.body()
        yield Footer()

    def body(self) -> ComposeResult:
        raise NotImplementedError


class Question(ModalScreen[T]):
    """A few lines to choose from, each with the answer that it stands for."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, title: str, answers: dict[str, T]) -> None:
        super().__init__()
        self._answers, self._list = list(answers.values()), OptionList(*map(plain, answers))
        self._list.border_title = plain(title)

    def compose(self) -> ComposeResult:
        yield self._list
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._answers[event.option_index])


class Notice(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [BACK, Binding("enter", "app.pop_screen", show=False)]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._sheet = VerticalScroll(Static(plain(text)))
        self._sheet.border_title = plain(title)

    def compose(self) -> ComposeResult:
        yield self._sheet
        yield Footer()
