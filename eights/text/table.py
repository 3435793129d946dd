"""What the full-screen table says of itself: its keys, labels, questions and remarks."""

from collections.abc import Sequence
from typing import NamedTuple

from eights.engine.table import DRAW, PASS
from eights.text.language import listed, say, say_counted


class Key(NamedTuple):
    """An entry of the footer."""

    name: str  # as the keyboard reports it
    does: str
    cap: str | None = None  # what is printed for it, unless that is its name


class Keys:
    def __init__(self) -> None:
        self.quit = Key("q", say("Quit"))
        self.rules = Key("r", say("Rules"))
        self.resign = Key("x", say("Resign"))
        self.back = Key("escape", say("Back"), "Esc")
        self.skip = Key("any", say("Skip ahead"), say("Any key"))
        self.come_back = Key("enter", say("Take my seat back"), "Enter")
        self.show_hand = Key("enter", say("Show my hand"), "Enter")

        self.choose = Key("right", say("Choose"), "←→")
        self.play = Key("enter", say("Play"), "Enter")
        self.pick = Key("enter", say("Pick"), "Enter")
        self.of_move = {DRAW: Key("d", say("Draw")), PASS: Key("p", say("Pass"))}
        self.undo = Key("u", say("Undo"))
        self.call = Key("c", say("Last card"))
        self.hint = Key("h", say("Hint"))
        # While a suit is being picked, c and h are clubs and hearts.
        self.call_at_suit = self.call._replace(name="l")
        self.hint_at_suit = self.hint._replace(name="?")

        self.next_round = Key("enter", say("Next round"), "Enter")
        self.start_screen = Key("enter", say("Start screen"), "Enter")
        self.new_game = Key("n", say("New game"))
        self.coach = Key("c", say("Coach"))
        self.review = Key("v", say("Review"))
        self.next_mistake = Key("m", say("Next"))
        self.play_on_from_here = Key("f", say("Play on from here"))
        self.play_on_from_there = Key("f", say("Play on from there"))

        self.earlier = Key("left", say("Back"), "←")
        self.later = Key("right", say("On"), "→")
        self.go_to = Key("g", say("Go to"))
        self.go = Key("enter", say("Go"), "Enter")
        self.run = Key("enter", say("Run"), "Space")
        self.stop = Key("enter", say("Stop"), "Space")
        self.hands = Key("h", say("Hands"))
        self.mistake = Key("m", say("Mistake"))
        self.play_on = Key("f", say("Play on"))

    def show_turn(self, turn: int) -> Key:
        return Key("m", say("Show turn {turn}", turn=turn))


class Confirmation(NamedTuple):
    title: str
    text: str
    how: str
    yes: Key


class Words:
    """A text for each thing, or a method where it has places to fill."""

    def __init__(self) -> None:
        self.title = say("Crazy Eights")
        self.you = say("You")
        self.recent_moves = say("Recent moves")
        self.clockwise, self.anticlockwise = say("clockwise"), say("anticlockwise")
        self.stockpile, self.stock = say("stockpile"), say("stock")
        self.which_suit, self.any_suit = say("suit?"), say("any suit")
        self.resigned, self.out = say("resigned"), say("out")
        self.last_card, self.no_cards = say("LAST CARD"), say("no cards")
        self.new, self.stand_in = say("new"), say("stand-in")

        self.your_turn = say("Your turn:")
        self.choose_first = say("Choose a card first: with ← and →, or type its rank.")
        self.no_card_fits = {
            DRAW: say("You have no card to play. Press d to draw."),
            PASS: say("You have no card to play. Press p to pass."),
        }

        self.saving, self.thinking = say("Saving…"), say("Thinking…")
        self.dealing, self.reading = say("Dealing…"), say("Reading…")
        self.slow = say("Waiting for the store, which may be busy, or for a slow bot.")
        self.busy = say(
            "Another program holds the store. Your answer is kept, and is tried until it lets go."
        )
        self.moved_on = say("The game went on elsewhere, so that answer was not applied.")
        self.rematch = say("A rematch is waiting for you: press n.")

        self.playing_out = say("Playing it out in other ways…")
        self.seeking = say("The coach is looking for the next mistake…")
        self.none_found = say("No clear mistake from here on.")
        self.unjudged = say("No clear mistake from here on. A round is judged once it is over.")
        self.stops_here = say("The game stops here for now.")
        self.needs_own_bots = say(
            "This game needs its own bots. `eights fork` takes them with --bots."
        )

        self.playing_on = Confirmation(
            say("Play on as a new game?"),
            say("This game stays as it is, and records that somebody looked at its hidden cards."),
            say("Press y to play on, or Esc to go back."),
            Key("y", say("Play on")),
        )
        self.looking = Confirmation(
            say("Look?"),
            say("The game is not over. It will record that somebody looked at the hidden cards."),
            say("Press y to show the hands, or Esc to go back."),
            Key("y", say("Show hands")),
        )

    def resigning(self, consequence: str) -> Confirmation:
        return Confirmation(
            say("Resign?"),
            "\n".join([consequence, say("To take a break instead, press q.")]),
            say("Press y to resign, or Esc to go back."),
            Key("y", say("Resign")),
        )

    def game(self, id: int) -> str:
        return say("Game {id}", id=id)

    def rules(self, name: str) -> str:
        return say("Rules: {name}", name=name)

    def player(self, seat: int) -> str:
        return say("Player {seat}", seat=seat)

    def cards(self, count: int) -> str:
        return say_counted("{count} card", "{count} cards", count)

    def points(self, score: int) -> str:
        return say("{score} pts", score=score)

    def points_in_brief(self, score: int) -> str:
        return say("{score}p", score=score)

    def left_in_stock(self, count: int) -> str:
        return say("{count} left!", count=count)

    def too_small(self, x: int, y: int) -> str:
        return say("The table needs {x} columns and {y} rows. q quits.", x=x, y=y)

    def suit_after(self, card: str) -> str:
        return say("Which suit must follow {card}?", card=card)

    def waiting_for(self, name: str) -> str:
        return say("Waiting for {name}…", name=name)

    def pass_keyboard(self, name: str) -> str:
        return say("Pass the keyboard to {name}.", name=name)

    def press_enter(self, name: str) -> str:
        return say("{name}: press Enter", name=name)

    def for_person(self, name: str) -> str:
        return say("For {name}:", name=name)

    def go_to(self, first: int, last: int) -> str:
        return say("Go to turn ({first} to {last})", first=first, last=last)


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
