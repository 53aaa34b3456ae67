"""The input plane's way through a network, as coordinates in two or three dimensions.

Stage 0 is the input. Stage 2k - 1 is hidden layer k after its linear map, and stage 2k after its activation.
"""

import itertools

import numpy as np

from xorjax.model import network
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot, grid


class Warp:
    def __init__(self, run: Run, opening: float) -> None:
        """`opening` is the step at which the stages before the last are shown."""
        self.model = model = run.model
        self.last = 2 * len(model.hidden)
        self.dimensions = 3 if model.hidden[-1] == 3 and model.data.outputs == 1 else 2
        self.projected = model.hidden[-1] > self.dimensions
        # Each layer's directions of most spread, fixed at the end of training so that the view holds still.
        *inputs, _, _ = everything = run.final.forward(model.encoded[:, :: -(-len(model.data.x) // 2000)])
        outputs = everything[1:-1]
        self.linear_spreads = [_principal(network.affine(*pair)) for pair in zip(run.final.layers, inputs)]
        self.spreads = [_principal(values) for values in outputs]
        if self.projected:
            kept = self._output_directions(run.final)
            self.spreads[-1] = _principal(outputs[-1] - kept @ np.linalg.pinv(kept) @ outputs[-1])
        # One extent for each stage. The last is watched through training, so it has room for all of that.
        sheet = grid(model.data.extent, 25).reshape(-1, 2)
        if model.hidden[0] > self.dimensions == 2:  # a mirror image is the projection's choice, and would flip the grid
            seen = run.at(opening).layers[0][0] @ self.linear_spreads[0][:, :2]
            self.linear_spreads[0][:, 1] *= np.copysign(1, np.linalg.det(seen))
        opened = self.stages(run.at(opening), sheet)
        clouds = [*opened[:-1], np.vstack([self.stages(moment, sheet)[-1] for moment in run.landmarks(30)])]
        self.extents = np.array([_extent(cloud) for cloud in clouds])
        self.extents[0, :2] = model.data.extent
        # A straight way to a turned grid would shrink it, so each linear map is shown as a turn and a stretch.
        placed = [_across(cloud, extent) for cloud, extent in zip(opened, self.extents)]
        self.turns = [0.0 if index % 2 else _turn(*pair) for index, pair in enumerate(itertools.pairwise(placed))]

    def basis(self, snapshot: Snapshot, layer: int) -> np.ndarray:
        """(units, dimensions), orthonormal or padded with zeros. The last layer's spans the output's weights."""
        width = self.model.hidden[layer]
        if width <= self.dimensions:
            return np.eye(width, self.dimensions)
        if layer < len(self.model.hidden) - 1:
            return self.spreads[layer][:, : self.dimensions]
        columns, triangle = np.linalg.qr(np.hstack([self._output_directions(snapshot), self.spreads[-1]])[:, :2])
        return columns * np.where(np.diag(triangle) < 0, -1, 1)

    def stages(self, snapshot: Snapshot, points: np.ndarray) -> list[np.ndarray]:
        outputs = snapshot.on_plane(points)
        stages = [points @ np.eye(2, self.dimensions)]
        for layer, after in enumerate(outputs[1:-1]):
            basis = self.basis(snapshot, layer)
            before = self.linear_spreads[layer][:, : self.dimensions] if len(after) > self.dimensions else basis
            stages += [network.affine(snapshot.layers[layer], outputs[layer]).T @ before, after.T @ basis]
        return stages

    def place(self, snapshot: Snapshot, points: np.ndarray, stage: float) -> np.ndarray:
        """Where the points are at `stage`, from -1 to 1 across the picture."""
        before, share = self._between(stage)
        stages = self.stages(snapshot, points)
        first, second = (_across(stages[index], self.extents[index]) for index in (before, before + 1))
        if not (turn := self.turns[before]) or share == 1:
            return first + share * (second - first)
        return _turned(first + share * (_turned(second, -turn) - first), share * turn)

    def output_layer(self, snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
        """The last layer as weights on `place`, and a bias. It ranks the classes exactly as the network does."""
        weights, bias = snapshot.layers[-1]
        seen, extent = self.basis(snapshot, len(self.model.hidden) - 1).T @ weights, self.extents[-1]
        return seen * np.ptp(extent, axis=1)[:, None] / 2, bias + extent.mean(1) @ seen

    def _between(self, stage: float) -> tuple[int, float]:
        before = min(int(stage), self.last - 1)
        return before, stage - before

    @staticmethod
    def _output_directions(snapshot: Snapshot) -> np.ndarray:
        weights = snapshot.layers[-1][0].astype(float)
        return weights if weights.shape[1] == 1 else weights[:, 1:] - weights[:, :1]


def _principal(values: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(np.cov(values))[1][:, ::-1]


def _extent(cloud: np.ndarray) -> np.ndarray:
    low, high = cloud.min(0), cloud.max(0)
    half = np.where(high - low > 1e-6, 0.56 * (high - low), 1)
    return np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])


def _across(points: np.ndarray, extent: np.ndarray) -> np.ndarray:
    return 2 * (points - extent[:, 0]) / np.ptp(extent, axis=1) - 1


def _turn(start: np.ndarray, end: np.ndarray) -> float:
    """The angle about the upright axis that best takes one cloud to the other."""
    first, second = (cloud[:, 0] + 1j * cloud[:, 1] for cloud in (start, end))
    return float(np.angle(np.vdot(first - first.mean(), second - second.mean())))


def _turned(points: np.ndarray, angle: float) -> np.ndarray:
    rotation = np.eye(points.shape[1])
    rotation[:2, :2] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    return points @ rotation
