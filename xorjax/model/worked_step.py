"""From one point's gradient to the step that a run took: the mean over the points, and the update."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xorjax.model.nudge import losses_with
from xorjax.model.run import Run
from xorjax.model.snapshot import VALUES_AT_ONCE
from xorjax.model.worked import Trace, WorkedExample, last_weights, trace

MOST_TERMS = 8  # in the sum of the points' gradients
TERMS_BEFORE_REST = 4
SAME_WEIGHT = 1e-4  # as a share, for training's single precision
LAST_DIGIT = 1.5  # in units of the last decimal: how far a worked weight may be from the run's


def is_flawless(run: Run) -> bool:
    """Whether `run` starts with a loss of 0 and every point right, and so never changes a weight."""
    start = run.at(0).metrics
    return start.loss == 0 and start.accuracy == 1 and np.array_equal(run.weights[0], run.weights[-1])


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """The numbers of a run's first update, rounded as its worked example is. Lists are shaped like that's weights.

    Args:
        run: It has at least one step, if `after` is asked for.
        example: One of the points, at the run's start.
        rows: All those that the step goes by.
    """

    run: Run
    example: WorkedExample
    rows: np.ndarray

    def _pieces(self) -> Iterator[tuple[np.ndarray, Trace]]:
        """Large data goes through in pieces, so that no layer is held whole."""
        count = 1 + len(self.rows) * sum(self.run.model.sizes) // VALUES_AT_ONCE
        for rows in np.array_split(self.rows, count):
            yield rows, trace(self.example.snapshot, rows)

    @cached_property
    def _exact_means(self) -> list[np.ndarray]:
        totals = [
            [inputs @ at_sums.T for inputs, at_sums in zip(numbers.inputs, numbers.at_sums)]
            for _, numbers in self._pieces()
        ]
        return [np.sum(layer, axis=0) / len(self.rows) for layer in zip(*totals)]

    # The mean

    @cached_property
    def listed(self) -> np.ndarray:
        """The rows whose gradients are written out: the example's, and then all the others or some of each class."""
        others = self.rows[self.rows != self.example.row]
        if len(self.rows) > MOST_TERMS:
            by_class = others[np.argsort(self.run.data.y[others], kind="stable")]
            others = by_class[np.linspace(0, len(others) - 1, TERMS_BEFORE_REST - 1).astype(int)]
        return np.append(self.example.row, others)

    @cached_property
    def exact_terms(self) -> np.ndarray:
        """The followed weight's gradient at each of the `listed` rows."""
        return trace(self.example.snapshot, self.listed).gradients_of(self.example.weight)

    @property
    def terms(self) -> np.ndarray:
        """The same as they are written."""
        return np.append(self.example.gradient, self.example.round(self.exact_terms[1:]))

    @property
    def exact_mean(self) -> float:
        """The followed weight's gradient, over all the rows."""
        return self.example.pick(self._exact_means)

    @property
    def rest(self) -> float:
        """What the rows that are not listed add."""
        return float(self.example.round(len(self.rows) * self.exact_mean - self.exact_terms.sum()))

    @cached_property
    def means(self) -> list[np.ndarray]:
        """Each weight's gradient, over all the rows."""
        means = [self.example.round(layer) for layer in self._exact_means]
        layer, source, unit = self.example.weight
        means[layer][source, unit] = self.example.round((self.terms.sum() + self.rest) / len(self.rows))
        return means

    def loss_curves(self, changes: np.ndarray) -> np.ndarray:
        """For each of these `changes` to the followed weight, each listed row's loss and then the mean of all."""

        def losses(rows: np.ndarray, numbers: Trace) -> np.ndarray:
            return np.array([losses_with(self.example, numbers, rows, change) for change in changes])

        total = sum(losses(*piece).sum(1) for piece in self._pieces())
        own = losses(self.listed, trace(self.example.snapshot, self.listed))
        return np.column_stack([own, total / len(self.rows)])

    # The update

    @property
    def rate(self) -> float:
        """The learning rate, or 0 if it is not known."""
        return self.run.settings.get("lr", 0)

    @cached_property
    def _exact_penalties(self) -> list[np.ndarray]:
        l2, l1 = self.run.penalties
        slopes = [l2 * weights + l1 * np.sign(weights) for weights in self.example.exact.weights]
        for layer in slopes:
            layer[-1] = 0  # biases are free
        return slopes

    @property
    def penalties(self) -> list[np.ndarray]:
        """What the penalty adds to each weight's gradient."""
        return [self.example.round(layer) for layer in self._exact_penalties]

    @cached_property
    def _exact_after(self) -> list[np.ndarray]:
        return last_weights(self.run.at(1))

    @cached_property
    def is_plain(self) -> bool:
        """Whether each weight moved by the rate times its gradient, as with gradient descent, and momentum at first."""
        layers = zip(self.example.exact.weights, self._exact_means, self._exact_penalties, self._exact_after)
        return self.run.settings.get("optimizer") in ("sgd", "momentum") and all(
            np.allclose(before - self.rate * (mean + penalty), after, SAME_WEIGHT, SAME_WEIGHT)
            for before, mean, penalty, after in layers
        )

    @cached_property
    def worked_after(self) -> list[np.ndarray]:
        """The weights after a plain step, from the numbers as they are written."""
        layers = zip(self.example.layers, self.means, self.penalties)
        return [self.example.round(layer.weights - self.rate * (mean + penalty)) for layer, mean, penalty in layers]

    @cached_property
    def after(self) -> list[np.ndarray]:
        """The weights after the step. They are the worked ones, unless a large rate has magnified the rounding."""
        actual = [self.example.round(layer) for layer in self._exact_after]
        if not self.is_plain:
            return actual
        slack = LAST_DIGIT * 10.0**-self.example.places
        return [np.where(abs(worked - true) < slack, worked, true) for worked, true in zip(self.worked_after, actual)]
