"""A game as one web page: see docs/phones.md."""

from eights.page.document import render

__all__ = ["render"]
