"""The words of a phone's screen, by the names that its scripts and its template know them by."""

from eights.text.language import say, say_as
from eights.text.page import OPEN, table_words
from eights.text.rules import REFUSALS


def phone_words() -> dict[str, object]:
    return table_words() | {
        # The link to the host
        "joining": say("Joining the table…"),
        "cut_off": say("Cut off from the host. Trying again…"),
        "host_has_quit": say(
            "The host has quit. All is saved, and goes on here when they run eights serve again."
        ),
        "waiting_for_host": say("You can play on once the connection is back."),
        "link_replaced": say("This link was replaced. Ask the host for the new one."),
        "host_is_busy": say("The host is busy. Try again."),
        "no_answer": say("The host did not answer. Try again."),
        # Taking a name
        "who_are_you": say("Who are you?"),
        "your_name": say("Type your name"),
        "or_pick": say("Or pick your name, and then confirm it:"),
        "just_watch": say("Just watch"),
        "sit_down": say("Sit down"),
        "sit_down_as": say("Sit down as {name}", **OPEN),
        "ask_for_seat": say("Ask for {name}'s seat", **OPEN),
        "take_seat_back": say("Take {name}'s seat back", **OPEN),
        "asking": say("Asking for {name}'s seat", **OPEN),
        "how_to_ask": say(
            "Another player or the host can allow it. Tell them this number, so that they know "
            "that it is you:"
        ),
        "stop_asking": say("Stop asking"),
        "states": {
            "here": say("here"),
            "gone": say("gone"),
            "free": say("free"),
            "left": say("has left"),
        },
        # A turn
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
        "join_next": say("Join in"),
        "next_has_begun": say("The next game has begun"),
        "your_turn_in_next": say("Your turn in the next game"),
        "tools": say("Help"),
        "undo": say("Undo"),
        "hint": say("Hint"),
        "rules": say("Rules"),
        "more": say("More"),
        # The sheets over the table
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
        # The people at the table
        "you": say("you"),
        "stand_in": say("bot plays"),
        "reminded": say("reminded"),
        "waiting": say("Waiting for {name}…", **OPEN),
        "waiting_to_sit": say("Waiting for {name} to sit down…", **OPEN),
        "waiting_at_end": say("Waiting for {name}, who is still at the last game's end…", **OPEN),
        "waiting_for_gone": say("Waiting for {name}, whose phone has gone…", **OPEN),
        "bot_plays_for": say("A bot is playing for {name}…", **OPEN),
        "play_waits": say("Play waits until somebody comes back."),
        "watching": say("You are watching."),
        "watching_until_next": say("You are watching, and play in the next game."),
        "come_back": say("Take my seat back"),
        "stand_in_for": say("Let a bot play for {name}", **OPEN),
        "stand_in_for_me": say("Let a bot play for me"),
        "about_stand_in": say("The seat can be taken back with one tap. It counts as help."),
        "somebody_asks": say("Somebody asks for {name}'s seat", **OPEN),
        "about_ask": say(
            "Allow it only if {name}'s new phone shows this number. That phone then sees their "
            "cards, and everybody is told that you allowed it.",
            **OPEN,
        ),
        "only_host_allows": say(
            "Only the host can allow it, since {name}'s own phone is still here.", **OPEN
        ),
        "allow": say("Allow it"),
        "turn_down": say("Turn it down"),
        "set_aside": say("Set this game aside"),
        "about_aside": say("It stays saved, and its players can take it up again under Games."),
        "leave": say("Leave"),
        "about_leaving": say(
            "You are not dealt in again. While your name holds cards, it stays yours."
        ),
        "yes": say("Yes"),
        "cancel": say("Cancel"),
        # The lobby
        "next_game": say("Next game"),
        "back_to_table": say("Back"),
        "who_plays": say("Who plays"),
        "bots": say("Bots"),
        "how_many": say("How many"),
        "change_rules": say("Change"),
        "done": say("Done"),
        "deal_next": say("Deal"),
        "deal_anyway": say("Deal anyway?"),
        "gone_but_plays": say("{name} is not here, and the game would wait for them.", **OPEN),
        "games": say("Games"),
        "game_number": say("Game {number}", **OPEN),
        "no_games": say("No games yet."),
        "older_games": say("Older games"),
        "is_aside": say("Game {number} is set aside.", **OPEN),
        "take_up": say("Take it up"),
        "rule_sets": {
            "": say("Own rules"),
            "assignment": say_as("set of rules", "assignment"),
            "family": say_as("set of rules", "family"),
            "mau-mau": say_as("set of rules", "mau-mau"),
            "switch": say_as("set of rules", "switch"),
            "last-card": say_as("set of rules", "last-card"),
            "pesten": say_as("set of rules", "pesten"),
        },
    }
