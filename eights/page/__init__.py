"""A game as one web page: see docs/screens.md."""

from eights.page.document import render

__all__ = ["render"]
