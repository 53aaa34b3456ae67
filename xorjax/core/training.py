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
    """Train a model, and record every step.

    >>> run = train(data="xor", hidden=8, activation="tanh", lr=0.1, steps=200)
    >>> run.solved
    True
    >>> points = [[0, 0], [0, 1], [3, 0], [3, 1]]
    >>> train((points, ["near", "near", "far", "far"]), steps=100).data.classes
    ('far', 'near')

    Args:
        data: A built-in dataset's name, a file, a data frame, or a pair (X, y). By default, "xor-noisy".
        **options: The experiment options of docs/options.md, such as `hidden`, `features`, `lr`, `steps` and `seed`.

    Raises:
        InputError: An option or the data cannot be used.
        Diverged: The loss blew up. Its `run` holds the steps before that.
    """
    check_names(options, Experiment.names())
    experiment = Experiment(data, **options)
    warn_of_idle([name for name, value in options.items() if value is not None], [experiment])
    return unless_diverged(fit(settle_seed(experiment)))
