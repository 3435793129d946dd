"""Events become the assignment's lines, for live play and replay alike."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase

from eights.engine.cards import Card
from eights.engine.events import (
    Declared,
    Drew,
    Ended,
    Event,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Reversed,
    RoundEnded,
    Skipped,
)
from eights.engine.rules import mid_draw, move_behind
from eights.engine.state import apply, begin
from eights.engine.view import Move, Table, View

# Doubled letters past (z), so that no label is also a card's name.
LABELS = [*ascii_lowercase, *(letter * 2 for letter in ascii_lowercase)]

_NO_WINNER = {
    "empty_stockpile": "Stockpile is empty. Nobody won.",
    "all_passed": "Everyone passed. Nobody won.",
    "turn_limit": "Turn limit reached. Nobody won.",
}

Paint = Callable[[str, bool], str]  # a card or suit, and whether it is a card that fits


def plain(card: str, fits: bool) -> str:
    return card


def menu(view: View) -> list[Move]:
    """What the labels stand for, in their order."""
    return [*view.hand, view.table.draw_or_pass()]


def prompt(table: Table) -> str:
    return "Which suit you want? " if table.declaring else "Which one to play? "


class Transcript:
    """Follows a game, event by event, with a state of its own.

    A turn's opening lines wait for its first event or its prompt: only then is it
    certain that the turn takes place, and whose it is.
    """

    def __init__(
        self, start: Event, paint: Paint = plain, *, numbers: bool = False, reveal: bool = False
    ) -> None:
        self.state = begin(start)
        self.turn = 0  # the last one opened
        self.echo = True  # whether to write the human's answers, which a terminal does itself
        self._paint, self._numbers, self._reveal = paint, numbers, reveal
        self._human = 0 if self.state.start.has_human else None
        self._menu_shown = self._prompt_open = False

    def tell(self, events: Iterable[Event]) -> str:
        """The text for the game's next events."""
        return "".join([self._tell(event) for event in events])

    def ask(self) -> str:
        """Whatever is still to be shown for the human to answer, down to the open prompt."""
        table = self.state.table
        if table.over or self._prompt_open:
            return ""
        text = self._open_turn()
        if not (self._menu_shown or table.declaring):
            text += self._labelled(menu(self.state.view(table.seat)), table.fits) + "\n"
        self._menu_shown = self._prompt_open = True
        return text + prompt(table)

    def _tell(self, event: Event) -> str:
        table = self.state.table
        answer = "?" if type(event) is Peeked else move_behind(event)
        text = ""
        if answer and not mid_draw(self.state):
            text = self._answered(answer) if table.seat == self._human else self._open_turn()
        text += self._lines(event)
        apply(self.state, event)
        return text

    def _answered(self, answer: str) -> str:
        text, table = self.ask(), self.state.table
        self._prompt_open, self._menu_shown = False, answer == "?"
        if answer != "?" and not table.declaring:
            answer = LABELS[menu(self.state.view(table.seat)).index(answer)]
        return f"{text}{answer}\n" if self.echo else text

    def _open_turn(self) -> str:
        table = self.state.table
        if self.turn == table.turn:
            return ""
        self.turn = table.turn
        text = ""
        if table.options.to and table.turns == table.round_began:
            text += f"[ Round {table.round} ]\n"
        if self._numbers:
            text += f"[ Turn {self.turn} ]\n"
        text += f"Pile has {self._paint(table.top, False)}"
        text += " <--- your turn\n" if table.seat == self._human else "\n"
        if self._reveal:
            text += (
                self._hands(margin="  | ")
                + f"  | Stockpile has {counted_as(table.stock, 'card')}\n"
            )
        return text

    def _lines(self, event: Event) -> str:
        """What an event adds to the transcript, given the state before it."""
        table = self.state.table
        match event:
            case Played() if event.seat != self._human:
                return f" Player {event.seat} chose {self._paint(event.card, False)}\n"
            case Drew() if event.seat != self._human:
                return f" Player {event.seat} drawing...\n"
            case Declared() if event.seat != self._human:
                return f" Player {event.seat} declared suite {self._paint(event.suit, False)}\n"
            case Peeked():
                return self._hands(without=event.seat)
            case Passed():
                return f" Player {event.seat} passes\n" + _forgiven(event.seat, table.owed)
            case Skipped():
                return f" Player {event.seat} is skipped\n"
            case Reversed():
                return f" Player {event.seat} reversed the order of play\n"
            case Penalised():
                return f" Player {event.seat} owes {counted_as(event.owed, 'card')}\n"
            case Paid():
                taken = (
                    f" Player {event.seat} took a penalty of {counted_as(table.drawn, 'card')}\n"
                )
                return taken + _forgiven(event.seat, event.forgiven)
            case Reshuffled():
                return (
                    f" Pile reshuffled into a stockpile of {counted_as(len(event.order), 'card')}\n"
                )
            case RoundEnded():
                return self._result(event) + _scores(table, event.points)
            case Ended() if table.options.to:
                return f"{self._name(event.winner)} won the match!\n"
            case Ended():
                return self._result(event)
        return ""

    def _result(self, end: Ended | RoundEnded) -> str:
        headline = _NO_WINNER.get(end.why) or f"{self._name(end.winner)} won!"
        return f"{headline}\n[ Final card distributions ]\n{self._hands()}"

    def _name(self, seat: int | None) -> str:
        return "You" if seat == self._human else f"Player {seat}"

    def _hands(self, without: int | None = None, margin: str = "") -> str:
        return "".join(
            f"{margin}Player {seat}{self._labelled(hand)}\n"
            for seat, hand in enumerate(self.state.hands)
            if seat != without
        )

    def _labelled(self, items: Sequence[str], fits: frozenset[Card] = frozenset()) -> str:
        return "".join(
            f" ({label}) {self._paint(item, item in fits)}"
            for label, item in zip(LABELS, items, strict=False)
        )


def counted_as(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _forgiven(seat: int, count: int) -> str:
    return f" Player {seat} is forgiven {counted_as(count, 'card')}\n" if count else ""


def _scores(table: Table, points: Sequence[int]) -> str:
    rows = (
        f"Player {seat} {had:>5} + {won:>3} = {had + won:>5}\n"
        for seat, (had, won) in enumerate(zip(table.scores, points, strict=True))
    )
    return f"[ Scores after round {table.round}, playing to {table.options.to} ]\n{''.join(rows)}"


def turns(
    events: Sequence[Event], paint: Paint = plain, *, numbers: bool = False, reveal: bool = False
) -> list[str]:
    """A saved game's whole transcript, as one text for each turn."""
    transcript = Transcript(events[0], paint, numbers=numbers, reveal=reveal)
    texts: dict[int, str] = {}
    for event in events[1:]:
        if text := transcript.tell([event]):
            texts[transcript.turn] = texts.get(transcript.turn, "") + text
    if text := transcript.ask():
        texts[transcript.turn] = texts.get(transcript.turn, "") + text + "\n"
    return list(texts.values())
