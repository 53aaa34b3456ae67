"""The plane of a linear model's two weights, sliced at its current bias."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.half_planes import intersection
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.model.needs import WEIGHTS, require
from xorjax.model.run import Run
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.attributes import Attribute, Number, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import run_index
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.run_colours import curve_colours
from xorjax.views.parts.window import Window, is_close_up
from xorjax.views.planes.half_plane import HalfPlane
from xorjax.views.planes.loss_map import draw_loss_map
from xorjax.views.planes.plane import FlatPlane
from xorjax.words.text import Math, Text, decimal, loss_text, short

MOST_CELLS = 60  # the side of the largest square of samples of the loss, in a close-up
MOST_ROWS = 200  # of the data, over which the loss is taken
REGION_STRENGTH = 0.55
LEAST_WEIGHT = 1.5  # the axes reach beyond this, and beyond the largest weight
HEADROOM = 1.3  # by this factor
LONGEST_STRAIGHT = 200  # steps of a path that one segment may stand for

# In design pixels.
MARGINS = {"left": 66, "top": 42, "bottom": 40}
THIN = 1.5  # axes and guides
PATH_WIDTH = 4.5
POINT_RADIUS = 12
POINT_RIM = 3
NUMBER_SIZE = 28
WARNING_SIZE = 30
HEADING_RISE = 28
HEADING_GAP = 8
CHIP_INSET = 12
CHIP_PADDING = 14
CHIP_HEIGHT = 46


class Demand(NamedTuple):
    """A point's half-plane, with its opacity, and how far it has its class's colour."""

    half_plane: HalfPlane
    opacity: float
    tinted: float


def _share_a_landscape(first: Run, other: Run) -> bool:
    """Whether the same weights have the same loss in both."""
    same_data = (
        np.array_equal(first.data.x, other.data.x)
        and np.array_equal(first.data.y, other.data.y)
        and np.array_equal(first.data.in_training, other.data.in_training)
    )
    return same_data and first.model.loss == other.model.loss and first.model.scaled == other.model.scaled


class WeightSpace(FlatPlane):
    """A line's two weights at its current bias: the loss, the path of training, and what each point allows.

    Several runs get a path and a point each, if they share their data and loss. The slice is then at the first
    run's bias, and a note says so.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        reach: The largest weight on each axis. By default, the whole of training fits.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        clock = Clock(self.train(data="and", hidden=0))
        self.add(WeightSpace(clock))
        self.play(clock.play(6))
    """

    SIZE = (770, 790)
    SLOT = Slot("weights", *SIZE, square=True)
    SHOWS_MANY_RUNS = True
    CELLS = 40  # samples of the loss along a side

    contours = Share(1, "how much the loss shows")
    path = Share(1, "how much the way that training came shows")
    point = Share(1, "how much the current weights show")
    shaded = Number(0, "for how many of the data's points the half-plane shows", low=0)
    settled = Share(0, "how far the tint of the latest half-plane has faded")
    region = Share(0, "how much the weights that suit every point show")
    single = Share(0, "how much the half-plane of the row `example` shows by itself")
    colours = Attribute[Sequence[Colour]](
        lambda view: curve_colours(view.theme, len(view.runs)), "one for each run, as in LossChart"
    )

    def __init__(self, clock: Clock, box: Box | None = None, reach: float | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        for run in self.runs:
            require(WEIGHTS, run.model, "WeightSpace")
            if not _share_a_landscape(self.run, run):
                raise InputError("WeightSpace needs runs with the same data, scaling and loss; pick one, as in run=0")
        if len(self.colours) < len(self.runs):
            raise InputError(f"WeightSpace needs a colour for each of its {len(self.runs)} runs")

        largest = max(float(abs(run.weights[:, :2]).max()) for run in self.runs)
        self.reach = reach or HEADROOM * max(largest, LEAST_WEIGHT)

        rows = np.flatnonzero(self.data.in_training)
        self.sampled = len(rows) > MOST_ROWS
        if self.sampled:
            rows = np.random.default_rng(0).choice(rows, MOST_ROWS, replace=False)
        self.inputs = self.model.encoded[:, rows].T
        self.signs = self.data.targets[0, rows]
        self.farthest = int(np.linalg.norm(self.inputs, axis=1).argmax())  # among those rows
        self.example = int(rows[self.farthest])  # and in the data

    @cached_property
    def axes(self) -> Axes:  # type: ignore[override]
        """From the two weights to design pixels."""
        return Axes(self.box.inset(**MARGINS).square(), [(-self.reach, self.reach)] * 2)

    @cached_property
    def trails(self) -> list[np.ndarray]:
        """Each run's whole path, in design pixels."""
        return [self.axes(run.weights[:, :2]) for run in self.runs]

    @cached_property
    def grid(self) -> np.ndarray:
        """The weights at which the loss is sampled."""
        return grid(self.axes.extent, self.CELLS)

    @cached_property
    def products(self) -> np.ndarray:
        """Each point's score before the bias, at those weights."""
        return self._products(self.grid)

    def weights_point(self, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at which the weights of this `run` are now.

        Example:
            label.add_updater(lambda label: label.next_to(space.weights_point(), UP))
        """
        return self.to_scene(self._weights_place(self.runs[run_index(self, run, self.runs)]))

    @property
    def bias(self) -> float:
        """The bias at which the space is sliced now."""
        return float(self.clock.snapshot(self.run).flat[-1])

    def losses(self, bias: float) -> np.ndarray:
        """The mean loss at each pair of weights in `self.grid`, with this `bias`."""
        return self._mean_losses(self.products, bias)

    def _products(self, weights: np.ndarray) -> np.ndarray:
        """Each point's score before the bias, for each pair of weights in a grid: (rows, columns, points)."""
        products = weights.reshape(-1, 2) @ self.inputs.T
        return products.astype(np.float32).reshape(*weights.shape[:2], -1)

    def _mean_losses(self, products: np.ndarray, bias: float) -> np.ndarray:
        scores = products + np.float32(bias)
        of_points = self.model.loss_function.of_points(scores[None], self.signs[None, None, None])
        return of_points.mean(-1)

    def suiting(self, rows: slice, bias: float) -> np.ndarray:
        """The corners of the region of weights that, with this `bias`, get all these `rows` right."""
        normals = self.signs[:, None] * self.inputs
        return intersection(self.axes.extent, normals[rows], self.signs[rows] * bias)

    def draw_still(self, pen: Pen) -> None:
        plot = self.axes.box
        pen.fill(plot.corners, self.theme.panel)
        ticks = spaced_ticks(pen, self.axes.extent[0], plot.width, across=True)
        self.axes.draw_symbols(pen, [symbol("w", 1), symbol("w", 2)], ticks, ticks)

    def draw(self, pen: Pen) -> None:
        plot = self.axes.box
        inside = pen.within(plot)
        bias = self.bias
        if self.contours:
            self._draw_loss(inside.faded(self.contours), bias)
        self._draw_half_planes(inside, bias)
        self._draw_heading(pen, bias)
        if len(self.runs) > 1:
            self._draw_slice_note(pen)
        self._draw_training(inside)
        if self.contours and self.model.loss_function.measures_fit:
            self._draw_current_loss(pen.faded(self.contours))

    def _draw_loss(self, pen: Pen, bias: float) -> None:
        plot = self.axes.box
        if not is_close_up(pen):
            draw_loss_map(pen, plot, self.axes(self.grid), self.losses(bias))
            return
        window = Window.on_screen(pen, plot, self.CELLS, MOST_CELLS)
        weights = window.grid(self.axes.extent)
        draw_loss_map(pen, window.box(plot), self.axes(weights), self._mean_losses(self._products(weights), bias))

    def _demands(self, bias: float) -> list[Demand]:
        """The half-planes that show."""

        def half_plane(row: int) -> HalfPlane:
            return HalfPlane(self.axes, self.inputs[row], int(self.signs[row] > 0), bias)

        demands = []
        for row in range(min(math.ceil(self.shaded), len(self.inputs))):
            next_shown = self.shaded - (row + 1)  # each tint gives way as the next comes in
            demands.append(Demand(half_plane(row), self.shaded - row, 1 - max(next_shown, self.settled)))
        if self.single:
            demands.append(Demand(half_plane(self.farthest), self.single, tinted=1))
        return demands

    def _draw_half_planes(self, pen: Pen, bias: float) -> None:
        demands = self._demands(bias)
        for half_plane, opacity, tinted in demands:
            half_plane.fill(pen.faded(opacity), tinted)
        newest = max((tinted * half_plane.spread for half_plane, _, tinted in demands), default=0)
        for half_plane, opacity, _ in demands:
            half_plane.draw_glow(pen.faded(opacity * (1 - newest)))  # over another's colour, it would be mud
        if self.region:
            region = self.axes(self.suiting(slice(None), bias))
            pen.faded(self.region).fill(region, mix(self.theme.panel, self.theme.right, REGION_STRENGTH))
        self._draw_rules(pen)
        for half_plane, opacity, _ in demands:
            half_plane.draw_edge(pen.faded(opacity))
        for half_plane, opacity, _ in demands:
            self._draw_label(pen.faded(opacity), half_plane)

    def _draw_rules(self, pen: Pen) -> None:
        plot = self.axes.box
        x, y = self.axes((0, 0))
        pen.lines([[(x, plot.top), (x, plot.bottom)], [(plot.left, y), (plot.right, y)]], self.theme.rule, THIN)

    def _draw_label(self, pen: Pen, half_plane: HalfPlane) -> None:
        if half_plane.has_edge:
            self._name_edge(pen, half_plane)
        else:
            half_plane.draw_all_or_nothing(pen, self.words.label("origin_allows"), self.words.label("origin_forbids"))
        half_plane.draw_pin(pen)

    def _name_edge(self, pen: Pen, half_plane: HalfPlane) -> None:
        if self.data.whole_ticks and not self.model.scaled:
            place = "({}, {})".format(*map(short, half_plane.point))
            half_plane.draw_name(pen, (Math("x"), f" = {place}"))  # or it would pass for a place among the weights

    def _draw_heading(self, pen: Pen, bias: float) -> None:
        plot = self.axes.box
        y = plot.top - HEADING_RISE
        name = Math("b = med", "b = ")
        bias_left = plot.right - pen.measure([name, *"−00.00"], NUMBER_SIZE)
        pen.text([name, *decimal(bias)], bias_left, y, NUMBER_SIZE, self.colours[0])

        room = bias_left - plot.left - HEADING_GAP
        if self.region and not len(self.suiting(slice(None), bias)):
            warning = self.words.label("none_allowed")
            pen.faded(self.region).text(warning, plot.left, y, WARNING_SIZE, self.theme.wrong, weight=MEDIUM, fit=room)
        else:
            pen.text(self._heading(self._subject()), plot.left, y, SMALLEST, self.theme.muted, fit=room)

    def _subject(self) -> str:
        """The key of the heading's label."""
        if self.shaded:
            return "allowed"
        if self.contours:
            return "sampled_contours" if self.sampled else "loss_contours"
        return "weight_space"

    def _heading(self, key: str) -> Text:
        heading = self.words.label(key, points=MOST_ROWS)
        if self.model.scaled:
            heading += (" (", *self.words.label("standardised"), ")")
        return heading

    def _draw_training(self, pen: Pen) -> None:
        """Each run's path so far and, over all of those, the point at its end."""
        ends = [self._weights_place(run) for run in self.runs]
        for run, trail, end, colour in zip(self.runs, self.trails, ends, self.colours):
            passed = np.searchsorted(run.kept, self.clock.step, side="right")
            path = simplify(np.vstack([trail[:passed], end]), LONGEST_STRAIGHT)
            pen.faded(self.path).line(path, colour, PATH_WIDTH)
        for run, colour in zip(self.runs, self.colours):
            self._draw_point(pen.faded(self.point), run, colour)

    def _draw_point(self, pen: Pen, run: Run, colour: Colour) -> None:
        pen.dot(self._weights_place(run), POINT_RADIUS, colour, self.theme.background, POINT_RIM)

    def _weights_place(self, run: Run) -> np.ndarray:
        return self.axes(self.clock.snapshot(run).flat[:2])

    def _draw_current_loss(self, pen: Pen) -> Box:
        """The number that tells downhill from uphill."""
        loss = self.clock.metrics(self.run).loss
        label: list[Writing] = [self.words.label("loss"), " ", *loss_text(loss)]
        return self._draw_chip(pen, label, NUMBER_SIZE, self.axes.box.top + CHIP_INSET)

    def _draw_slice_note(self, pen: Pen) -> None:
        top = self.axes.box.bottom - CHIP_INSET - CHIP_HEIGHT
        self._draw_chip(pen, [self.words.label("first_runs_bias")], SMALLEST, top)

    def _draw_chip(self, pen: Pen, label: list[Writing], size: int, top: float) -> Box:
        """Words about the first run, on a ground of their own at the plot's left."""
        chip = Box(self.axes.box.left + CHIP_INSET, top, pen.measure(label, size) + 2 * CHIP_PADDING, CHIP_HEIGHT)
        pen.fill(chip.corners, self.theme.background)
        pen.text(label, chip.left + CHIP_PADDING, chip.y, size, self.colours[0])
        return chip
