"""The page of results: everybody's, one person's in detail, and the household's."""

import asyncio
from contextlib import closing
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from eights import Refusal, Tally, stats
from eights.coaching.trend import trend
from eights.table.start.parts import Notice, Page, plain
from eights.table.worker import SlowWork
from eights.text import start as words
from eights.text.rule_sets import saved_names

LAST = 10  # games that the coach goes through


class Statistics(Page[None]):
    TITLE = words.STATISTICS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "coach", words.TREND),
        Binding("tab", "app.focus_next", words.NEXT_TABLE, key_display="Tab"),
    ]

    def body(self) -> ComposeResult:
        self.yours, self.saved = stats(self.desk.store), saved_names()
        everybody = {"": self.yours, **self.yours.by_person}
        self.names = [name for name in everybody if everybody[name].games]
        if not self.names:
            yield Static(words.NO_RESULTS, classes="empty")
            return
        people = _table("people", words.RESULTS, words.PERSON, *words.FIGURES)
        people.add_rows(_row(name or words.YOU, everybody[name]) for name in self.names)
        yield people
        yield Static(id="par")
        yield _table("details", "", words.GAMES_BY, *words.FIGURES)
        if self.yours.household:
            household = _table("household", *words.HOUSEHOLD)
            for rivalry in self.yours.household:
                household.add_row(plain(rivalry), plain(f"{rivalry.games:,}", "right"))
            yield household

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.data_table.id != "people":
            return
        name = self.names[event.cursor_row]
        total = stats(self.desk.store, name) if name else self.yours
        details, streaks = self.query_one("#details", DataTable).clear(), total.streaks
        told = words.STREAKS[streaks.current_outcome or "undecided"]
        details.border_title = plain(
            told(name=name or words.YOU, count=streaks.current, best=streaks.longest_won)
        )
        par = words.par(won=total.won, games=total.games, par=round(total.par, 1))
        self.query_one("#par", Static).update(par)
        for rules, tally in _most_first(total.by_rules):
            name = ", ".join(self.saved.get(rules, [rules]))
            details.add_row(*_row(words.under_rules(rules=name), tally))
        for bots, tally in _most_first(total.by_bots):
            details.add_row(*_row(words.against_bots(bots=bots), tally))

    async def action_coach(self) -> None:
        if self.names:
            name = self.names[self.query_one("#people", DataTable).cursor_row]
            await self.app.push_screen(notice := Notice(words.coaching(share=0), words.TREND))
            notice.run_worker(self._coach(name or None, notice))  # it ends with the notice

    async def _coach(self, name: str | None, notice: Notice) -> None:
        """What `eights coach --last` says of a person."""
        work = SlowWork(lambda progress: trend(self.desk.store, LAST, name, progress=progress))
        with closing(work):
            while not work.future.done():
                await asyncio.sleep(0.1)
                notice.tell(words.coaching(share=work.share))
        try:
            notice.tell("\n".join(work.future.result().lines()))
        except Refusal as refusal:
            notice.tell(str(refusal))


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
