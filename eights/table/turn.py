"""One answer of the person on turn: choosing a card, and a suit for a wild one."""

from dataclasses import replace

from eights import Hint, Move, View, hint
from eights.rulebook import what_to_do, why_not
from eights.table.canvas import Line
from eights.table.cards import SUIT_ORDER, in_order, with_cards
from eights.table.dialogs import Dialogs
from eights.table.look import BRIGHT, TEXT
from eights.table.scene import BACK, QUIT, RESIGN, RULES, Key, Scene

_STEPS = {"left": -1, "up": -1, "right": 1, "tab": 1, "down": 1}
_NO_CARD = {"d": "draw", "p": "pass"}
_CHOOSE = Key("←→", "Choose", "right")
_UNDO = Key("u", "Undo", "u")


class Turn:
    """It begins with no card chosen, so that an Enter that was meant to skip plays nothing."""

    def __init__(self, dialogs: Dialogs, scene: Scene, view: View) -> None:
        self.dialogs, self.link, self.view = dialogs, dialogs.link, view
        self.game = self.link.game
        self.alone = len(self.game.people) == 1
        self.fitting = in_order(card for card in view.hand if card in view.moves)
        other = view.moves[-1]
        keys = [_CHOOSE, Key("Enter", "Play", "enter"), Key(other[0], other.title(), other[0])]
        keys += [Key("h", "Hint", "h"), *[_UNDO] * self.alone, RESIGN, RULES, QUIT]
        drawn = view.hand[-1] if view.table.drawn else None
        self.scene = replace(
            scene,
            message=[*scene.message, *self._prompt()],
            keys=keys,
            moves=view.moves,
            drawn=drawn,
            chosen=drawn if drawn in self.fitting else None,
        )
        self.remark = ""  # stands in for the scene's message until the next key

    async def run(self) -> None:
        """Returns when the game has changed."""
        while not self.link.news:
            if self.view.table.declaring:
                await self._pick_suit(None)
                continue
            said = replace(self.scene, recap=[], message=with_cards(self.remark, BRIGHT))
            self.dialogs.app.show(said if self.remark else self.scene)
            command, self.remark = await self.dialogs.key() or "", ""
            if command in _STEPS:
                self._step(_STEPS[command])
            elif command == "enter" and not self.scene.chosen:
                self.remark = "Choose a card with ← and → first." if self.fitting else self._stuck()
            elif not self.dialogs.hasty and not self.link.news:
                await self._obey(command)

    async def _obey(self, command: str) -> None:
        match command.split():
            case ["enter"]:
                await self._make(self.scene.chosen or "")
            case ["card", card]:
                await self._make(card)
            case ["d" | "p"]:
                await self._make(_NO_CARD[command])
            case ["h"]:
                advice = await self._hint(self.scene, None)
                chosen = advice.move if advice.move in self.fitting else None
                self.scene = replace(_advised(self.scene, advice), chosen=chosen)
            case ["u"]:
                await self.dialogs.work(self.scene, self.game.undo, answer=True)
            case ["x"]:
                await self.dialogs.resign(self.scene, self.view.seat)
            case ["r" | "?"]:
                await self.dialogs.rules(self.scene)
            case ["escape"]:
                self.scene = replace(self.scene, chosen=None)

    def _step(self, step: int) -> None:
        self.dialogs.settle()
        cards, chosen = self.fitting, self.scene.chosen
        if not cards:
            self.remark = self._stuck()
            return
        place = cards.index(chosen) + step if chosen else min(0, step)
        self.scene = replace(self.scene, chosen=cards[place % len(cards)])

    async def _make(self, move: Move) -> None:
        if move not in self.view.moves:
            self.remark = why_not(move, self.view)
        elif move in self.fitting and self.view.asks_suit(move):
            self.scene = replace(self.scene, chosen=move)
            await self._pick_suit(move)
        else:
            await self._commit(self.scene, [move])

    async def _pick_suit(self, card: str | None) -> None:
        """For a wild card in the hand, or for one that was played before the game was stopped."""
        rest = [each[0] for each in self.view.hand if each != card]
        suit = max(SUIT_ORDER, key=rest.count)
        keys = [_CHOOSE, Key("Enter", "Pick", "enter"), Key("?", "Hint", "?")]
        keys += [BACK] if card else [*[_UNDO] * self.alone, RESIGN]
        question = with_cards(f"Which suit must follow {card or self.view.table.top}?", BRIGHT)
        scene = replace(
            self.scene, recap=[], message=question, keys=[*keys, QUIT], chances={}, drawn=None
        )
        scene = replace(scene, moves=[card] if card else [])
        while not self.link.news:
            self.dialogs.app.show(scene := replace(scene, suit=suit))
            command = await self.dialogs.key() or ""
            if command in _STEPS:
                self.dialogs.settle()
                suit = SUIT_ORDER[(SUIT_ORDER.index(suit) + _STEPS[command]) % len(SUIT_ORDER)]
            elif self.dialogs.hasty:
                pass
            elif command in ("enter", *SUIT_ORDER.lower()):
                suit = suit if command == "enter" else command.upper()
                await self._commit(scene, [card, suit] if card else [suit])
            elif command == "?":
                advice = await self._hint(scene, card)
                scene, suit = _advised(scene, advice), advice.move
            elif card and command in ("escape", "u"):
                return
            elif not card and command in ("escape", "u", "x"):
                await self._obey("x" if command == "x" else "u")

    async def _commit(self, scene: Scene, moves: list[Move]) -> None:
        def make() -> None:
            while moves:  # a busy store may stop it halfway, and it is then run again
                self.game.move(moves[0], self.view.seat)
                del moves[0]

        await self.dialogs.work(scene, make, answer=True)

    async def _hint(self, scene: Scene, card: str | None) -> Hint:
        def advise() -> Hint:
            if card is None:
                return hint(self.game)
            self.game.note_hint()
            trial = self.game.copy()
            trial.move(card)
            return hint(trial)

        return await self.dialogs.work(scene, advise, "Thinking", answer=True)

    def _prompt(self) -> Line:
        if self.fitting or self.view.table.owed:
            return [("Your turn:", BRIGHT), (f" {what_to_do(self.view)}.", TEXT)]
        return [("Your turn. ", BRIGHT), (self._stuck(), TEXT)]

    def _stuck(self) -> str:
        other = self.view.moves[-1]
        return f"No card fits. Press {other[0]} to {other}."


def _advised(scene: Scene, advice: Hint) -> Scene:
    """The chances go on the cards, so of the hint's lines only the first is needed."""
    first, more = advice.lines()[0], []
    if close := advice.too_close:
        others = f"{len(close)} other moves" if close[2:] else " and ".join(close)
        more = [f"Too close to call against {others}."]
    message = with_cards(" ".join([first, *more]), TEXT)
    return replace(scene, recap=[], message=message, chances=advice.chances, best=advice.move)
