"""One run's picture among small multiples, which can be drawn at any size and in any shape."""

from collections.abc import Hashable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.sampling import MOST_SHOWN
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.model import marking
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Theme
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.views.panels.layout import LEAST_LABELLED
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.badge import draw_badge
from xorjax.views.parts.field import Field, filling_field
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.halo import HALO_RADIUS, draw_halo
from xorjax.views.parts.points import Points
from xorjax.views.parts.window import is_close_up
from xorjax.words import Words
from xorjax.words.text import percent

# A panel's short side is so many times each of these, which stay between two limits in design pixels.
SIDE_IN_BADGES = 10
BADGE_RADII = (9, 30)
SIDE_IN_BOUNDARIES = 90
BOUNDARY_WIDTHS = (2, 5)
BADGE_INSET = 0.8  # from the panel's corner to a badge's middle, in its radii

# In design pixels.
LEAST_NUMBERED = 76  # a narrower panel has no room for its accuracy
LEAST_FOR_A_SENTENCE = 250  # and up to this one has room only for a word
CHIP_PADDING = (10, 6)  # across and down, around an accuracy in a panel's corner


def between(value: float, limits: tuple[float, float]) -> float:
    """`value`, held within the low and high `limits`."""
    low, high = limits
    return min(max(value, low), high)


def short_side(plot: Box) -> float:
    """What sets the size of the marks in `plot`."""
    return min(plot.width, plot.height)


def boundary_width(plot: Box) -> float:
    """The thickness of a boundary in `plot`."""
    return between(short_side(plot) / SIDE_IN_BOUNDARIES, BOUNDARY_WIDTHS)


def badge_box(plot: Box) -> Box:
    """The square around the tick or the cross of `plot`."""
    radius = between(short_side(plot) / SIDE_IN_BADGES, BADGE_RADII)
    return Box.around_point(plot.right - BADGE_INSET * radius, plot.top + BADGE_INSET * radius, radius)


@lru_cache(maxsize=64)
def _filling_extent(data: Dataset, width: float, height: float) -> np.ndarray:
    return filling_extent(data, Box(0, 0, width, height))


