"""A room: one link, its people and its games. It knows no HTTP. See docs/friends.md."""
