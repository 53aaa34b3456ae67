"""One large plot in which the input's grid is moved by each layer in turn."""

import math
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import resample, simplify
from xorjax.geometry.warp import MOMENTS, Warp
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.views.parts.axes import SYMBOL_SIZE, TICKS_BELOW, Axes, tick_width
from xorjax.views.parts.field import filling_field
from xorjax.views.parts.key import Key
from xorjax.views.parts.plane_words import is_symbol
from xorjax.views.planes.grid_plane import grid_colour
from xorjax.views.planes.input_space import LEAST_LEFT
from xorjax.views.spaces.hidden_plane import BOUNDARY_WIDTH, UNIT_SQUARE, HiddenPlane
from xorjax.views.spaces.space_axes import Axis
from xorjax.views.spaces.stages import axes_clearness, stage_axes
from xorjax.views.spaces.unit_names import colour_unit_names
from xorjax.words import SYMBOLS

GRID_REACH = 1.4  # against the distance to the plot's corners, so that a turned grid still covers it
BETWEEN = 0.5  # so far from a stage, nothing of its axes shows
POINTS_A_CELL = 6  # along each line, so that it bends smoothly

# In design pixels.
KEY_GAP = 6
NAME_ROOM = 44  # for a name that is more than a symbol, above the plot and below its ticks
ZERO_LINE_WIDTH = 2.5
SCORE_TICK = 8
SCORE_NUMBERS = 86  # from the line of scores down to its numbers
LANDING_MARK = (24, 58)  # from that line down to the two ends of a mark
LANDINGS_COMING = (0.2, 0.5)  # of the flattening: over the inputs' axes, the marks would pass for data
LANDING_WIDTH = 2.5
ZERO_MARK = 110  # the boundary's height above that line


