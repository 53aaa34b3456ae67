"""The data's points: a shape and a colour for each class, and a ring around each that the model misses."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from xorjax.data.dataset import Dataset
from xorjax.data.plane import spread_of
from xorjax.data.sampling import MOST_SHOWN, sample_of, sampled_rows
from xorjax.geometry.box import Box
from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.model.strays import AGREES, stray_classes
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.beyond import at_the_edge, draw_arrowheads, edge_rows
from xorjax.views.parts.crowding import is_dense, on_unit_square, tallest_stack
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.markers import HOLLOW_RADIUS, class_mark, miss_marks
from xorjax.views.parts.stacks import RING_GAP, Stacks
from xorjax.views.parts.tiles import tile_marks

LEAST_ARROWHEAD = 1.25  # times the radius of a point
BURIED = 1.5  # a marker hides much of another that is within so many radii

# The more points, the smaller each: radii in design pixels, for a plot of the usual side.
RADIUS_BY_COUNT = {5: 19, 40: 9.5, 200: 7.5, 1000: 4.5}
USUAL_SIDE = 660
GROWTH_WITH_SIDE = 0.6  # an exponent: points shrink more slowly than their plot

HELD_OUT_RING = 0.85  # as a share of a training point's
MANY_MISSES = 25
MANY_MISSES_OPACITY = 0.7

# A point fades over these distances from a slice, in standard deviations of the inputs that are held still.
FADING = (0.5, 1.2)
FAR_OPACITY = 0.3

FADE_IN = 0.3  # how long one point takes to arrive, against the wait from the first to the last


_edge_rows = lru_cache(maxsize=128)(edge_rows)


def _radius(count: int, side: float) -> float:
    usual = np.interp(np.log(count), np.log(list(RADIUS_BY_COUNT)), list(RADIUS_BY_COUNT.values()))
    return float(usual * (side / USUAL_SIDE) ** GROWTH_WITH_SIDE)


def _nearness(data: Dataset, rows: np.ndarray) -> np.ndarray:
    if not data.is_sliced:
        return np.ones(len(rows))
    held = data.x[rows, 2:]
    away = (held - data.plane.origin[2:]) / spread_of(held)
    return np.interp(np.sqrt((away**2).mean(1)), FADING, (1, FAR_OPACITY))


@lru_cache(maxsize=128)
def _strays(snapshot: Snapshot, data: Dataset, most: int) -> np.ndarray:
    return stray_classes(snapshot, sampled_rows(data, most))


def _credit(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    model = snapshot.model
    scores = snapshot.forward(model.encoded[:, rows])[-1]
    return network.credit(scores, model.data.targets[:, rows], snapshot.tie)


class Points:
    """The points that a plot shows: their `rows` in the data, their inputs `x`, and `which` of the `marks` each has.

    They lie at their `coordinates` on its axes. Their `nearness` is their opacity, which falls far from a slice.
    Those beyond the frame are not among them, and those at one place are drawn together, as `stacks`.

    Args:
        data: Where they come from.
        theme: Gives their colours.
        side: The plot's width in design pixels, which sets their size.
        most: Beyond this many, a sample is shown.
        is_flat: Whether they lie at their coordinates. If not, all their inputs tell them apart.
    """

    def __init__(
        self, data: Dataset, theme: Theme, side: float, most: int = MOST_SHOWN, *, is_flat: bool = True
    ) -> None:
        self.data = data
        self.most = most
        self.side = side
        self.is_flat = is_flat
        self.rows, self.counts = sample_of(data, most)
        self.x = data.x[self.rows]
        self.coordinates = data.coordinates[self.rows]
        self.nearness = _nearness(data, self.rows) if is_flat else np.ones(len(self.rows))
        in_training = data.in_training[self.rows]

        # Each has a size of its own, so that a few training points stand out among many held-out ones.
        self.radius = _radius(max(in_training.sum(), 1), side)
        held_out_radius = _radius(len(self.rows), side)

        classes = range(len(data.classes))
        solid = [class_mark(theme, index, self.radius) for index in classes]
        hollow = [class_mark(theme, index, held_out_radius, held_out=True) for index in classes]
        self.marks = solid + hollow
        self.which = self._which(self.rows)

        training_rings = miss_marks(theme, self.radius)
        self.rings = training_rings + miss_marks(theme, HELD_OUT_RING * held_out_radius)
        self.wrong_ring = np.where(in_training, 0, len(training_rings))  # the undecided one comes next
        self.tiles = tile_marks(theme, len(data.classes), min(self.radius, held_out_radius))
        self._strokes: dict[Hashable, Any] = {}

    @cached_property
    def stacks(self) -> Stacks | None:
        """The places that hold several points, if there are any."""
        if tallest_stack(self.data, self.most) == 1:
            return None
        places = on_unit_square(self.data, self.rows)
        if not self.is_flat:
            places = (self.x - self.x.min(0)) / np.where(np.ptp(self.x, axis=0), np.ptp(self.x, axis=0), 1)
        return Stacks(places, self.counts, self.which, self.marks, self.side) or None

    @cached_property
    def is_alone(self) -> np.ndarray:
        """Whether each has its place to itself, and so a marker of its own."""
        return ~self.stacks.holds if self.stacks else np.ones(len(self.rows), bool)

    @property
    def is_dense(self) -> bool:
        """Whether they could bury a boundary, which must then be drawn over them."""
        return is_dense(self.data, self.most)

    def _which(self, rows: Any) -> np.ndarray:
        return self.data.y[rows] + np.where(self.data.in_training[rows], 0, len(self.data.classes))

    def marker_box(self, row: int, place: np.ndarray) -> Box:
        """The square around the marker of this `row` of the data, drawn at `place`."""
        x, y = place
        return Box.around_point(x, y, self.marks[self._which(row)].reach)

    def draw_one(self, pen: Pen, row: int, place: np.ndarray) -> None:
        """Draw the marker of this `row` of the data at `place`, with `pen`."""
        pen.marks([place], self.marks, self._which(row))

    def credit(self, snapshot: Snapshot) -> np.ndarray:
        """For each point: 1 if `snapshot` gets it right, 0 if wrong, and a share if tied."""
        if len(self.rows) == len(snapshot.model.data.y):
            return snapshot.credit[self.rows]
        return _credit(snapshot, self.rows)

    def draw(self, pen: Pen, places: np.ndarray, arrived: float = 1) -> None:
        """Draw the markers.

        Args:
            pen: What to draw with.
            places: Where each goes, (points, 2), in design pixels.
            arrived: As it goes from 0 to 1, they fade in one after another.
        """

        def draw(ink: Pen) -> None:
            arrivals = 1 if arrived >= 1 else in_turn(arrived, len(places), FADE_IN)
            self.draw_markers(ink, places, self.nearness * arrivals, lasting=arrived >= 1)

        pen.cached(self._strokes, "points", draw, state=(places.tobytes(), arrived))

    def draw_markers(self, pen: Pen, places: np.ndarray, alphas: Any, *, lasting: bool = False) -> None:
        """As `draw` with `pen` and `places`, but each has its opacity in `alphas`. `lasting` is as for `Pen.marks`."""
        if self.stacks:
            self.stacks.draw(pen, places, alphas)
        pen.marks(places, self.marks, self.which, alphas * self.is_alone, lasting=lasting)

    def draw_buried(self, pen: Pen, places: np.ndarray, snapshot: Snapshot) -> None:
        """With `pen`, raise the points that `snapshot` misses over any others that cover them at these `places`.

        Otherwise a ring would seem to be that of a point which is right. A dense cloud keeps its fair mix.
        """
        if not pen.visible or self.is_dense:
            return
        is_missed = self.credit(snapshot) < 1
        missed = np.flatnonzero(is_missed & self.is_alone)
        right = np.flatnonzero(~is_missed & self.is_alone)
        covers = (cdist(places[missed], places[right]) < BURIED * self.radius) & (missed[:, None] < right)
        buried = missed[covers.any(1)]
        pen.marks(places[buried], self.marks, self.which[buried], self.nearness[buried])

    def inked(self, pen: Pen, axes: Axes) -> np.ndarray:
        """What a label on `axes` should not hide: the markers, the arrowheads, and the counts as `pen` sets them.

        Each is the middle of a box and half its size, in design pixels: (boxes, 4).
        """
        places = axes(self.coordinates)
        reaches = np.full(len(places), self.radius)
        boxes = []
        if self.stacks:
            reaches[self.stacks.firsts] = self.stacks.reaches + 2 * RING_GAP
            if self.stacks.is_numbered:
                boxes.append(self.stacks.numbers(pen).boxes(places))
        heads, _ = at_the_edge(self.data, _edge_rows(self.data), axes, self._arrowhead_radius)
        boxes.append(np.hstack([heads, np.full_like(heads, self._arrowhead_radius)]))
        return np.vstack([np.column_stack([places, reaches, reaches]), *boxes])

    @property
    def _arrowhead_radius(self) -> float:
        return LEAST_ARROWHEAD * self.marks[-1].radius / HOLLOW_RADIUS

    def draw_beyond(self, pen: Pen, axes: Axes, snapshot: Snapshot, misses: float) -> None:
        """With `pen`, mark those beyond the frame of `axes`. Rings of opacity `misses` show what `snapshot` misses."""
        if not self.data.is_cropped or not pen.visible or not len(rows := _edge_rows(self.data)):
            return
        ink = pen.within(axes.box)
        radius = self._arrowhead_radius
        places, ways = at_the_edge(self.data, rows, axes, radius)
        if misses:
            credit = _credit(snapshot, rows)
            ink.faded(misses).marks(places, miss_marks(pen.theme, radius), credit > 0, credit < 1)
        for index in np.unique(self.data.y[rows]).tolist():
            is_own = self.data.y[rows] == index
            draw_arrowheads(ink, places[is_own], ways[is_own], radius, self.marks[index].fill or pen.theme.text)

    def count_tiles(self, snapshot: Snapshot) -> int:
        """To how many of the points `snapshot` gives another class than the colour under them."""
        if self.data.inputs <= 2:
            return 0
        return int(self.counts[_strays(snapshot, self.data, self.most) != AGREES].sum())

    def draw_tiles(self, pen: Pen, places: np.ndarray, snapshot: Snapshot, alphas: Any = 1) -> None:
        """Put a tile under each point that `count_tiles` counts, in the colour of the class that `snapshot` gives it.

        Args:
            pen: What to draw with.
            places: Where each point is, (points, 2), in design pixels.
            snapshot: The model whose colours lie under them.
            alphas: The opacity of every tile, or of each point's.
        """
        if pen.visible and self.count_tiles(snapshot):
            classes = _strays(snapshot, self.data, self.most)
            # Far from a slice, a tile fades less than its point, so that its colour can still be told.
            tiles, firsts = self._sized_tiles
            pen.marks(places, tiles, firsts + classes.clip(0), alphas * np.sqrt(self.nearness) * (classes != AGREES))

    @cached_property
    def _sized_tiles(self) -> tuple[list[Mark], np.ndarray]:
        """The classes' tiles in each size, and where each point's size starts among them. A stack needs more room."""
        growth = np.ones(len(self.rows))
        if self.stacks:
            growth[self.stacks.holds] = (1 + self.stacks.radii[self.stacks.stack_of] / self.radius) / 2
        sizes, which = np.unique(growth, return_inverse=True)
        tiles = [tile._replace(radius=size * tile.radius) for size in sizes.tolist() for tile in self.tiles]
        return tiles, which * len(self.tiles)

    def draw_misses(self, pen: Pen, places: np.ndarray, snapshot: Snapshot, alphas: Any = 1) -> None:
        """Ring the points that are wrong or undecided.

        Args:
            pen: What to draw with.
            places: Where each point is, (points, 2), in design pixels.
            snapshot: The model that judges them.
            alphas: The opacity of every ring, or of each point's.
        """
        if pen.visible:
            self.draw_rings(pen, places, self.credit(snapshot), alphas)

    def draw_rings(self, pen: Pen, places: np.ndarray, credit: np.ndarray, alphas: Any = 1) -> None:
        """As `draw_misses` with `pen`, `places` and `alphas`, for points whose `credit` is known."""

        def draw(ink: Pen) -> None:
            missed = credit < 1
            opacity = MANY_MISSES_OPACITY if missed.sum() > MANY_MISSES else 1
            which = np.where(credit > 0, self.wrong_ring + 1, self.wrong_ring)
            ink.marks(places, self.rings, which, alphas * missed * opacity * self.is_alone)
            if self.stacks:
                self.stacks.draw_rings(ink, places, credit, self.rings, alphas)

        state = (places.tobytes(), np.asarray(alphas).tobytes(), credit.tobytes())
        pen.cached(self._strokes, "misses", draw, state=state)
