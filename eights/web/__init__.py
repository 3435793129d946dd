"""A game served to browsers, each of which is one person's own screen: see docs/friends.md."""

from eights.web.browsers import new_secret
from eights.web.network import links, listen
from eights.web.room import Room
from eights.web.server import serving

__all__ = ["Room", "links", "listen", "new_secret", "serving"]
