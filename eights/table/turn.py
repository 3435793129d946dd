"""One answer of the person on turn: choosing a card, and a suit for a wild one."""

from dataclasses import replace

from rich.text import Text

from eights import SUIT_ORDER, Hint, Move, Offer, hint
from eights.table.cards import with_suits
from eights.table.look import BRIGHT
from eights.table.picture import Picture, moves_of
from eights.table.script import NEWS, Script
from eights.text import keys, table as words
from eights.text.cards import with_symbol

CALL_KEYS = (keys.CALL.name, keys.CALL_AT_SUIT.name)

_STEPS = {"left": -1, "up": -1, "right": 1, "tab": 1, "down": 1}
_MOVES = {key.name: move for move, key in keys.OF_MOVE.items()}


class Turn:
    """It begins with no card chosen, so that an Enter that was meant to skip plays nothing."""

    card: str | None  # under the cursor
    suit: str | None  # under the cursor, while one is being picked

    def __init__(self, script: Script, picture: Picture, offer: Offer, before: "Turn | None"):
        """What was chosen `before` and not yet played stays chosen."""
        self.script, self.game, self.offer = script, script.worker.game, offer
        self.hand = picture.scene.places[offer.seat].hand or []
        card, suit = (before.card, before.suit) if before else (None, None)
        self.card = chosen if (chosen := card or offer.drawn) in offer.cards else None
        self.suit = suit or (offer.longest_suit if offer.suits else None)
        prompt = (words.YOUR_TURN, BRIGHT), with_suits(f" {offer.prompt}.")
        message = Text.assemble(picture.message, *prompt)
        self.picture = replace(picture, message=message, moves=moves_of(offer), drawn=offer.drawn)
        self.undo = [keys.UNDO] if offer.may_undo else []
        self.remark = ""  # takes the place of the picture's message until the next key
        self.typed = ""  # the rank by which the card was chosen

    async def run(self) -> None:
        """Returns when the game has changed."""
        while not self.script.worker.moved:
            await (self._pick_suit() if self.suit else self._pick_card())

    async def _pick_card(self) -> None:
        offer, footer = self.offer, [keys.CHOOSE, keys.PLAY]
        footer += [keys.OF_MOVE[offer.draw_or_pass]] if offer.draw_or_pass else []
        footer += [keys.CALL] if offer.may_call else []
        footer += [keys.HINT, *self.undo, keys.RESIGN, keys.RULES]
        picture = replace(self.picture, chosen=self.card, footer=footer)
        remark = with_suits(self.remark, BRIGHT)
        self.script.show(picture.saying(remark) if remark else picture)
        if (command := await self.script.command()) == NEWS:
            return
        self.remark = ""
        if command in _STEPS and offer.cards:
            self._step(_STEPS[command])
        elif cards := [c for c in self.hand if picture.face(c).index[0] == command.upper()]:
            self._choose_among(cards, command)
        elif command in (*_STEPS, "enter") and not self.card:
            stuck = words.NO_CARD_FITS.get(offer.draw_or_pass or "", "")
            self.remark = words.CHOOSE_FIRST if offer.cards else stuck
        elif command in CALL_KEYS:  # never too hasty: the call often follows hard on a card
            await self._call()
        elif not self.script.hasty and not self.script.worker.moved:
            await self._obey(command)

    async def _obey(self, command: str) -> None:
        match command.split():
            case ["enter"] if self.card:
                await self._make(self.card)
            case ["move", move]:
                await self._make(move)
            case [key] if key in _MOVES:
                await self._make(_MOVES[key])
            case ["h"]:
                self.picture = await self._with_hint(self.picture)
                self.card = self.picture.best if self.picture.best in self.offer.cards else None
            case ["u"]:
                await self.script.work(self.game.undo, answer=True)
            case ["escape"]:
                self.card, self.typed = None, ""

    def _step(self, step: int) -> None:
        self.script.settle()
        cards = self.offer.cards
        place = cards.index(self.card) + step if self.card else min(0, step)
        self.card, self.typed = cards[place % len(cards)], ""

    def _choose_among(self, cards: list[str], key: str) -> None:
        """The cards are those of a rank. Its key again goes on to the next of them that fits."""
        self.script.settle()
        if fitting := [card for card in self.offer.cards if card in cards]:
            again = self.typed == key and self.card in fitting
            place = fitting.index(self.card) + 1 if self.card and again else 0
            self.card, self.typed = fitting[place % len(fitting)], key
        else:
            self.card, self.remark = None, self.offer.refusals[cards[0]]

    async def _make(self, move: Move) -> None:
        if move in self.offer.refusals:
            self.remark = self.offer.refusals[move]
        elif move in self.offer.asks_suit:
            self.card, self.suit = move, self.offer.longest_suit
        else:
            await self._commit([move])

    async def _call(self) -> None:
        await self.script.work(lambda: self.game.call(self.offer.seat), answer=True)

    async def _pick_suit(self) -> None:
        """For the chosen wild card, or else for one that lies on the pile already."""
        card, footer = self.card, [keys.CHOOSE, keys.PICK, keys.HINT_AT_SUIT]
        footer += [keys.CALL_AT_SUIT] if self.offer.may_call else []
        footer += [keys.BACK] if card else [*self.undo, keys.RESIGN]
        question = words.suit_after(card=with_symbol(card or self.picture.scene.pile[-1]))
        picture, wild = self.picture.saying(with_suits(question, BRIGHT)), [card] if card else []
        picture = replace(picture, footer=footer, chances={}, drawn=None, chosen=card, moves=wild)
        while self.suit and not self.script.worker.moved:
            self.script.show(replace(picture, suit=self.suit))
            command = await self.script.command()
            if command in _STEPS:
                self.script.settle()
                place = SUIT_ORDER.index(self.suit) + _STEPS[command]
                self.suit = SUIT_ORDER[place % len(SUIT_ORDER)]
            elif command == keys.CALL_AT_SUIT.name:
                await self._call()
            elif self.script.hasty:
                pass
            elif command == "enter" or command.upper() in SUIT_ORDER:
                await self._commit([*wild, self.suit if command == "enter" else command.upper()])
            elif command == "?":
                picture = await self._with_hint(picture, card)
                self.suit = picture.best
            elif card and command in ("escape", "u"):
                self.suit = None
            elif command in ("escape", "u"):
                await self._obey("u")

    async def _commit(self, moves: list[Move]) -> None:
        def make() -> None:
            while moves:  # a busy store may stop it halfway, and it is then run again
                self.game.move(moves[0], self.offer.seat)
                del moves[0]

        await self.script.work(make, answer=True)

    async def _with_hint(self, picture: Picture, wild: str | None = None) -> Picture:
        """With a `wild` card, the hint is for the suit that would follow it."""

        def advise() -> Hint:
            if wild is None:
                return hint(self.game)
            self.game.note_hint()
            trial = self.game.copy()
            trial.move(wild)
            return hint(trial)

        advice = await self.script.work(advise, words.THINKING, answer=True)
        # The chances go on the cards, so they are not spelled out.
        said = picture.saying(with_suits(advice.advice(with_symbol)))
        return replace(said, chances=advice.chances, best=advice.move)
