"""Sitting down at a saved game, at the prompt or at the table, and what is said on leaving."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

import eights
from eights import BotError, Busy, Ended, Game, Options, Refusal
from eights.engine.seats import is_own_bot, same_name
from eights.terminal import screen
from eights.terminal.arguments import Misuse, command_line
from eights.terminal.keyboard import RunawayInput
from eights.terminal.prompt import Prompt
from eights.text import prompt as said

if TYPE_CHECKING:
    from eights.terminal.host import Host


def check_table() -> None:
    if not screen.can_draw():
        raise Misuse("--table needs a terminal that can draw. Here, leave it out.")


class Sitting(NamedTuple):
    """How a person sits down. It keeps their options, to print commands with the same ones."""

    store: eights.Store
    db: str | None = None
    bots: str | None = None
    seat: str | None = None
    table: bool = False
    host: Host | None = None
    from_start: bool = False

    def check(self, game: Game) -> None:
        """Refuse what would fail at the first move, before anything is saved."""
        game.seat(self.seat)
        if self.host:
            self.host.check(self.store, game, self.table)
        elif self.table:
            check_table()
        elif self._at_table(game) and not screen.can_draw():
            raise Misuse("This terminal cannot hide one hand from the next player: use --as.")

    def sit(
        self,
        game: eights.SavedGame,
        *,
        resumed: bool = False,
        inviting: bool = False,
        coach: bool = False,
    ) -> eights.SavedGame:
        """Returns the game that was played last: at the table, one game can lead to the next."""
        if self.seat is not None and not self.host:
            from eights.room.stored import sit_at_terminal  # which a game alone does without

            game.sit_apart()
            sit_at_terminal(self.store, game.id, game.names[game.seat(self.seat)])
        try:
            self._come_back(game)
            if self.host:
                name = self.seat and game.names[game.seat(self.seat)]
                own = self.bots if any(map(is_own_bot, game.seats)) else None
                game = self.host.serve(self.store, game.id, name, own) or game
            elif self._at_table(game):
                from eights import table  # Textual loads slowly

                setting = table.Setting(self.store, self._join, inviting, self.from_start, coach)
                game = cast(eights.SavedGame, table.play(game, self.seat, setting))
            else:
                screen.note(*self._opening(game, inviting))
                Prompt(game, self.seat).play(resumed)
                with suppress(Busy):
                    game.refresh()  # refuses if the store was restored, and so may lack this game
        except RunawayInput as why:
            raise Refusal(f"{why} {self._resume(game)}") from None
        except (KeyboardInterrupt, BotError) as error:
            # If the table or the host had gone on to another game, the error carries that one.
            self._leave(getattr(error, "game", None) or game)
            raise
        self._leave(game)
        return game

    def _leave(self, game: eights.SavedGame) -> None:
        """A host may have no seat in the game that lies on the table by now."""
        seated = self.seat and any(same_name(self.seat, game.names[n]) for n in game.people)
        screen.last_word(*(self if seated else self._replace(seat=None))._goodbye(game))

    def _come_back(self, game: Game) -> None:
        """Whoever sits down here takes their seat back from a stand-in."""
        table, at_one_keyboard = game.view(0).table, () if self.host else game.people
        here = at_one_keyboard if self.seat is None else [game.seat(self.seat)]
        # Whoever is on turn comes first, or their stand-in would move once another is back.
        for seat in sorted(here, key=lambda seat: seat != table.seat):
            if table.has_stand_in(seat) and not table.over:
                game.come_back(seat)

    def _at_table(self, game: Game) -> bool:
        shares_a_keyboard = len(game.people) > 1 and self.seat is None and sys.stdin.isatty()
        return self.table or shares_a_keyboard

    def _join(self, game: Game, name: str) -> str:
        return screen.unglued(self._play_command("resume", game, "--as", name, "--table"))

    def _opening(self, game: Game, inviting: bool) -> Iterator[str]:
        yield said.opening(game=game.id, code=game.fingerprint)
        if game.options.call:
            yield said.HOW_TO_CALL
        if inviting and self.seat:
            for name in (game.names[n] for n in game.people if n != game.seat(self.seat)):
                command = self._play_command("resume", game, "--as", name)
                yield said.invitation(name=name, command=command)

    def _goodbye(self, game: eights.SavedGame) -> Iterator[str]:
        if not game.over:
            yield said.saved(game=game.id, code=game.fingerprint)
            resigned = self.seat is not None and game.seat(self.seat) in game.view().table.resigned
            if resigned and not self.host:
                yield said.watch(command=self._command("replay", game.id, "--follow"))
            else:
                yield self._resume(game)
            return
        if between_them := eights.games_won(self.store, game):
            yield between_them
        if game.options == Options() and game.events[-1] == Ended("empty_stockpile", None):
            yield said.try_family(command=self._command("play", "--rules", "family"))
        if game.people:
            yield said.again(command=self._play_command("again", game, *self._flags(game)))
            who = self.seat or (game.names[game.people[0]] if len(game.people) > 1 else None)
            yield said.coach(command=self._command("coach", game.id, *["--as", who] if who else []))
        yield said.over(game=game.id, code=game.fingerprint)

    def _resume(self, game: Game) -> str:
        return said.resume(command=self._play_command("resume", game, *self._flags(game)))

    def _flags(self, game: Game) -> list[str]:
        who = ["--as", self.seat] if self.seat else []
        if self.host:
            return [*who, *self.host.flags]
        return [*who, "--table"] if self._at_table(game) else who

    def _play_command(self, name: str, game: Game, *flags: str) -> str:
        own = ["--bots", self.bots] if self.bots and any(map(is_own_bot, game.seats)) else []
        return self._command(name, game.id, *flags, *own)

    def _command(self, *words: object) -> str:
        return command_line(self.store, self.db, *words)
