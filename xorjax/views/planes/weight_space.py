"""The plane of a linear model's two weights, sliced at its current bias."""

import math
from typing import Any

import contourpy
import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.half_planes import allowed
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.model.needs import LINE, require
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.shading import SHADES, ramps
from xorjax.words.text import Math, decimal, loss_text

CELLS, MOST_ROWS, BAND = 40, 200, 36
LEVELS = np.geomspace(0.004, 40, 27)


class WeightSpace(LiveView):
    """From 0 to 1: `contours` shows the loss, `path` the way that training came, `point` the current weights,
    and `region` those that suit every point. `shaded` counts the points whose half-planes are shown,
    the latest of them filled in until `settled`, and `single` shows that of the point `example` alone."""

    SIZE = (770, 790)
    SLOT = Slot("weights", *SIZE, square=True)

    contours = Share(1, "how much the loss shows")
    path = Share(1, "how much the path shows")
    point = Share(1, "how much the weights show")
    settled = Share(0, "how far the last fill has gone")
    region = Share(0, "how much the region shows")
    single = Share(0, "how much one half-plane shows")
    shaded = Number(0, "how many half-planes show", low=0)

    def __init__(self, clock: Clock, box: Box | None = None, reach: float | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(LINE, self.model, "WeightSpace")
        self.reach = reach or 1.3 * max(float(abs(self.run.weights[:, :2]).max()), 1.5)
        self.axes = Axes(self.box.inset(66, 42, 0, 40).square(), [(-self.reach, self.reach)] * 2)
        rows = np.flatnonzero(self.data.in_training)
        self.sampled = len(rows) > MOST_ROWS
        rows = np.random.default_rng(0).choice(rows, MOST_ROWS, replace=False) if self.sampled else rows
        self.inputs, self.signs = self.model.encoded[:, rows].T, self.data.targets[0, rows]
        self.farthest = int(np.linalg.norm(self.inputs, axis=1).argmax())
        self.example = int(rows[self.farthest])
        self.grid = grid(self.axes.extent, CELLS)
        self.products = (self.grid.reshape(-1, 2) @ self.inputs.T).astype(np.float32)
        self.trail = self.axes(self.run.weights[:, :2])

    def losses(self, bias: float) -> np.ndarray:
        scores, targets = (self.products + np.float32(bias))[None], self.signs[None, None]
        return self.model.loss_function.of_points(scores, targets).mean(1).reshape(CELLS, CELLS)

    def suiting(self, rows: slice, bias: float) -> np.ndarray:
        """The corners of the region in which these points are all right."""
        return allowed(self.axes.extent, (self.signs[:, None] * self.inputs)[rows], self.signs[rows] * bias)

    def draw_still(self, pen: Pen) -> None:
        plot, theme = self.axes.box, self.theme
        pen.fill(plot.corners, theme.panel)
        ticks = spaced_ticks(pen, self.axes.extent[0], plot.width, across=True)
        self.axes.draw_symbols(pen, [symbol("w", 1), symbol("w", 2)], ticks, ticks)

    def draw(self, pen: Pen) -> None:
        plot, theme, (*weights, bias) = self.axes.box, self.theme, self.clock.snapshot().flat.tolist()
        inside = pen.within(plot)
        if self.contours:
            self._draw_loss(inside.faded(self.contours), bias)
        inside.lines(
            [[(plot.x, plot.top), (plot.x, plot.bottom)], [(plot.left, plot.y), (plot.right, plot.y)]], theme.rule, 1.5
        )
        self._draw_half_plane(inside.faded(self.single), self.farthest, bias, 1)
        for row in range(math.ceil(self.shaded)):  # four full shades would be mud, so each gives way to the next
            newest = min(row + 2 - self.shaded, 1 - self.settled)
            self._draw_half_plane(inside.faded(self.shaded - row), row, bias, newest)
        if self.region:
            inside.faded(self.region).fill(self.axes(self.suiting(slice(None), bias)), theme.right)
        self._draw_heading(pen, bias)
        here = self.axes(weights)
        behind = self.trail[: np.searchsorted(self.run.kept, self.clock.step, side="right")]
        inside.faded(self.path).line(simplify(np.vstack([behind, here]), 200), theme.accent, 4.5)
        inside.faded(self.point).dot(here, 12, theme.accent, theme.background, 3)
        if self.contours and self.model.loss_function.measures_fit:  # which tells downhill from uphill
            label: list[Writing] = [self.words.label("loss"), " ", *loss_text(self.clock.metrics().loss)]
            chip, ink = Box(plot.left + 12, plot.top + 12, pen.measure(label, 28) + 28, 46), pen.faded(self.contours)
            ink.fill(chip.corners, theme.background)
            ink.text(label, chip.left + 14, chip.y, 28, theme.accent)

    def _draw_half_plane(self, pen: Pen, row: int, bias: float, filled: float) -> None:
        """The weights that get one point right: their edge, with a band and arrows on the allowed side."""
        if not pen.visible:
            return
        plot, sign = self.axes.box, self.signs[row]
        colour, normal = self.theme.classes[int(sign > 0)], sign * self.inputs[row]
        pen.faded(0.2 * filled).fill(self.axes(self.suiting(slice(row, row + 1), bias)), colour)
        if not (length := math.hypot(*normal)):  # the origin allows everything, or nothing
            pen.faded(float(np.clip(4 * sign * bias, 0, 1))).line(plot.corners, colour, 8, closed=True)
            none = pen.faded(float(np.clip(-4 * sign * bias, 0, 1)))
            none.faded(0.14).fill(plot.corners, self.theme.wrong)
            none.text(
                self.words.label("origin_forbids"),
                plot.right - 16,
                plot.top + 30,
                28,
                self.theme.wrong,
                align=1,
                fit=plot.width - 32,
            )
            return
        towards, corners = normal / length * (1, -1), grid(self.axes.extent, 2)
        along, foot = towards[::-1] * (1, -1), self.axes(-sign * bias * normal / length**2)
        edge = foot + np.array([[-1], [1]]) * plot.width * along
        pen.faded(0.22).fill([*edge, *(edge[::-1] + BAND * towards)], colour)
        starts = foot + np.arange(-1000, 1001, 125)[:, None] * along
        tips = starts + (BAND - 6) * towards
        heads = np.stack([tips - 10 * towards + 8 * along, tips, tips - 10 * towards - 8 * along], 1)
        pen.lines([edge, *np.stack([starts, tips], 1), *heads], colour, 3.5)
        named = self.data.whole_ticks and not self.model.scaled
        for line in zero_lines(corners @ normal + sign * bias, self.axes.extent) if named else ():
            start, end = sorted(self.axes(line[[0, -1]]), key=lambda place: place @ (1, -0.6))
            reach = math.dist(start, end)  # the point's name stands near the end that is furthest from the others
            x, y = start + (end - start) * 62 / max(reach, 62) - towards * (24 + 22 * abs(towards[0]))
            x, y = min(max(x, plot.left + 46), plot.right - 46), min(max(y, plot.top + 26), plot.bottom - 26)
            pen.faded(reach / 60 - 2).text("({:g}, {:g})".format(*self.inputs[row]), x, y, 28, colour, align=0.5)

    def _draw_heading(self, pen: Pen, bias: float) -> None:
        plot, theme, label = self.axes.box, self.theme, self.words.label
        left, y = plot.right - pen.measure([Math("b = med"), *"−00.00"], 28), plot.top - 28
        pen.text([Math("b = med", "b = "), *decimal(bias)], left, y, 28, theme.accent)
        if self.region and not len(self.suiting(slice(None), bias)):
            pen.faded(self.region).text(
                label("none_allowed"), plot.left, y, 30, theme.wrong, weight=500, fit=left - plot.left - 8
            )
            return
        contours = "sampled_contours" if self.sampled else "loss_contours"
        heading = label("allowed" if self.shaded else contours if self.contours else "weight_space", points=MOST_ROWS)
        scaled = (" (", *label("standardised"), ")") if self.model.scaled else ()
        pen.text((*heading, *scaled), plot.left, y, SMALLEST, theme.muted, fit=left - plot.left - 8)

    def _draw_loss(self, pen: Pen, bias: float) -> None:
        losses = self.losses(bias)
        height = np.interp(np.log(losses + 1e-6), np.log([0.15, 6]), [0, 1])
        pen.image(
            ramps(self.theme.panel, (self.theme.muted,), 0.32).take((height[::-1] * (SHADES - 1)).astype(int)),
            self.axes.box,
            samples=True,
        )
        levels = LEVELS[(losses.min() < LEVELS) & (losses.max() > LEVELS)]
        x, y = self.axes(self.grid).transpose(2, 0, 1)
        tracer = contourpy.contour_generator(x, y, losses, line_type="Separate")
        pen.faded(0.7).lines([line for level in tracer.multi_lines(levels) for line in level], self.theme.muted, 1.5)
