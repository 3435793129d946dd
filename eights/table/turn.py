"""One answer of the person on turn: choosing a card, and a suit for a wild one."""

from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from eights import SUIT_ORDER, Hint, Move, Offer, hint
from eights.table.app import NEWS
from eights.table.cards import with_suits
from eights.table.dialogs import Dialogs
from eights.table.look import BRIGHT
from eights.table.picture import Picture, moves_of
from eights.text.cards import with_symbol
from eights.text.table import Keys, Words

CALL_KEYS = ("c", "l")

_STEPS = {"left": -1, "up": -1, "right": 1, "tab": 1, "down": 1}


class Cursor(NamedTuple):
    """What the player has chosen, and not yet played."""

    card: str | None = None
    suit: str | None = None  # while one is being picked


class Turn:
    """It begins with no card chosen, so that an Enter that was meant to skip plays nothing."""

    def __init__(self, dialogs: Dialogs, picture: Picture, offer: Offer, cursor: Cursor) -> None:
        self.dialogs, self.worker, self.offer = dialogs, dialogs.worker, offer
        self.game, self.hand = self.worker.game, picture.scene.places[offer.seat].hand or []
        chosen = cursor.card or offer.drawn
        self.card = chosen if chosen in offer.cards else None
        self.suit = cursor.suit or (offer.longest_suit if offer.suits else None)
        prompt = (Words().your_turn, BRIGHT), with_suits(f" {offer.prompt}.")
        message = Text.assemble(picture.message, *prompt)
        self.picture = replace(picture, message=message, moves=moves_of(offer), drawn=offer.drawn)
        self.keys = Keys()
        self.undo = [self.keys.undo] if offer.may_undo else []
        self.remark = ""  # takes the place of the picture's message until the next key
        self.typed = ""  # the rank by which the card was chosen

    async def run(self) -> Cursor:
        """Returns when the game has changed."""
        while not self.worker.moved:
            await (self._pick_suit(self.suit) if self.suit else self._pick_card())
        return Cursor(self.card, self.suit)

    async def _pick_card(self) -> None:
        keys, offer = self.keys, self.offer
        footer = [keys.choose, keys.play]
        footer += [keys.of_move[offer.draw_or_pass]] if offer.draw_or_pass else []
        footer += [keys.call] if offer.may_call else []
        footer += [keys.hint, *self.undo, keys.resign, keys.rules, keys.quit]
        picture = replace(self.picture, chosen=self.card, keys=footer)
        remark = with_suits(self.remark, BRIGHT)
        self.dialogs.show(picture.saying(remark) if remark else picture)
        if (command := await self.dialogs.command() or NEWS) == NEWS:
            return
        self.remark = ""
        if command in _STEPS and offer.cards:
            self._step(_STEPS[command])
        elif cards := [c for c in self.hand if picture.face(c).index[0] == command.upper()]:
            self._choose_among(cards, command)
        elif command in (*_STEPS, "enter") and not self.card:
            stuck = Words().no_card_fits.get(offer.draw_or_pass or "", "")
            self.remark = Words().choose_first if offer.cards else stuck
        elif command in CALL_KEYS:  # never too hasty: the call often follows hard on a card
            await self._call()
        elif not self.dialogs.hasty and not self.worker.moved:
            await self._obey(command)

    async def _obey(self, command: str) -> None:
        by_key = {key.name: move for move, key in self.keys.of_move.items()}
        match command.split():
            case ["enter"] if self.card:
                await self._make(self.card)
            case ["move", move]:
                await self._make(move)
            case [key] if key in by_key:
                await self._make(by_key[key])
            case ["h"]:
                advice = await self._hint(None)
                self.picture = _advised(self.picture, advice)
                self.card = advice.move if advice.move in self.offer.cards else None
            case ["u"]:
                await self.dialogs.work(self.game.undo, answer=True)
            case ["escape"]:
                self.card, self.typed = None, ""

    def _step(self, step: int) -> None:
        self.dialogs.settle()
        cards = self.offer.cards
        place = cards.index(self.card) + step if self.card else min(0, step)
        self.card, self.typed = cards[place % len(cards)], ""

    def _choose_among(self, cards: list[str], key: str) -> None:
        """The cards are those of a rank. Its key again goes on to the next of them that fits."""
        self.dialogs.settle()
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
        await self.dialogs.work(lambda: self.game.call(self.offer.seat), answer=True)

    async def _pick_suit(self, suit: str) -> None:
        """For the chosen wild card, or else for one that lies on the pile already."""
        keys, card = self.keys, self.card
        footer = [keys.choose, keys.pick, keys.hint_at_suit]
        footer += [keys.call_at_suit] if self.offer.may_call else []
        footer += [keys.back, keys.quit] if card else [*self.undo, keys.resign, keys.quit]
        question = Words().suit_after(with_symbol(card or self.picture.scene.pile[-1]))
        picture = replace(self.picture, keys=footer, chances={}, drawn=None, chosen=card)
        picture = replace(picture, moves=[card] if card else [])
        picture = picture.saying(with_suits(question, BRIGHT))
        while not self.worker.moved:
            self.suit = suit
            self.dialogs.show(replace(picture, suit=suit))
            command = await self.dialogs.command() or ""
            if command in _STEPS:
                self.dialogs.settle()
                suit = SUIT_ORDER[(SUIT_ORDER.index(suit) + _STEPS[command]) % len(SUIT_ORDER)]
            elif command == keys.call_at_suit.name:
                await self._call()
            elif self.dialogs.hasty:
                pass
            elif command == "enter" or command.upper() in SUIT_ORDER:
                suit = suit if command == "enter" else command.upper()
                await self._commit([card, suit] if card else [suit])
            elif command == "?":
                advice = await self._hint(card)
                picture, suit = _advised(picture, advice), advice.move
            elif card and command in ("escape", "u"):
                self.suit = None
                return
            elif command in ("escape", "u"):
                await self._obey("u")

    async def _commit(self, moves: list[Move]) -> None:
        def make() -> None:
            while moves:  # a busy store may stop it halfway, and it is then run again
                self.game.move(moves[0], self.offer.seat)
                del moves[0]

        await self.dialogs.work(make, answer=True)

    async def _hint(self, card: str | None) -> Hint:
        """With a wild card, it is for the suit that would follow it."""

        def advise() -> Hint:
            if card is None:
                return hint(self.game)
            self.game.note_hint()
            trial = self.game.copy()
            trial.move(card)
            return hint(trial)

        return await self.dialogs.work(advise, Words().thinking, answer=True)


def _advised(picture: Picture, advice: Hint) -> Picture:
    """The chances go on the cards, so they are not spelled out."""
    said = picture.saying(with_suits(advice.advice(with_symbol)))
    return replace(said, chances=advice.chances, best=advice.move)
