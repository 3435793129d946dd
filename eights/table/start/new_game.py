"""The page that asks for the rules, the opponents and the people."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Checkbox, Input, OptionList

from eights import Game, Refusal, load_rules
from eights.table.start.answers import OPPONENTS, SEATS, Answers, remember, remembered, saved_first
from eights.table.start.parts import Notice, Page, RulesText, plain
from eights.table.start.rules_form import RulesForm
from eights.text import start as words
from eights.text.questions import second_pack_advice
from eights.text.rules import rules_in_force

_DEAL = Binding("enter", "screen.deal", words.DEAL, key_display="Enter")


class Choices(OptionList):
    """Its answer is the line that is highlighted."""

    BINDINGS: ClassVar[list[BindingType]] = [
        _DEAL,
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, lines: Sequence[object], at: int, id: str) -> None:
        super().__init__(*map(plain, lines), id=id)
        self.border_title, self.highlighted = title, at

    def on_resize(self) -> None:
        self.scroll_to_highlight()


class People(Input):
    BINDINGS: ClassVar[list[BindingType]] = [_DEAL, Binding("up", "app.focus_previous", show=False)]


class NewGame(Page[None]):
    TITLE = words.NEW_GAME
    BINDINGS: ClassVar[list[BindingType]] = [
        _DEAL,
        Binding("tab", "app.focus_next", words.NEXT_QUESTION, key_display="Tab"),
        Binding("r", "change_rules", words.CHANGE_RULES),
    ]

    def body(self) -> ComposeResult:
        last, first_time = remembered(), Answers()
        self.names, self.levels = saved_first(), list(OPPONENTS)
        self.rules = last.rules if last.rules in self.names else first_time.rules
        seats = last.seats if last.seats in SEATS else first_time.seats
        level = self.levels.index(last.opponents)
        with Horizontal(id="choices"):
            yield Choices(words.RULES, self.names, self.names.index(self.rules), "rules")
            yield Choices(words.OPPONENTS, words.LEVELS, level, "opponents")
            yield Choices(words.SEATS, SEATS, SEATS.index(seats), "seats")
            yield Choices(words.PLAY_ON, words.PLACES, last.phones, "where")
        with Horizontal(id="who"):
            people = People(plain(", ".join(last.people)).plain, words.HOW_TO_NAME, max_length=300)
            people.border_title = words.PEOPLE
            yield people
            yield Button(words.CHANGE_RULES, action="screen.change_rules")
            yield Button(words.DEAL, action="screen.deal")
        yield Checkbox(words.SECOND_PACK, last.second_pack, compact=True)
        yield RulesText()

    def action_deal(self) -> None:
        if self.sum_up():
            remember(answers := self._answers())
            self.app.exit(answers)

    @work
    async def action_change_rules(self) -> None:
        try:
            form = RulesForm(self.desk, self._answers())
        except Refusal as refusal:
            self.app.push_screen(Notice(refusal))
            return
        if saved := await self.app.push_screen_wait(form):
            (self.rules, players), self.names = saved, saved_first()
            rules = self.query_one("#rules", Choices).set_options(map(plain, self.names)).focus()
            rules.highlighted = self.names.index(self.rules)
            self.query_one("#seats", Choices).highlighted = SEATS.index(players)

    @on(OptionList.OptionHighlighted)
    @on(Input.Changed)
    @on(Checkbox.Changed)
    def sum_up(self) -> bool:
        """Say what would be dealt, or why nothing can be. Returns whether something can."""
        text, second_pack = self.query_one(RulesText), self.query_one(Checkbox)
        second_pack.BUTTON_INNER = "X" if second_pack.value else " "  # also without colour
        try:
            self._take_seats_of_rules()
            advice = second_pack_advice(load_rules(self.rules), self._answers().players)
            second_pack.display = bool(advice)
            answers = self._answers()
            game = Game(**answers.deal())
        except Refusal as refusal:
            self.query_one(People).border_subtitle = ""
            text.show(refusal, [], [])
            return False
        bots, rules = len(game.seats) - len(game.people), rules_in_force(game.options)
        players = words.players(answers.people, bots, answers.opponents)
        self.query_one(People).border_subtitle = plain(players)
        said = ["" if answers.second_pack else advice, self.desk.warning(game.options)]
        text.show(" ".join(filter(None, said)), rules, rules)
        return True

    def _take_seats_of_rules(self) -> None:
        """A saved set may be for a number of players."""
        before, self.rules = self.rules, self.names[self._chosen("rules")]
        players = load_rules(self.rules).house_rules().get("players")
        if players and self.rules != before:
            self.query_one("#seats", Choices).highlighted = SEATS.index(players)

    def _answers(self) -> Answers:
        second_pack = self.query_one(Checkbox)
        typed = map(str.strip, self.query_one(People).value.split(","))
        return Answers(
            rules=self.names[self._chosen("rules")],
            opponents=self.levels[self._chosen("opponents")],
            seats=SEATS[self._chosen("seats")],
            people=tuple(filter(None, typed)),
            phones=bool(self._chosen("where")),
            second_pack=second_pack.display and second_pack.value,
        )

    def _chosen(self, id: str) -> int:
        return self.query_one(f"#{id}", Choices).highlighted or 0
