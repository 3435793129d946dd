"""Errors that are meant to be read by the person who caused them."""


class Refusal(ValueError):
    """Something was asked that cannot be done. The message is one line and says why."""


class IllegalMove(Refusal):
    """A move that the rules do not allow at this point."""


def quoted(text: str, limit: int = 30) -> str:
    """Someone's text, shortened and with its control characters spelled out."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
