"""What the full-screen table says of itself. The terminal stays English, so these are constants."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from eights.engine.table import DRAW, PASS
from eights.text.language import listed, say, say_counted

TITLE = say("Crazy Eights")
YOU = say("You")
RECENT_MOVES = say("Recent moves")
CLOCKWISE, ANTICLOCKWISE = say("clockwise"), say("anticlockwise")
STOCKPILE, STOCK = say("stockpile"), say("stock")
WHICH_SUIT, ANY_SUIT = say("suit?"), say("any suit")
RESIGNED, OUT = say("resigned"), say("out")
LAST_CARD, NO_CARDS = say("LAST CARD"), say("no cards")
NEW, STAND_IN = say("new"), say("stand-in")
game = partial(say, "Game {id}")
rules = partial(say, "Rules: {name}")
player = partial(say, "Player {seat}")
cards = partial(say_counted, "{count} card", "{count} cards")
points = partial(say, "{score} pts")
points_in_brief = partial(say, "{score}p")
left_in_stock = partial(say, "{count} left!")
too_small = partial(say, "The table needs {columns} columns and {rows} rows. q quits.")

YOUR_TURN = say("Your turn:")
CHOOSE_FIRST = say("Choose a card first: with ← and →, or type its rank.")
NO_CARD_FITS = {
    DRAW: say("You have no card to play. Press d to draw."),
    PASS: say("You have no card to play. Press p to pass."),
}
suit_after = partial(say, "Which suit must follow {card}?")
waiting_for = partial(say, "Waiting for {name}…")
pass_keyboard = partial(say, "Pass the keyboard to {name}.")
press_enter = partial(say, "{name}: press Enter")

SAVING, THINKING = say("Saving…"), say("Thinking…")
DEALING, READING = say("Dealing…"), say("Reading…")
SLOW = say("Waiting for the store, which may be busy, or for a slow bot.")
BUSY = say("Another program holds the store. Your answer is kept, and is tried until it lets go.")
MOVED_ON = say("The game went on elsewhere, so that answer was not applied.")
AWAITED = say("It is your turn in the next round.")
REMATCH = say("A rematch is waiting for you: press n.")

PLAYING_OUT = say("Playing it out in other ways…")
SEEKING = say("The coach is looking for the next mistake…")
NONE_FOUND = say("No clear mistake from here on.")
UNJUDGED = say("No clear mistake from here on. A round is judged once it is over.")
STOPS_HERE = say("The game stops here for now.")
NEEDS_OWN_BOTS = say("This game needs its own bots. `eights fork` takes them with --bots.")
for_person = partial(say, "For {name}:")
show_turn = partial(say, "Show turn {turn}")
go_to = partial(say, "Go to turn ({first} to {last})")


class Confirmation(NamedTuple):
    title: str
    text: str
    how: str
    yes: str  # in the footer


RESIGNING = Confirmation(
    say("Resign?"),
    say("To take a break instead, press q."),
    say("Press y to resign, or Esc to go back."),
    say("Resign"),
)
PLAYING_ON = Confirmation(
    say("Play on as a new game?"),
    say("This game stays as it is, and records that somebody looked at its hidden cards."),
    say("Press y to play on, or Esc to go back."),
    say("Play on"),
)
LOOKING = Confirmation(
    say("Look?"),
    say("The game is not over. It will record that somebody looked at the hidden cards."),
    say("Press y to show the hands, or Esc to go back."),
    say("Show hands"),
)


def progress(turn: int, last: int | None, round: int, goal: int | None) -> str:
    """`last` is a replay's last turn, and `goal` the points that win a match."""
    at = {"turn": turn, "last": last, "round": round, "goal": goal}
    turns = say("Turn {turn} of {last}", **at) if last else say("Turn {turn}", **at)
    return " · ".join([say("Round {round}, to {goal}", **at), turns]) if goal else turns


def invitation(names: Sequence[str], command: str) -> str:
    at = {"names": listed(names), "command": command}
    return say_counted(
        "{names} joins with: {command}", "{names} join with: {command}", len(names), **at
    )


def record(won: int, games: int, streak: int, longest: int) -> list[str]:
    """`streak` counts the wins in a row up to the game that has just ended."""
    at = {"won": won, "games": games, "streak": streak, "longest": longest}
    total = say("You have won {won:,} of {games:,}.", **at)
    if streak > 1:
        best = say("{streak:,} wins in a row: your best yet.", **at)
        short = say("{streak:,} wins in a row: your best is {longest:,}.", **at)
        return [best if streak == longest else short, total]
    return [say("Your first win.") if won == streak else total] if won else []
