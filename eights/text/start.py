"""What the start screen says. The terminal stays English, so these are constants."""

from collections.abc import Sequence
from functools import partial

from eights.text.language import listed, say, say_counted
from eights.text.room import bot_labels

TITLE, SORRY, YOU = say("Crazy Eights"), say("Sorry"), say("You")
NEW_GAME, GAMES, STATISTICS = say("New game"), say("Games"), say("Statistics")
ROOM = say("An evening on phones")
OPEN, BACK, QUIT = say("Open"), say("Back"), say("Quit")
FORK = say("a fork")
go_on = partial(say, "Continue game {id}: {about}")

RULES, OPPONENTS, SEATS = say("Rules"), say("Opponents"), say("Seats")
LEVELS = list(bot_labels().values())[:3]
PLAY_ON, PLACES = say("Play on"), (say("this keyboard"), say("phones"))
PEOPLE, HOW_TO_NAME = say("People"), say("Just you, or names with commas: Ann, Bo")
SECOND_PACK = say("Add a second pack")
DEAL, NEXT_QUESTION = say("Deal"), say("Next question")
too_many = partial(say, "That is {count} people, and a table has {most} seats.")

CHANGE_RULES, CHANGE = say("Change the rules"), say("Change")
BEGIN_FROM = say("Begin from")
SAVE, SAVE_AS, NAME = say("Save"), say("Save these rules as"), say("Name")
REPLACE, OTHER_NAME = say("Replace them"), say("Choose another name")
UNSAVED, DISCARD = say("Your changes are not saved"), say("Throw them away")
ours = partial(say, "our {name}")
what_it_does = partial(say, "{rank}: what it does")
is_taken = partial(say, "Rules are saved as {name} already")

OF_A_GAME = say("ID"), say("Started"), say("Turns"), say("Result"), say("Rules")
NO_GAMES, DAMAGED, NEWER = say("No games yet."), say("damaged"), say("newer release")
USE = say("Resume, replay, coach or audit")
ACTIONS = {
    "resume": say("Resume"),
    "replay": say("Replay"),
    "coach": say("Coach"),
    "audit": say("Audit"),
}
HERE = say("At this keyboard")
TOGETHER = say("All at this keyboard, which counts as a look")
ON_PHONES = say("On phones in the home network")
game = partial(say, "Game {id}")
resume = partial(say, "Resume game {id}")
here_as = partial(say, "As {name}, at this keyboard")

NO_RESULTS = say("No finished games yet.")
RESULTS, PERSON, GAMES_BY = say("Results"), say("Person"), say("Games by")
FIGURES = say("Games"), say("Won"), say("Lost"), say("Undecided"), say("Share"), say("Par")
HOUSEHOLD = say("Against each other"), say("Games won"), say("Games")
TREND, NEXT_TABLE = say("Coach the last games"), say("Next table")
STREAKS = {  # by the outcome of the last games
    "won": partial(say, "{name}: now {count} won in a row, at best {best} won"),
    "lost": partial(say, "{name}: now {count} lost in a row, at best {best} won"),
    "undecided": partial(say, "{name}: now {count} undecided, at best {best} won"),
}
par = partial(say, "{won:,} won of {games:,}. An even share, or par, would be {par:,g}.")
under_rules = partial(say, "rules: {rules}")
against_bots = partial(say, "bots: {bots}")
coaching = partial(say, "The coach is going through the games: {share:.0%}")


def players(people: Sequence[str], bots: int, level: str) -> str:
    of_level = {
        "easy": say_counted("{count} easy bot", "{count} easy bots", bots),
        "medium": say_counted("{count} medium bot", "{count} medium bots", bots),
        "hard": say_counted("{count} hard bot", "{count} hard bots", bots),
    }
    everybody = [*(people or [YOU]), *([of_level[level]] if bots else [])]
    return say("{players}.", players=listed(everybody))
