"""Three phones and a bot play by touch, whatever happens to the host and the network."""

import shlex
from functools import partial
from itertools import count

import pytest

from eights import NAMED_RULES, Game, Store, classic, load_rules
from tests.chromium import HOME_NETWORK
from tests.running import eights
from tests.web.firefox import FirefoxPhone
from tests.web.hosts import LOOPBACK

pytestmark = pytest.mark.browser

NAMES = ["North", "South", "East"]


def short_game(options):
    """The first seed whose game takes 12 to 22 answers, and those answers with who gives them."""
    for seed in count():
        game, answers = Game(seed=seed, options=options, humans=NAMES), []
        while not game.over and len(answers) < 22:
            view = game.view()
            move = classic(view)
            if options.call and len(view.hand) == 2 and move in view.hand and not view.table.called:
                move = "call"
            answers.append((game.names[view.seat], move))
            game.call() if move == "call" else game.move(move)
        if game.over and len(answers) >= 12:
            return seed, answers
    return None


@pytest.mark.parametrize("rules", NAMED_RULES)
def test_a_game_by_touch_stores_the_same_events_as_at_the_prompt(host, phone, tmp_path, rules):
    seed, answers = short_game(load_rules(rules))
    play = "play", "--humans", ",".join(NAMES), "--rules", rules, "--seed", seed
    running = host(*play, "--web")
    phones = {name: phone(running.link).sit(name) for name in NAMES}
    for number, (name, move) in enumerate(answers):
        if number == 4:
            running.kill()
            assert all(each.shows("Cut off from the host") for each in phones.values())
            running = host("resume", "--web")
            for each in phones.values():
                each.tab.wait_for_selector("#cut-off", state="hidden")
        if number == 8:
            away = next(phones[each] for each in NAMES if each != name)
            away.context.set_offline(True)
            assert away.shows("Cut off from the host")
        if number > 8 and (phones[name] is away or number == len(answers) - 1):
            away.context.set_offline(False)
        phones[name].answer(move)

    typed = "".join(f"{move}\n" for _, move in answers)
    assert eights(*play, "--db", tmp_path / "prompt.db", typed=typed).status == 0
    with Store() as by_touch, Store(tmp_path / "prompt.db") as at_the_prompt:
        assert by_touch.open(1).over
        assert by_touch.open(1).events == at_the_prompt.open(1).events
    assert all(each.shows("Games won: ") and len(each.loads) == 1 for each in phones.values())

    tab = phones["East"].tab
    tab.reload()  # the fingerprint outlasts it
    tab.tap("#record")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Save the export").tap()
    _, *audit, file, flag, fingerprint = shlex.split(tab.inner_text("#sheet code"))
    assert download.value.suggested_filename == file
    assert eights(*audit, download.value.path(), flag, fingerprint).status == 0
    assert fingerprint not in running.said  # it is the deal's, and not the second host's


@pytest.mark.parametrize("rules", ["mau-mau", "pesten"])
@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_game_needs_no_secure_context(serve, phone, request, browser, rules):
    seed, answers = short_game(load_rules(rules))
    address, room, _ = serve(
        address=HOME_NETWORK, seed=seed, options=load_rules(rules), humans=NAMES
    )
    link = address.link.replace(LOOPBACK, HOME_NETWORK)
    if browser == "firefox":
        phone = partial(FirefoxPhone, request.getfixturevalue("firefox"))
    screens = zip(NAMES, [(320, 568), (390, 664), (844, 390)], strict=True)
    phones = {name: phone(link, width=w, height=h).sit(name) for name, (w, h) in screens}
    for name, move in answers:
        phones[name].answer(move)

    assert room.game.over
    for each in phones.values():
        assert (each.shows("Games won: "), each.evaluate("isSecureContext")) == (True, False)
