"""A run's metrics and weights for other programs, in the user's units."""

import itertools
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xorjax.errors import InputError
from xorjax.model import network
from xorjax.system.records import write_csv
from xorjax.system.user_files import check_output, replacing

if TYPE_CHECKING:
    from xorjax.model.run import Run


def export(run: "Run", path: Path) -> None:
    """Write `run` to `path`, as CSV or JSON by its suffix."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".json"):
        raise InputError(f"a run is exported as .csv or .json, not as {path.name}")
    check_output(path)
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        if suffix == ".csv":
            write_csv(file, _rows(run))
        else:
            json.dump(_document(run), file, allow_nan=False)


def _metrics(run: "Run") -> dict[str, list[float | None]]:
    columns = {
        "loss": run.loss,
        "accuracy": run.accuracy,
        "test_loss": run.test_loss,
        "test_accuracy": run.test_accuracy,
    }
    return {
        name: [None if math.isnan(value) else value for value in values.tolist()]
        for name, values in columns.items()
        if values is not None
    }


def _rows(run: "Run") -> Iterator[list[Any]]:
    """A row for each step. Its weights are blank where a long run did not keep them."""
    metrics = _metrics(run)
    names = _weight_names(run.model.sizes)
    kept = set(run.kept.tolist())
    yield ["step", *metrics, *names]
    for step, values in enumerate(zip(*metrics.values())):
        weights = network.flatten(run.at(step).weights).tolist() if step in kept else [None] * len(names)
        yield [step, *values, *weights]


def _weight_names(sizes: tuple[int, ...]) -> list[str]:
    """In the order of `network.flatten`."""
    names = []
    for layer, (inputs, outputs) in enumerate(itertools.pairwise(sizes), 1):
        names += [f"w{layer}_{source + 1}_{target + 1}" for source in range(inputs) for target in range(outputs)]
        names += [f"b{layer}_{target + 1}" for target in range(outputs)]
    return names


def _document(run: "Run") -> dict[str, Any]:
    model = run.model
    return {
        "classes": run.data.classes,
        "columns": run.data.columns,
        "features": [feature.text for feature in model.features],
        "activation": model.activation,
        "settings": run.settings,
        **_metrics(run),
        "steps": run.kept.tolist(),
        "weights": [[[w.tolist(), b.tolist()] for w, b in run.at(step).weights] for step in run.kept],
    }
