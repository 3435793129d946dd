"""Someone's own bot, kept at arm's length."""

from functools import partial
from sys import getrefcount
from traceback import format_exception

from eights.engine.errors import BotError, quoted
from eights.engine.rules import illegal
from eights.engine.seats import LONGEST_LABEL, may_be_in_label
from eights.engine.view import Bot, Move, Table, View

_UNKEPT = 3  # references to a lent view that are ours: `held`, `lent`, and the one being counted


def label_of(bot: Bot) -> str:
    name = str(getattr(bot, "__name__", type(bot).__name__))[:LONGEST_LABEL]
    shown = (each if each.isprintable() and may_be_in_label(each) else "?" for each in name)
    return "".join(shown).strip() or "?"


class _Lent(View):
    """A copy of a view, whose table is copied only once it is looked at or kept.

    For a bot that chooses from its hand and its moves, that makes a game 1.5 times as fast.
    """

    __slots__ = ("_copy", "_live")
    _copy: Table | None
    _live: Table

    @property
    def table(self) -> Table:
        self._copy = self._copy or self._live.copy()
        return self._copy

    @table.setter
    def table(self, table: Table) -> None:
        self._copy = self._live = table

    def __repr__(self) -> str:
        return repr(self.copy())


def guarded(bot: Bot) -> Bot:
    """A bot that gives a legal move or raises BotError, and cannot change the game by mistake."""
    # A partial without arguments only gives its function a label.
    call = bot.func if isinstance(bot, partial) and not (bot.args or bot.keywords) else bot
    spare: list[tuple[_Lent]] = []  # using a view again makes a game 1.15 times as fast

    def ask(view: View) -> Move:
        try:
            held = spare.pop()
        except IndexError:
            held = (object.__new__(_Lent),)
        lent = held[0]
        lent.seat, lent.hand, lent.moves = view.seat, view.hand.copy(), view.moves.copy()
        lent._copy, lent._live = None, view.table
        try:
            move = call(lent)
            move = move if type(move) is str else str(move)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # StopIteration and SystemExit too
            failure = _failure(bot, view, f"It raised {quoted(error, 200)}.")
            below = error.__traceback__ and error.__traceback__.tb_next
            failure.trace = "".join(format_exception(type(error), error, below))
            raise failure from error
        finally:
            if getrefcount(held[0]) > _UNKEPT:  # the bot kept it, so it must not follow the game
                lent.table = lent.table
            else:
                spare.append(held)
        if move not in view.moves:
            raise _failure(bot, view, str(illegal(view, move)))
        return move

    return ask


def _failure(bot: Bot, view: View, cause: str) -> BotError:
    return BotError(f"The bot {label_of(bot)} failed in seat {view.seat}. {cause}")
