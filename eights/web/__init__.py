"""A room served to browsers, each of which is one person's own screen: see docs/friends.md."""
