"""Writing a run: a versioned .npz of plain arrays and one JSON header. docs/formats.md describes it."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from xorjax.system.user_files import check_output, replacing

if TYPE_CHECKING:
    from xorjax.model.run import Run

FORMAT = "xorjax-run"
VERSION = 1


def save(run: "Run", path: str | os.PathLike[str]) -> None:
    """Write `run` to `path`, whole or not at all."""
    model = run.model
    data = run.data
    destination = Path(path).expanduser()
    header = {
        "format": FORMAT,
        "version": VERSION,
        "classes": data.classes,
        "columns": data.columns,
        "noisy": data.noisy,
        "features": model.expressions,
        "hidden": model.hidden,
        "activation": model.activation,
        "loss": model.loss,
        "scaled": model.scaled,
        "settings": run.settings,
        "diverged": run.diverged,
    }
    check_output(destination)
    with replacing(destination) as scratch, scratch.open("wb") as file:
        np.savez(
            file,
            header=json.dumps(header),
            x=data.x,
            y=data.y,
            held_out=data.held_out,
            kept=run.kept,
            weights=run.weights,
            metrics=run.metrics,
        )
