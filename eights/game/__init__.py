"""Game and Store: every use of a game, written once."""
