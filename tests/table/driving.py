"""People at the screens without a terminal: they press keys, click, and read."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from functools import wraps
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from eights import DECK, JOKERS, Options, Store
from eights.commands.start import desk_at
from eights.table.canvas import Canvas
from eights.table.fullscreen import FullScreen
from eights.table.look import PLAIN, Look
from eights.table.playing import Play, Setting
from eights.table.replaying import Replay
from eights.table.start import StartApp
from eights.words import SUIT_NAMES

CARDS = {*DECK, *JOKERS}
PATIENCE = 120  # seconds after which a test hangs, however loaded the machine is


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **more):
        asyncio.run(asyncio.wait_for(test(*arguments, **more), PATIENCE))

    return run


class Person:
    """Each key and click returns only once the app has done all that it does about it."""

    def __init__(self, app):
        self.app = app

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def sees(self, text):
        """Also where the text is broken into lines."""
        return text in " ".join(re.sub("[│┃]", " ", self.screen).split())

    async def settle(self):
        """Until no task can run, and Textual has put nothing off until its next frame.

        A scroll, for one, waits for a frame and then for the animator. Neither has a public hook.
        """
        app, runnable = self.app, asyncio.get_running_loop()._ready
        while app.return_code is None:
            await asyncio.sleep(0)
            if not runnable:
                app._check_resize()
                app.animator()
                app.screen._on_timer_update()
                if not (runnable or app._batch_count):
                    return

    async def until(self, condition):
        try:
            await self.settle()
            while not condition():
                if self.app.failure:
                    raise self.app.failure
                await asyncio.sleep(0.001)
                await self.settle()
        except asyncio.CancelledError:
            print(f"It waited in vain at:\n{self.screen}")
            raise

    async def until_it_sees(self, text):
        await self.until(lambda: self.sees(text))

    async def rest(self):
        await self.settle()

    async def send(self, event, rest=True):
        self.app.post_message(event)
        await (self.rest() if rest else self.settle())

    async def press(self, *keys, rest=True):
        for key in keys:
            await self.send(events.Key(key, key if len(key) == 1 else None), rest)

    async def click_at(self, x, y, rest=True):
        for kind in events.MouseDown, events.MouseUp:
            await self.send(kind(None, x, y, 0, 0, 1, False, False, False), rest)

    async def resize(self, *size):
        self.app._driver._size = size = Size(*size)
        await self.send(events.Resize(size, size))


class Player(Person):
    """Somebody at the table."""

    def __init__(self, script):
        super().__init__(script.app)
        self.script, self.worker = script, script.worker
        self.pictures = []  # every picture that was drawn, with its canvas
        self.awaited, self._key, script.key = False, script.key, self._next_key

    async def _next_key(self, seconds=None):
        self.awaited = seconds is None
        try:
            return await self._key(seconds)
        finally:
            self.awaited = False

    def watch(self, table):
        lay = table.lay
        table.lay = lambda new: (self.pictures.append((table.picture, new)), lay(new))

    @property
    def picture(self):
        return self.app.table.picture

    @property
    def targets(self):
        return self.app.table.canvas.targets

    @property
    def canvas(self):
        """All that is on the terminal: the cloth, and the widgets over and below it."""
        canvas = Canvas(*self.app.size, self.app.look)
        for y, strip in enumerate(self.app.screen._compositor.render_strips()):
            x = 0
            for text, style, _ in strip:
                x = canvas.write(x, y, text, (style or PLAIN).clear_meta_and_links())
        return canvas

    async def rest(self):
        """Until the table waits for the player alone."""
        await self.until(lambda: self.awaited)
        if self.picture.sheet:
            self.pictures.append((self.picture, self.canvas))

    async def click(self, text, rest=True):
        """The lowest button that shows this text. A card is found by its corner."""
        if text in CARDS:
            x, y = max((y, x) for card, x, y in corners(self.canvas) if card == text)[::-1]
        else:
            rows = enumerate(self.rows)
            places = ((y, row.find(text)) for y, row in rows if text in row)
            buttons = [(y, x) for y, x in places if self._is_button(x, y)]
            assert buttons, f"{text} is no button:\n{self.screen}"
            y, x = max(buttons)
        await self.click_at(x, y, rest)

    def _is_button(self, x, y):
        cloth = self.app.table
        return y >= cloth.region.bottom or cloth.canvas.command_at(x, y) != "click"

    async def choose(self, card):
        for _ in range(52):
            if self.picture.chosen == card:
                return
            await self.press("right")
        raise AssertionError(f"{card} cannot be chosen:\n{self.screen}")

    async def by_keys(self, move):
        if move in CARDS:
            await self.choose(move)
        key = "l" if move == "call" and self.picture.suit else move[0].lower()
        await self.press("enter" if move in CARDS else key)

    async def by_mouse(self, move):
        labels = SUIT_NAMES | {"call": "Last card", "draw": "Draw", "pass": "Pass"}
        await self.click(labels.get(move, move))

    async def play(self, moves, *, mouse=False):
        """Also takes the keyboard over, and goes on to the next round."""
        for move in moves:
            while self.sees("Next round") or self.sees("Show my hand"):
                await (self.click("Enter") if mouse else self.press("enter"))
            await (self.by_mouse if mouse else self.by_keys)(move)


def on_a_terminal(look):
    return patch.object(FullScreen, "_look_of_terminal", return_value=look or Look())


@asynccontextmanager
async def seated(script, size):
    app, player = script.app, Player(script)
    try:
        async with app.run_test(size=size):
            player.watch(app.table)
            await player.settle()
            player.pictures.append((player.picture, app.table.canvas))
            await player.rest()
            yield player
    finally:
        script.worker.close()
    if app.failure:
        raise app.failure


def playing(game, seat=None, size=(80, 24), look=None, **setting):
    with on_a_terminal(look):
        return seated(Play(game, seat, Setting(**setting)), size)


def replaying(game, seat=None, size=(80, 24), look=None, **more):
    with on_a_terminal(look):
        return seated(Replay(game, seat, **more), size)


def saved(game):
    """A game from memory, in the test's store."""
    with Store() as store:
        return store.open(store.import_game(game.export(), mine=True).id)


