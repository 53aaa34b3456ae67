"""What the runs of the gradients scene show. Each function is named for a beat, and picks its words by measuring."""

import math

from xorjax.model.convergence import VISIBLE_MOVE, has_moved
from xorjax.model.flow import are_alike, dead_count, flow_of, layer_changes
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.model.verdict import Verdict
from xorjax.views.by_scene.gradients.victim import Victim
from xorjax.views.parts.finding import Finding
from xorjax.views.parts.magnitudes import significant, small_percent
from xorjax.words import Words
from xorjax.words.text import percent, short

GETS_THROUGH = 0.05  # the least that the first layer's gradient may be of the output layer's
CLEARLY_MORE = 3  # times as much
GAIN = 0.03  # in accuracy
HARDLY_CHANGED = 0.01  # of the weights' size
FINEST_CHANGE = 1e-5  # under this, a change is mostly lost to rounding
SEVERAL = 0.1  # of the units


def reaching(snapshot: Snapshot) -> float:
    """The first layer's gradient in `snapshot` as a share of the output layer's, by the sizes as they are written."""
    first, *_, last = map(significant, flow_of(snapshot).sizes)
    return first / last if last else 0


def together(run: Run) -> Finding:
    """Whether the units of `run`, which start alike, stay so."""
    values = {"accuracy": percent(run.accuracy[-1])}
    if not are_alike(run.final):
        return Finding("together.parted", values)
    if not has_moved(run, hidden_only=True):
        return Finding("together.still", values)
    return Finding("together" if run.model.plain_inputs else "together.features", values)


def apart(run: Run, alike: Run, words: Words) -> Finding:
    """Whether `run`, from a random start, does better than the one whose units are `alike`, in these `words`."""
    is_better = run.accuracy[-1] >= alike.accuracy[-1] + GAIN
    values = {"accuracy": percent(run.accuracy[-1]), "before": percent(alike.accuracy[-1])}
    if values["accuracy"] == values["before"]:
        return Finding(words.variant("apart.no-better", "same"), values)
    return Finding("apart" if is_better else "apart.no-better", values)


def fade(start: Snapshot) -> Finding:
    """Whether the gradient fades in the sigmoid network, at its `start`."""
    share = reaching(start)
    if not share:
        return Finding("fade.wholly", {})
    if share >= GETS_THROUGH:
        return _by_share(start, "fade.little")
    return Finding("fade", {"times": round(significant(1 / share))})


def stall(run: Run) -> Finding:
    """Whether the first layer of the sigmoid `run` stays where it is."""
    change = layer_changes(run)[0]
    values = {"steps": run.steps, "accuracy": percent(run.accuracy[-1]), "change": small_percent(change)}
    if change < HARDLY_CHANGED:
        bound = 10 ** math.ceil(math.log10(max(change, FINEST_CHANGE)))
        return Finding("stall" if Verdict(run).guesses else "stall.partly", values | {"change": small_percent(bound)})
    rescales = OPTIMIZERS[run.settings["optimizer"]].stable_below is None
    return Finding("stall.rescaled" if rescales else "stall.moves", values)


def through(start: Snapshot, sigmoid: Snapshot) -> Finding:
    """Whether more of the gradient gets through ReLU units at their `start` than through the `sigmoid` ones."""
    if not reaching(start):
        return Finding("through.blocked", {})
    return _by_share(start, "through" if reaching(start) > CLEARLY_MORE * reaching(sigmoid) else "through.no-better")


def he(start: Snapshot) -> Finding:
    """Whether the gradient gets through from He's `start`."""
    if not reaching(start):
        return Finding("he.blocked", {})
    return _by_share(start, "he" if reaching(start) >= GETS_THROUGH else "he.weak")


def _by_share(start: Snapshot, key: str) -> Finding:
    return Finding(key, {"share": small_percent(reaching(start))})


def train(run: Run) -> str:
    """The key of the words for `run` as it trains: whether all its layers are seen to learn."""
    return "train" if layer_changes(run).min() >= VISIBLE_MOVE else "train.plain"


def kill(run: Run) -> Finding:
    """Whether the large rate of `run` kills units."""
    units = sum(run.model.hidden)
    before = dead_count(run.at(0))
    dead = dead_count(run.final)
    values = {"rate": short(run.settings["lr"]), "steps": run.steps, "before": before, "dead": dead, "units": units}
    if run.diverged is not None:
        return Finding("kill.diverged", values)
    if dead - before < SEVERAL * units:
        return Finding("kill.few", values)
    return Finding("kill" if flow_of(run.final).sizes[0] else "kill.blocked", values)


def dead(victim: Victim) -> str:
    """The key of the words for the `victim`: whether it dies, was dead all along, or lives."""
    if victim.dead_from is None:
        return "dead.alive"
    return "dead" if victim.dead_from else "dead.always"
