"""A host and its browsers, on this machine's loopback address."""

import multiprocessing
import re
import signal
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median
from threading import Event, Thread

from eights import Game, Options, Store, classic
from eights.room import stored
from eights.room.record import Record
from eights.text.language import languages
from tests.benchmarks.measure import ENV, cpu_seconds, fresh_seed, save, seconds
from tests.web.hosts import Browser, Host, first_move

NAMES = ["North", "South", "East", "West", "Head", "Foot", "Side"]
PLAY = "play", "--humans", ",".join(NAMES), "--rules", "family", "--to", 10_000, "--web"


def phones(folder):
    host = Host(*PLAY, "--db", folder / "seven.db", env=ENV)
    try:
        browsers = [
            Browser(host.address, code).sit(name) for name, code in zip(NAMES, cycle(languages()))
        ]
        _report("a move reaches the last of 7", _moves(browsers))
        _report("  while hints are worked out", _with_hints(browsers))
        _report("  while a device floods the host", _in_a_flood(browsers))
        newcomer = Browser(host.address, "de")
        newcomer.ask("")
        newcomer.open()
        print(f"first load {len(newcomer.received) / 1000:.0f} KB")
        _idle(host.process.pid)
        host.process.send_signal(signal.SIGINT)
        print(f"Ctrl-C with 8 streams open {seconds(host.process.wait):.2f} s")
    finally:
        host.kill()
    _long_match(folder / "long.db")
    _rooms({count: _room_of(count, folder / f"room-{count}.db") for count in (10, 1000)})


def _moves(browsers, before_each=lambda mover: None):
    times = []
    for _ in range(300):
        mover = next(each for each in browsers if each.scene["offer"])
        before_each(mover)
        move, seq = first_move(mover.scene["offer"]), mover.seq
        began = time.perf_counter()
        assert mover.answer("move", move).status == 200
        for each in browsers:
            each.catch_up(seq + 1)
        times.append(1000 * (time.perf_counter() - began))
    return times


def _with_hints(browsers):
    """Whenever no hint is being worked out, whoever is on turn asks for one and moves at once."""
    thinking = Event()

    def ask(mover):
        mover.answer("hint")
        thinking.clear()

    def before_each(mover):
        if thinking.is_set() or time.monotonic() < allowed.get(mover, 0):
            return
        thinking.set()
        allowed[mover], seq = time.monotonic() + 10, mover.seq
        Thread(target=ask, args=(mover,), daemon=True).start()
        for each in browsers:
            each.catch_up(seq + 1)

    allowed = {}
    return _moves(browsers, before_each)


def _flood(address):
    request = f"GET /{address.secret}/ HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    while True:
        lines = [address.connect("127.0.0.2") for _ in range(50)]
        for line in lines:
            with suppress(OSError):
                line.sendall(request)
        for line in lines:
            with line, suppress(OSError):
                line.recv(1)


def _in_a_flood(browsers):
    flooder = multiprocessing.get_context("fork").Process(
        target=_flood, args=(browsers[0].address,)
    )
    flooder.start()
    try:
        return _moves(browsers)
    finally:
        flooder.kill()
        flooder.join()


def _report(what, times):
    print(f"{what:<34}median {median(times):.1f} ms, worst {max(times):.1f} ms", flush=True)


def _idle(pid, duration=20):
    time.sleep(2)
    before = cpu_seconds(pid)
    time.sleep(duration)
    share = (cpu_seconds(pid) - before) / duration
    kilobytes = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
    print(f"idle host {share:.2%} of a core, {int(kilobytes) * 1024 / 1e6:.0f} MB")


def _long_match(path):
    options = Options(players=7, empty_stock="reshuffle", to=10_000)
    game = Game(seed=fresh_seed(), options=options, humans=NAMES)
    for moves in count():
        if moves % 100 == 0 and len(game.events) >= 10_000:
            break
        game.move(classic(game.view()))
    save(path, [game])
    began = time.perf_counter()
    host = Host("resume", "--web", "--db", path, env=ENV)
    started = time.perf_counter() - began
    try:
        Browser(host.address).ask("")
        joined = 1000 * median(seconds(lambda n=n: Browser(host.address).sit(n)) for n in NAMES)
    finally:
        host.kill()
    events = f"{len(game.events):,} events"
    print(f"a match of {events}: the host starts in {started:.2f} s, joining takes {joined:.0f} ms")


def _room_of(count, path):
    games = [Game(seed=fresh_seed(), humans=NAMES[:2]) for _ in range(count)]
    for game in games:
        while not game.over:
            game.move(classic(game.view()))
    save(path, games)
    with Store(path) as store:
        room = stored.find_or_make(store)
        for game_id in range(1, count + 1):
            stored.keep(store, room, Record(game=game_id))
    return path


def _rooms(paths):
    """From the command to a phone's first message, and then the list of games. They take turns."""
    opening, listing = defaultdict(list), defaultdict(list)
    for games, path in [*paths.items()] * 7:
        began = time.perf_counter()
        host = Host("serve", "--db", path, env=ENV)
        try:
            (browser := Browser(host.address)).open()
            opening[games].append(time.perf_counter() - began)
            listing[games].append(1000 * seconds(partial(browser.ask, "games")))
        finally:
            host.kill()
    for games in paths:
        listed = f"lists them in {median(listing[games]):.0f} ms"
        print(f"a room of {games:,} games opens in {median(opening[games]):.2f} s, and {listed}")
