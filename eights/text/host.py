"""What a room's host reads at the terminal, beside the room's notices. It stays English."""

from collections.abc import Iterator, Sequence
from functools import partial

from eights.engine.seats import is_person, label, names
from eights.text.language import listed, say

game = partial(say, "Game {game}, fingerprint {code}.")
aside = partial(say, "Set aside, and unfinished: game {games}.")
you_play = partial(say, "You play {name} here.")
HELP = say("Type help to learn how.")
HELP_AND_CALL = say('Type help to learn how, and call to call "last card".')

link = partial(say, "Everybody opens: {link}")
NO_LAN = say("Without --lan, no phone reaches the room, unless through a proxy or a tunnel.")
NO_NETWORK = say("This machine is in no network, so no phone can reach it.")
other_addresses = partial(say, "If no phone gets through, try --address {addresses}.")

dealt = partial(say, "{name} dealt game {game}, fingerprint {code}.")
over = partial(say, "Game {game} is over: {result}.")
OTHERS_STAY = say("The others may still be at the table.")
own_bot = partial(say, "Game {game} has a bot of your own: resume it with --bots.")
asked = partial(say, "To let that browser in, type: allow {name} {code}")
RESTORED = say("This link has ended. Type quit: `eights resume --lan` then gives a new one.")
goodbye = partial(say, "The room is saved. Open it again with: {command}")

NO_ASK = say("Nobody asks for a seat.")
which_name = partial(say, "Name {names}, not {typed}.")
NO_NAMES = say("Nobody has sat down yet.")
no_browser = partial(say, "No browser has {name}'s seat.")
NO_GAME = say("No game is being played.")
SERVED = say("That room is being served already, and has one host at a time.")
ASK_ITS_HOST = say("Type link at that terminal for its link, or quit to stop it.")
PHONES_DEAL = say("Its phones deal the next game, with Rematch.")


def what_to_type(ways: list[str]) -> str:
    return say("Type {ways}.", ways=listed(ways, "or"))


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