class Panel:
    """What is drawn of one run, besides its words.

    Args:
        run: The one that it shows.
        clock: Holds the training step.
        marks: How all the runs beside it came out.
        index: Its place among those.
        most_points: Beyond this many, a sample of the data is shown.
    """

    def __init__(self, run: Run, clock: Clock, marks: marking.Marks, index: int, most_points: int) -> None:
        self.run = run
        self.clock = clock
        self.most_points = most_points
        self.passed = marks.passed[index]
        self.accuracy = marks.accuracy[index]
        self.has_badge = marks.fair or run.diverged is not None  # if not, ticks and crosses would be unfair
        self.passing_since = marking.passing_since(run) if self.passed else 0
        self._last_scatter = LastResult[Points]()
        self._last_field = LastResult[Field]()
        self._strokes: dict[Hashable, Any] = {}

    @property
    def has_diverged(self) -> bool:
        """Whether its run has blown up by now."""
        return self.run.diverged is not None and self.clock.step > self.run.steps

    def axes(self, plot: Box, filling: float) -> Axes:
        """Its axes in `plot`. As `filling` goes from 0 to 1, they go from the data's square to what fills the plot."""
        data = self.run.data
        if not filling:
            return Axes(plot, data.extent)
        return Axes(plot, (1 - filling) * data.extent + filling * _filling_extent(data, plot.width, plot.height))

    def scatter(self, theme: Theme, plot: Box, grown: float = 0) -> Points:
        """Its points in the colours of `theme`, sized for `plot`. With `grown` at 1, they are a large plane's."""
        most = round(self.most_points + grown * (MOST_SHOWN - self.most_points))
        size = (round(short_side(plot)), most)
        return self._last_scatter(size, lambda: Points(self.run.data, theme, *size))

    def field(self, pen: Pen, axes: Axes) -> Field:
        """What its model predicts now over all of `axes`, as finely as `pen` draws. It is kept while that holds."""
        snapshot = self.clock.snapshot(self.run)
        if is_close_up(pen):
            return filling_field(snapshot, pen, axes)
        state = (snapshot, axes.box.width, axes.box.height, axes.extent.tobytes(), pen.density, pen.theme)
        return self._last_field(state, lambda: filling_field(snapshot, pen, axes))

    def coarse_field(self, pen: Pen, home: Box, goal: Box) -> Field:
        """A field for all the way from the plot `home` to the plot `goal`, with the samples that `pen` gives `home`."""
        extents = np.array([self.run.data.extent, self.axes(home, 1).extent, self.axes(goal, 1).extent])
        whole = np.column_stack([extents[..., 0].min(0), extents[..., 1].max(0)])
        return self.field(pen, Axes(home, whole))

    def accuracies(self) -> list[float]:
        """Its accuracy now, and that on the held-out points if there are any."""
        metrics = self.clock.metrics(self.run)
        return [metrics.accuracy, metrics.test_accuracy] if len(self.run.data.held_out) else [metrics.accuracy]

    def draw_boundary(self, pen: Pen, field: Field, axes: Axes, *, cased: bool = False) -> None:
        """Draw the boundary of `field` on `axes`, with `pen`. It is `cased` over dense points."""
        draw = partial(field.draw_boundary, axes=axes, width=boundary_width(axes.box), cased=cased)
        pen.cached(self._strokes, "boundary", draw, state=(field, axes.box, axes.extent.tobytes(), cased))

    def draw_halo(self, pen: Pen, axes: Axes, row: int) -> None:
        """Light the point of this `row` of the data on `axes`, with `pen`."""
        if not self.run.data.in_view[row]:
            return
        place = axes(self.run.data.coordinates[row])
        radius = HALO_RADIUS * self.scatter(pen.theme, axes.box).radius
        draw_halo(pen, place, radius)

    def draw_divergence(self, pen: Pen, plot: Box, words: Words) -> None:
        """Say in these `words` that its run blew up, over all of `plot`, with `pen`."""
        pen.fill(plot.corners, pen.theme.panel)
        if plot.width >= LEAST_LABELLED:
            key = "diverged_at" if plot.width > LEAST_FOR_A_SENTENCE else "diverged"
            note = words.label(key, step=self.run.diverged)
            pen.text(note, plot.x, plot.y, SMALLEST, pen.theme.wrong, align=0.5, fit=plot.width)

    def draw_outcome(self, pen: Pen, plot: Box, solved: float, stuck: float, *, scored: bool) -> None:
        """Draw a tick or a cross where those are fair, and otherwise the accuracy.

        Args:
            pen: What to draw with.
            plot: Whose corner it goes in.
            solved: The opacity of a tick.
            stuck: That of a cross, or of the accuracy.
            scored: Whether the accuracy is on show already.
        """
        if self.has_badge:
            self._draw_tick_or_cross(pen.faded(solved if self.passed else stuck), plot)
        elif not scored and plot.width >= LEAST_NUMBERED:
            self._draw_accuracy(pen.faded(stuck), plot)

    def _draw_tick_or_cross(self, pen: Pen, plot: Box) -> None:
        if not pen.visible or self.clock.step < self.passing_since:
            return
        box = badge_box(plot)
        draw = partial(draw_badge, x=box.x, y=box.y, radius=box.width / 2, solved=self.passed)
        pen.cached(self._strokes, "badge", draw, state=box)

    def _draw_accuracy(self, pen: Pen, plot: Box) -> None:
        digits: list[Writing] = list(percent(self.accuracy))
        across, down = CHIP_PADDING
        width = pen.measure(digits, SMALLEST, MEDIUM) + across
        chip = Box(plot.right - width, plot.top, width, SMALLEST + down)
        pen.fill(chip.corners, pen.theme.background)
        pen.text(digits, chip.x, chip.y, SMALLEST, align=0.5, weight=MEDIUM)
