"""The page that changes a set of rules, question by question, and saves it under a name."""

from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, DataTable, Input

from eights import NAMED_RULES, Refusal, load_rules, rule_names, save_rules
from eights.engine.effects import Power
from eights.engine.seats import comparable
from eights.table.start.answers import SEATS, Answers, saved_first
from eights.table.start.parts import Desk, Notice, Page, Picker, RulesText, plain
from eights.text import start as words
from eights.text.questions import (
    Question,
    answered,
    now_resting,
    questions,
    second_pack_advice,
    with_players,
)
from eights.text.rules import rules_in_force


class QuestionList(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,right", "select_cursor", words.CHANGE, key_display="Enter")
    ]

    def on_resize(self) -> None:
        self.call_after_refresh(self.move_cursor, row=self.cursor_row)  # back into sight


class RulesForm(Page[tuple[str, int]]):
    """It ends with the name under which the rules were saved, and their number of players."""

    TITLE = words.CHANGE_RULES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s,ctrl+s", "save", words.SAVE),
        Binding("tab", "app.focus_next", words.NAME, key_display="Tab"),
        Binding("escape,q", "leave", words.BACK, key_display="Esc"),
    ]

    def __init__(self, desk: Desk, answers: Answers) -> None:
        super().__init__(desk)
        self.players, self.field = min(answers.players, SEATS[-1]), Input(max_length=32)
        self.list = QuestionList(cursor_type="row", show_header=False)
        self._begin_from(answers.rules)
        self.options = answers.options()

    def body(self) -> ComposeResult:
        self.field.border_title = words.SAVE_AS
        yield self.list
        yield Horizontal(self.field, Button(words.SAVE, action="screen.save"), id="who")
        yield RulesText()

    def on_mount(self) -> None:
        self.list.add_columns("", "")
        self._show()

    @work
    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        asked = self.questions[event.cursor_row]
        answers = {answer[0]: answer for answer in asked.answers}
        if chosen := await self.app.push_screen_wait(Picker(asked.label, answers, _said(asked))):
            self._answer(asked.key, chosen[1])

    def on_input_submitted(self) -> None:
        self.action_save()

    @work
    async def action_save(self) -> None:
        name = self.field.value.strip()
        saved = {comparable(each) for each in rule_names() if each not in NAMED_RULES}
        asking = Picker(words.is_taken(name=name), {words.REPLACE: True, words.OTHER_NAME: False})
        try:
            options, taken = with_players(self.options, self.players), comparable(name) in saved
            if not taken or await self.app.push_screen_wait(asking):
                self.dismiss((save_rules(name, options, replace=taken).stem, self.players))
        except Refusal as refusal:
            await self.app.push_screen_wait(Notice(refusal))
        self.field.focus()

    @work
    async def action_leave(self) -> None:
        asking = Picker(words.UNSAVED, {words.SAVE: "save", words.DISCARD: "discard"})
        wish = await self.app.push_screen_wait(asking) if self.changed else "discard"
        if wish == "save":
            self.action_save()
        elif wish:
            self.dismiss()

    def _begin_from(self, base: str) -> None:
        self.options, self.base, self.changed = load_rules(base), base, False
        self.field.value = words.ours(name=base) if base in NAMED_RULES else base
        self.known, self.resting = rules_in_force(self.options), list[Power]()

    def _answer(self, key: str, value: Any) -> None:
        try:
            if key == "base":
                self._begin_from(value)
            elif key == "players":
                self.players = value
            else:
                options = answered(self.options, key, value, self.resting)
                self.resting = now_resting(self.resting, self.options, options)
                self.options, self.changed = options, True
        except Refusal as refusal:  # a saved set's file may be spoilt
            self.app.push_screen(Notice(refusal))
        self._show()

    def _show(self) -> None:
        refusal = None
        try:
            self.options = with_players(self.options, self.players)
        except Refusal as too_few_cards:
            refusal = too_few_cards
        self.questions = [
            Question("base", words.BEGIN_FROM, self.base, [(each, each) for each in saved_first()]),
            Question("players", words.SEATS, self.players, [(str(n), n) for n in SEATS]),
            *questions(self.options),
        ]
        row, top = self.list.cursor_row, self.list.scroll_y
        self.list.clear()
        for each in self.questions:
            label = words.what_it_does(rank=each.label) if each.is_power else each.label
            self.list.add_row(plain(label), plain(_said(each)))
        self.list.move_cursor(row=row, scroll=False)
        self.call_after_refresh(self.list.scroll_to, y=top)
        advice = second_pack_advice(self.options, self.players)
        self.query_one(RulesText).show(refusal or advice, rules_in_force(self.options), self.known)


def _said(question: Question) -> str:
    """Its present answer, in words."""
    return next((label for label, value in question.answers if value == question.value), "")