def stored(game):
    """The game as another program finds it now."""
    with Store() as store:
        return store.open(game.id)


def dealt(*hands, starter, stock="", bots="classic", humans=None, **rules):
    """A saved game with these hands. The rest of the deck lies under the stock."""
    hands = [hand.split() for hand in hands]
    deck = [
        *(card for cards in zip(*hands, strict=True) for card in cards),
        starter,
        *stock.split(),
    ]
    options = Options(players=len(hands), hand_size=len(hands[0]), **rules)
    deck += (Counter(options.cards) - Counter(deck)).elements()
    with Store() as store:
        return store.new(bots, seed=1, options=options, deck=deck, humans=humans)


_SUITS = dict(zip("♣♦♥♠♢♡CDHS", "CDHSDHCDHS", strict=True))


def corners(canvas):
    """Each card whose rank stands above its suit, with its place."""
    rows = ["".join(sign or " " for sign, _ in row) for row in canvas.cells]
    for y, row in enumerate(rows[:-1]):
        for found in re.finditer(r"(?<=[▏│|╭+])(10|[2-9AJQK])", row):
            if suit := _SUITS.get(rows[y + 1][found.start()]):
                yield suit + found[0], found.start(), y


def cards_on(canvas):
    """Every card that can be read: by its corner, or by its name in a text."""
    written = re.findall(r"(10|[2-9AJQK])([♣♦♥♠♢♡])", str(canvas))
    return {card for card, _, _ in corners(canvas)} | {_SUITS[s] + rank for rank, s in written}


class Visitor(Person):
    """Somebody at the start screen."""

    async def click(self, *texts):
        """Each where it stands first."""
        for text in texts:
            await self.until(lambda: not self.app.screen.query("Button.-active"))  # it is deaf
            y, x = min((y, row.find(text)) for y, row in enumerate(self.rows) if text in row)
            await self.click_at(x, y)


@asynccontextmanager
async def visiting(**more):
    with Store() as store, on_a_terminal(Look()):
        app = StartApp(desk_at(store), **more)
        async with app.run_test(size=(80, 24)):
            visitor = Visitor(app)
            await visitor.settle()
            yield visitor
    if app.failure:
        raise app.failure
