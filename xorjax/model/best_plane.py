"""Choosing the plane that shows a model of more than two inputs most truly. docs/pictures.md describes it."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from xorjax.data.plane import Blend, Meaning, OneInput, Plane, Score, spread_of
from xorjax.model.model import Model
from xorjax.model.network import for_each_class
from xorjax.model.snapshot import Snapshot
from xorjax.model.strays import stray_share

MOST_POINTS = 1500  # that a plane is judged on
MOST_SLOPES = 300  # points at which the model's slope is measured
MOST_NUDGED_VALUES = 4_000_000  # those points times the square of the inputs
NUDGES = (0.003, 0.25)  # standard deviations: the slope on the spot, and that past small creases
MOST_PAIRED = 5  # inputs, of which every pair is tried
PLAINER = 0.01  # the share of the points that a plane may lose, for axes that are easier to read
FEW_VALUES = 8  # an input with no more than these stacks its points in rows
APART = 1e-3  # the least sine of the angle between two axes
ONE_WAY = 0.03  # a second direction that is weaker than this, against the first, is noise
RIDGE = 0.01  # in variances


def best_plane(model: Model, history: np.ndarray) -> Plane:
    """The plane for a run of `model`, which goes by the last of the flat weights in its `history`."""
    with np.errstate(all="ignore"):  # a run may have been about to blow up
        search = _Search(Snapshot(model, history[-1]))
        return search.exact() or search.nearest()


class _Search:
    """Directions are in standard deviations of the inputs, until they make a plane."""

    def __init__(self, final: Snapshot) -> None:
        self.final = final
        self.model = final.model
        x = self.model.data.x
        self.x = x[:: math.ceil(len(x) / MOST_POINTS)].astype(float)
        self.inputs = x.shape[1]
        self.spread = spread_of(self.x)
        self.standard = (self.x - self.x.mean(0)) / self.spread
        self.scores = self._scores(self.x)

    def _scores(self, x: np.ndarray) -> np.ndarray:
        return for_each_class(self.final.forward(self.model.encode(x))[-1]).astype(float)

    def exact(self) -> Plane | None:
        """The plane of a linear model's scores, if two axes can hold them all."""
        model = self.model
        if model.hidden or not model.plain_inputs or len(self.scores) > 3:
            return None
        [(weights, biases)] = self.final.score_weights
        if len(self.scores) == 2:
            other = self._most_left_over(self.standard @ (weights[:, 0] * self.spread))
            directions = np.column_stack([weights, np.eye(self.inputs)[other]])
            meanings = (Score(1, (), self._heaviest(weights[:, 0])), OneInput(other))
            return self._plane(directions, np.array([biases[0], 0]), meanings)
        pairs = itertools.combinations(range(3), 2)
        first, last = max(pairs, key=lambda pair: np.std(self.scores[pair[1]] - self.scores[pair[0]]))
        middle = 3 - first - last
        contrasts = np.zeros((3, 2))
        contrasts[[first, middle, last]] = [(-1, -0.5), (0, 1), (1, -0.5)]
        directions = weights @ contrasts
        across, up = map(self._heaviest, directions.T)
        scores = (Score(last, (first,), across), Score(middle, (first, last), up))
        return self._plane(directions, biases @ contrasts, scores)

    def _most_left_over(self, score: np.ndarray) -> int:
        """The input that tells most about the points, of what their `score` does not."""
        left = self.standard - np.outer(score, score @ self.standard) / (score @ score)
        moments = left.T @ left
        told = np.nan_to_num((moments**2).sum(0) / (moments.diagonal() + RIDGE * len(left)))
        is_varied = np.array([len(np.unique(values)) > FEW_VALUES for values in self.x.T])
        return int(np.lexsort([told, is_varied])[-1])

    def _heaviest(self, direction: np.ndarray) -> int:
        return int(abs(direction * self.standard.std(0) * self.spread).argmax())

    def _plane(self, directions: np.ndarray, offset: np.ndarray, meanings: tuple[Meaning, ...]) -> Plane | None:
        """None if the two `directions`, which are in the user's units, are all but one."""
        standard = directions * self.spread[:, None]
        unit = standard / np.linalg.norm(standard, axis=0)
        if not 1 - (unit[:, 0] @ unit[:, 1]) ** 2 > APART**2:
            return None
        return Plane.through(self.x, directions, offset, meanings)

    def nearest(self) -> Plane:
        """The plane that leaves fewest points in a region that is not theirs. Two plain inputs win a close race."""
        fine, coarse = map(self._slopes, NUDGES)
        pair = min(self._pairs(coarse), key=self._strays)
        blends = [plane for ways in (self._trends(), fine, coarse) if (plane := self._blended(ways))]
        blend = min(blends, key=self._strays, default=pair)
        return blend if self._strays(blend) < self._strays(pair) - PLAINER else pair

    def _strays(self, plane: Plane) -> float:
        return stray_share(self.final, plane, self.x)

    def _slopes(self, nudge: float) -> np.ndarray:
        """(points, inputs): the way across the boundary, at the points that are nearest to it."""
        ranked = np.argsort(self.scores, axis=0)
        second, best = np.take_along_axis(self.scores, ranked[-2:], axis=0)
        count = min(MOST_SLOPES, math.ceil(len(self.x) / 2), math.ceil(MOST_NUDGED_VALUES / self.inputs**2))
        rows = np.argsort(best - second)[:count]
        nudges = np.diag(nudge * self.spread * self.standard.any(0))
        nudged = self._scores((self.x[rows, None] + nudges).reshape(-1, self.inputs)).reshape(-1, count, self.inputs)
        rises = nudged - self.scores[:, rows, None]
        slopes = rises[ranked[-1, rows], np.arange(count)] - rises[ranked[-2, rows], np.arange(count)]
        return _finite(slopes / np.linalg.norm(slopes, axis=1, keepdims=True))

    def _trends(self) -> np.ndarray:
        """(classes, inputs): the weights of the linear model that is most like it."""
        leads = _finite(self.scores - self.scores.mean(0))
        moments = self.standard.T @ self.standard + RIDGE * len(self.x) * np.eye(self.inputs)
        return np.linalg.solve(moments, self.standard.T @ leads.T).T

    def _pairs(self, slopes: np.ndarray) -> Iterator[Plane]:
        weightiest = np.argsort(-(slopes**2).sum(0), kind="stable")[:MOST_PAIRED]
        for pair in itertools.combinations(weightiest.tolist(), 2):
            inputs = sorted(pair)
            yield Plane.through(self.x, np.eye(self.inputs)[:, inputs], np.zeros(2), tuple(map(OneInput, inputs)))

    def _blended(self, ways: np.ndarray) -> Plane | None:
        """The plane of the two main directions among `ways`, with its axes turned so that the points fill it."""
        _, sizes, main = np.linalg.svd(ways, full_matrices=False)
        if len(sizes) < 2 or not sizes[0]:
            return None
        across, up = main[:2]
        score = self.standard @ across
        is_one_way = sizes[1] < ONE_WAY * sizes[0]
        if is_one_way:
            other = self._most_left_over(score)
            up = np.eye(self.inputs)[other]
        else:
            up = up - across * (score @ (self.standard @ up)) / (score @ score)
        directions = np.column_stack([self._tidied(across), self._tidied(up)])
        offset = -self.x.mean(0) @ directions
        meanings: list[Meaning] = [Blend(self._heaviest(direction)) for direction in directions.T]
        if is_one_way:
            directions[:, 1], offset[1], meanings[1] = up, 0, OneInput(other)
        return self._plane(directions, offset, tuple(meanings))

    def _tidied(self, direction: np.ndarray) -> np.ndarray:
        """In the user's units, with a spread of 1. Later classes lie further along, so that like runs look alike."""
        values = self.standard @ direction
        sign = -1 if values @ self.scores.argmax(0) < 0 else 1
        return sign * direction / values.std() / self.spread


def _finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, 0)
