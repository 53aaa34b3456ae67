"""The runs of the overfit scene, and which wording is true of them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from xorjax.data.subset import nested_subsets
from xorjax.model.best_plane import best_plane
from xorjax.model.convergence import overfits, overshoots
from xorjax.model.overfitting import (
    beats_guessing,
    both_losses_fell,
    does_better,
    find_example,
    growing_counts,
    has_gap,
    held_out_loss,
    is_in_tendril,
    squared_weights,
    stopped_early,
    underfits,
)
from xorjax.model.run import Run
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
        if whole.chooses_plane:  # one plane must do for all, and the run on most points knows the data best
            fullest = self.grown[-1]
            whole = replace(whole, shared_plane=best_plane(fullest.model, fullest.weights).shared())
            subsets = [replace(subset, whole=whole) for subset in subsets]
            self.grown = [replace(run, model=run.model.drawn_as(data)) for run, data in zip(self.grown, subsets)]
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

    @property
    def opening(self) -> str:
        """The key of the first beat, which says what the plane is."""
        data = self.plain.data
        if data.inputs <= 2:
            return "data"
        return "data.slice" if data.is_sliced else "data.flattened"

    @property
    def detour(self) -> str:
        """What the boundary makes to reach the example's stray."""
        return "tendril" if self.example and is_in_tendril(self.plain.final, self.example.stray) else "bend"

    @property
    def training(self) -> str:
        """How the plain run goes."""
        if not overfits(self.plain):
            return "usual"
        return self.detour if self.example and both_losses_fell(self.stopped) else "parting"

    @property
    def result(self) -> str:
        """How the plain run ends."""
        if overfits(self.plain):
            return "overfit"
        return "gap" if has_gap(self.plain) else "none"

    @property
    def stopping(self) -> str:
        """What stopping early does."""
        if self.stopped.steps == self.plain.steps:
            return "last"
        return self._help(self.stopped) if self.stopped.steps else "first"

    @property
    def turning_up(self) -> str:
        """What the penalties do to the weights, and to the example's tendril."""
        sizes = [squared_weights(run.final) for run in self.penalised]
        if not all(later < earlier for earlier, later in pairwise(sizes)):
            return "usual"
        is_gone = self.example and not is_in_tendril(self.penalised[-1].final, self.example.stray)
        return "melts" if self.detour == "tendril" and is_gone else "shrinks"

    @property
    def penalising(self) -> str:
        """What the best penalty does, and the strongest."""
        best = self.penalised[self.best_penalty]
        strongest = self.penalised[-1]
        is_too_strong = underfits(strongest, best) and not overshoots(self.plain)  # or the rate may be to blame
        return "overdone" if does_better(best, self.plain) and is_too_strong else self._help(best)

    @property
    def growing(self) -> str:
        """What all the training points do."""
        run = self.grown[-1]
        return "still" if does_better(run, self.plain) and overfits(run) else self._help(run)

    @property
    def comparing(self) -> str:
        """Whether any of the four runs is of use. If not, to count the remedies that help would flatter them."""
        return "counted" if any(map(beats_guessing, [self.plain, *self.remedies])) else "guessing"

    @property
    def helped(self) -> int:
        """How many of the remedies clearly help."""
        return sum(does_better(run, self.plain) for run in self.remedies)

    def _help(self, remedy: Run) -> str:
        return "helps" if does_better(remedy, self.plain) else "no-help"
