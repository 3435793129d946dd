"""The assignment's lines for each event, live and in replay alike. They are never translated."""

from collections.abc import Callable, Collection, Container, Sequence

from msgspec import Struct

from eights.engine import events as e
from eights.engine.history import Stop
from eights.engine.rules import view_of
from eights.engine.seats import names
from eights.engine.state import State
from eights.text.words import LABELS, counted_as, menu, prompt

# The asides that show in the transcript, and what a person types for each.
_TYPED: dict[type, str] = {
    e.Peeked: "?",
    e.TookBack: "undo",
    e.Resigned: "resign",
    e.Called: "call",
    e.StoodIn: "",
    e.CameBack: "",
}
# The lines that need no more than a name.
_DEEDS: dict[type, str] = {
    e.Skipped: " {} is skipped\n",
    e.Reversed: " {} reversed the order of play\n",
    e.WentAgain: " {} has another turn\n",
    e.Called: " {} calls last card\n",
    e.Withdrew: " The others play on without {}\n",
    e.StoodIn: " A bot stands in for {}\n",
    e.CameBack: " {} is back\n",
    e.TookBack: " {} took back a move\n",
}
_NO_WINNER = {
    "empty_stockpile": "Stockpile is empty. Nobody won.\n",
    "all_passed": "Everyone passed. Nobody won.\n",
    "turn_limit": "Turn limit reached. Nobody won.\n",
}

Paint = Callable[[str, bool], str]  # a card or suit, and whether it is a card that fits


def plain(card: str, fits: bool) -> str:
    return card


class Told(Struct):
    """What one event adds to the transcript."""

    text: str  # with what leads up to it: the turn's opening, a menu, a prompt and its answer
    line: str  # the one line that tells the event, if any does


