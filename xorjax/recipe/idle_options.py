"""Options that were given but change nothing. They get a warning, not an error, since stored recipes hold them."""

import logging
from collections.abc import Collection, Sequence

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
    idle = _idle_in_all(experiments)
    if output and output.size and (output.fps or not output.file_format.moving):
        idle["quality"] = (
            "--size sets the frame, and --fps the rate" if output.fps else "--size sets the frame of a still"
        )
    for name in given:
        if name in idle:
            log.warning(f"{flag_of(name)} changes nothing here: {idle[name]}.")


def _idle_in_all(experiments: Sequence[Experiment]) -> dict[str, str]:
    if not experiments:
        return {}
    first, *others = map(_idle_in, experiments)
    return {name: why for name, why in first.items() if all(name in other for other in others)}


def _idle_in(experiment: Experiment) -> dict[str, str]:
    """The options that `experiment` has no use for, each with the reason."""
    idle = {}
    if not experiment.hidden:
        idle["activation"] = "the model has no hidden layer"
    is_random = experiment.is_generated and experiment.noise != 0
    if not is_random and not experiment.test_fraction:
        idle["data_seed"] = "the data is fixed, and no --test-fraction is held out"
    if not experiment.steps:
        idle |= dict.fromkeys(ABOUT_UPDATES, "there are no --steps")
    shuffles = experiment.batch_size and experiment.steps
    if experiment.has_own_start and not shuffles:
        idle["seed"] = "the starting weights are given, and there are no batches to shuffle"
    return idle
