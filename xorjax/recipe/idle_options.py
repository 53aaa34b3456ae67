"""Options that were given but change nothing. They get a warning, not an error, since stored recipes hold them."""

import logging
from collections.abc import Collection, Iterable, Sequence

from xorjax.data import builtin
from xorjax.export.formats import MOVING
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import flag_of
from xorjax.recipe.output import Output

log = logging.getLogger("xorjax")
ABOUT_UPDATES = ("optimizer", "lr", "batch_size", "l1", "l2")


def warn_of_idle(given: Collection[str], experiments: Sequence[Experiment], output: Output | None = None) -> None:
    """Say which of the options that the user gave have no effect, and why.

    Args:
        given: The options' names.
        experiments: All that they apply to. An option is idle only if it is so in each.
        output: Where they are rendered, if they are.
    """
    each = [dict(_idle_in_experiment(experiment)) for experiment in experiments]
    idle = {name: why for found in each[:1] for name, why in found.items() if all(name in other for other in each)}
    if output and output.size and (output.fps or output.kind not in MOVING):
        idle["quality"] = "--size sets the frame" + (", and --fps the rate" if output.fps else " of a still")
    for name in given:
        if name in idle:
            log.warning(f"{flag_of(name)} changes nothing here: {idle[name]}.")


def _idle_in_experiment(experiment: Experiment) -> Iterable[tuple[str, str]]:
    if not experiment.hidden:
        yield "activation", "the model has no hidden layer"
    is_random = isinstance(experiment.data, str) and experiment.data in builtin.SHAPES and experiment.noise != 0
    if not is_random and not experiment.test_fraction:
        yield "data_seed", "the data is fixed, and no --test-fraction is held out"
    if not experiment.steps:
        for name in ABOUT_UPDATES:
            yield name, "there are no --steps"
    has_own_start = experiment.weights is not None or experiment.init is not None
    if has_own_start and not (experiment.batch_size and experiment.steps):
        yield "seed", "the starting weights are given, and there are no batches to shuffle"
