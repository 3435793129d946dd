"""A player at a table without a terminal: they press keys, click, and read the screen."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from functools import wraps

from textual import events

from eights import DECK, JOKERS, Options, Store
from eights.commands.start import desk_at
from eights.table.app import TableApp
from eights.table.canvas import Canvas
from eights.table.look import PLAIN, Look
from eights.table.playing import Play, Setting
from eights.table.replaying import Replay
from eights.table.start import StartApp
from eights.words import SUIT_NAMES

CARDS = {*DECK, *JOKERS}


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **more):
        asyncio.run(asyncio.wait_for(test(*arguments, **more), 30))

    return run


class Player:
    def __init__(self, app, script):
        self.app, self.script, self.worker, self.pilot = app, script, script.worker, None
        self.pictures = []  # every picture that was drawn, with its canvas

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

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def sees(self, text):
        """Also where the text is broken into lines."""
        return text in " ".join(self.screen.replace("│", " ").split())

    async def until(self, condition):
        while not condition():
            if self.app.failure:
                raise self.app.failure
            await asyncio.sleep(0.001)

    async def rest(self):
        await self.until(self.app.listening.is_set)
        # Textual would lay the widgets out at its next frame, which is too slow for whole games.
        table = self.app.table
        laid_out = self.app.screen._compositor.visible_widgets
        if any(each.display or each in laid_out for each in table.children):
            await self.lay_out()
        if self.picture.sheet:
            self.pictures.append((self.picture, self.canvas))

    async def lay_out(self):
        for _ in range(3):
            await self.pilot.pause(0)
            self.app.screen._on_timer_update()

    async def send(self, event, rest=True):
        self.app.listening.clear()
        self.app.post_message(event)
        if rest:
            await self.rest()

    async def type(self, *keys):
        """Keys that a widget takes, so that the script never hears of them."""
        await self.pilot.press(*keys)
        await self.rest()

    async def press(self, *keys, rest=True):
        for key in keys:
            await self.send(events.Key(key, key if len(key) == 1 else None), rest)

    async def click(self, text, rest=True):
        """The lowest button that shows this text. A card is found by its corner."""
        if text in CARDS:
            x, y = max((y, x) for card, x, y in corners(self.canvas) if card == text)[::-1]
        else:
            rows = enumerate(self.screen.split("\n"))
            places = ((y, row.find(text)) for y, row in rows if text in row)
            buttons = [(y, x) for y, x in places if self._is_button(x, y)]
            assert buttons, f"{text} is no button:\n{self.screen}"
            y, x = max(buttons)
        await self.click_at(x, y, rest)

    def _is_button(self, x, y):
        cloth = self.app.table
        return y >= cloth.region.bottom or cloth.canvas.command_at(x, y) != "click"

    async def click_at(self, x, y, rest=True):
        await self.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False), rest)

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        await self.lay_out()
        await self.rest()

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


@asynccontextmanager
async def seated(script, size, look):
    app = TableApp(script.run, look or Look())
    player = Player(app, script)
    try:
        async with app.run_test(size=size) as player.pilot:
            player.watch(app.table)
            await player.lay_out()
            player.pictures.append((player.picture, app.table.canvas))
            await player.rest()
            yield player
    finally:
        script.worker.close()
    if app.failure:
        raise app.failure


def playing(game, seat=None, size=(80, 24), look=None, **setting):
    return seated(Play(game, seat, Setting(**setting)), size, look)


def replaying(game, seat=None, size=(80, 24), look=None, **more):
    how = {"reveal": False, "first": 1, "last": None, "follow": False} | more
    return seated(Replay(game, seat, **how), size, look)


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


class Visitor:
    """Somebody at the start screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def sees(self, text):
        return text in " ".join(re.sub("[│┃]", " ", " ".join(self.rows)).split())

    async def press(self, *keys):
        """The pilot's own `press` waits long after each key."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def until_it_sees(self, text):
        for _ in range(200):
            if self.sees(text):
                return
            await self.pilot.pause(0.01)
        raise AssertionError("\n".join([f"{text} did not come:", *self.rows]))

    async def settle(self):
        for _ in range(3):  # a key, the message that it causes, and the answer to that
            if self.app.return_code is None:
                await self.pilot.pause(0)

    async def click(self, *texts):
        """Each where it stands first."""
        for text in texts:
            y, x = min((y, row.find(text)) for y, row in enumerate(self.rows) if text in row)
            await self.pilot.click(offset=(x, y))
            await self.settle()


@asynccontextmanager
async def visiting(**more):
    with Store() as store:
        app = StartApp(desk_at(store), look=Look(), **more)
        async with app.run_test(size=(80, 24)) as pilot:
            visitor = Visitor(app, pilot)
            await pilot.pause()
            yield visitor
    if app.failure:
        raise app.failure
