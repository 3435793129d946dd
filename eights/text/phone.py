"""The words of a phone's screen, by the names that its scripts and its template know them by."""

from eights.text.language import say
from eights.text.page import OPEN, table_words
from eights.text.room_screens import room_words
from eights.text.rules import REFUSALS


def phone_words() -> dict[str, object]:
    return table_words() | room_words() | _turn() | _sheets()


def _turn() -> dict[str, object]:
    return {
        "your_move": say("Your move"),
        "your_turn": say("Your turn"),
        "prompt": say("Your turn: {text}.", **OPEN),
        "bot_is_playing": say("{name} is playing…", **OPEN),
        "not_your_turn": say(REFUSALS["off_turn"]),
        "round_is_over": say("No more cards are played in this round."),
        "suit_first": say(REFUSALS["suit_first"]),
        "tap_a_card_first": say("First tap the card that you want to play."),
        "tap_again": say("Tap it again to play it."),
        "card_fits": say("{text}: fits", **OPEN),
        "card_does_not_fit": say("{text}: does not fit", **OPEN),
        "draw_from_stockpile": say("Draw from the stockpile"),
        "play_it": say("Play card"),
        "play_card": say("Play {text}", **OPEN),
        "moves": {"draw": say("Draw"), "pass": say("Pass")},
        "call": say("Last card!"),
        "called": say("Called!"),
        "call_now": say('Do not forget to call "last card"!'),
        "goal": say("to {number} pts", **OPEN),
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
        "more": say("More"),
    }


def _sheets() -> dict[str, object]:
    return {
        "close": say("Close"),
        "language": say("Language"),
        "moves_of_round": say("The moves of this round, newest first"),
        "match_goes_to": say("The match goes to {number}.", **OPEN),
        "hint_title": say("What now?"),
        "figures": say("The figures"),
        "sounds": say("Make a sound when it is my turn"),
        "remind_me": say('Remind me to call "last card". The others see that I am reminded.'),
        "resign": say("Resign"),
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
        "open_replay": say("Open the replay page"),
        "save_export": say("Save the export"),
        "audit_proves": say(
            "This browser has kept the fingerprint that it first saw. With the export, this "
            "command proves that the host changed nothing since, and that every move kept the "
            "rules:"
        ),
        "audit_cannot_prove": say(
            "It cannot prove that nobody looked: a host who reads the store can see the cards."
        ),
    }
