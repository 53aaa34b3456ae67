"""A flat slice through the space of a model's weights, along which some runs can be seen, and the loss over it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from xorjax.model import network
from xorjax.model.convergence import objective_of
from xorjax.model.model import Model
from xorjax.model.optimum import linear_optimum
from xorjax.model.run import Run

# Until its loss is so many times its first, and a margin more, a run has not been thrown off.
THROWN_FACTOR = 2.5
THROWN_MARGIN = 1.0

MOST_MOMENTS = 120  # of each run, that choose the directions
MOST_WEIGHTS = 4_000_000  # likewise, moments times parameters
END_WEIGHT = 30  # what a run's end counts for against all its way there, so that the slice holds the valleys reached
IN_THE_SLICE = 1e-3  # weights that are no further from it than this lie in it

# The work of one set of weights on one point is counted in units' outputs.
WORK_OF_LOSS = 10
WEIGHTS_PER_WORK = 25
MOST_WORK = 250_000_000  # for a whole surface: about a second
FEWEST_PLACES = 900  # on a surface. To afford these, it is measured on a sample of the points.
FEWEST_ROWS = 32
VALUES_AT_ONCE = 2_000_000

NO_BOTTOM = 1e-3  # a least loss under this is only approached, as the weights grow for ever
AT_BOTTOM = 1e-3  # of the least loss
FURTHEST_BOTTOM = 12  # from where the best run ends, to be worth showing


def share_a_surface(first: Run, other: Run) -> bool:
    """Whether the same weights have the same loss and penalty in the `first` run and the `other`."""
    one = first.model
    two = other.model
    same_model = (one.sizes, one.activation, one.loss) == (two.sizes, two.activation, two.loss)
    same_points = np.array_equal(one.encoded, two.encoded) and np.array_equal(one.data.y, two.data.y)
    same_split = np.array_equal(one.data.in_training, two.data.in_training)
    return same_model and same_points and same_split and first.penalties == other.penalties


def tame_weights(run: Run) -> np.ndarray:
    """The kept weights of `run`, up to where it is thrown far above its start, if it is."""
    heights = objective_of(run)[run.kept]
    is_thrown = heights > THROWN_FACTOR * heights[0] + THROWN_MARGIN
    return run.weights[: is_thrown.argmax()] if is_thrown.any() else run.weights


class WeightSlice:
    """A plane of weights, as trained, through the end of the best run. Its height is the loss with any penalty.

    For a line on two features, its axes are the two weights, and only the bias is held. For any other model, they are
    the two directions along which the runs move most.

    Args:
        runs: They all share a surface.
    """

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.model: Model = runs[0].model
        self.penalties = runs[0].penalties
        self.has_own_axes = self.model.sizes == (2, 1)
        self.ways = [tame_weights(run) for run in runs]
        self.best_end = min((way[-1] for way in self.ways), key=self._height_of).astype(float)
        if self.has_own_axes:
            self.directions = np.eye(2, self.model.parameters)
            self.origin = self.best_end - self.best_end @ self.directions.T @ self.directions
        else:
            self.directions = _main_directions(self.ways, self.best_end)
            self.origin = self.best_end

    def places(self, weights: np.ndarray) -> np.ndarray:
        """The nearest places in the slice, (..., 2), to flat `weights`, (..., parameters)."""
        return weights @ self.directions.T - self.origin @ self.directions.T

    def weights(self, places: np.ndarray) -> np.ndarray:
        """The flat weights, (..., parameters), at `places` in the slice, (..., 2)."""
        return self.origin + places @ self.directions

    def heights(self, places: np.ndarray) -> np.ndarray:
        """The loss with any penalty at each of `places`, (places, 2). They go through the model in batches."""
        values = len(self.rows) * sum(self.model.sizes) + self.model.parameters
        batches = min(1 + len(places) * values // VALUES_AT_ONCE, len(places))
        return np.concatenate([self.heights_of(self.weights(batch)) for batch in np.array_split(places, batches)])

    def heights_of(self, weights: np.ndarray) -> np.ndarray:
        """The loss with any penalty of one batch of flat `weights`, (sets, parameters), in the slice or not."""
        model = self.model
        inputs, targets = self._points
        layers = network.unflatten(weights.astype(inputs.dtype), model.sizes)
        scores = network.forward(
            network.from_threshold(layers, model.loss_function.threshold), inputs, model.activation
        )
        losses = model.loss_function.of_points(scores[-1].swapaxes(0, 1), targets)
        return losses.mean(-1, dtype=float) + self.penalty(weights)

    def penalty(self, weights: np.ndarray) -> np.ndarray:
        """What flat `weights`, (..., parameters), add to the loss."""
        if not any(self.penalties):
            return np.zeros(weights.shape[:-1])
        return network.penalty(network.unflatten(weights, self.model.sizes), *self.penalties)

    @cached_property
    def rows(self) -> np.ndarray:
        """Those of the data over which its loss is taken: all the training points, if that can be afforded."""
        rows = np.flatnonzero(self.model.data.in_training)
        most = max(int(MOST_WORK / FEWEST_PLACES / self._work), FEWEST_ROWS)
        return rows if len(rows) <= most else np.random.default_rng(0).choice(rows, most, replace=False)

    @property
    def is_sampled(self) -> bool:
        """Whether its loss is that of only some of the training points."""
        return len(self.rows) < self.model.data.in_training.sum()

    @property
    def most_places(self) -> int:
        """At how many places its height can be afforded."""
        return int(MOST_WORK / len(self.rows) / self._work)

    @cached_property
    def holds_the_runs(self) -> bool:
        """Whether no run leaves it, so that it hides nothing of their ways."""
        return all(abs(self.weights(self.places(way)) - way).max() < IN_THE_SLICE for way in map(_thinned, self.ways))

    @property
    def bias_stays(self) -> bool:
        """Whether every run keeps the slice's last bias throughout, even if it is thrown off."""
        return all(abs(run.weights[:, -1] - self.origin[-1]).max() < IN_THE_SLICE for run in self.runs)

    @property
    def is_exact(self) -> bool:
        """Whether the height under each run is that run's own."""
        return self.holds_the_runs and not self.is_sampled

    @cached_property
    def least_height(self) -> float | None:
        """The least that any weights have, if that is known and some do have it."""
        optimum = linear_optimum(self.model, *self.penalties)
        if optimum is None or (optimum.objective < NO_BOTTOM and self.model.loss_function.gives_probability):
            return None
        return optimum.objective

    @cached_property
    def lowest(self) -> np.ndarray | None:
        """The slice's lowest place, if the loss has a least and the place is not too far away."""
        if self.least_height is None or self.is_sampled:
            return None
        from scipy.optimize import minimize  # slow to import

        near = self.places(self.best_end)
        simplex = near + np.eye(3, 2)
        found = minimize(
            lambda place: self.heights(place[None])[0], near, method="Nelder-Mead", options={"initial_simplex": simplex}
        )
        return found.x if np.linalg.norm(found.x - near) < FURTHEST_BOTTOM else None

    @cached_property
    def bottom(self) -> np.ndarray | None:
        """That `lowest` place, if no weights off the slice are lower."""
        if self.lowest is None or self.least_height is None:
            return None
        (height,) = self.heights(self.lowest[None])
        return self.lowest if height <= (1 + AT_BOTTOM) * self.least_height else None

    @property
    def _work(self) -> float:
        return WORK_OF_LOSS + sum(self.model.sizes[1:]) + self.model.parameters / WEIGHTS_PER_WORK

    @cached_property
    def _points(self) -> tuple[np.ndarray, np.ndarray]:
        return self.model.encoded[:, self.rows], self.model.data.targets[:, None, self.rows]

    def _height_of(self, weights: np.ndarray) -> float:
        return float(self.heights_of(weights[None])[0])


def _thinned(way: np.ndarray) -> np.ndarray:
    """As many moments of a `way` as can be afforded, with its first and its last."""
    count = np.clip(MOST_WEIGHTS // way.shape[1], 2, MOST_MOMENTS)
    return way[np.unique(np.linspace(0, len(way) - 1, count).round().astype(int))].astype(float)


def _main_directions(ways: Sequence[np.ndarray], origin: np.ndarray) -> np.ndarray:
    """Two directions of length 1, at right angles, along which the `ways` lie furthest from `origin`."""
    weighted = []
    for way in map(_thinned, ways):
        strides = np.linalg.norm(np.diff(way, axis=0), axis=1)  # so that lingering in one place counts for nothing
        shares = np.append(strides / (strides.sum() or 1), END_WEIGHT)
        weighted.append(np.sqrt(shares)[:, None] * (way - origin))
    room_for_two = np.zeros((2, len(origin)))
    directions = np.linalg.svd(np.vstack([*weighted, room_for_two]), full_matrices=False).Vh[:2]
    # The runs are to go rightwards, and towards the viewer.
    across, up = directions @ (np.mean([way[0] for way in ways], axis=0) - origin)
    return directions * [[-1 if across > 0 else 1], [-1 if up < 0 else 1]]