class MovingPlane(HiddenPlane):
    """A `HiddenPlane` that fills its box, has a key, and is the input plane itself at stage 0.

    The boundary rides on the grid from stage to stage. A model with one output can also flatten the grid to a line.

    Args:
        clock: The training step to show. The stages before the last are framed for its present step.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    traced = Share(1, "how much of the grid has been drawn")
    flattened = Share(0, "how far the points have gone from their stage to their scores, on a line")
    landed = Share(0, "how strongly marks show under that line, one at each point's score")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        first = self.warp.extents[0]
        cells = np.ptp(first, axis=1) / self.grid.steps
        half = GRID_REACH * math.hypot(*cells) / 2 * self.grid.steps
        self.reach = first.mean(1, keepdims=True) + np.outer(half, (-1, 1))  # of the grid, on the input plane
        self._points_a_line = round(POINTS_A_CELL * GRID_REACH * math.hypot(*cells))

    def _lay_out(self) -> None:
        super()._lay_out()  # a first guess, which tells what the labels will be
        every_axes = [stage_axes(self.warp, stage, self.words) for stage in range(self.warp.last + 1)]
        self.has_symbols = all(is_symbol(axis.name) for axes in every_axes for axis in axes)
        left = max(LEAST_LEFT, *(tick_width(self.pen, self._ticks_beside(up)) for _, up in every_axes))
        self.key = Key.of([self.run], self.pen, self.words, self.box.width - left)
        names = 0 if self.has_symbols else NAME_ROOM
        room = self.box.inset(left=left, top=self.key.height + KEY_GAP + names, bottom=TICKS_BELOW + KEY_GAP + names)
        self.flat = Box(*(max(round(side), 1) for side in room))
        self.warp = Warp(self.run, self.clock.step, self.flat)

    def carried(self, points: np.ndarray) -> np.ndarray:
        snapshot = self.clock.snapshot(self.run)
        if self.flattened:
            return self._in_plot(self.warp.flatten(snapshot, points, self.stage, self.flattened))
        return super().carried(points)

    def free_width(self) -> float:
        """How much of the plot, at its right, no point of the last stage enters at any time in training."""
        moments = self.run.landmarks(MOMENTS)
        furthest = max(self.warp.place(moment, self.scatter.x, self.warp.last)[:, 0].max() for moment in moments)
        return float((1 - furthest) / 2 * self.flat.width)

    def _nearness(self, stage: int) -> float:
        """1 at `stage`, and soon 0 on the way from it."""
        return axes_clearness(min(abs(self.stage - stage) + self.flattened, BETWEEN))

    def draw_still(self, pen: Pen) -> None:
        plot = self.flat
        self.key.draw(pen, plot.left, 0, self.misses)
        pen.fill(plot.corners, self.theme.panel)
        ink = pen.faded(self._nearness(round(self.stage)))
        across, up = stage_axes(self.warp, self.stage, self.words)
        if self.has_symbols:
            axes = Axes(plot, [across.span, up.span])
            axes.draw_symbols(ink, [across.name, up.name], self._ticks_below(across), self._ticks_beside(up))
        else:
            self._draw_labels(ink, across, up)
        colour_unit_names(pen)

    def draw(self, pen: Pen) -> None:
        inside = pen.within(self.flat)
        snapshot = self.clock.snapshot(self.run)
        first = Axes(self.flat, self.warp.extents[0])
        at_last = self._nearness(self.warp.last)
        if coloured := self.field * self._nearness(0):
            filling_field(snapshot, pen, first).draw(inside.faded(coloured), first)
        self._draw_colours(inside.faded(self.field * at_last))

        is_straight = self.stage <= 1 or not self.model.activation_function.bends
        points = 2 if is_straight else self._points_a_line
        lines = self.grid.lines(self.reach if self.traced == 1 else first.extent, points, self.traced)
        self._draw_grid(inside, lines)
        through_zero = lines[(lines == 0).all(1).any(1)]
        zero_lines = [simplify(self.carried(line)) for line in through_zero]
        # They give way to the cut, or they would pass for it.
        inside.faded(1 - self.cut).lines(zero_lines, grid_colour(self.theme), ZERO_LINE_WIDTH)

        self._draw_cut(inside.faded(self.cut * at_last))
        if self.cut and at_last < 1:
            over = first if self._nearness(0) == 1 else Axes(self.flat, self.reach)
            self._draw_carried_cut(inside.faded(self.cut), over)
        if self.flattened or self.landed:
            self._draw_scores(pen)
        self._draw_points(pen.within(self.flat.grown(2 * self.scatter.radius)))

    def _lattice(self, pen: Pen) -> tuple[np.ndarray, np.ndarray]:
        return self._samples, UNIT_SQUARE  # a close-up's window is made for a square plot

    def _draw_carried_cut(self, pen: Pen, over: Axes) -> None:
        """The boundary on the input plane, as far as `over` reaches, where the layers have taken it."""
        field = filling_field(self.clock.snapshot(self.run), pen, over)
        cell = self.grid.steps
        lines = [self.carried(cell * resample(line / cell, 1 / POINTS_A_CELL)) for line in field.boundary]
        pen.faded(field.presence).lines(lines, self.theme.text, BOUNDARY_WIDTH)

    def _draw_scores(self, pen: Pen) -> None:
        """The numbers along the line of scores, the boundary at its 0, and the marks of where the points land."""
        plot = self.flat
        snapshot = self.clock.snapshot(self.run)
        span = self.warp.score_extent(snapshot)
        axes = Axes(plot, [span, (-1, 1)])
        ink = pen.faded(axes_clearness(min(1 - self.flattened, BETWEEN)) * self.trimmings)
        for value, label in self._ticks_below(Axis((), span.tolist())):
            x, y = axes((value, 0))
            if min(x - plot.left, plot.right - x) > pen.measure(label, SMALLEST):
                ink.line([(x, y - SCORE_TICK), (x, y + SCORE_TICK)], self.theme.muted)
                ink.text(label, x, y + SCORE_NUMBERS, SMALLEST, self.theme.muted, align=0.5)
        ink.text(SYMBOLS["z"], plot.right - SYMBOL_SIZE, plot.y - SYMBOL_SIZE, SYMBOL_SIZE, self.theme.muted)
        zero, level = axes((0, 0))
        ink.faded(self.cut).line([(zero, level), (zero, level - ZERO_MARK)], self.theme.text, BOUNDARY_WIDTH)

        scores = snapshot.data_scores[0, self.scatter.rows]
        places = axes(np.column_stack([scores, np.zeros_like(scores)]))
        marks = places[:, None] + np.outer(LANDING_MARK, (0, 1))
        ink = pen.faded(self.landed * window(*LANDINGS_COMING, self.flattened))
        for index, colour in enumerate(self.theme.classes[: len(self.data.classes)]):
            ink.lines(list(marks[self.data.y[self.scatter.rows] == index]), colour, LANDING_WIDTH)
