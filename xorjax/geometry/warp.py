"""The input plane's way through a network, as coordinates in two or three dimensions.

Stage 0 is the input. Stage 2k - 1 is hidden layer k after its linear map, and stage 2k after its activation.
"""

import itertools
import math

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.extents import extent_around, normalised
from xorjax.geometry.framing import filling_extent
from xorjax.model import network
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot, grid

MOST_POINTS = 2000  # of the data, to find a layer's directions of most spread by
SHEET_CELLS = 25  # of the grid that is followed, to find how far each stage reaches
MOMENTS = 30  # of training, at which the last stage is measured
REACH = 0.56  # from the middle of the picture to its edge, against the span of the grid
NO_SPAN = 1e-6
LEAST_SCORE = 0.05  # a line of scores reaches so far each way, so that it does not magnify rounding errors
MOST_STRETCH = 1.8  # by which one axis of a bent stage may be drawn longer than the other, in a plot that is not square


class Warp:
    """The stages of one network, each framed so that it holds still while the network trains.

    Args:
        run: The training of a network with two inputs.
        opening: The step at which the stages before the last are shown.
        plot: For a flat picture of any shape, its box. The points then fill it, and the grid may reach beyond it.
    """

    def __init__(self, run: Run, opening: float, plot: Box | None = None) -> None:
        self.model = run.model
        last_width = self.model.hidden[-1]
        self.last = 2 * len(self.model.hidden)
        self.dimensions = 3 if last_width == 3 and self.model.data.outputs == 1 else 2
        self.projected = last_width > self.dimensions

        opened = run.at(opening)
        self._find_spreads(run.final)
        if self.dimensions == 2 and self.model.hidden[0] > 2:
            self._undo_mirroring(opened)

        self._sheet = grid(self.model.data.extent, SHEET_CELLS).reshape(-1, 2)
        self._sides = np.array([plot.width, plot.height]) if plot else np.ones(self.dimensions)
        if plot:
            self.extents = self._filling_extents(run, opened, plot)
        else:
            self.extents = self._extents_around(self._sheet, run, opened)
            self.extents[0, :2] = self.model.data.extent

        placed = [normalised(cloud, extent) for cloud, extent in zip(self.stages(opened, self._sheet), self.extents)]
        self.turns = [0.0 if index % 2 else self._turn(*pair) for index, pair in enumerate(itertools.pairwise(placed))]

    def _extents_around(self, points: np.ndarray, run: Run, opened: Snapshot) -> np.ndarray:
        """For each stage, the extent that holds `points` of the input plane."""
        *before_last, _ = self.stages(opened, points)
        # The last stage is watched through training, so it has room for all of that.
        through_training = np.vstack([self.stages(moment, points)[-1] for moment in run.landmarks(MOMENTS)])
        extents = np.array([_extent(cloud) for cloud in [*before_last, through_training]])
        if not self.model.activation_function.bends and not self.projected:  # it changes nothing, so nothing may move
            extents[-2] = extents[-1]
        return extents

    def _filling_extents(self, run: Run, opened: Snapshot, plot: Box) -> np.ndarray:
        """For each stage, an extent in the shape of `plot`. Only a bent grid is drawn to two scales."""
        data = self.model.data
        activation = self.model.activation_function
        around_points = self._extents_around(data.x[:: self._stride], run, opened)
        extents = np.array([_widened(extent, self._sides, most_stretch=1) for extent in around_points])
        if activation.bends:
            bent = self._extents_around(self._sheet, run, opened) if activation.bounds else around_points
            extents[2::2] = [_widened(extent, self._sides, MOST_STRETCH) for extent in bent[2::2]]
        extents[0] = filling_extent(data, plot)
        return extents

    @property
    def _stride(self) -> int:
        return math.ceil(len(self.model.data.x) / MOST_POINTS)

    def _find_spreads(self, final: Snapshot) -> None:
        """Each layer's directions of most spread, before and after its activation, at the end of training."""
        outputs = final.forward(self.model.encoded[:, :: self._stride])
        hidden = outputs[1:-1]
        sums = [network.affine(layer, inputs) for layer, inputs in zip(final.layers[:-1], outputs)]
        self.linear_spreads = [_principal(values) for values in sums]
        self.spreads = [_principal(values) for values in hidden]
        if self.projected:  # the output's own directions are always shown, so only the spread beside them counts
            shown = self._output_directions(final)
            self.spreads[-1] = _principal(hidden[-1] - shown @ np.linalg.pinv(shown) @ hidden[-1])

    def _undo_mirroring(self, opened: Snapshot) -> None:
        """A mirror image of the first layer is only the projection's choice, and would flip the grid."""
        weights, _ = opened.layers[0]
        directions = self.linear_spreads[0]
        directions[:, 1] *= np.copysign(1, np.linalg.det(weights @ directions[:, :2]))

    def basis(self, snapshot: Snapshot, layer: int) -> np.ndarray:
        """The directions along which hidden `layer` is seen, (units, dimensions): orthonormal, or padded with zeros.

        The last layer's span the output's weights in `snapshot`.
        """
        width = self.model.hidden[layer]
        if width <= self.dimensions:
            return np.eye(width, self.dimensions)
        if layer < len(self.model.hidden) - 1:
            return self.spreads[layer][:, : self.dimensions]
        wanted = np.hstack([self._output_directions(snapshot), self.spreads[-1]])
        columns, triangle = np.linalg.qr(wanted[:, :2])
        return columns * np.where(np.diag(triangle) < 0, -1, 1)

    def stages(self, snapshot: Snapshot, points: np.ndarray) -> list[np.ndarray]:
        """Where `snapshot` takes `points` of the input plane: (points, dimensions) for each stage, in its own units."""
        outputs = snapshot.on_plane(points)
        stages = [points @ np.eye(2, self.dimensions)]
        for layer, after in enumerate(outputs[1:-1]):
            basis = self.basis(snapshot, layer)
            before = self.linear_spreads[layer][:, : self.dimensions] if len(after) > self.dimensions else basis
            stages += [network.affine(snapshot.layers[layer], outputs[layer]).T @ before, after.T @ basis]
        return stages

    def place(self, snapshot: Snapshot, points: np.ndarray, stage: float) -> np.ndarray:
        """Where `snapshot` has `points` at `stage`, which may lie between two, from -1 to 1 across the picture."""
        before, share = self._between(stage)
        stages = self.stages(snapshot, points)
        first = normalised(stages[before], self.extents[before])
        second = normalised(stages[before + 1], self.extents[before + 1])
        return self._on_the_way(first, second, self.turns[before], share, share)

    def score_extent(self, snapshot: Snapshot) -> np.ndarray:
        """The lowest and highest score on the line that `flatten` leads to, for `snapshot` with one output."""
        scores = snapshot.data_scores[0]
        [extent] = _extent(np.append(scores, (-LEAST_SCORE, LEAST_SCORE))[:, None])
        return extent

    def flatten(self, snapshot: Snapshot, points: np.ndarray, stage: float, share: float) -> np.ndarray:
        """As `place` in a flat picture, but on the way to a level line on which each point lies at its score.

        Args:
            snapshot: A model with one output.
            points: Of the input plane.
            stage: Where they set off.
            share: How far they have come.
        """
        extent = self.score_extent(snapshot)[None]

        def ends(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            scores = normalised(snapshot.on_plane(points)[-1].T, extent)
            return self.place(snapshot, points, stage), np.hstack([scores, np.zeros_like(scores)])

        # The line is long, so the grid has mostly turned before it is stretched, and stays in the picture.
        return self._on_the_way(*ends(points), self._turn(*ends(self._sheet)), share**2, 1 - (1 - share) ** 2)

    def _on_the_way(
        self, first: np.ndarray, second: np.ndarray, turn: float, stretched: float, turned: float
    ) -> np.ndarray:
        """A straight way to a turned grid would shrink it, so a linear map is shown as a stretch and a turn.

        Args:
            first: Where some points set off.
            second: Where they arrive.
            turn: The angle between the two.
            stretched: The share of the stretch that is done.
            turned: That of the turn.
        """
        if turn == 0 or stretched == 1:
            return first + stretched * (second - first)
        return self._turned(first + stretched * (self._turned(second, -turn) - first), turned * turn)

    def _turn(self, start: np.ndarray, end: np.ndarray) -> float:
        """The angle about the upright axis that best takes one cloud to the other, as they are drawn."""
        first, second = ((cloud * self._sides)[:, :2] @ (1, 1j) for cloud in (start, end))
        return float(np.angle(np.vdot(first - first.mean(), second - second.mean())))

    def _turned(self, points: np.ndarray, angle: float) -> np.ndarray:
        rotation = np.eye(self.dimensions)
        rotation[:2, :2] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        return (points * self._sides) @ rotation / self._sides

    def output_layer(self, snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
        """The last layer of `snapshot` as weights on `place`, and a bias. It ranks the classes as the network does."""
        weights, bias = snapshot.layers[-1]
        seen = self.basis(snapshot, len(self.model.hidden) - 1).T @ weights
        extent = self.extents[-1]
        return seen * np.ptp(extent, axis=1)[:, None] / 2, bias + extent.mean(1) @ seen

    def _between(self, stage: float) -> tuple[int, float]:
        before = min(int(stage), self.last - 1)
        return before, stage - before

    @staticmethod
    def _output_directions(snapshot: Snapshot) -> np.ndarray:
        """The directions in the last hidden layer that tell the classes apart, as columns."""
        weights, _ = snapshot.layers[-1]
        weights = weights.astype(float)
        return weights if weights.shape[1] == 1 else weights[:, 1:] - weights[:, :1]


def _principal(values: np.ndarray) -> np.ndarray:
    """The directions of spread of (units, points), as columns, the widest first."""
    return np.linalg.eigh(np.cov(values)).eigenvectors[:, ::-1]


def _extent(cloud: np.ndarray) -> np.ndarray:
    low = cloud.min(0)
    high = cloud.max(0)
    middle = (low + high) / 2
    half = np.where(high - low > NO_SPAN, REACH * (high - low), 1)
    return extent_around(middle, half)


def _widened(extent: np.ndarray, sides: np.ndarray, most_stretch: float) -> np.ndarray:
    """`extent`, made to fill a plot with these `sides` at scales that differ by at most `most_stretch`."""
    scales = sides / np.ptp(extent, axis=1)
    half = sides / np.minimum(scales, most_stretch * scales.min()) / 2
    middle = extent.mean(1)
    return extent_around(middle, half)
