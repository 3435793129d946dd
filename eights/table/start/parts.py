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

from eights import Entry, Options, Refusal, Store
from eights.table.look import BRIGHT
from eights.table.sheets import SheetView, prose
from eights.text import start as words

BACK = Binding("escape,q", "dismiss", words.BACK, key_display="Esc")

T = TypeVar("T")


class Desk(NamedTuple):
    """What the start screen works with: the store, and functions that the commands lend it."""

    store: Store
    remarks: Callable[[Entry, dict[str, list[str]]], list[str]]  # given the saved sets' names
    audit: Callable[[int], Iterable[str]]
    warning: Callable[[Options], str]  # before a deal, or nothing


class Wish(NamedTuple):
    """What the visitor wants done with a saved game."""

    action: str  # "resume", "replay" or "coach". "serve" opens the room, and needs no game.
    game_id: int
    seat: str | None = None
    phones: bool = False


def plain(text: object, justify: Literal["left", "right"] = "left") -> Text:
    """Never markup, and never a command to the terminal."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", str(text)), justify=justify)


class RulesText(VerticalScroll):
    """A line that sums up or refuses, above the rules in sentences."""

    def compose(self) -> ComposeResult:
        yield Static(id="summary")
        yield Static(id="sentences")

    def show(self, said: str | Refusal, rules: list[str], known: list[str]) -> None:
        """Rules that are not among the `known` ones come first, and stand out."""
        summary = self.query_one("#summary", Static).set_class(not isinstance(said, str), "refused")
        summary.update(plain(said))
        summary.display = bool(said)
        new = [Text(rule, BRIGHT) for rule in rules if rule not in known]
        old = [Text(rule) for rule in rules if rule in known]
        self.query_one("#sentences", Static).update(Text(" ").join([*new, *old]))


class Page(Screen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def compose(self) -> ComposeResult:
        yield Static(" · ".join(filter(None, [words.TITLE, self.title])), id="heading")
        yield from self.body()
        yield Footer()

    def body(self) -> ComposeResult:
        raise NotImplementedError


class Picker(ModalScreen[T]):
    """A few lines to choose from, each with the answer that it stands for."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, title: str, answers: dict[str, T], present: str = "") -> None:
        super().__init__()
        self._answers, self._list = list(answers.values()), OptionList(*map(plain, answers))
        self._list.border_title = plain(title)
        self._list.highlighted = list(answers).index(present) if present in answers else 0
        self._list.styles.width = max(44, len(title) + 8, *(len(each) + 4 for each in answers))

    def compose(self) -> ComposeResult:
        yield self._list
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._answers[event.option_index])


class Notice(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [BACK, Binding("enter", "dismiss", show=False)]

    def __init__(self, text: str | Refusal, title: str = words.SORRY) -> None:
        super().__init__()
        self._title, self._text = title, str(text)

    def compose(self) -> ComposeResult:
        yield SheetView()
        yield Footer()

    def on_resize(self) -> None:
        self.tell(self._text)

    def tell(self, text: str) -> None:
        self._text, sheet = text, prose(self._title, plain(text).plain)
        self.query_one(SheetView).show(sheet, self.size - (0, 2))
