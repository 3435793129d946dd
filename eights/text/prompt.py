"""What a player reads at the plain prompt, beside the transcript. The terminal stays English."""

from collections.abc import Iterator
from functools import partial

from eights.engine.seats import names, people
from eights.engine.table import Table
from eights.engine.view import View
from eights.text.language import say, say_counted
from eights.text.rules import rules_in_force
from eights.text.typed import what_to_type

opening = partial(say, "Game {game}, fingerprint {code}. Type help or quit.")
HOW_TO_CALL = say('In these rules you call "last card": type call.')
invitation = partial(say, "{name} joins with: {command}")

waiting_for = partial(say, "Waiting for {name}...")
not_your_turn = partial(say, "It is {name}'s turn. Type help or quit.")
MOVED_ON = say("The game has moved on, so that answer was not applied.")
CALLED = say("You have called in this turn already.")
BUSY = say("Another program holds the store. Your answer is kept; waiting. Ctrl-C stops.")

saved = partial(say, "Game {game} is saved, fingerprint {code}.")
over = partial(say, "Game {game} is over, fingerprint {code}.")
resume = partial(say, "Resume with: {command}")
watch = partial(say, "The others play on. Watch them with: {command}")
try_family = partial(say, "For a game that goes on when the stockpile is empty: {command}")
again = partial(say, "Play again: {command}")
coach = partial(say, "Was it your play, or the cards? {command}")


def where_it_stands(view: View) -> str:
    """One line, for a game that is resumed."""
    table, everyone = view.table, names(view.table.seats)
    others = [seat for seat in table.playing if seat != view.seat]
    hands = [say("{name} has {count}", name=everyone[n], count=table.counts[n]) for n in others]
    cards = say_counted(
        "Turn {turn}. You have {count} card, {others}, the stockpile {stock}.",
        "Turn {turn}. You have {count} cards, {others}, the stockpile {stock}.",
        len(view.hand),
        turn=table.turn,
        others=", ".join(hands),
        stock=table.stock,
    )
    if not table.options.to:
        return cards
    score = say(
        "Round {round}: {points} points against {best}, playing to {goal}.",
        round=table.round,
        points=table.scores[view.seat],
        best=max(table.scores[seat] for seat in others),
        goal=table.options.to,
    )
    return f"{cards} {score}"


def answers_explained(view: View) -> Iterator[str]:
    """The reply to `help`."""
    if view.moves:
        if view.table.declaring:
            yield say("Name the suit that must follow: D or diamonds.")
        elif word := view.draw_or_pass:
            yield say("Type a menu letter, a card (S10, 10 of spades) or {word}.", word=word)
        else:
            yield say("Type a menu letter, a card (S10, 10 of spades).")
        yield say("Right now, {advice}.", advice=what_to_type(view))
    if view.table.options.call:
        yield say('  call    call "last card", and stay on turn')
    if len(people(view.table.seats)) == 1:
        yield say("  ?       see the other hands (this is recorded)")
        yield say("  undo    take back your last move (this is recorded)")
    yield say("  hint    your chance after each move (this is recorded)")
    yield say("  table   count everyone's cards and the stockpile")
    yield say("  resign  give up the game, as your loss")
    yield say("  quit    stop; the game is saved")
    yield from rules_in_force(view.table.options)


def cards_counted(table: Table) -> Iterator[str]:
    """The reply to `table`."""
    has = "{name} has {count} card", "{name} has {count} cards"
    if goal := table.options.to:
        has = (
            "{name} has {count} card and {points} of {goal} points",
            "{name} has {count} cards and {points} of {goal} points",
        )
    for seat in table.playing:
        name, points = names(table.seats)[seat], table.scores[seat]
        yield say_counted(*has, table.counts[seat], name=name, points=points, goal=goal)
    yield say_counted("Stockpile has {count} card", "Stockpile has {count} cards", table.stock)
    if table.direction < 0:
        yield say("The order of play is reversed")
