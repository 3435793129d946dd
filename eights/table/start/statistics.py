"""The page of results: everybody's, one person's in detail, and the household's."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from eights import Refusal, Store, Tally, stats
from eights.coaching.trend import trend
from eights.table.start.parts import Notice, Page, plain
from eights.table.worker import SlowWork

LAST = 10  # games that the coach goes through


class Statistics(Page[None]):
    HEADING = "statistics"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "coach", "trend"),
        Binding("tab", "app.focus_next", "next table", key_display="Tab"),
    ]

    def body(self) -> ComposeResult:
        self.yours, words = stats(self.desk.store), self.words
        everybody = {"": self.yours, **self.yours.by_person}
        self.names = [name for name in everybody if everybody[name].games]
        if not self.names:
            yield Static(words.no_results, classes="empty")
            return
        people = _table("people", words.results, words.person, *words.counts, *words.shares)
        people.add_rows(_row(name or words.you, everybody[name]) for name in self.names)
        yield people
        yield Static(id="par")
        yield _table("details", "", words.games_by, *words.counts, *words.shares)
        if self.yours.household:
            household = _table("household", *words.household)
            for rivalry in self.yours.household:
                household.add_row(plain(rivalry), plain(f"{rivalry.games:,}", "right"))
            yield household

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.data_table.id != "people":
            return
        name = self.names[event.cursor_row]
        total = stats(self.desk.store, name) if name else self.yours
        words, details = self.words, self.query_one("#details", DataTable).clear()
        streaks = total.streaks.current_outcome, total.streaks.current, total.streaks.longest_won
        details.border_title = plain(words.streaks(name or words.you, *streaks))
        self.query_one("#par", Static).update(words.par(total.won, total.games, total.par))
        parts = [(words.under_rules(rules), each) for rules, each in _most_first(total.by_rules)]
        parts += [(words.against_bots(bots), each) for bots, each in _most_first(total.by_bots)]
        details.add_rows(_row(*part) for part in parts)

    def action_coach(self) -> None:
        if self.names:
            name = self.names[self.query_one("#people", DataTable).cursor_row]
            self.app.push_screen(LastGames(self.desk.store, name or None))


class LastGames(Notice):
    """What `eights coach --last` says of a person."""

    def __init__(self, store: Store, name: str | None) -> None:
        super().__init__(self.words.entries["trend"], self.words.coaching(0))
        self._work = SlowWork(lambda progress: trend(store, LAST, name, progress=progress))

    def on_mount(self) -> None:
        self._ticking = self.set_interval(0.1, self._tick)

    def on_unmount(self) -> None:
        self._work.wanted = False

    def _tick(self) -> None:
        if not self._work.future.done():
            return self.tell(self.words.coaching(self._work.share))
        self._ticking.stop()
        try:
            self.tell("\n".join(self._work.future.result().lines()))
        except Refusal as refusal:
            self.tell(str(refusal))


def _most_first(parts: dict[str, Tally]) -> list[tuple[str, Tally]]:
    return sorted(parts.items(), key=lambda part: -part[1].games)


def _table(id: str, title: str, first: str, *counts: str) -> DataTable[Text]:
    table = DataTable[Text](id=id, cursor_type="row")
    table.border_title = title
    table.add_column(first, width=32 if counts[1:] else None)
    table.add_columns(*counts)
    return table


def _row(name: str, tally: Tally) -> list[Text]:
    counts = [f"{count:,}" for count in (tally.games, tally.won, tally.lost, tally.undecided)]
    figures = [*counts, *(f"{each / tally.games:.0%}" for each in (tally.won, tally.par))]
    return [plain(name), *(plain(figure, "right") for figure in figures)]
