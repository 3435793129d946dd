"""Someone's own bot, kept at arm's length."""

import re
from traceback import format_exception

from eights.engine.cards import RANK
from eights.engine.errors import BotError, quoted
from eights.engine.rules import illegal
from eights.engine.seats import LONGEST_LABEL, may_be_in_label, people
from eights.engine.view import Bot, Move, View

_CARD = re.compile(rf"\b({'|'.join(RANK)})\b")


def label_of(bot: Bot) -> str:
    name = str(getattr(bot, "__name__", type(bot).__name__))[:LONGEST_LABEL]
    shown = (each if each.isprintable() and may_be_in_label(each) else "?" for each in name)
    return "".join(shown).strip() or "?"


class Guarded:
    """Gives a legal move or raises BotError. The bot gets a copy, and so cannot change the game."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def __call__(self, view: View) -> Move:
        try:
            move = str(self.bot(view.copy()))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # StopIteration and SystemExit too
            raise self._crash(view, error) from error
        if move not in view.moves:
            raise self._illegal(view, move)
        return move

    def _crash(self, view: View, error: BaseException) -> BotError:
        failure = self.failure(view, f"It raised {quoted(error, 200)}.")
        below = error.__traceback__ and error.__traceback__.tb_next
        failure.trace = "".join(format_exception(type(error), error, below))
        if people(view.table.seats):  # an error such as KeyError('S7') would show a card of its
            failure.args = (_CARD.sub("??", str(failure)),)
            failure.trace = _CARD.sub("??", failure.trace)
        return failure

    def _illegal(self, view: View, move: str) -> BotError:
        if people(view.table.seats):  # its legal moves, or the one it tried, would show its cards
            return self.failure(view, f"Player {view.seat} cannot make the move that it chose.")
        return self.failure(view, str(illegal(view, move)))

    def failure(self, view: View, cause: str) -> BotError:
        return BotError(f"The bot {label_of(self.bot)} failed in seat {view.seat}. {cause}")
