"""`--seed solved` and `--seed stuck`: the first seed that ends that way."""

import logging
from dataclasses import replace

from xorjax.core.fitting import fit
from xorjax.core.sweeping import tally
from xorjax.errors import InputError
from xorjax.model.model import Model
from xorjax.model.overlap import classes_overlap
from xorjax.model.separability import features_separate
from xorjax.recipe.experiment import Experiment
from xorjax.words.text import percent

log = logging.getLogger("xorjax")
SEARCHED = 1024  # seeds, at most
AT_ONCE = 32
HOPELESS = 0.88  # where the classes overlap and no seed has come this close to solving, no later one will


def settle_seed(experiment: Experiment) -> Experiment:
    """`experiment` with a number for its seed: the first that ends "solved" or "stuck", if it asks for that."""
    if isinstance(experiment.seed, int):
        return experiment
    to_solve = experiment.seed == "solved"
    model = experiment.model()
    nearest = 0.0  # the best accuracy so far in a seed's weakest class
    for end in range(AT_ONCE, SEARCHED + 1, AT_ONCE):
        (found,) = tally([experiment], [model], range(end - AT_ONCE, end))
        for seed in found.seeds[found.solved if to_solve else found.stuck].tolist():
            candidate = replace(experiment, seed=seed)
            run = fit(candidate, model)  # the run that will be shown has the last word
            if run.diverged is None and run.solved == to_solve:
                log.warning(f"Seed {seed} is the first that {'solves' if to_solve else 'does not solve'} it.")
                return candidate
        nearest = found.weakest[~found.diverged].max(initial=nearest)
        if to_solve and nearest < HOPELESS and classes_overlap(model.data):
            break
    problem = f"--seed {experiment.seed}: none of seeds 0 to {end - 1:,} ends {experiment.seed} with these options"
    if found.diverged.all():
        raise InputError(f"{problem}. They diverge; try a smaller --lr.")
    raise InputError(f"{problem}. {_why_unsolved(model, nearest) if to_solve else 'They solve it.'}")


def _why_unsolved(model: Model, nearest: float) -> str:
    goal = f"Solved means {percent(model.data.goal)}" if model.data.noisy else "Solved means all"
    shortfall = f"{goal} of every class, and the best gets {percent(nearest)} of its weakest."
    if classes_overlap(model.data):
        return f"The classes overlap. {shortfall}"
    if not model.hidden and features_separate(model) is False:
        return f"No linear model on these features separates the classes. {shortfall}"
    return shortfall
