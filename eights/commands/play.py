"""eights play"""

from typing import Annotated, Any

import eights
from eights import Game, Options, simulate
from eights.terminal import keyboard, screen
from eights.terminal.arguments import AtTable, Bots, Db, Seed, as_option, option
from eights.terminal.files import load_deck
from eights.terminal.hosting import AtAddress, OnLan, OnWeb, Port, chosen_host
from eights.terminal.house_rules import with_house_rules
from eights.terminal.own_bots import read_bots
from eights.terminal.sitting import Sitting
from eights.text.words import percent

_USUAL_REST = 28  # the cards that the standard deal leaves over
_OFTEN = 0.45  # a share of games with no winner. Under the standard rules it is 0.38.


@with_house_rules
def command(
    options: Options,
    table: AtTable = False,
    web: OnWeb = False,
    lan: OnLan = False,
    port: Port = None,
    address: AtAddress = None,
    bots: Bots = None,
    humans: Annotated[
        str | None, option("--humans", "NAMES", "The people, with commas. They sit first.")
    ] = None,
    seat: Annotated[str | None, as_option("This terminal is that person's alone.")] = None,
    seed: Seed = None,
    deck: Annotated[
        str | None, option("--deck", "FILE", "The pack's cards, top first, for the first deal.")
    ] = None,
    db: Db = None,
) -> None:
    """Start a game. It is saved after every answer.

    Examples:
      eights play
      eights play --table --rules family --bots expert
      eights play --humans North,South --players 2 --to 100
      eights play --humans North,South,East --rules mau-mau --lan
    """
    names = seat if humans is None else humans
    deal: dict[str, Any] = {
        "bots": read_bots(bots) or "classic",
        "seed": seed,
        "options": options,
        "deck": None if deck is None else load_deck(deck, options.cards),
        "humans": None if names is None else names.split(","),
    }
    with eights.Store(db) as store:
        host = chosen_host(web, lan, port, address)
        sitting = Sitting(store, db, bots, seat, table, host)
        sitting.check(Game(**deal))
        watched = screen.is_interactive() and not keyboard.in_background()
        if watched and (warning := warning_of_no_winner(options)):
            screen.note(f"{warning} Try --empty-stock reshuffle.")
        sitting.sit(store.new(**deal, apart=seat is not None and not host), inviting=True)


def warning_of_no_winner(options: Options) -> str:
    """A few hundred games among bots tell, for whatever rules these are."""
    dealt = options.players * options.hand_size
    if options.empty_stock != "end" or len(options.cards) - dealt >= _USUAL_REST:
        return ""
    share = simulate("classic", 400, seed=0, options=options.changed(to=None)).share(None)
    return f"About {percent(share)} of such games have no winner." if share > _OFTEN else ""
