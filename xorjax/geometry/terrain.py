"""The loss over a slice of the weights, as ground in the 3D world."""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import map_coordinates

from xorjax.geometry.contour import zero_lines
from xorjax.geometry.extents import extent_around, normalised
from xorjax.geometry.orbit import HEIGHT
from xorjax.geometry.ticks import ticks
from xorjax.model.convergence import objective_of
from xorjax.model.weight_slice import WeightSlice
from xorjax.words.text import short

# Against the diagonal of what the window has to hold.
MARGIN = 0.16
SLIM_MARGIN = 0.03  # around a further place
NEAR = 0.3  # a further place that lies so far beyond the margin is left out

LEAST_SIDE = 1.5  # of the window, in weights
MOST_PLACES = 20_000  # at which the loss is measured
FEWEST_ALONG = 12  # a side
LEVELS = 20  # contours
TOWERING = 4  # walls so many times as high as any run get a scale that is squeezed towards its top
KNEE = 0.5  # of the highest run: about where the squeezing sets in
LEAST_LOSS = 1e-6
MOST_TICKS = 5
TICKS_APART = 0.16  # of the scale's length
COLOUR_TICKS_APART = 0.1
FEW_TICKS = 3


class HeightScale(NamedTuple):
    """From a loss to a share of the world's height.

    Args:
        top: The greatest loss.
        knee: Above this loss, the scale turns logarithmic. None keeps it even.
    """

    top: float
    knee: float | None = None

    def __call__(self, losses: np.ndarray | float) -> np.ndarray:
        if self.knee is None:
            return np.clip(np.divide(losses, self.top), 0, 1)
        return np.clip(np.arcsinh(np.divide(losses, self.knee)) / math.asinh(self.top / self.knee), 0, 1)

    def ticks(self) -> list[tuple[float, str]]:
        """Round losses, each with its label."""
        if self.knee is None:
            return ticks(0, self.top, MOST_TICKS)
        return [(0, "0"), *round_losses(self.knee / 10, self.top, self.__call__, TICKS_APART)]


def round_losses(low: float, high: float, share_of: Callable[[float], Any], apart: float) -> list[tuple[float, str]]:
    """Ticks for a scale that is not even, each with its label.

    Args:
        low: The least loss that may have one. It is above 0.
        high: The greatest.
        share_of: Gives a loss's place along the scale, from 0 to 1.
        apart: The least share of the scale from its foot to the first, and from each to the next.
    """
    found = []
    last = 0.0
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    for power, factor in itertools.product(powers, (1, 2, 5)):
        loss = factor * 10.0**power
        if low <= loss <= high and share_of(loss) - last >= apart:
            found.append((loss, short(loss)))
            last = share_of(loss)
    return found


