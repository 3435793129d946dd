"""Games to write pages of, and a reader for those pages that needs no browser."""

import json
from functools import cache
from html.parser import HTMLParser
from itertools import accumulate
from operator import or_

from eights import DECK, Game, Options, Sentence
from eights.page import render
from tests.tables import answer

AWKWARD_NAMES = ["</script><img src=x>", "<!--<script>$data${x}&amp;", "\"'\\ نورة 北"]


def _changed(scene, changes):
    return scene | changes | {"places": list(map(or_, scene["places"], changes["places"]))}


class Read(HTMLParser):
    """The elements of a page, and the text in those that tests look at."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.texts, self._open = [], {}, None
        self.feed(page)
        self.data = json.loads(self.texts["game"][0])
        self.frames = self.data["frames"]
        self.scenes = list(accumulate((frame["scene"] for frame in self.frames), _changed))
        self.transcript = "".join(self.texts["pre"])
        self.facts = dict(zip(self.texts["dt"], self.texts["dd"], strict=False))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if self._open != "pre":
            self._open = dict(attrs).get("id", tag)

    def handle_endtag(self, tag):
        if self._open != "pre" or tag == "pre":
            self._open = None

    def handle_data(self, data):
        self.texts.setdefault(self._open, []).append(data)

    def captions(self):
        return [
            " ".join(str(Sentence(**each)) for each in frame.get("sentences", []))
            for frame in self.frames
        ]

    def hands(self, frame):
        """Each as its cards, or as their number if the page does not know them."""
        places = self.scenes[frame]["places"]
        return [
            each["count"] if each["hand"] is None else " ".join(each["hand"]) for each in places
        ]


def read(game, **more):
    return Read(render(game, jobs=1, **more))


def stacked(top, bots="classic", humans=None, seed=1, **rules):
    """A game of two hands of two, from a whole deck with these cards on top."""
    deck = [*top.split(), *(card for card in DECK if card not in top.split())]
    options = Options(**{"players": 2, "hand_size": 2} | rules)
    return Game(bots, seed=seed, deck=deck, options=options, humans=humans)


def thrown_away(**more):
    """In turn 3 the person draws instead of going out, and so loses in turn 4."""
    return answer(stacked("S2 S3 S5 S4 S9 HK", **more), "S2", "draw", "S5")


def won_at_once(**more):
    """One decision, so that the coach is quick."""
    return answer(stacked("S2 C3 S9", hand_size=1, **more), "S2")


def among_bots(seed=1, **rules):
    options = Options(**rules)
    return Game(["classic"] * options.players, seed=seed, options=options, humans=[])


@cache
def page_with_a_mistake():
    return render(thrown_away(), jobs=1)
