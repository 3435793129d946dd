"""The list of games, and what can be done with one."""

from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from eights import Entry, Refusal
from eights.room.stored import room_of
from eights.table.start.parts import Desk, Notice, Page, Picker, Wish, plain


class GameList(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "use", key_display="Enter")
    ]


class Games(Page[None]):
    HEADING = "games"

    def __init__(self, desk: Desk, at_game: int | None = None) -> None:
        super().__init__(desk)
        self.at_game, self.unread = at_game, desk.store.entries(simulated=False)
        self.games: list[Entry] = []

    def body(self) -> ComposeResult:
        self.table = GameList(cursor_type="row")
        self.table.add_columns(*self.words.of_a_game)
        yield self.table

    def on_mount(self) -> None:
        while self._read_on() and self.games[-1].id > (self.at_game or self.games[0].id):
            pass
        rows = (row for row, game in enumerate(self.games) if game.id == self.at_game)
        self.table.move_cursor(row=next(rows, 0))
        self.watch(self.table, "scroll_y", self._keep_ahead, init=False)
        if not self.games:
            self.table.display = False
            self.mount(Static(self.words.no_games, classes="empty"))

    def on_resize(self) -> None:
        self._keep_ahead()

    def _keep_ahead(self) -> None:
        """Read more games than are in sight, so that the list can be scrolled on."""
        while self.table.scroll_y + self.app.size.height > len(self.games) and self._read_on():
            pass

    def _read_on(self) -> bool:
        """A screenful at a time."""
        more = list(islice(self.unread, self.app.size.height))
        self.games += more
        self.table.add_rows(map(self._row, more))
        return bool(more)

    def _row(self, game: Entry) -> list[Text]:
        if not game.seats:
            why = self.words.newer if game.status == "newer" else self.words.damaged
            return [plain(game.id, "right"), *map(plain, ["", "", why, ""])]
        started = plain(f"{game.started.astimezone():%Y-%m-%d %H:%M}")
        result, remarks = plain(game.result), plain(", ".join(self.desk.remarks(game)))
        result.truncate(24, overflow="ellipsis")
        return [plain(game.id, "right"), started, plain(game.turns, "right"), result, remarks]

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        game = self.games[event.cursor_row]
        actions = {"unfinished": ["resume", "replay"], "finished": ["replay", "coach"]}
        entries = self.words.entries
        answers = {entries[each]: each for each in [*actions.get(game.status, []), "audit"]}

        def act(action: str | None) -> None:
            if action == "resume":
                resume(self, game)
            elif action == "audit":
                self.app.push_screen(Notice(entries["audit"], "\n".join(self.desk.audit(game.id))))
            elif action:
                self.app.exit(Wish(action, game.id))

        self.app.push_screen(Picker(self.words.game(game.id), answers), act)


def resume(page: Page[None], game: Entry) -> None:
    """Where its people sit apart, ask first how it goes on."""
    store, words = page.desk.store, page.words
    try:
        apart, served = store.open(game.id).apart, room_of(store, game.id)
    except Refusal as refusal:
        page.app.push_screen(Notice(words.sorry, str(refusal)))
        return
    wish = Wish("resume", game.id)
    if not (apart or served):
        page.app.exit(wish)
        return
    here = {words.here_as(name): wish._replace(seat=name) for name in game.people}
    here = here | {words.together: wish} if apart else {words.here: wish}
    phones = {words.on_phones: wish._replace(phones=True)}
    ways = phones | here if served else here | phones
    asking = Picker(words.resume(game.id), ways)
    page.app.push_screen(asking, lambda way: page.app.exit(way) if way else None)