class Transcript:
    """Prints the stops of a walk through a game, whose `state` it only reads.

    The people in `seats` get menus and prompts, and the others are told of as bots are.
    A turn's opening lines wait for its first event or its prompt: only then is it
    certain that the turn takes place, and whose it is.
    """

    def __init__(
        self, state: State, seats: Collection[int], paint: Paint, numbers: bool, reveal: bool
    ) -> None:
        self.state = state
        self.echo = True  # or else it is shown live on a terminal, which writes the answers itself
        self.discreet = False  # it is shown to a player, who is not to learn of others' rows
        self._seats, self._paint, self._numbers, self._reveal = seats, paint, numbers, reveal
        self._you = next(iter(seats)) if len(seats) == 1 else -1
        self._names = names(self.state.start.seats)
        self._round = self._turn = 0  # the last that were opened
        self._menu_shown = self._prompt_open = False

    def tell(self, stop: Stop) -> Told:
        table, event, lead, answered = self.state.table, stop.event, "", ""
        if stop.move or (stop.chosen and type(event) in _TYPED):
            lead = self.ask()
            if self._prompt_open:
                on_turn = getattr(event, "seat", table.seat) == table.seat
                typed = self._answered((stop.move or _TYPED[type(event)]) if on_turn else "")
                lead, answered = lead + typed, prompt(table) + typed
        elif type(event) is e.Buried:
            lead = self._open_round()
        lines = self._lines(event)
        first = "" if type(event) is e.Peeked else lines.partition("\n")[0]
        return Told(lead + lines, first or answered.removesuffix("\n"))

    def _is_asked(self, seat: int) -> bool:
        return seat in self._seats and not self.state.table.has_stand_in(seat)

    def ask(self) -> str:
        """Whatever is still to be shown of the turn, down to the prompt if it is the viewer's."""
        table = self.state.table
        if table.over or self._prompt_open:
            return ""
        asked, turn = self._is_asked(table.seat), table.turn
        text = self._open_turn(turn, asked) if turn != self._turn else ""
        if not asked:
            return text
        if not (self._menu_shown or table.declaring):
            view = view_of(self.state, table.seat)
            text += self._labelled(list(menu(view).values()), view.playable) + "\n"
        self._menu_shown = self._prompt_open = True
        return text + prompt(table)

    def _answered(self, answer: str) -> str:
        self._prompt_open, self._menu_shown = False, answer in ("?", "call")
        if not self.echo:
            return ""
        if not self.state.table.declaring:
            offered = menu(view_of(self.state, self.state.table.seat))
            answer = next((label for label in offered if offered[label] == answer), answer)
        return answer + "\n"

    def _open_round(self) -> str:
        table = self.state.table
        opened, self._round = self._round, table.round
        return f"[ Round {table.round} ]\n" if table.options.to and opened != table.round else ""

    def _open_turn(self, turn: int, asked: bool) -> str:
        table, self._turn = self.state.table, turn
        text = self._open_round()
        if self._numbers:
            text += f"[ Turn {turn} ]\n"
        text += f"Pile has {self._paint(table.top, False)}"
        if asked:
            whose = "your" if table.seat == self._you else f"{self._names[table.seat]}'s"
            text += f" <--- {whose} turn"
        if self._reveal:
            hands = self._hands(margin="  | ")
            text += f"\n{hands}  | Stockpile has {counted_as(table.stock, 'card')}"
        return text + "\n"

    def _lines(self, event: e.Event) -> str:
        """What an event adds to the transcript, given the state before it."""
        table, seat = self.state.table, getattr(event, "seat", 0)
        who, other = self._names[seat], not self._is_asked(seat)
        match event:
            case e.Played() if other:
                return f" {who} chose {self._paint(event.card, False)}\n"
            case e.Drew() if other:
                return f" {who} drawing...\n"
            case e.Declared() if other:
                return f" {who} declared suite {self._paint(event.suit, False)}\n"
            case e.Peeked() if not other:
                return self._hands(without=seat)
            case e.Passed() if table.following and other and self.discreet:
                return ""  # it would tell that they hold another card of that rank
            case e.Passed():
                return f" {who} passes\n" + _forgiven(who, table.penalty)
            case e.Forgot(fine=0):
                return f" {who} did not call last card, but nothing is left to draw\n"
            case e.Forgot():
                fine = counted_as(event.fine, "card")
                return f" {who} did not call last card, and draws {fine}\n"
            case e.Penalised():
                return f" {who} owes {counted_as(event.owed, 'card')}\n"
            case e.Paid():
                taken = counted_as(table.drawn, "card")
                return f" {who} took a penalty of {taken}\n" + _forgiven(who, event.forgiven)
            case e.Reshuffled():
                size = counted_as(len(event.order), "card")
                return f" Pile reshuffled into a stockpile of {size}\n"
            case e.Buried():
                return f" {self._paint(event.card, False)} is buried in the stockpile\n"
            case e.Resigned():
                return f"{self._subject(seat)} resigned.\n"
            case e.RoundEnded():
                return self._result(event, "won") + self._scores(event.points)
            case e.Ended(why="reached_points"):
                return f"{self._subject(event.winner)} won the match!\n"
            case e.Ended():
                return self._result(event, "won the match" if table.options.to else "won")
        return _DEEDS.get(type(event), "").format(who)

    def _result(self, end: e.Ended | e.RoundEnded, won: str) -> str:
        headline = _NO_WINNER.get(end.why, "")
        if end.winner is not None:
            headline = f"{self._subject(end.winner)} {won}!\n"
        return f"{headline}[ Final card distributions ]\n{self._hands()}"

    def _scores(self, points: Sequence[int]) -> str:
        table, width = self.state.table, max(map(len, self._names))
        rows = (
            f"{name:<{width}} {had:>5} + {won:>3} = {had + won:>5}\n"
            for name, had, won in zip(self._names, table.scores, points, strict=True)
        )
        title = f"[ Scores after round {table.round}, playing to {table.options.to} ]\n"
        return title + "".join(rows)

    def _subject(self, seat: int | None) -> str:
        if seat is None:
            return "Nobody"
        return "You" if seat == self._you else self._names[seat]

    def _hands(self, without: int | None = None, margin: str = "") -> str:
        return "".join(
            f"{margin}{self._names[seat]}{self._labelled(hand)}\n"
            for seat, hand in enumerate(self.state.hands)
            if seat != without
        )

    def _labelled(self, items: Sequence[str], fits: Container[str] = ()) -> str:
        return "".join(
            f" ({label}) {self._paint(item, item in fits)}"
            for label, item in zip(LABELS, items, strict=False)
        )


def _forgiven(who: str, count: int) -> str:
    return f" {who} is forgiven {counted_as(count, 'card')}\n" if count else ""
