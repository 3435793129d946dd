"""One answer of the person on turn: choosing a card, and a suit for a wild one."""

from dataclasses import replace

from eights import SUIT_ORDER, Hint, Move, Offer, Scene, hint
from eights.table.app import NEWS
from eights.table.canvas import Line
from eights.table.cards import with_suits
from eights.table.dialogs import Dialogs
from eights.table.frame import BACK, QUIT, RESIGN, RULES, Frame, Key, moves_of
from eights.table.look import BRIGHT, TEXT
from eights.text.words import with_symbol

_STEPS = {"left": -1, "up": -1, "right": 1, "tab": 1, "down": 1}
_CHOOSE = Key("←→", "Choose", "right")


class Turn:
    """It begins with no card chosen, so that an Enter that was meant to skip plays nothing."""

    def __init__(self, dialogs: Dialogs, frame: Frame, offer: Offer, chosen: str | None) -> None:
        self.dialogs, self.link, self.offer = dialogs, dialogs.link, offer
        self.game, self.hand = self.link.game, frame.scene.places[offer.seat].hand or []
        self.undo = [Key("u", "Undo", "u")] if offer.may_undo else []
        chosen = chosen or offer.drawn
        self.frame = replace(
            frame,
            message=[*frame.message, *self._prompt(frame.scene)],
            moves=moves_of(offer),
            drawn=offer.drawn,
            chosen=chosen if chosen in offer.cards else None,
        )
        self.remark = ""  # stands in for the frame's message until the next key
        self.typed = ""  # the rank by which the card was chosen

    async def run(self) -> None:
        """Returns when the game has changed."""
        while not self.link.moved:
            if self.offer.suits:
                await self._pick_suit(None)
                continue
            frame = replace(self.frame, keys=self._keys())
            said = replace(frame, recap=[], message=with_suits(self.remark, BRIGHT))
            self.dialogs.show(said if self.remark else frame)
            if (command := await self.dialogs.key() or NEWS) == NEWS:
                continue
            self.remark = ""
            if command in _STEPS:
                self._step(_STEPS[command])
            elif cards := self._of_rank(command):
                self._choose_among(cards, command)
            elif command == "enter" and not self.frame.chosen:
                choose = "Choose a card first: with ← and →, or type its rank."
                self.remark = choose if self.offer.cards else self._stuck()
            elif not self.dialogs.hasty and not self.link.moved:
                await self._obey(command)

    def _keys(self) -> list[Key]:
        keys = [_CHOOSE, Key("Enter", "Play", "enter")]
        if other := self.offer.draw_or_pass:
            keys.append(Key(other[0], other.title(), other[0]))
        if self.offer.may_call:
            keys.append(Key("c", "Last card", "c"))
        return [*keys, Key("h", "Hint", "h"), *self.undo, RESIGN, RULES, QUIT]

    async def _obey(self, command: str) -> None:
        beside_cards = {*self.frame.moves, *self.offer.refusals}.difference(self.hand)
        initials = {move[0]: move for move in beside_cards}
        match command.split():
            case ["enter"]:
                await self._make(self.frame.chosen or "")
            case ["card", card]:
                await self._make(card)
            case [key] if key in initials:
                await self._make(initials[key])
            case ["c" | "l"]:
                await self._call(self.frame)
            case ["h"]:
                advice = await self._hint(self.frame, None)
                chosen = advice.move if advice.move in self.offer.cards else None
                self.frame = replace(_advised(self.frame, advice), chosen=chosen)
            case ["u"]:
                await self.dialogs.work(self.frame, self.game.undo, answer=True)
            case ["x"]:
                await self.dialogs.resign(self.frame, self.offer.seat)
            case ["r" | "?"]:
                await self.dialogs.rules(self.frame)
            case ["escape"]:
                self.frame, self.typed = replace(self.frame, chosen=None), ""

    def _step(self, step: int) -> None:
        self.dialogs.settle()
        cards, chosen = self.offer.cards, self.frame.chosen
        if not cards:
            self.remark = self._stuck()
            return
        place = cards.index(chosen) + step if chosen else min(0, step)
        self.frame, self.typed = replace(self.frame, chosen=cards[place % len(cards)]), ""

    def _of_rank(self, key: str) -> list[str]:
        """The cards in the hand whose index begins with a key."""
        return [card for card in self.hand if self.frame.face(card).index[0] == key.upper()]

    def _choose_among(self, cards: list[str], key: str) -> None:
        """The same key again goes on to the next of them that fits."""
        fitting, chosen = [card for card in cards if card in self.offer.cards], self.frame.chosen
        self.dialogs.settle()
        if not fitting:
            self.frame, self.typed = replace(self.frame, chosen=None), ""
            self.remark = self.offer.refusals[cards[0]]
            return
        place = fitting.index(chosen) + 1 if self.typed == key and chosen in fitting else 0
        self.frame, self.typed = replace(self.frame, chosen=fitting[place % len(fitting)]), key

    async def _make(self, move: Move) -> None:
        if move in self.offer.refusals:
            self.remark = self.offer.refusals[move]
        elif move in self.offer.asks_suit:
            self.frame = replace(self.frame, chosen=move)
            await self._pick_suit(move)
        else:
            await self._commit(self.frame, [move])

    async def _call(self, frame: Frame) -> None:
        await self.dialogs.work(frame, lambda: self.game.call(self.offer.seat), answer=True)

    async def _pick_suit(self, card: str | None) -> None:
        """For a wild card in the hand, or for one that lies on the pile already."""
        suit = self.offer.longest_suit
        keys = [_CHOOSE, Key("Enter", "Pick", "enter"), Key("?", "Hint", "?")]
        if self.offer.may_call:
            keys.append(Key("l", "Last card", "l"))  # c is a suit here
        keys += [BACK, QUIT] if card else [*self.undo, RESIGN, QUIT]
        wild = with_symbol(card or self.frame.scene.pile[-1])
        question = with_suits(f"Which suit must follow {wild}?", BRIGHT)
        frame = replace(self.frame, recap=[], message=question, keys=keys, chances={}, drawn=None)
        frame = replace(frame, moves=[card] if card else [])
        while not self.link.moved:
            self.dialogs.show(frame := replace(frame, suit=suit))
            command = await self.dialogs.key() or ""
            if command in _STEPS:
                self.dialogs.settle()
                suit = SUIT_ORDER[(SUIT_ORDER.index(suit) + _STEPS[command]) % len(SUIT_ORDER)]
            elif self.dialogs.hasty:
                pass
            elif command == "enter" or command.upper() in SUIT_ORDER:
                suit = suit if command == "enter" else command.upper()
                await self._commit(frame, [card, suit] if card else [suit])
            elif command == "l" and self.offer.may_call:
                await self._call(frame)
            elif command == "?":
                advice = await self._hint(frame, card)
                frame, suit = _advised(frame, advice), advice.move
            elif card and command in ("escape", "u"):
                return
            elif not card and command in ("escape", "u", "x"):
                await self._obey("x" if command == "x" else "u")

    async def _commit(self, frame: Frame, moves: list[Move]) -> None:
        def make() -> None:
            while moves:  # a busy store may stop it halfway, and it is then run again
                self.game.move(moves[0], self.offer.seat)
                del moves[0]

        await self.dialogs.work(frame, make, answer=True)

    async def _hint(self, frame: Frame, card: str | None) -> Hint:
        def advise() -> Hint:
            if card is None:
                return hint(self.game)
            self.game.note_hint()
            trial = self.game.copy()
            trial.move(card)
            return hint(trial)

        return await self.dialogs.work(frame, advise, "Thinking", answer=True)

    def _prompt(self, scene: Scene) -> Line:
        if self.offer.cards or scene.owed or len(self.hand) == 1:  # it may say why not
            return [("Your turn:", BRIGHT), (f" {self.offer.prompt}.", TEXT)]
        return [("Your turn. ", BRIGHT), (self._stuck(), TEXT)]

    def _stuck(self) -> str:
        other = self.offer.draw_or_pass
        return f"You have no card to play. Press {other[0]} to {other}." if other else ""


def _advised(frame: Frame, advice: Hint) -> Frame:
    """The chances go on the cards, so they are not spelled out."""
    said = advice.advice(with_symbol)
    if close := [with_symbol(move) for move in advice.too_close]:
        others = f"{len(close)} other moves" if close[2:] else " and ".join(close)
        said += f" Too close to call against {others}."
    message = with_suits(said, TEXT)
    return replace(frame, recap=[], message=message, chances=advice.chances, best=advice.move)
