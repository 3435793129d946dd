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
from eights.text import start as words
from eights.text.rule_sets import saved_names


class GameList(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", words.USE, key_display="Enter")
    ]


class Games(Page[None]):
    TITLE = words.GAMES

    def __init__(self, desk: Desk, at_game: int | None = None) -> None:
        super().__init__(desk)
        self.at_game, self.unread = at_game, desk.store.entries(simulated=False)
        self.games: list[Entry] = []
        self.saved = saved_names()

    def body(self) -> ComposeResult:
        self.table = GameList(cursor_type="row")
        self.table.add_columns(*words.OF_A_GAME)
        yield self.table

    def on_mount(self) -> None:
        while self._read_on() and self.games[-1].id > (self.at_game or self.games[0].id):
            pass
        rows = (row for row, game in enumerate(self.games) if game.id == self.at_game)
        self.table.move_cursor(row=next(rows, 0))
        self.watch(self.table, "scroll_y", self._keep_ahead, init=False)
        if not self.games:
            self.table.display = False
            self.mount(Static(words.NO_GAMES, classes="empty"))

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
            why = words.NEWER if game.status == "newer" else words.DAMAGED
            return [plain(game.id, "right"), *map(plain, ["", "", why, ""])]
        started = plain(f"{game.started.astimezone():%Y-%m-%d %H:%M}")
        remarks = plain(", ".join(self.desk.remarks(game, self.saved)))
        result = plain(game.result)
        result.truncate(24, overflow="ellipsis")
        return [plain(game.id, "right"), started, plain(game.turns, "right"), result, remarks]

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        game = self.games[event.cursor_row]
        offered = {"unfinished": ["resume", "replay"], "finished": ["replay", "coach"]}
        actions = {words.ACTIONS[each]: each for each in [*offered.get(game.status, []), "audit"]}

        def act(action: str | None) -> None:
            if action == "resume":
                resume(self, game)
            elif action == "audit":
                found = "\n".join(self.desk.audit(game.id))
                self.app.push_screen(Notice(found, words.ACTIONS[action]))
            elif action:
                self.app.exit(Wish(action, game.id))

        self.app.push_screen(Picker(words.game(id=game.id), actions), act)


def resume(page: Page[None], game: Entry) -> None:
    """Where its people sit apart, ask first how it goes on."""
    store = page.desk.store
    try:
        apart, served = store.open(game.id).apart, room_of(store, game.id)
    except Refusal as refusal:
        page.app.push_screen(Notice(refusal))
        return
    wish = Wish("resume", game.id)
    if not (apart or served):
        page.app.exit(wish)
        return
    here = {words.here_as(name=name): wish._replace(seat=name) for name in game.people}
    here = here | {words.TOGETHER: wish} if apart else {words.HERE: wish}
    phones = {words.ON_PHONES: wish._replace(phones=True)}
    ways = phones | here if served else here | phones
    asking = Picker(words.resume(id=game.id), ways)
    page.app.push_screen(asking, lambda way: page.app.exit(way) if way else None)
