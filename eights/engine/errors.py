"""Errors that are meant to be read by the person who caused them."""


class Refusal(ValueError):
    """Something was asked that cannot be done. The message is one line and says why.

    An argument is named in backquotes, as in `hand_size`, so that a command can put its flag there.
    """


class IllegalMove(Refusal):
    """A move that the rules do not allow at this point."""


class BotError(IllegalMove):
    """Someone's own bot gave no legal move. If it raised an error, `trace` is its traceback."""

    trace = ""


class Impossible(Exception):
    """An event that cannot have happened, such as the play of a card that is not there."""


def quoted(value: object, limit: int = 30) -> str:
    """Someone's text or value, shortened and with its control characters spelled out."""
    if isinstance(value, int) and value.bit_length() > 1000:  # Python will not write it out
        return "a huge number"
    text = value if isinstance(value, str) else repr(value)
    shown = repr(text if len(text) <= limit else text[:limit] + "...")
    return shown if isinstance(value, str) else shown[1:-1]
