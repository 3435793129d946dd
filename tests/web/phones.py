"""Phones in Chromium, used by touch."""

# The page's short waits are for people. What it shows for a few seconds stays, so that a slow
# machine cannot miss it. Its long waits watch the connection, and are left as they are.
HURRY = """{
    const usual = setTimeout;
    const changed = wait => wait <= 2000 ? wait / 40 : wait <= 5000 ? wait * 100 : wait;
    window.setTimeout = (act, wait) => usual(act, changed(wait));
}"""
READY = ".your-turn:not(.covered, .just-drew) #turn:not([aria-busy=true])"

# Its corner with the rank, which the next card leaves in view.
CORNER = """id => {
    if (byId(id).matches(".scrolls *")) byId(id).scrollIntoView({block: "nearest"});
    const {x, y, width} = byId(id).getBoundingClientRect();
    return [x + 0.25 * width, y + 0.4 * width];
}"""


def control_for(move):
    """The button that makes it. A card has to be lifted first."""
    if move.isupper():
        return "#play" if move[1:] else f"#name-{move}"
    return f"#{move}"


class Phone:
    def __init__(self, chromium, link, width=390, height=664, clock=False, **more):
        """With `clock`, time stands still until the test moves it on."""
        size = {"width": width, "height": height}
        options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"} | more
        self.context = chromium.new_context(viewport=size, **options)
        self.context.set_default_timeout(20_000)
        if clock:
            self.context.clock.install(time=0)
            self.context.clock.pause_at(3600)
        else:
            self.context.add_init_script(HURRY)
        self.link, self.clock, self.complaints, self.loads = link, clock, [], []
        self.open_tab()

    def open_tab(self):
        self.tab, link = self.context.new_page(), self.link
        self.tab.on("pageerror", lambda error: self.complaints.append(error.message))
        self.tab.on("console", self._note_message)
        self.tab.on("request", lambda r: r.url.startswith(link) or self.complaints.append(r.url))
        self.tab.on("load", self.loads.append)
        self.tab.goto(link)
        self.tab.wait_for_selector("#near, .in-lobby", state="attached")
        return self.tab

    def _note_message(self, message):
        if not message.text.startswith("Failed to load resource"):  # as when it is cut off
            self.complaints.append(message.text)

    def press(self, name):
        self.tab.get_by_role("button", name=name, exact=True).tap()

    def touch(self, selector):
        """A finger on its middle, whatever lies there."""
        if not self.clock:  # a sheet that has just closed would take the tap
            self.tab.wait_for_selector("body:not(.covered), #sheet[open]", state="attached")
        box = self.tab.eval_on_selector(selector, "node => node.getBoundingClientRect().toJSON()")
        self.tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def touch_card(self, slot):
        self.tab.touchscreen.tap(*self.tab.evaluate(CORNER, slot))

    def evaluate(self, code):
        return self.tab.evaluate(code)

    def sit(self, name):
        self.press(name)
        self.tab.tap("#take-name")
        self.tab.locator("#near small", has_text="you").wait_for(state="attached")
        self.tab.wait_for_selector("#board #banners", state="attached")  # the sheet has closed
        if self.clock:
            self.tab.clock.run_for(1000)
        self.tab.wait_for_selector("body:not(.covered)", state="attached")
        return self

    def answer(self, move):
        """As it would be typed at the prompt. Returns once the host has taken it."""
        self.tab.wait_for_selector(READY, state="attached")
        if move.isupper() and move[1:]:
            self.touch_card(f"card-{move}")
        with self.tab.expect_response("**/answer") as answered:
            self.touch(control_for(move))
        assert answered.value.status == 200, answered.value.text()

    def cards(self, where):
        found = self.tab.locator(f"{where} [data-card]")
        return found.evaluate_all("all => all.map(card => card.dataset.card)")

    def shows(self, text):
        seen = self.tab.locator(":not(#spoken *)")  # which is for screen readers alone
        self.tab.get_by_text(text).and_(seen).locator("visible=true").first.wait_for()
        return True
