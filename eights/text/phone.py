"""The words of a phone's screen, by the names that its scripts and its template know them by."""

from eights.text.language import say
from eights.text.page import OPEN, table_words


def phone_words() -> dict[str, object]:
    return table_words() | _seats() | _turn() | _sheets()


def _seats() -> dict[str, object]:
    return {
        "joining": say("Joining the table…"),
        "cut_off": say("Cut off from the host. Trying again…"),
        "host_is_busy": say("The host is busy. Try again."),
        "no_answer": say("The host did not answer. Try again."),
        "who_are_you": say("Who are you?"),
        "pick_a_name": say("Pick your name. That seat then belongs to this browser."),
        "no_free_seat": say("Every seat is taken. If one is yours, the host can free it."),
        "just_watch": say("Just watch"),
        "sit_down": say("Sit down"),
        "you": say("you"),
        "away": say("away"),
        "waiting": say("Waiting for {name}…", **OPEN),
        "waiting_to_sit": say("Waiting for {name} to sit down…", **OPEN),
        "waiting_at_end": say("Waiting for {name}, who is still at the last game's end…", **OPEN),
    }


def _turn() -> dict[str, object]:
    return {
        "your_move": say("Your move"),
        "your_turn": say("Your turn"),
        "prompt": say("Your turn: {text}.", **OPEN),
        "bot_is_playing": say("{name} is playing…", **OPEN),
        "tap_a_card": say("Tap a card"),
        "play_card": say("Play {text}", **OPEN),
        "moves": {"draw": say("Draw"), "pass": say("Pass")},
        "call": say("Last card!"),
        "called": say("Called!"),
        "next_round": say("Next round"),
        "save": say("Save"),
        "rematch": say("Rematch"),
        "join_rematch": say("Join the rematch"),
        "rematch_dealt": say("A rematch has been dealt"),
        "your_turn_in_rematch": say("Your turn in the rematch"),
        "tools": say("Help"),
        "undo": say("Undo"),
        "hint": say("Hint"),
        "rules": say("Rules"),
        "resign": say("Resign"),
    }


def _sheets() -> dict[str, object]:
    return {
        "close": say("Close"),
        "seats": say("The seats"),
        "really_resign": say("Resign?"),
        "yes_resign": say("Yes, resign"),
        "play_on": say("Play on"),
        "thinking": say("Thinking…"),
        "coach_title": say("Was it the play, or the cards?"),
        "coach_at_work": say("The coach is going through your choices…"),
        "coach_chances": say("Your chance of winning after each choice"),
        "turn": say("Turn {number}", **OPEN),
        "record_title": say("Keep it, and check it"),
        "save_replay": say("Save the replay page"),
        "save_export": say("Save the export"),
        "audit_proves": say(
            "This browser has kept the fingerprint of the deal. With the export, this command "
            "proves that the host changed nothing since, and that every move kept the rules:"
        ),
        "audit_cannot_prove": say(
            "It cannot prove that nobody looked: a host who reads the store can see the cards."
        ),
    }
