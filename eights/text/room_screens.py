"""The words of the room's screens on a phone, by the names that its scripts know them by."""

from eights.text.language import say
from eights.text.page import OPEN


def room_words() -> dict[str, object]:
    return _link() | _joining() | _at_the_table() | _lobby()


def _link() -> dict[str, object]:
    return {
        "joining": say("Joining the table…"),
        "cut_off": say("Cut off from the host. Trying again…"),
        "host_has_quit": say(
            "The host has quit. All is saved, and goes on here when they run eights serve again."
        ),
        "waiting_for_host": say("Play waits until the host is back."),
        "link_replaced": say("This link was replaced. Ask the host for the new one."),
        "host_is_busy": say("The host is busy. Try again."),
        "no_answer": say("The host did not answer. Try again."),
    }


def _joining() -> dict[str, object]:
    return {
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
    }


def _at_the_table() -> dict[str, object]:
    return {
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
    }


def _lobby() -> dict[str, object]:
    return {
        "next_game": say("Next game"),
        "back_to_table": say("Back"),
        "who_plays": say("Who plays"),
        "bots": say("Bots"),
        "how_many": say("How many"),
        "change_rules": say("Change"),
        "own_rules": say("Own rules"),
        "done": say("Done"),
        "deal_next": say("Deal"),
        "deal_anyway": say("Deal anyway?"),
        "gone_but_plays": say("{name}'s phone has gone, and the game would wait for them.", **OPEN),
        "games": say("Games"),
        "game_number": say("Game {number}", **OPEN),
        "no_games": say("No games yet."),
        "older_games": say("Older games"),
        "is_aside": say("Game {number} is set aside.", **OPEN),
        "take_up": say("Take it up"),
    }
