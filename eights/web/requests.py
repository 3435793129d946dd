"""What a browser can ask the room to do. Who asks is known by the cookie, and is never named."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from eights import Game
from eights.room import choosing, games, seats
from eights.room.room import Room

Number = Annotated[int, Meta(ge=0, lt=2**53)]


class Sit(Struct, forbid_unknown_fields=True):
    name: str
    ask: bool = False  # for a seat that is not free


class Language(Struct, forbid_unknown_fields=True):
    code: str


class Action(Struct, forbid_unknown_fields=True):
    """Something that a person does in a game."""

    game: Number
    seq: int  # the last event that the person has seen
    do: Literal[games.Deed, "rematch", "join", "remind"]
    move: str = ""


class Wish(Struct, forbid_unknown_fields=True):
    """Something that a person wants of the room."""

    do: Literal[
        "allow", "turn down", "stand in", "come back", "set aside", "take up",
        "player", "bots", "rules", "question",
    ]  # fmt: skip
    name: str = ""  # of a person, a bot, a set of rules or a question
    number: Number = 0  # a game's ID, a request's code, or how many bots
    value: bool | int | str | None = None


def answer(room: Room, me: str, sent: Action) -> Game | None:
    """After a deed in the game, it returns a copy of the game."""
    match sent.do:
        case "rematch":
            games.deal(room, me, sent.game)
        case "join":
            games.join(room, me, sent.game)
        case "remind":
            seats.remind(room, me, sent.move == "on")
        case deed:
            return games.act(room, me, sent.game, sent.seq, deed, sent.move)
    return None


def grant(room: Room, me: str, wish: Wish) -> None:
    match wish.do:
        case "allow":
            seats.allow(room, me, wish.name, wish.number)
        case "turn down":
            seats.turn_down(room, me, wish.name, wish.number)
        case "stand in":
            games.stand_in(room, me, wish.name, wish.number)
        case "come back":
            games.come_back(room, me, wish.number)
        case "set aside":
            games.set_aside(room, me, wish.number)
        case "take up":
            games.take_up(room, me, wish.number)
        case "player":
            choosing.choose_player(room, wish.name, bool(wish.value))
        case "bots":
            choosing.choose_bots(room, wish.name, wish.number)
        case "rules":
            choosing.choose_rules(room, wish.name)
        case "question":
            choosing.answer_question(room, wish.name, wish.value)
