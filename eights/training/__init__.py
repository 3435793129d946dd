"""How `master` and the coach's value were learned. Nothing here is needed to play."""
