"""What the tests of restoring share."""

from eights import Store

GAMES = "events", "witness", "commits"


def aside(db, number=1):
    return db.with_name(f"{db.name}.before-restore-{number}")


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "shelf")


def next_numbers():
    """The ID and the first position that a new game gets."""
    with Store() as store:
        game = store.new()
        return game.id, next(each.position for each in store.since() if each.game == game.id)
