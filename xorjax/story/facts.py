"""What captions and headings may say of a run."""

from collections.abc import Sequence
from typing import Any

from xorjax.data import numerals
from xorjax.model import needs
from xorjax.model.marking import Marks
from xorjax.model.model import Model
from xorjax.model.overlap import classes_overlap
from xorjax.model.run import Run
from xorjax.model.verdict import Verdict
from xorjax.words import Words
from xorjax.words.text import Text, loss_text, percent

SEPARATOR = "  ·  "


def facts(run: Run) -> dict[str, Any]:
    """Placeholders for how `run` ended."""
    data = run.data
    found = {
        "points": int(data.in_training.sum()),
        "held_out": len(data.held_out),
        "classes": len(data.classes),
        "inputs": data.inputs,
        "steps": run.steps,
        "loss": loss_text(run.loss[-1]),
        "accuracy": percent(run.accuracy[-1]),
    }
    return found if run.test_accuracy is None else found | {"test_accuracy": percent(run.test_accuracy[-1])}


def evidence(verdict: Verdict, words: Words) -> dict[str, Any]:
    """Placeholders for the caption of `verdict`: what it rests on, in these `words`."""
    run = verdict.run
    found = facts(run) | {"model": _linear_kind(run.model, words), "rare": _rare_result(verdict, words)}
    if verdict.ending == "one-class":
        found["name"] = _quoted_class(run.data.classes[verdict.only_class or 0], words)
    if verdict.ending == "lopsided":
        found["name"] = _quoted_class(run.data.classes[verdict.weakest_class], words)
        found["class_accuracy"] = percent(verdict.class_accuracy[verdict.weakest_class])
    if verdict.ending == "unfinished" and verdict.optimum:
        found["least_loss"] = loss_text(verdict.optimum.loss)
    if verdict.ending == "stuck" and verdict.better_run:
        found["better_accuracy"] = percent(verdict.better_run.accuracy[-1])
    return found


def _rare_result(verdict: Verdict, words: Words) -> Text:
    """A further sentence on how a rare class fared, unless the ending is about that class already."""
    index = verdict.rare_class
    if index is None or (verdict.ending == "lopsided" and index == verdict.weakest_class):
        return ()
    right, count = verdict.tally(index)
    name = _quoted_class(verdict.run.data.classes[index], words)
    return (" ", *words.label("rare_result", name=name, right=right, count=count))


def marking_facts(runs: Sequence[Run], marks: Marks) -> dict[str, Any]:
    """Placeholders for how `runs` came out, by their `marks`. The range of accuracies leaves out any that diverged."""
    sound = [accuracy for run, accuracy in zip(runs, marks.accuracy) if run.diverged is None]
    low = percent(min(sound, default=0))
    high = percent(max(sound, default=0))
    finished = [run for run in runs if run.diverged is None]
    weakest = [run.final.weakest_accuracy(run.data.in_training) for run in finished]
    return {
        "best_accuracy": percent(max((run.accuracy[-1] for run in finished), default=0)),
        "class_accuracy": percent(max(weakest, default=0)),
        "count": len(runs),
        "solved": sum(marks.passed),
        "apart": sum(not classes_overlap(run.data) for run in runs),
        "range": low if low == high else f"{low}–{high}",
    }


def _linear_kind(model: Model, words: Words) -> Text:
    if needs.is_met(needs.LINE, model):
        return words.label("kind_line")
    return words.label("kind_linear" if model.plain_inputs else "kind_featured")


def _quoted_class(name: str, words: Words) -> Text:
    return class_name(name, words) if numerals.is_number(name) else words.label("quoted", name=name)


def class_name(name: str, words: Words) -> Text:
    """The class `name` as it is shown. A bare number is called a class, in these `words`."""
    return words.label("class", name=name) if numerals.is_number(name) else (name,)


def model_name(model: Model, words: Words) -> Text:
    """What `model` is called in these `words`, such as "logistic regression" or "2–8–1 ReLU"."""
    if model.hidden:
        shape = "–".join(map(str, model.sizes))
        return words.label("network", shape=shape, activation=words.name_of(model.activation))
    return words.name_of("softmax" if model.loss_function.gives_probability and model.data.outputs > 1 else model.loss)


def describe(runs: Sequence[Run], words: Words) -> Text:
    """The model and the seed, as far as `runs` share them, in these `words`."""
    names = {model_name(run.model, words) for run in runs}
    seeds = {run.settings.get("seed") for run in runs}
    parts = list(names) if len(names) == 1 else []
    if runs and all(run.model.loss_function.threshold for run in runs):
        parts.append(words.label("threshold"))
    if len(seeds) == 1 and None not in seeds:
        parts.append(words.label("seed", seed=str(seeds.pop())))
    spans = [span for part in parts for span in (SEPARATOR, *part)]
    return tuple(spans[1:])
