"""The runs of the overfit scene."""

import numpy as np

from xorjax.data.subset import nested_subsets
from xorjax.model.convergence import overfits
from xorjax.model.overfitting import find_example, growing_counts, held_out_loss, stopped_early
from xorjax.stage.stage import Stage

PENALTIES = (0.001, 0.01, 0.1)


class Trials:
    """A run on a few of the training points, and each remedy for it. All have the same held-out points.

    `penalised` and `grown` each begin with that `plain` run. A penalised run goes on from the end of the one before
    it, and a run on more points starts afresh.

    Args:
        stage: Trains them, with its options.
    """

    def __init__(self, stage: Stage) -> None:
        whole = stage.recipe.model.data
        self.counts = growing_counts(int(whole.in_training.sum()))
        subsets = nested_subsets(whole, self.counts, np.random.default_rng(stage.recipe.experiment.data_seed))
        scaled = stage.recipe.model.scaled
        self.grown = [stage.train(data=subset, scale=scaled) for subset in subsets]
        self.plain = self.grown[0]
        self.stopped = stopped_early(self.plain)
        self.example = find_example(self.plain) if overfits(self.plain) else None

        self.penalties = (0, *PENALTIES)
        self.penalised = [self.plain]
        for penalty in PENALTIES:
            start = self.penalised[-1].final.weights
            self.penalised.append(stage.train(data=subsets[0], scale=scaled, l2=penalty, init=start, weights=None))
        best_penalised = min(self.penalised[1:], key=held_out_loss)
        self.best_penalty = self.penalised.index(best_penalised)
        self.remedies = [self.stopped, best_penalised, self.grown[-1]]
