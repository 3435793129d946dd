"""A game as every screen shows it: steps, each with a scene and its sentences."""
