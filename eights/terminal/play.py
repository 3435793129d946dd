"""eights play"""

from typing import Annotated, Any

from eights import Game, Options, Store
from eights.terminal.arguments import AtTable, Bots, Db, Seed, as_option, option
from eights.terminal.files import load_deck
from eights.terminal.house_rules import with_house_rules
from eights.terminal.own_bots import read_bots
from eights.terminal.sitting import Sitting


@with_house_rules
def command(
    options: Options,
    table: AtTable = False,
    bots: Bots = None,
    humans: Annotated[
        str | None, option("--humans", "NAMES", "The people, with commas. They sit first.")
    ] = None,
    seat: Annotated[str | None, as_option("This terminal is that person's alone.")] = None,
    seed: Seed = None,
    deck: Annotated[
        str | None, option("--deck", "FILE", "The 52 cards, top first, for the first deal.")
    ] = None,
    db: Db = None,
) -> None:
    """Start a game. It is saved after every answer.

    \b
    Examples:
      eights play
      eights play --table --rules family --bots expert
      eights play --humans North,South --players 2 --to 100
    """
    names = seat if humans is None else humans
    deal: dict[str, Any] = {
        "bots": read_bots(bots) or "classic",
        "seed": seed,
        "options": options,
        "deck": None if deck is None else load_deck(deck),
        "humans": None if names is None else names.split(","),
    }
    sitting = Sitting(db, bots, seat, table)
    sitting.check(Game(**deal))
    with Store(db) as store:
        sitting.sit(store, store.new(**deal), inviting=True)
