"""python -m eights.training FOLDER: train `master` and the coach's value afresh."""

from pathlib import Path
from typing import Annotated

import typer

from eights.bots.master import WEIGHTS
from eights.bots.network import read_weights
from eights.coaching.value import WEIGHTS as VALUE_WEIGHTS

Games = Annotated[int, typer.Option(min=0)]


def train(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, writable=True)],
    seed: Annotated[int, typer.Option(min=0)] = 1,
    games: Games = 1_000_000,
    value_games: Games = 200_000,
) -> None:
    """Write master.txt and value.txt into a folder. The value goes on learning after the bot.

    With `--games 0`, both begin as they are shipped, and only the value learns.
    """
    try:
        from eights.training.learning import BATCH, Training
    except ModuleNotFoundError:
        raise SystemExit("Training needs NumPy: install the extra `train`.") from None
    training = Training(seed)
    models = (WEIGHTS, training.policy), (VALUE_WEIGHTS, training.value)
    for file, model in models if games == 0 else ():
        model.begin_from(read_weights(file))
    for label, improve, batches in (
        ("Play ", training.improve_play, games // BATCH),
        ("Value", training.improve_value, value_games // BATCH),
    ):
        with typer.progressbar(range(batches), label=label) as counted:
            for done in counted:
                improve(1 - done / batches)
    for file, model in models:
        lines = [" ".join(map(str, row)) + "\n" for row in model.whole_numbers()]
        (folder / file.name).write_text("".join(lines), "ascii")


if __name__ == "__main__":
    typer.run(train)
