"""What a room's host reads at the terminal, beside the room's notices."""

from collections.abc import Iterator, Sequence

from eights.engine.seats import is_person, label, names
from eights.text.language import listed, say

_LINES = {
    "game": "Game {game}, fingerprint {code}.",
    "aside": "Set aside, and unfinished: game {games}.",
    "you play": "You play {name} here. Type help to learn how.",
    "you call": 'You play {name} here. Type help to learn how, and call to call "last card".',
    "words": "Type {own}link, seats, bot NAME, allow NAME, free NAME or quit.",
    "link": "Everybody opens: {link}",
    "no lan": "Without --lan, only a proxy or a tunnel on this machine reaches the room.",
    "no network": "This machine is in no network, so no phone can reach it.",
    "other addresses": "If no phone gets through, try --address {addresses}.",
    "dealt": "{name} dealt game {game}, fingerprint {code}.",
    "over": "Game {game} is over: {result}.",
    "others stay": "The others may still be at the table.",
    "own bot": "Game {game} has a bot of your own: resume it with --bots.",
    "asked": "To let that browser in, type: allow {name} {code}",
    "which ask": "Type {ways}.",
    "no ask": "Nobody asks for a seat.",
    "which name": "Name {names}, not {typed}.",
    "no names": "Nobody has sat down yet.",
    "no browser": "No browser has {name}'s seat.",
    "no game": "No game is being played.",
    "served": "That room is being served already, and has one host at a time.",
    "ask its host": "Type link at that terminal for its link, or quit to stop it.",
    "phones deal": "Its phones deal the next game, with Rematch.",
    "restored": "{why} This link has ended. Type quit: `eights resume --lan` then gives a new one.",
    "goodbye": "The room is saved. Open it again with: {command}",
}


def line(about: str, **places: object) -> str:
    return say(_LINES[about], **places)


def bots_at(seats: Sequence[str]) -> Iterator[str]:
    named = zip(names(seats), seats, strict=True)
    bots = [f"{name} ({label(seat) or seat})" for name, seat in named if not is_person(seat)]
    if len(bots) > 1:
        yield say("Bots fill the other seats: {bots}.", bots=listed(bots))
    elif bots:
        yield say("A bot fills the other seat: {bot}.", bot=bots[0])


def who_is_there(there: list[str], gone: list[str], free: list[str]) -> str:
    seated = say("Seated: {names}.", names=listed(there)) if there else say("Seated: nobody yet.")
    others = ("Gone: {names}.", gone), ("Free: {names}.", free)
    return " ".join([seated, *(say(text, names=listed(who)) for text, who in others if who)])
