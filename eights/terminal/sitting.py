"""Sitting down at a saved game, at the prompt or at the table, and what is said on leaving."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, cast

import eights
from eights import BotError, Ended, Game, Options, Refusal
from eights.terminal import screen
from eights.terminal.arguments import Misuse, command_line
from eights.terminal.hosting import Host
from eights.terminal.prompt import Prompt, Stopped
from eights.text.words import is_own_bot


def check_table() -> None:
    if not screen.can_draw():
        raise Misuse("--table needs a terminal that can draw. Here, leave it out.")


class Sitting(NamedTuple):
    """How a person sits down: as the command line had it, so that it can be given again."""

    db: str | None
    bots: str | None
    seat: str | None
    table: bool
    from_start: bool = False
    host: Host | None = None

    def check(self, game: Game) -> None:
        """Refuse what would fail at the first move, before anything is saved."""
        game.seat(self.seat)
        if self.host:
            self.host.check(game, self.table)
        elif self.table:
            check_table()
        elif self._shares_a_keyboard(game) and not screen.can_draw():
            raise Misuse("This terminal cannot hide one hand from the next player: use --as.")

    def sit(
        self,
        store: eights.Store,
        game: eights.SavedGame,
        *,
        resumed: bool = False,
        inviting: bool = False,
        coach: bool = False,
    ) -> eights.SavedGame:
        """Returns the game last sat at: the table offers others."""
        if self.seat is not None:
            game.sit_apart()
        try:
            if self.host:
                game = self.host.serve(store, game, self.seat, self.bots)
            elif self._at_table(game):
                from eights import table  # Textual loads slowly

                join = partial(self._join, store)
                setting = table.Setting(store, join, inviting, self.from_start, coach)
                game = cast(eights.SavedGame, table.play(game, self.seat, setting))
            else:
                screen.note(f"Game {game.id}, fingerprint {game.fingerprint}. Type help or quit.")
                if game.options.call:
                    screen.note('In these rules you call "last card": type call.')
                if inviting and self.seat and len(game.people) > 1:
                    screen.note(*self._invitations(store, game))
                Prompt(game, self.seat).play(resumed)
        except Stopped as why:
            raise Refusal(f"Stopped: {why}. Resume with: {self._resume(store, game)}") from None
        except (KeyboardInterrupt, BotError) as error:
            # The table offers another game, and says which one was left.
            screen.last_word(*self._goodbye(store, getattr(error, "game", game)))
            raise
        screen.last_word(*self._goodbye(store, game))
        return game

    def _at_table(self, game: Game) -> bool:
        return self.table or self._shares_a_keyboard(game)

    def _join(self, store: eights.Store, game: Game, name: str) -> str:
        command = self._command(
            store, cast(eights.SavedGame, game), "resume", "--as", name, "--table"
        )
        return screen.unglued(command)

    def _shares_a_keyboard(self, game: Game) -> bool:
        return len(game.people) > 1 and self.seat is None and sys.stdin.isatty()

    def _invitations(self, store: eights.Store, game: eights.SavedGame) -> Iterator[str]:
        for name in (game.names[n] for n in game.people if n != game.seat(self.seat)):
            yield f"{name} joins with: {self._command(store, game, 'resume', '--as', name)}"

    def _goodbye(self, store: eights.Store, game: eights.SavedGame) -> Iterator[str]:
        if not game.over:
            yield f"Game {game.id} is saved, fingerprint {game.fingerprint}."
            resigned = self.seat is not None and game.seat(self.seat) in game.view().table.resigned
            if resigned and not self.host:
                watch = command_line(store, self.db, "replay", game.id, "--follow")
                yield f"The others play on. Watch them with: {watch}"
            else:
                yield f"Resume with: {self._resume(store, game)}"
            return
        if between_them := eights.games_won(store, game):
            yield between_them
        if game.options == Options() and game.events[-1] == Ended("empty_stockpile", None):
            family = command_line(store, self.db, "play", "--rules", "family")
            yield f"For a game that goes on when the stockpile is empty: {family}"
        if game.people:
            yield f"Play again: {self._command(store, game, 'again', *self._manner(game))}"
            who = self.seat or (game.names[game.people[0]] if len(game.people) > 1 else None)
            coach = command_line(store, self.db, "coach", game.id, *(["--as", who] if who else []))
            yield f"Was it your play, or the cards? {coach}"
        yield f"Game {game.id} is over, fingerprint {game.fingerprint}."

    def _resume(self, store: eights.Store, game: eights.SavedGame) -> str:
        return self._command(store, game, "resume", *self._manner(game))

    def _manner(self, game: Game) -> list[str]:
        who = ["--as", self.seat] if self.seat else []
        if self.host:
            return [*who, self.host.flag]
        return [*who, "--table"] if self._at_table(game) else who

    def _command(self, store: eights.Store, game: eights.SavedGame, name: str, *more: str) -> str:
        own = ["--bots", self.bots] if self.bots and any(map(is_own_bot, game.seats)) else []
        return command_line(store, self.db, name, game.id, *more, *own)
