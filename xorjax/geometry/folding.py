"""The input plane as a sheet that each layer of a ReLU network folds, seen along three directions of its space.

Stage 0 is the input, and stage k the outputs of hidden layer k. There, the first direction is the score of the
layer's probe, so that its flat boundary is exactly a line in the picture; three classes take the first two. The
other directions are those most like the inputs, which keeps the sheet the same way up from stage to stage.
"""

import itertools
from functools import cached_property

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.extents import extent_around
from xorjax.geometry.half_planes import intersection
from xorjax.geometry.pieces import Pieces, layers_on_plane
from xorjax.geometry.polygons import Polygons
from xorjax.model import network
from xorjax.model.network import for_each_class
from xorjax.model.probes import probes
from xorjax.model.snapshot import Snapshot

SHEET_SIDES = 16
SHEET_MARGIN = 0.025  # around the points, against the picture's side
MOST_POINTS = 2000  # of the data, to find the directions most like the inputs by
FAINT = 1e-3  # of a layer's widest spread: a direction with less is not looked along
LEAST_SPAN = 0.1  # of a score, or of an input against the picture's side, so that rounding is not magnified
NO_SPREAD = 1e-12
# Radians. On a sheet that is laid back, a side that rises towards the viewer would be seen edge-on.
BEST_RISE = 0.3
RISE_LEEWAY = 0.7
# From three scores to the plane in which they differ.
TRIANGLE = np.array([[0, 2], [-np.sqrt(3), -1], [np.sqrt(3), -1]]) / np.sqrt(6)


