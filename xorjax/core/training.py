"""`xorjax.train`."""

from typing import Any

from xorjax.core.fitting import fit
from xorjax.core.seed_search import settle_seed
from xorjax.model.divergence import unless_diverged
from xorjax.model.run import Run
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.idle_options import warn_of_idle
from xorjax.recipe.options import check_names


def train(data: Any = None, **options: Any) -> Run:
    """Train a model. The keywords are the experiment options.

    >>> train(data="xor", hidden=8, activation="tanh", lr=0.1, steps=200).solved
    True
    """
    check_names(options, Experiment.names())
    experiment = Experiment(data, **options)
    warn_of_idle([name for name, value in options.items() if value is not None], [experiment])
    return unless_diverged(fit(settle_seed(experiment)))
