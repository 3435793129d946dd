"""Phones in the system's Firefox, which is driven through WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time
from itertools import count

import pytest

from tests.chromium import HOME_NETWORK
from tests.web.phones import HURRY, READY, control_for

PREFERENCES = {
    "network.dns.localDomains": HOME_NETWORK,
    "network.dns.forceResolve": "127.0.0.1",  # so that Firefox reaches none of its own services
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.complaints = socket, count(), []
        self.do("session.new", capabilities={})
        self.do("session.subscribe", events=["log.entryAdded"])
        self.do("script.addPreloadScript", functionDeclaration=f"() => {HURRY}")

    def do(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(60)))["type"] == "event":
            self.complaints.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    from websockets.sync.client import connect  # the other tests run without it

    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "The browser tests need `firefox-esr` or `firefox` on the PATH."
    profile = tmp_path_factory.mktemp("firefox")
    lines = [f'user_pref("{name}", {json.dumps(each)});\n' for name, each in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    words = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with (profile / "log").open("w") as log:
        process = subprocess.Popen(words, stdout=log, stderr=log)
    try:
        address = until(lambda: re.search(r"ws://\S+", (profile / "log").read_text()))[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            yield (browser := Firefox(socket))
            assert browser.complaints == []
    finally:
        process.terminate()
        process.wait()


def until(found):
    deadline = time.monotonic() + 60
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class FirefoxPhone:
    """It is used as a `Phone` is."""

    def __init__(self, firefox, link, width=390, height=664):
        self._do = firefox.do
        person = self._do("browser.createUserContext")["userContext"]  # with cookies of its own
        self._tab = self._do("browsingContext.create", type="window", userContext=person)["context"]
        self.do("browsingContext.setViewport", viewport={"width": width, "height": height})
        self.do("browsingContext.navigate", url=link, wait="complete")

    def do(self, method, **params):
        return self._do(method, context=self._tab, **params)

    def evaluate(self, code):
        asked = {"expression": f"JSON.stringify({code} ?? null)", "awaitPromise": False}
        reply = self._do("script.evaluate", target={"context": self._tab}, **asked)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def _box(self, finder):
        return until(lambda: self.evaluate(f"{finder}?.getBoundingClientRect()"))

    def _touch(self, finder):
        box = self._box(finder)
        place = {"x": round(box["x"] + 0.2 * box["width"]), "y": round(box["y"] + 20)}
        tap = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        actions = [{"type": "pointerMove", **place}, *tap]
        self.do("input.performActions", actions=[finger | {"actions": actions}])

    def sit(self, name):
        buttons = "[...document.querySelectorAll('#sheet button')]"
        self._touch(f"{buttons}.find(each => each.ariaLabel === {json.dumps(name)})")
        self._touch("byId('take-name')")
        until(lambda: self.evaluate("game?.you"))
        return self

    def answer(self, move):
        self._box(f"document.querySelector('{READY}')")
        seq = self.evaluate("game.seq")
        if move.isupper() and move[1:]:
            self._touch(f"byId('card-{move}')")
            self._box("document.querySelector('#play.main')")
        self._touch(f"document.querySelector('{control_for(move)}')")
        until(lambda: self.evaluate("game.seq") > seq)

    def shows(self, text):
        return until(lambda: text in self.evaluate("document.body.innerText"))
