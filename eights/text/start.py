"""What the start screen says."""

from collections.abc import Sequence

from eights.text.language import listed, say, say_counted


class StartWords:
    """A text for each thing, or a method where it has places to fill."""

    def __init__(self) -> None:
        self.title, self.sorry, self.you = say("Crazy Eights"), say("Sorry"), say("You")
        # The entries of menus and footers, by the names that the code has for them.
        self.entries = {
            "new": say("New game"),
            "games": say("Games"),
            "statistics": say("Statistics"),
            "room": say("An evening on phones"),
            "open": say("Open"),
            "back": say("Back"),
            "quit": say("Quit"),
            "change rules": say("Change the rules"),
            "change": say("Change"),
            "save": say("Save"),
            "name": say("Name"),
            "trend": say("Coach the last games"),
            "deal": say("Deal"),
            "next question": say("Next question"),
            "next table": say("Next table"),
            "use": say("Resume, replay, coach or audit"),
            "resume": say("Resume"),
            "replay": say("Replay"),
            "coach": say("Coach"),
            "audit": say("Audit"),
        }

        self.rules, self.opponents, self.seats = say("Rules"), say("Opponents"), say("Seats")
        self.levels = [say("easy (novice)"), say("medium (expert)"), say("hard (master)")]
        self.play_on, self.places = say("Play on"), [say("this keyboard"), say("phones")]
        self.people = say("People")
        self.how_to_name = say("Just you, or names with commas: Ann, Bo")
        self.second_pack = say("Add a second pack")

        self.begin_from, self.save_as = say("Begin from"), say("Save these rules as")
        self.replace, self.other_name = say("Replace them"), say("Choose another name")
        self.unsaved, self.discard = say("Your changes are not saved"), say("Throw them away")

        self.of_a_game = say("ID"), say("Started"), say("Turns"), say("Result"), say("Rules")
        self.no_games, self.damaged = say("No games yet."), say("damaged")
        self.newer = say("newer release")
        self.here = say("At this keyboard")
        self.together = say("All at this keyboard, which counts as a look")
        self.on_phones = say("On phones in the home network")

        self.no_results = say("No finished games yet.")
        self.results, self.person, self.games_by = say("Results"), say("Person"), say("Games by")
        self.counts = say("Games"), say("Won"), say("Lost"), say("Undecided")
        self.shares = say("Share"), say("Par")
        self.household = say("Against each other"), say("Games won"), say("Games")

    def go_on(self, id: int, about: str) -> str:
        return say("Continue game {id}: {about}", id=id, about=about)

    def game(self, id: int) -> str:
        return say("Game {id}", id=id)

    def resume(self, id: int) -> str:
        return say("Resume game {id}", id=id)

    def here_as(self, name: str) -> str:
        return say("As {name}, at this keyboard", name=name)

    def too_many(self, people: int, seats: int) -> str:
        return say(
            "That is {count} people, and a table has {most} seats.", count=people, most=seats
        )

    def players(self, people: Sequence[str], bots: int, level: str) -> str:
        of_level = {
            "easy": say_counted("{count} easy bot", "{count} easy bots", bots),
            "medium": say_counted("{count} medium bot", "{count} medium bots", bots),
            "hard": say_counted("{count} hard bot", "{count} hard bots", bots),
        }
        everybody = [*(people or [self.you]), *([of_level[level]] if bots else [])]
        return say("{players}.", players=listed(everybody))

    def ours(self, name: str) -> str:
        return say("our {name}", name=name)

    def what_it_does(self, rank: str) -> str:
        return say("{rank}: what it does", rank=rank)

    def is_taken(self, name: str) -> str:
        return say("Rules are saved as {name} already", name=name)

    def par(self, won: int, games: int, par: float) -> str:
        at = {"won": won, "games": games, "par": f"{round(par, 1):,g}"}
        return say("{won:,} won of {games:,}. An even share, or par, would be {par}.", **at)

    def coaching(self, share: float) -> str:
        return say("The coach is going through the games: {share:.0%}", share=share)

    def streaks(self, name: str, outcome: str | None, count: int, best: int) -> str:
        """`outcome` is that of the last `count` games, and `best` the most wins in a row."""
        at = {"name": name, "count": count, "best": best}
        return {
            "won": say("{name}: now {count} won in a row, at best {best} won", **at),
            "lost": say("{name}: now {count} lost in a row, at best {best} won", **at),
        }.get(outcome or "", say("{name}: now {count} undecided, at best {best} won", **at))

    def under_rules(self, rules: str) -> str:
        return say("rules: {rules}", rules=rules)

    def against_bots(self, bots: str) -> str:
        return say("bots: {bots}", bots=bots)
