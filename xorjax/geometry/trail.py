"""A run's way over a terrain."""

from typing import NamedTuple

import numpy as np

from xorjax.geometry.polyline import defined_parts, distances_along, resample
from xorjax.geometry.terrain import Terrain
from xorjax.model.convergence import objective_of
from xorjax.model.run import Run

# In the world's units.
STRIDE = 0.03  # between the points of a trail
BEADS_APART = 0.006  # beads any closer would add nothing to the line

MOST_POINTS = 4000  # about, in a long trail
VISIBLE_MISS = 0.015  # of the world's height


class Miss(NamedTuple):
    """At one `step`, a run's `own` loss, and that of the `surface` under it."""

    step: int
    own: float
    surface: float


class Trail:
    """A run's path in the 3D world. It lies at the run's own loss, so off the ground where the run is off the slice.

    Args:
        terrain: What it crosses.
        run: One of the runs that the terrain was made for.
    """

    def __init__(self, terrain: Terrain, run: Run) -> None:
        self.terrain = terrain
        self.run = run
        self.floor = terrain.on_floor(terrain.slice.places(run.weights))
        losses = objective_of(run)[run.kept]
        self.is_known = np.isfinite(losses) & is_over_the_floor(self.floor)
        self.losses = losses
        gaps = np.nan_to_num(losses - terrain.loss_over(self.floor))

        # Between two steps it follows the ground, so a long step dips through the valley that it crosses.
        dense = _within_the_floor(np.column_stack([self.floor, run.kept]))
        self.steps = np.fmax.accumulate(dense[:, 2])
        floor = dense[:, :2]
        gap = np.interp(self.steps, run.kept[self.is_known], gaps[self.is_known])
        self.points = terrain.at_loss(floor, terrain.loss_over(np.nan_to_num(floor)) + gap)

        self.length = float(np.nansum(np.linalg.norm(np.diff(floor, axis=0), axis=1)))  # on the floor

        travelled = distances_along(self.floor)
        is_apart = np.diff(travelled // BEADS_APART, prepend=-1) > 0
        has_bead = is_apart & self.is_known
        self.bead_steps = run.kept[has_bead]
        self.beads = terrain.at_loss(self.floor[has_bead], losses[has_bead])

    def until(self, step: float) -> list[np.ndarray]:
        """Its polylines in the world, as far as this `step`."""
        return defined_parts(self.points[: np.searchsorted(self.steps, step, side="right")])

    def beads_until(self, step: float) -> np.ndarray:
        """The points of the world at which the run has been after whole steps, up to this `step`."""
        return self.beads[: np.searchsorted(self.bead_steps, step, side="right")]

    @property
    def is_seen_off_the_ground(self) -> bool:
        """Whether its `largest_miss` is large enough to see."""
        miss = self.largest_miss()
        return bool(abs(self.terrain.scale(miss.own) - self.terrain.scale(miss.surface)) > VISIBLE_MISS)

    def largest_miss(self) -> Miss:
        """The step at which the run is furthest from the ground, as the world shows it."""
        terrain = self.terrain
        known = np.flatnonzero(self.is_known)
        gaps = terrain.scale(self.losses[known]) - terrain.scale(terrain.loss_over(self.floor[known]))
        index = known[abs(gaps).argmax()]
        (surface,) = terrain.slice.heights(terrain.places(self.floor[index])[None])
        return Miss(int(self.run.kept[index]), float(self.losses[index]), float(surface))


def is_over_the_floor(floor: np.ndarray) -> np.ndarray:
    """Which of the world's x and y in `floor`, (..., 2), lie within it."""
    return abs(floor).max(-1) <= 1


def _within_the_floor(line: np.ndarray) -> np.ndarray:
    """The parts of a `line` that lie over the floor, in short strides, with a row of NaN after each exit."""
    starts = line[:-1]
    moves = np.diff(line, axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = (np.array([-1, 1])[:, None, None] - starts[:, :2]) / moves[:, :2]
    entries = np.fmax.reduce(crossings.min(0), axis=1, initial=0)
    exits = np.fmin.reduce(crossings.max(0), axis=1, initial=1)
    length = (np.maximum(exits - entries, 0) * np.linalg.norm(moves[:, :2], axis=1))[entries < exits].sum()
    stride = max(STRIDE, length / MOST_POINTS)
    parts = [line[:1]]
    for index in np.flatnonzero(entries < exits):
        ends = starts[index] + np.outer([entries[index], exits[index]], moves[index])
        points = resample(ends, stride)
        parts.append(points if entries[index] else points[1:])
        if exits[index] < 1:
            parts.append(np.full((1, line.shape[1]), np.nan))
    return np.vstack(parts)
