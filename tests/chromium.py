"""The system's Chromium, for the tests that are marked `browser`."""

import shutil

import pytest

# A name for this machine under which, as in a home network, a page is no secure context.
HOME_NETWORK = "table.test"
BOXES = "all => all.map(node => node.getBoundingClientRect().toJSON())"
# The cards whose corner, with the rank and the suit, lies under something else.
COVERED = """cards => cards.filter(card => {
    const {left, top, width} = card.getBoundingClientRect();
    const uppermost = document.elementFromPoint(left + 0.2 * width, top + 0.4 * width);
    return uppermost?.closest(".card") !== card;
}).map(card => card.dataset.card)"""


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright  # the other tests run without it

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "The browser tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server"]
        flags.append(f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1")
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def resize(tab, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def overlap(one, other):
    sides = ("left", "right"), ("top", "bottom")
    return all(min(one[far], other[far]) > max(one[near], other[near]) + 1 for near, far in sides)
