"""Someone's own bot, kept at arm's length."""

import re
from traceback import format_exception

from eights.engine.cards import RANK
from eights.engine.errors import BotError, quoted
from eights.engine.rules import illegal
from eights.engine.seats import LONGEST_LABEL, may_be_in_label, people
from eights.engine.table import Move
from eights.engine.view import Bot, View

_CARD = re.compile(rf"\b({'|'.join(RANK)})\b")


def label_of(bot: Bot) -> str:
    name = str(getattr(bot, "__name__", type(bot).__name__))[:LONGEST_LABEL]
    shown = (each if each.isprintable() and may_be_in_label(each) else "?" for each in name)
    return "".join(shown).strip() or "?"


def guarded_move(bot: Bot, view: View) -> Move:
    """A legal move, or else BotError. The bot gets a copy, and so cannot change the game."""
    try:
        move = str(bot(view.copy()))
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # StopIteration and SystemExit too
        raise _crash(bot, view, error) from error
    if move not in view.moves:
        raise _illegal(bot, view, move)
    return move


def failure(bot: Bot, view: View, cause: str) -> BotError:
    return BotError(f"The bot {label_of(bot)} failed in seat {view.seat}. {cause}")


def _crash(bot: Bot, view: View, error: BaseException) -> BotError:
    crash = failure(bot, view, f"It raised {quoted(error, 200)}.")
    below = error.__traceback__ and error.__traceback__.tb_next
    crash.trace = "".join(format_exception(type(error), error, below))
    if people(view.table.seats):  # an error such as KeyError('S7') would show one of its cards
        crash.args = (_CARD.sub("??", str(crash)),)
        crash.trace = _CARD.sub("??", crash.trace)
    return crash


def _illegal(bot: Bot, view: View, move: str) -> BotError:
    if people(view.table.seats):  # its legal moves, or the one it tried, would show its cards
        return failure(bot, view, f"Player {view.seat} cannot make the move that it chose.")
    return failure(bot, view, str(illegal(view, move)))
