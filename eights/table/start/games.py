"""The list of games, and what can be done with one."""

from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from eights import Entry, Refusal
from eights.table.start.parts import Desk, Notice, Page, Question, Wish, plain, worded


class GameList(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Resume, replay, coach or audit", key_display="Enter")
    ]


class Games(Page):
    HEADING = "Games"

    def __init__(self, desk: Desk, at_game: int | None = None) -> None:
        super().__init__(desk)
        self.at_game, self.unread = at_game, desk.store.entries(simulated=False)
        self.games: list[Entry] = []

    def body(self) -> ComposeResult:
        self.table = GameList(cursor_type="row")
        self.table.add_columns("ID", "Started", "Turns", "Result", "Rules")
        yield self.table

    def on_mount(self) -> None:
        while self._read_on() and self.games[-1].id > (self.at_game or self.games[0].id):
            pass
        rows = (row for row, game in enumerate(self.games) if game.id == self.at_game)
        self.table.move_cursor(row=next(rows, 0))
        self.watch(self.table, "scroll_y", self._keep_ahead, init=False)
        if not self.games:
            self.table.display = False
            self.mount(Static("No games yet.", classes="empty"))

    def on_resize(self) -> None:
        self._keep_ahead()

    def _keep_ahead(self) -> None:
        """Some games are always out of sight, or there would be nothing to scroll to."""
        while self.table.scroll_y + self.app.size.height > len(self.games) and self._read_on():
            pass

    def _read_on(self) -> bool:
        """A screenful at a time."""
        more = list(islice(self.unread, self.app.size.height))
        self.games += more
        self.table.add_rows(map(self._row, more))
        return bool(more)

    def _row(self, game: Entry) -> list[Text]:
        if game.status == "damaged":
            return [plain(game.id, "right"), *map(plain, ["", "", "damaged", ""])]
        started = plain(f"{game.started.astimezone():%Y-%m-%d %H:%M}")
        result, remarks = plain(game.result), plain(", ".join(self.desk.remarks(game)))
        result.truncate(24, overflow="ellipsis")
        return [plain(game.id, "right"), started, plain(game.turns, "right"), result, remarks]

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        game = self.games[event.cursor_row]
        actions = {"unfinished": ["resume", "replay"], "finished": ["replay", "coach"]}
        answers = {each.title(): each for each in [*actions.get(game.status, []), "audit"]}

        def act(action: str | None) -> None:
            if action == "resume":
                resume(self, game)
            elif action == "audit":
                self.app.push_screen(Notice("Audit", "\n".join(self.desk.audit(game.id))))
            elif action:
                self.app.exit(Wish(action, game.id))

        self.app.push_screen(Question(f"Game {game.id}", answers), act)


def resume(page: Page, game: Entry) -> None:
    """Where its people sit apart, ask first how it goes on."""
    store = page.desk.store
    try:
        apart, served = store.open(game.id).apart, store.hosting(game.id)
    except Refusal as refusal:
        page.app.push_screen(Notice("Sorry", worded(refusal)))
        return
    wish = Wish("resume", game.id)
    if not (apart or served):
        page.app.exit(wish)
        return
    here = {f"As {name}, at this keyboard": wish._replace(seat=name) for name in game.people}
    together = {"All at this keyboard, which counts as a look": wish}
    here = here | together if apart else {"At this keyboard": wish}
    phones = {"On phones in the home network": wish._replace(phones=True)}
    ways = phones | here if served else here | phones
    page.app.push_screen(Question(f"Resume game {game.id}", ways), page.app.exit)
