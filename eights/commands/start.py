"""eights, with no command: the start screen, and doing what is chosen there."""

from collections.abc import Iterator
from functools import cache

from eights import Game, Refusal, SavedGame, Store, table
from eights.commands import serve
from eights.commands.audit import as_text
from eights.commands.list import remarks
from eights.commands.play import warning_of_no_winner
from eights.engine.seats import is_own_bot
from eights.table.start import Answers, Desk, StartApp, Wish
from eights.terminal import screen
from eights.terminal.hosting import chosen_host
from eights.terminal.sitting import Sitting


def run() -> None:
    """A game's end leads back to the start screen. Leaving an unfinished one ends the program."""
    with Store() as store:
        desk, at_game, trouble = desk_at(store), None, ""
        while chosen := StartApp(desk, at_game, trouble).sit():
            at_game, trouble = None, ""
            if isinstance(chosen, Wish) and chosen.action != "resume":
                at_game = chosen.game_id
            try:
                if isinstance(chosen, Wish) and chosen.action == "serve":
                    serve.command(lan=True)
                    return
                left = _deal(store, chosen) if isinstance(chosen, Answers) else _open(store, chosen)
            except Refusal as refusal:
                trouble = screen.unglued(str(refusal))
            else:
                if left and not left.over:
                    return


def desk_at(store: Store) -> Desk:
    def audit(game_id: int) -> Iterator[str]:
        return as_text(store.audit(game_id), f"Game {game_id}", None)

    return Desk(store, remarks, audit, cache(warning_of_no_winner))


def _deal(store: Store, answers: Answers) -> SavedGame:
    deal, host = answers.deal(), chosen_host(False, answers.phones, None, None)
    sitting = Sitting(store, table=not host, host=host, from_start=True)
    sitting.check(Game(**deal))
    return sitting.sit(store.new(**deal), inviting=True)


def _open(store: Store, wish: Wish) -> SavedGame | None:
    """Returns the game last sat at, if any."""
    game = store.load(wish.game_id)
    host = chosen_host(False, wish.phones, None, None)
    sitting = Sitting(store, seat=wish.seat, table=not host, host=host, from_start=True)
    if wish.action == "replay":
        fork = table.Replay(game).watch()
        return sitting.sit(fork) if isinstance(fork, SavedGame) else None
    if not game.over and any(map(is_own_bot, game.seats)):
        raise Refusal(
            f"Game {game.id} has a bot of your own, and only a command loads one: "
            f"eights resume {game.id} --table --bots FILE.py:FUNCTION"
        )
    sitting.check(game)
    if wish.action == "resume" and wish.seat is None and not host:
        game.sit_together()
    return sitting.sit(game, resumed=True, coach=wish.action == "coach")
