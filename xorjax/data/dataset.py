"""Points and their labels, in the user's units."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from xorjax import limits
from xorjax.data.extent import FEW_POINTS, bounds_of, extent_of, takes_few_whole_numbers
from xorjax.data.outliers import outliers
from xorjax.data.plane import Plane
from xorjax.errors import InputError

NOISY_GOAL = 0.95  # the share of every class that counts as solved where the classes may overlap
ROUNDING = 5e-7  # what an accuracy may lose in float32
RARE = 0.2  # a class with less than this much of an even share of the points
MOST_HELD_OUT = 10  # points for each one trained on, in a small sample


@dataclass(frozen=True, eq=False)
class Dataset:
    """Labelled points.

    Args:
        x: (points, inputs).
        y: Each point's index into `classes`, or its real target where there are no classes.
        classes: The classes' names.
        columns: The inputs' names, where they have any.
        noisy: Whether a few wrong points are to be expected of any model.
        held_out: The indices of the rows that are kept for testing.
        xlim: The lowest and highest value to show across, if the user chose them.
        ylim: Likewise, upwards.
        slice_at: The values at which the user holds inputs beyond the first two, by their indices.
        find_plane: Gives the plane that suits a run. It is called when a picture first needs that.
        shared_plane: One to keep to instead, whatever the run, so that pictures of several line up.
    """

    x: np.ndarray
    y: np.ndarray
    classes: tuple[str, ...] = ("0", "1")
    columns: tuple[str, ...] = ()
    noisy: bool = True
    held_out: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    xlim: tuple[float, float] | None = None
    ylim: tuple[float, float] | None = None
    slice_at: Mapping[int, float] = field(default_factory=dict)
    find_plane: Callable[[], Plane] | None = field(default=None, repr=False)
    shared_plane: Plane | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.x.ndim != 2 or self.y.shape != self.x.shape[:1]:
            raise InputError(
                f"X must be (points, inputs) and y (points,), but they are {self.x.shape} and {self.y.shape}"
            )
        if not 2 <= len(self.x) <= limits.ROWS:
            raise InputError(f"the data needs 2 to {limits.ROWS:,} points, but has {len(self.x):,}")
        if not 1 <= self.inputs <= limits.INPUTS:
            raise InputError(f"the data needs 1 to {limits.INPUTS:,} inputs, but has {self.inputs:,}")
        if not (np.isfinite(self.x).all() and np.isfinite(self.y).all()):
            raise InputError("the data holds values that are not finite")

    @property
    def inputs(self) -> int:
        """How many numbers describe a point."""
        return self.x.shape[1]

    @property
    def outputs(self) -> int:
        """How many scores a model needs: two classes share one."""
        return len(self.classes) if len(self.classes) > 2 else 1

    @cached_property
    def in_training(self) -> np.ndarray:
        """For each row, whether it is trained on."""
        mask = np.ones(len(self.x), bool)
        mask[self.held_out] = False
        return mask

    @property
    def judged(self) -> np.ndarray:
        """Which rows a comparison goes by: the held-out ones, if there are any."""
        return ~self.in_training if len(self.held_out) else self.in_training

    @property
    def goal(self) -> float:
        """The least accuracy in every class that counts as solved, less what float32 may lose."""
        return (NOISY_GOAL if self.noisy else 1.0) - ROUNDING

    @cached_property
    def targets(self) -> np.ndarray:
        """(outputs, points): +1 for a point's own class and -1 for the others, or the real targets."""
        if not self.classes:
            return self.y[None].astype(np.float32)
        scored = np.arange(len(self.classes))[-self.outputs :]
        return np.where(scored[:, None] == self.y, 1, -1).astype(np.float32)

    @cached_property
    def rare_classes(self) -> list[int]:
        """The indices of the classes that have few of the points."""
        if not self.classes:
            return []
        counts = np.bincount(self.y.astype(int))
        return np.flatnonzero((counts > 0) & (counts < RARE * len(self.y) / len(self.classes))).tolist()

    @cached_property
    def _bulk(self) -> np.ndarray:
        """The coordinates of the points that the frame should suit: all but a few outliers."""
        if not self.classes:
            return self.coordinates
        is_far = outliers(self.coordinates, self.y.astype(int))
        is_free = np.array([not self.xlim, not self.ylim])[: is_far.shape[1]]
        return self.coordinates[~(is_far & is_free).any(1)]

    @cached_property
    def extent(self) -> np.ndarray:
        """(low, high) along the picture's axes, with room around the points."""
        are_alike = not self.columns and (self.inputs <= 2 or self.is_sliced)
        return extent_of(self._bulk, (self.xlim, self.ylim), are_alike=are_alike)

    @property
    def is_cropped(self) -> bool:
        """Whether limits or outliers have set its `extent`, so that every picture must show just that."""
        return bool(self.xlim or self.ylim) or len(self._bulk) < len(self.x)

    @cached_property
    def in_view(self) -> np.ndarray:
        """For each row, whether it lies within the `extent`."""
        low, high = self.extent.T.astype(np.result_type(self.coordinates, np.float32))  # one on the limit is inside
        return ((low <= self.coordinates) & (self.coordinates <= high)).all(1)

    @property
    def spans(self) -> np.ndarray:
        """How far the points spread along each of the picture's axes, but for any outliers."""
        return np.ptp(bounds_of(self._bulk), axis=1)

    @property
    def contents(self) -> tuple[object, ...]:
        """What tells this data from any other in a picture, to make a digest of."""
        return (
            self.x,
            self.y,
            self.classes,
            self.columns,
            self.held_out,
            self.xlim,
            self.ylim,
            sorted(self.slice_at.items()),
        )

    @property
    def whole_ticks(self) -> bool:
        """Whether axes should keep to whole numbers: a truth table has no halves."""
        return len(self.x) <= FEW_POINTS and bool(np.ptp(self.extent, axis=1).min() >= 2)

    @cached_property
    def tick_steps(self) -> np.ndarray:
        """The least step between ticks along each axis: 1 where halves would mean nothing, and otherwise 0."""
        low, high = self.extent.T
        has_two = np.floor(high) > np.ceil(low)
        return (self.whole_ticks | (takes_few_whole_numbers(self._bulk) & has_two)).astype(float)

    @cached_property
    def medians(self) -> np.ndarray:
        """Each input's median."""
        return np.median(self.x, axis=0)

    @property
    def chooses_plane(self) -> bool:
        """Whether each run is to be drawn on a plane of its own: there are many, and nobody has picked one."""
        is_picked = self.slice_at or self.xlim or self.ylim or self.shared_plane
        return self.inputs > 2 and bool(self.classes) and not is_picked

    @cached_property
    def plane(self) -> Plane:
        """The one that its pictures show."""
        if self.chooses_plane and self.find_plane:
            return self.find_plane()
        return self.shared_plane or Plane.sliced(self.medians, self.slice_at)

    @property
    def is_sliced(self) -> bool:
        """Whether its pictures show the first two inputs, and hold further ones still."""
        return self.inputs > 2 and self.plane.is_slice

    @cached_property
    def coordinates(self) -> np.ndarray:
        """Where each point lies on the picture's axes. With up to two inputs, that is `x` itself."""
        return self.x if self.inputs <= 2 else self.plane.coordinates(self.x)

    def on_slice(self, points: np.ndarray) -> np.ndarray:
        """Full inputs for `points` in the picture's plane."""
        return points if points.shape[1] == self.inputs else self.plane.inputs_at(points)

    def split(self, fraction: float, rng: np.random.Generator) -> "Dataset":
        """The same data with `fraction` of each class held out, as picked by `rng`."""
        groups = self.y if self.classes else np.zeros(len(self.y))
        held = []
        for group in np.unique(groups):
            rows = np.flatnonzero(groups == group)
            count = min(round(fraction * len(rows)), len(rows) - 1)  # one is always left to train on
            held.append(rng.permutation(rows)[:count])
        if not any(map(len, held)):
            raise InputError(f"--test-fraction {fraction:g} holds out none of these {len(self.y)} points")
        return replace(self, held_out=np.sort(np.concatenate(held)))

    def small_sample(self, count: int, rng: np.random.Generator) -> "Dataset":
        """A sample picked by `rng`: about `count` points to train on, and up to ten times as many held out."""
        rows = rng.permutation(len(self.y))[: (1 + MOST_HELD_OUT) * count]
        sample = replace(self, x=self.x[rows], y=self.y[rows], held_out=np.zeros(0, int))
        if self.inputs == 2 and self.is_cropped:  # it is drawn in the frame of the whole
            across, up = map(tuple, self.extent.tolist())
            sample = replace(sample, xlim=across, ylim=up)
        return sample.split(max(1 - count / len(rows), 0.5), rng)
