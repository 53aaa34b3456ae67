"""Which of the descent scene's wordings is true of its runs, and the numbers for it."""

from collections.abc import Sequence
from typing import Any

from xorjax.geometry.trail import Miss
from xorjax.model.gait import Gait, arrival, gait_of, last_height
from xorjax.model.rate_limit import exceeded_limit
from xorjax.model.run import Run
from xorjax.model.weight_slice import WeightSlice
from xorjax.views.parts.finding import Finding
from xorjax.views.spaces.loss_surface import height_name
from xorjax.words import Words
from xorjax.words.text import Text, loss_text, percent, short

FEW_STEPS = 30  # too few to call a run slow for not having arrived
TOO_FAST = (Gait.ZIGZAG, Gait.THROWN, Gait.DIVERGED)


def opening_key(weight_slice: WeightSlice) -> str:
    """It says what a point of the `weight_slice` leaves out."""
    if not weight_slice.has_own_axes:
        return "point.many"
    return "point.line" if weight_slice.bias_stays else "point.biased"


def of_step(run: Run, among: WeightSlice) -> dict[str, Any]:
    """The height of `run` before its first step and after it. It is one of the slice that it is `among`."""
    before, after = (run.at(step) for step in (0, 1))
    return {
        "before": loss_text(before.metrics.loss + float(among.penalty(before.flat))),
        "after": loss_text(after.metrics.loss + float(among.penalty(after.flat))),
    }


def of_miss(miss: Miss, weight_slice: WeightSlice) -> Finding:
    """Why the surface of a `weight_slice` is off by its largest `miss`."""
    own = loss_text(miss.own)
    surface = loss_text(miss.surface)
    if weight_slice.is_sampled:
        key = "slice.sampled"
    elif own == surface:
        key = "slice.close"
    else:
        key = "slice.bias" if weight_slice.has_own_axes else "slice.left"
    return Finding(key, {"step": miss.step, "own": own, "surface": surface, "rows": len(weight_slice.rows)})


def of_path(run: Run, among: WeightSlice, words: Words) -> Finding:
    """How `run` went down the surface that it is `among`, in these `words`."""
    gait = gait_of(run, among)
    key = f"path.{gait}"
    values: dict[str, Any] = {"steps": run.diverged or run.steps}
    if run.diverged is None:
        values |= {"loss": loss_text(last_height(run)), "ending": _ending(run, among, words)}
    optimizers = {str(other.settings.get("optimizer")) for other in among.runs}
    if gait in TOO_FAST and (limit := exceeded_limit(run, among)):
        key = words.variant(key, "limit")
        values["limit"] = short(limit)
    elif gait == Gait.CRAWL and run.steps < FEW_STEPS:
        key = words.variant(key, "brief")
    elif len(optimizers) == len(among.runs):  # then it is the optimiser that sets this run apart
        key = words.variant(key, str(run.settings.get("optimizer")))
    return Finding(key, values)


def _ending(run: Run, among: WeightSlice, words: Words) -> Text:
    key = "ends"
    if arrival(run, among) is not None:
        key = "ends_lowest"
    elif run.model.hidden and run.solved:
        key = "ends_solved"
    return words.label(key, height=height_name(run, words), loss=loss_text(last_height(run)))


def of_race(among: WeightSlice, labels: Sequence[Text]) -> Finding:
    """How the runs of the slice that they are `among` came out, by their `labels`."""
    runs = among.runs
    best = min(runs, key=last_height)
    if best.diverged is not None:
        return Finding("result.diverged", {})

    stuck = sum(gait_of(run, among) == Gait.STUCK and not run.solved for run in runs)
    solved = sum(run.solved for run in runs)
    if stuck and solved:
        return Finding("result.valleys", {"solved": solved, "stuck": stuck})

    arrivals = [arrival(run, among) for run in runs]
    soonest = min((step for step in arrivals if step is not None), default=None)
    if soonest and arrivals.count(soonest) == 1:
        return Finding("result.first", {"name": labels[arrivals.index(soonest)], "steps": soonest})

    lowest = loss_text(last_height(best))
    level = sum(run.diverged is None and loss_text(last_height(run)) == lowest for run in runs)
    if level > 1:
        return Finding("result.alike" if level == len(runs) else "result.shared", {"level": level, "loss": lowest})
    name = labels[runs.index(best)]
    return Finding("result.lowest", {"name": name, "loss": lowest, "accuracy": percent(best.accuracy[-1])})