class Terrain:
    """A window of a slice, which holds its runs, and its lowest place if it has one. The window is the world's floor.

    Args:
        weight_slice: Gives the loss.
        breadth: How many times as wide as deep the floor is drawn. A unit of weight is then as long either way.
        also: Further places to hold, if they are near the runs.
    """

    def __init__(self, weight_slice: WeightSlice, breadth: float, also: Sequence[np.ndarray] = ()) -> None:
        self.slice = weight_slice
        self.breadth = breadth
        self.extent = _window(weight_slice, breadth, also)
        deep = math.sqrt(min(weight_slice.most_places, MOST_PLACES) / breadth)
        floor = lattice(max(round(deep * breadth), FEWEST_ALONG), max(round(deep), FEWEST_ALONG))
        self.losses = weight_slice.heights(self.places(floor).reshape(-1, 2)).reshape(floor.shape[:2])

        runs = zip(weight_slice.runs, weight_slice.ways)
        highest_run = max(LEAST_LOSS, *(np.nanmax(objective_of(run)[run.kept[: len(way)]]) for run, way in runs))
        top = float(max(self.losses.max(), highest_run))
        self.scale = HeightScale(top, KNEE * highest_run if top > TOWERING * highest_run else None)

    def on_floor(self, places: np.ndarray) -> np.ndarray:
        """The world's x and y, (..., 2), of `places` in the slice."""
        return normalised(places, self.extent)

    def places(self, floor: np.ndarray) -> np.ndarray:
        """The places in the slice, (..., 2), at the world's x and y in `floor`."""
        return self.extent[:, 0] + (floor + 1) / 2 * np.ptp(self.extent, axis=1)

    def loss_over(self, floor: np.ndarray) -> np.ndarray:
        """The loss over the world's x and y in `floor`, (..., 2), from the nearest places where it was measured."""
        rows_and_columns = (floor[..., ::-1] + 1) / 2 * np.subtract(self.losses.shape, 1)
        found = map_coordinates(self.losses, rows_and_columns.reshape(-1, 2).T, order=1, mode="nearest")
        return found.reshape(floor.shape[:-1])

    def at_loss(self, floor: np.ndarray, losses: np.ndarray | float) -> np.ndarray:
        """The points of the world, (..., 3), over `floor` at the height of `losses`."""
        heights = np.broadcast_to(HEIGHT * (2 * self.scale(losses) - 1), floor.shape[:-1])
        return np.concatenate([floor, heights[..., None]], -1)

    def ground(self, floor: np.ndarray) -> np.ndarray:
        """The points of the surface, (..., 3), over the world's x and y in `floor`."""
        return self.at_loss(floor, self.loss_over(floor))

    def depth_share(self, losses: np.ndarray | float) -> np.ndarray:
        """From 0 for the lowest of its `losses` to 1 for the highest.

        A linear model has one bowl, so the share grows evenly with the distance from its bottom. A network has valleys
        at many heights, so its share grows evenly with the height.
        """
        low = self.scale(self.losses.min())
        share = np.clip((self.scale(losses) - low) / (self.scale(self.losses.max()) - low or 1), 0, 1)
        return share if self.slice.model.hidden else np.sqrt(share)

    def colour_ticks(self) -> list[tuple[float, str]]:
        """Round losses along its `depth_share`, each with its label."""
        low = max(float(self.losses.min()), LEAST_LOSS)
        high = max(float(self.losses.max()), 2 * LEAST_LOSS)
        found = round_losses(low, high, self.depth_share, COLOUR_TICKS_APART)
        return found if len(found) > 1 or low >= high else ticks(low, high, FEW_TICKS)

    @cached_property
    def contours(self) -> np.ndarray:
        """Polylines in the world, parted by rows of NaN, along each of which the loss stays the same."""
        ordered = np.unique(self.losses)
        levels = np.interp(np.arange(1, LEVELS) / LEVELS, self.depth_share(ordered), ordered)
        lines = [self.at_loss(line, level) for level in levels for line in self.level_lines(level)]
        gap = np.full((1, 3), np.nan)
        return np.vstack([gap, *(np.vstack([line, gap]) for line in lines)])

    def level_lines(self, loss: float) -> list[np.ndarray]:
        """The polylines on the floor over which it has this `loss`."""
        return zero_lines(self.losses - loss, np.array([[-1, 1], [-1, 1]]))


def lattice(columns: int, rows: int) -> np.ndarray:
    """The world's x and y, (rows, columns, 2), at so many `columns` and `rows` from edge to edge of the floor."""
    return np.stack(np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)), -1)


def _window(weight_slice: WeightSlice, breadth: float, also: Sequence[np.ndarray]) -> np.ndarray:
    """The lowest and highest place along each direction."""
    held = [weight_slice.places(way) for way in weight_slice.ways]
    if weight_slice.lowest is not None:
        held.append(weight_slice.lowest[None])
    places = np.vstack(held)
    low = places.min(0)
    high = places.max(0)
    reach = np.linalg.norm(high - low)
    low -= MARGIN * reach
    high += MARGIN * reach
    for place in also:
        if np.linalg.norm(place - place.clip(low, high)) < NEAR * reach:
            low = np.minimum(low, place - SLIM_MARGIN * reach)
            high = np.maximum(high, place + SLIM_MARGIN * reach)
    shape = np.array([breadth, 1])
    half = shape * max(((high - low) / shape).max(), LEAST_SIDE) / 2
    middle = (low + high) / 2
    return extent_around(middle, half)