class Folding:
    """The stages of one network, which has two inputs and two or three classes.

    `hinge` is the unit of the first layer that creases the sheet first.

    Args:
        snapshot: The network.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.model = snapshot.model
        self.layers = layers_on_plane(snapshot)
        self.last = len(self.model.hidden)
        self.probes = probes(snapshot)
        sheet = _sheet_around(self.model.data)
        self.hinge = self._clearest_unit(sheet)
        self.pieces = Pieces(snapshot, sheet, first=[(0, self.hinge)])
        first = self.probes[0]
        [self._line_on_plane] = self.model.to_user_units([(first.weights, first.biases)])
        self.score_axes = self._oriented_score_axes()
        self._views = [self._view(stage) for stage in range(1, self.last + 1)]

    def _clearest_unit(self, sheet: Polygons) -> int:
        """The first-layer unit whose fold shows best: through the middle of the `sheet`, and about upright."""
        weights, _ = self.layers[0]
        sums = network.affine(self.layers[0], sheet.corners.T)
        shorter_side = np.minimum(sums.max(1), -sums.min(1))
        across, up = weights * np.ptp(self.model.data.extent, axis=1)[:, None]
        facing = np.exp(-np.square((np.arctan2(up, abs(across)) - BEST_RISE) / RISE_LEEWAY))
        return int(np.argmax(facing * shorter_side / np.maximum(np.ptp(sums, axis=1), NO_SPREAD)))

    def hinge_output(self, points: np.ndarray) -> np.ndarray:
        """The output of the unit `hinge` at `points` of the input plane, against its greatest on the sheet."""
        outputs = self._outputs(np.vstack([points, self.pieces.whole.corners]))[1][self.hinge]
        return outputs[: len(points)] / max(outputs[len(points) :].max(), NO_SPREAD)

    def facets(self, stage: int) -> Polygons:
        """The parts of the sheet that are still flat at `stage`, on the input plane."""
        return self.pieces.after(sum(self.model.hidden[:stage]))

    def is_a_point(self, stage: int) -> bool:
        """Whether the whole sheet has come to one place by `stage`."""
        outputs = self._outputs(self.facets(stage).corners)[stage]
        return bool(np.ptp(outputs, axis=1).max() <= NO_SPREAD)

    def creases(self, layer: int) -> list[list[np.ndarray]]:
        """For each unit of a hidden `layer`, from 0, its creases, with a corner wherever the next stage bends them."""
        return self._creases[layer]

    @cached_property
    def _creases(self) -> list[list[list[np.ndarray]]]:
        return [
            [[self._with_bends(line, layer) for line in cut.creases] for cut in self.pieces.of_layer(layer)]
            for layer in range(self.last)
        ]

    def _with_bends(self, line: np.ndarray, layer: int) -> np.ndarray:
        """`line`, with a corner added wherever a unit of `layer` switches. Their sums are linear along its sides."""
        sums = network.affine(self.layers[layer], self._outputs(line)[layer])
        units, sides = np.nonzero(sums[:, :-1] * sums[:, 1:] < 0)
        before = sums[units, sides]
        corners = np.arange(len(line))
        along = np.union1d(corners, sides + before / (before - sums[units, sides + 1]))
        return np.column_stack([np.interp(along, corners, values) for values in line.T])

    def seen(self, points: np.ndarray, stage: int) -> np.ndarray:
        """Where `points` of the input plane are at `stage`: (points, 3), across, up and towards the viewer."""
        if not stage:
            return points @ np.eye(2, 3)
        return network.affine(self._views[stage - 1], self._outputs(points)[stage]).T

    @cached_property
    def extents(self) -> list[np.ndarray]:
        """For each stage, the sheet's (low, high) along the three directions."""
        width, height = np.ptp(self.model.data.extent, axis=1)
        least = LEAST_SPAN * np.array([1, height if self.model.data.outputs == 1 else 1, width])
        extents = []
        for stage in range(self.last + 1):
            corners = self.seen(self.facets(stage).corners, stage)
            middle = (corners.min(0) + corners.max(0)) / 2
            half = np.maximum(np.ptp(corners, axis=0), least) / 2
            extents.append(extent_around(middle, half))
        return extents

    def regions(self, stage: int, extent: np.ndarray) -> list[np.ndarray]:
        """For each class, the corners of the part of `extent` in the picture of `stage` that the probe gives it."""
        weights, biases = self._scores_in_picture(stage)
        regions = []
        for own in range(len(biases)):
            others = np.arange(len(biases)) != own
            leads = weights[:, own] - weights[:, others].T
            regions.append(intersection(extent, leads, biases[own] - biases[others]))
        return regions

    @cached_property
    def by_class(self) -> list[Polygons]:
        """For each class, the parts of the last stage's facets that the network gives it."""
        count = len(self.model.data.classes)
        parts = [self.pieces.final] * count
        for own, other in itertools.permutations(range(count), 2):
            pieces = parts[own].cut(self._lead(parts[own].corners, own, other)).polygons
            parts[own] = pieces.chosen(self._lead(pieces.middles, own, other) > 0)
        return parts

    def _lead(self, points: np.ndarray, own: int, other: int) -> np.ndarray:
        scores = for_each_class(self._outputs(points)[-1].T, axis=-1)
        return scores[:, own] - scores[:, other]

    def _outputs(self, points: np.ndarray) -> list[np.ndarray]:
        return network.forward(self.layers, points.T, self.model.activation)

    def _view(self, stage: int) -> tuple[np.ndarray, np.ndarray]:
        """The (W, b) that takes the outputs of a hidden layer to the three directions."""
        data = self.model.data
        points = np.vstack([data.x[:: 1 + len(data.x) // MOST_POINTS], self.pieces.whole.corners])
        outputs = self._outputs(points)[stage].T
        outputs -= outputs.mean(0)
        like_inputs, *_ = np.linalg.lstsq(outputs, points - points.mean(0), rcond=FAINT)
        like_x1, like_x2 = like_inputs.T
        probe = self.probes[stage]
        facing = probe.weights @ self.score_axes
        offsets = probe.biases @ self.score_axes
        if data.outputs == 1:
            facing = np.column_stack([facing, like_x2])
            offsets = np.append(offsets, 0)
        # Depth is what those two do not show already. Otherwise the sheet could turn edge-on.
        shown, *_ = np.linalg.lstsq(outputs @ facing, outputs @ like_x1, rcond=None)
        return np.column_stack([facing, facing @ shown - like_x1]), np.append(offsets, 0)

    def _oriented_score_axes(self) -> np.ndarray:
        """From the scores to the picture, (outputs, 1 or 2), with each class about where it is on the input plane."""
        weights, _ = self._line_on_plane
        if self.model.data.outputs == 1:
            return np.copysign(1, weights[:1])
        left, _, right = np.linalg.svd((np.ptp(self.model.data.extent, axis=1)[:, None] * weights @ TRIANGLE).T)
        return TRIANGLE @ left @ right

    def _scores_in_picture(self, stage: int) -> tuple[np.ndarray, np.ndarray]:
        """The (W, b) that takes a place in the picture of `stage` to the probe's score for each class."""
        weights, biases = self._line_on_plane
        if stage:
            weights = np.eye(2, self.score_axes.shape[1]) @ self.score_axes.T
            biases = np.zeros_like(biases)
        return for_each_class(weights, axis=-1), for_each_class(biases)


def _sheet_around(data: Dataset) -> Polygons:
    """A polygon that hugs the points. Far from them, the layers would throw a sheet out of the picture."""
    angles = np.linspace(0, 2 * np.pi, SHEET_SIDES, endpoint=False)
    normals = np.column_stack([np.cos(angles), np.sin(angles)]) / np.ptp(data.extent, axis=1)
    reaches = np.array([(data.x @ normal).max() for normal in normals]) + SHEET_MARGIN
    return Polygons.one(intersection(data.extent, -normals, reaches))
