"""What captions and headings may say of a run."""

from collections.abc import Sequence
from typing import Any

from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.words import Words
from xorjax.words.text import Text, loss_text, percent


def facts(run: Run) -> dict[str, Any]:
    """Placeholders for how `run` ended."""
    data = run.data
    found = {
        "points": int(data.in_training.sum()),
        "held_out": len(data.held_out),
        "classes": len(data.classes),
        "steps": run.steps,
        "loss": loss_text(run.loss[-1]),
        "accuracy": percent(run.accuracy[-1]),
    }
    return found if run.test_accuracy is None else found | {"test_accuracy": percent(run.test_accuracy[-1])}


def model_name(model: Model, words: Words) -> Text:
    if model.hidden:
        shape = "–".join(map(str, model.sizes))
        return words.label("network", shape=shape, activation=words.label(model.activation))
    return words.label("softmax" if model.loss == "cross-entropy" and model.data.outputs > 1 else model.loss)


def describe(runs: Sequence[Run], words: Words) -> Text:
    """The model and the seed, as far as the runs share them."""
    names = {model_name(run.model, words) for run in runs}
    seeds = {words.label("seed", seed=str(run.settings["seed"])) if "seed" in run.settings else () for run in runs}
    shared = [text for (text, *others) in filter(None, (names, seeds)) if text and not others]
    return tuple(span for text in shared for span in ("  ·  ", *text))[1:]
