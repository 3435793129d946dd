"""The page that asks for the rules, the opponents and the people."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input, OptionList, Static

from eights import MOST_PLAYERS, Game, Refusal, load_rules, rule_names
from eights.table.start.answers import OPPONENTS, Answers, remember, remembered
from eights.table.start.parts import Page, plain, worded
from eights.text.rules import rules_in_force

_SEATS = range(2, MOST_PLAYERS + 1)
_DEAL = Binding("enter", "screen.deal", "deal", key_display="Enter")


class Question(OptionList):
    """Its answer is the line that is highlighted."""

    BINDINGS: ClassVar[list[BindingType]] = [
        _DEAL,
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, lines: Sequence[object], at: int, id: str) -> None:
        super().__init__(*map(plain, lines), id=id)
        self.border_title, self.highlighted = title, at


class People(Input):
    BINDINGS: ClassVar[list[BindingType]] = [_DEAL, Binding("up", "app.focus_previous", show=False)]


class NewGame(Page):
    HEADING = "new"
    BINDINGS: ClassVar[list[BindingType]] = [
        _DEAL,
        Binding("tab", "app.focus_next", "next question", key_display="Tab"),
    ]

    def body(self) -> ComposeResult:
        last, first_time = remembered(), Answers()
        self.names, self.levels = rule_names(), list(OPPONENTS)
        self.rules = last.rules if last.rules in self.names else first_time.rules
        seats = last.seats if last.seats in _SEATS else first_time.seats
        words, level = self.words, self.levels.index(last.opponents)
        with Horizontal(id="choices"):
            yield Question(words.rules, self.names, self.names.index(self.rules), "rules")
            yield Question(words.opponents, words.levels, level, "opponents")
            yield Question(words.seats, _SEATS, _SEATS.index(seats), "seats")
            yield Question(words.play_on, words.places, last.phones, "where")
        with Horizontal(id="who"):
            people = People(plain(", ".join(last.people)).plain, words.how_to_name, max_length=300)
            people.border_title = words.people
            yield people
            yield Button(words.entries["deal"], action="screen.deal")
        yield Static(id="summary")
        yield VerticalScroll(Static(id="sentences"))

    def action_deal(self) -> None:
        if self.sum_up():
            remember(answers := self._answers())
            self.app.exit(answers)

    @on(OptionList.OptionHighlighted)
    @on(Input.Changed)
    def sum_up(self) -> bool:
        """Say what would be dealt, or why nothing can be. Returns whether something can."""
        summary, sentences = (self.query_one(id, Static) for id in ("#summary", "#sentences"))
        try:
            self._take_seats_of_rules()
            answers = self._answers()
            game = Game(**answers.deal())
        except Refusal as refusal:
            summary.set_classes("refused").update(plain(worded(refusal)))
            sentences.update()
            return False
        bots = len(game.seats) - len(game.people)
        players = self.words.players(answers.people, bots, answers.opponents)
        said = f"{players} {self.desk.warning(game.options)}"
        summary.set_classes("").update(plain(said))
        sentences.update(plain(" ".join(rules_in_force(game.options))))
        return True

    def _take_seats_of_rules(self) -> None:
        """A saved set may be for a number of players."""
        before, self.rules = self.rules, self.names[self._chosen("rules")]
        if self.rules != before and (
            players := load_rules(self.rules).house_rules().get("players")
        ):
            self.query_one("#seats", Question).highlighted = _SEATS.index(players)

    def _answers(self) -> Answers:
        typed = map(str.strip, self.query_one(People).value.split(","))
        return Answers(
            rules=self.names[self._chosen("rules")],
            opponents=self.levels[self._chosen("opponents")],
            seats=_SEATS[self._chosen("seats")],
            people=tuple(filter(None, typed)),
            phones=bool(self._chosen("where")),
        )

    def _chosen(self, id: str) -> int:
        return self.query_one(f"#{id}", Question).highlighted or 0
