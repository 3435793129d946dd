"""The page of results: everybody's, one person's in detail, and the household's."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from eights import Tally, stats
from eights.table.start.parts import Page, plain


class Statistics(Page[None]):
    HEADING = "statistics"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "next table", key_display="Tab")
    ]

    def body(self) -> ComposeResult:
        self.yours, words = stats(self.desk.store), self.words
        everybody = {"": self.yours, **self.yours.by_person}
        self.names = [name for name in everybody if everybody[name].games]
        if not self.names:
            yield Static(words.no_results, classes="empty")
            return
        people = _table("people", words.results, words.person, *words.counts, words.shares[0])
        people.add_rows(_row(name or words.you, everybody[name]) for name in self.names)
        yield people
        yield _table("details", "", words.games_by, *words.counts, words.shares[0])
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
        for title, parts in (
            (words.under_rules, total.by_rules),
            (words.against_bots, total.by_bots),
        ):
            for part in sorted(parts, key=lambda part: -parts[part].games):
                details.add_row(*_row(title(part), parts[part]))


def _table(id: str, title: str, first: str, *counts: str) -> DataTable[Text]:
    table = DataTable[Text](id=id, cursor_type="row")
    table.border_title = title
    table.add_column(first, width=32 if counts[1:] else None)
    table.add_columns(*counts)
    return table


def _row(name: str, tally: Tally) -> list[Text]:
    counts = [f"{count:,}" for count in (tally.games, tally.won, tally.lost, tally.undecided)]
    figures = [*counts, f"{tally.won / tally.games:.0%}"]
    return [plain(name), *(plain(figure, "right") for figure in figures)]
