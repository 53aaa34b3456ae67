"""Two other datasets, which come out of XOR's four points."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.polyline import first_part
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import filling_field
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import written_box
from xorjax.views.parts.points import Points
from xorjax.words.text import percent

KEY_WAITS = 0.7  # until the panels have parted so far

# In design pixels.
GAP = 36  # between the panels
HEADING = 64  # above each
HEADING_RISE = 20  # from the panel to its heading's baseline
HEADING_SIZE = 38
CHORD_WIDTH = 6
CHORD_END = 16


class Shapes(LiveView):
    """A panel for each run of a clock. They part from one plot of four points, which then spread into their data.

    Args:
        clock: Holds the runs, whose data has two classes, and the training step to show.
        labels: A heading for each.
        corners: The four points.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SHOWS_MANY_RUNS = True

    home = Numbers(lambda view: view.box, "the left, top, width and height of the one plot")
    parted = Share(0, "how far the panels have parted")
    spread = Numbers(lambda view: np.zeros(len(view.runs)), "how far each panel's points have left the corners")
    field = Share(0, "how much the models show, with their accuracy")
    chords = Share(0, "how far a line has been drawn from one class, through the other, to the first again")

    def __init__(self, clock: Clock, labels: Sequence[Writing], corners: Dataset, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.labels = labels
        self.corners = corners
        self.key = Key.of(self.runs, self.pen, self.words, self.box.width)
        room = self.box.inset(top=self.key.height)
        columns = len(self.runs) if room.width > room.height else 1
        self.plots = [cell.inset(top=HEADING) for cell in room.cells(len(self.runs), columns, GAP, row_gap=0)]
        self.scatters = [self._points(run.data, plot) for run, plot in zip(self.runs, self.plots)]
        self.origins = [nearest_corners(scatter.x, scatter.which, corners) for scatter in self.scatters]

    def accuracy(self, index: int) -> Anchor:
        """An anchor around the accuracy of the panel at `index`."""
        return self.anchor(lambda: written_box(self, partial(self._write_accuracy, index=index)))

    def _points(self, data: Dataset, plot: Box) -> Points:
        return Points(data, self.theme, min(plot.width, plot.height))

    def _plot(self, index: int) -> Box:
        return Box(*self.home).towards(self.plots[index], self.parted)

    def draw(self, pen: Pen) -> None:
        self.key.draw(pen.faded((self.parted - KEY_WAITS) / (1 - KEY_WAITS)), 0, 0, self.field)
        panels = range(len(self.runs))
        for index in panels:
            pen.fill(self._plot(index).corners, self.theme.panel)
        for index in panels:
            self._draw_panel(pen, index)
            plot = self._plot(index)
            ink = pen.faded(self.spread[index])
            ink.text(self.labels[index], plot.left, plot.top - HEADING_RISE, HEADING_SIZE, valign=1, fit=plot.width / 2)
            self._write_accuracy(pen.faded(self.field), index)

    def _draw_panel(self, pen: Pen, index: int) -> None:
        run = self.runs[index]
        plot = self._plot(index)
        axes = Axes(plot, filling_extent(run.data, plot))
        places = axes(self.scatters[index].x)
        if self.field:
            snapshot = self.clock.snapshot(run)
            ink = pen.faded(self.field)
            field = filling_field(snapshot, pen, axes)
            field.draw(ink.within(plot), axes)
            field.draw_boundary(ink, axes)
            self.scatters[index].draw_misses(ink.faded(1 - self.chords), places, snapshot)
        self._draw_points(pen, index, places)
        if self.chords:
            self._draw_chord(pen, index, axes)

    def _draw_points(self, pen: Pen, index: int, places: np.ndarray) -> None:
        scatter = self.scatters[index]
        spread = self.spread[index]
        if spread == 1:
            scatter.draw(pen, places)
            return
        plot = self._plot(index)
        four = self._points(self.corners, plot)
        corners = Axes(plot, filling_extent(self.corners, plot))(four.x)
        if spread == 0:
            four.draw(pen, corners)
            return
        starts = corners[self.origins[index]]
        growth = 1 + (1 - spread) ** 2 * (four.radius / scatter.radius - 1)
        pen.marks(starts + spread * (places - starts), [mark.scaled(growth) for mark in scatter.marks], scatter.which)

    def _draw_chord(self, pen: Pen, index: int, axes: Axes) -> None:
        data = self.runs[index].data
        rows = chord(data)
        ends = axes(data.x[rows])
        scatter = self.scatters[index]
        mark = scatter.marks[data.y[rows[0]]]
        drawn = first_part(ends, self.chords)
        pen.line(drawn, self.theme.background, 2 * CHORD_WIDTH)
        pen.line(drawn, mark.fill or mark.edge, CHORD_WIDTH)
        pen.marks(drawn, [mark.scaled(1 + self.chords * (CHORD_END / mark.radius - 1))])

    def _write_accuracy(self, pen: Pen, index: int) -> Box:
        plot = self._plot(index)
        accuracy = percent(self.clock.metrics(self.runs[index]).accuracy)
        writing: list[Writing] = [*accuracy, " ", self.words.label("right")]
        return pen.text(
            writing, plot.right, plot.top - HEADING_RISE, HEADING_SIZE, self.theme.accent, align=1, valign=1
        )


def nearest_corners(x: np.ndarray, classes: np.ndarray, corners: Dataset) -> np.ndarray:
    """For each of the points `x`, of these `classes`, the row of `corners` with its class that lies most its way."""
    alignment = (x - x.mean(0)) @ (corners.x - corners.x.mean(0)).T
    return np.where(classes[:, None] == corners.y, alignment, -np.inf).argmax(1)


def chord(data: Dataset) -> list[int]:
    """Two rows of the class of `data` that reaches furthest to the sides: one at the left, and one at the right."""
    outer = np.flatnonzero(data.y == data.y[data.x[:, 0].argmin()])
    level = data.x[:, 1].mean()
    return [int(outer[np.linalg.norm(data.x[outer] - (side, level), axis=1).argmin()]) for side in data.extent[0]]
