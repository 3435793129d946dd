"""The form for the rules on the start screen, and a table that plays a saved set."""

import pytest

from eights import Options, Store, load_rules, rule_names, save_rules
from eights.engine.options import KINDS, POWERS
from eights.table.start import Answers
from eights.table.start.answers import remember
from tests.table.driving import in_a_loop, playing, visiting


async def answer(visitor, key, label):
    form = visitor.app.screen
    form.list.move_cursor(row=[each.key for each in form.questions].index(key))
    await visitor.press("enter")
    await visitor.until_it_sees(label)
    picker = visitor.app.screen.query_one("OptionList")
    picker.highlighted = [str(each.prompt) for each in picker.options].index(label)
    await visitor.press("enter")


@pytest.mark.slow
@in_a_loop
async def test_a_set_is_changed_saved_listed_first_dealt_and_named_at_the_table():
    wanted = Options.named("mau-mau", again="A", to=100)
    async with visiting() as visitor:
        await visitor.press("enter", "r")
        await answer(visitor, "base", "mau-mau")
        await answer(visitor, "A", "You have another turn")
        assert visitor.sees("Play an ace and you have another turn. Follow")
        await answer(visitor, "to", "100")
        await visitor.press("tab", *"[b]Oma", "enter")
        await visitor.until_it_sees("Rules cannot be named")
        await visitor.press("escape", "ctrl+u", *"Oma[i]", "enter")
        await visitor.until_it_sees("Opponents")
        assert "Oma[i]" in visitor.rows[2]
        await visitor.press("enter")
    deal = visitor.app.return_value.deal()
    assert deal["options"] == load_rules("Oma[i]") == wanted
    with Store() as store:
        async with playing(store.new(options=wanted.changed(players=3))) as player:
            assert player.sees("Game 1 · Oma[i] ")
            await player.press("r")
            assert player.sees("Rules: Oma[i]")


@pytest.mark.slow
@in_a_loop
async def test_every_option_is_asked_for_and_too_few_cards_are_not_saved():
    remember(Answers(rules="mau-mau", people=tuple("ABCDEFG")))
    async with visiting() as visitor:
        await visitor.press("enter", "r")
        asked = {each.key for each in visitor.app.screen.questions}
        assert asked >= {*KINDS, "A"} - {*POWERS, "draw_two"}
        await visitor.press("s")
        await visitor.until_it_sees("Sorry")
        assert "our mau-mau" not in rule_names()
        await visitor.press("escape", "shift+tab")
        await answer(visitor, "two_packs", "Yes")
        assert not visitor.sees("too few")
        await visitor.press("s")
        await visitor.until_it_sees("Opponents")
    assert load_rules("our mau-mau") == Options.named("mau-mau", two_packs=True, players=7)


@pytest.mark.slow
@in_a_loop
async def test_a_second_pack_is_offered_only_where_one_is_thin():
    remember(Answers(rules="mau-mau", people=tuple("ABCDEFG")))
    async with visiting() as visitor:
        await visitor.press("enter")
        assert visitor.sees("The cards are too few for 7 players.")
        await visitor.click("Add a second pack", "Deal")
    assert visitor.app.return_value.deal()["options"].two_packs
    remember(Answers(rules="mau-mau", seats=3, second_pack=True))
    async with visiting() as visitor:
        await visitor.press("enter")
        assert not visitor.sees("second pack")
        await visitor.press("enter")
    assert not visitor.app.return_value.deal()["options"].two_packs


@pytest.mark.slow
@in_a_loop
async def test_neither_a_saved_set_nor_a_change_is_lost_without_a_question():
    save_rules("Ours", before := Options.named("family"))
    remember(Answers(rules="Ours"))
    async with visiting() as visitor:
        await visitor.press("enter", "r")
        await answer(visitor, "several", "Yes")
        await visitor.press("escape")
        await visitor.until_it_sees("Your changes are not saved")
        await visitor.press("enter")
        await visitor.until_it_sees("Rules are saved as Ours already")
        await visitor.press("escape")
        assert load_rules("Ours") == before
        await visitor.press("enter")
        await visitor.until_it_sees("Replace them")
        await visitor.press("enter")
        await visitor.until_it_sees("Opponents")
    assert load_rules("Ours") == before.changed(several=True)


@pytest.mark.slow
@in_a_loop
async def test_a_slip_that_takes_a_ranks_power_away_can_be_undone():
    async with visiting() as visitor:
        await visitor.press("enter", "r")
        form = visitor.app.screen
        before = form.options.effects
        for rank in "Queen", "King", "8":
            await answer(visitor, "wild", rank)
        assert form.options.effects == before
