"""A hidden layer as a flat space, into which the input's grid and points bend."""

from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.grid import Grid
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.geometry.warp import Warp
from xorjax.model import network
from xorjax.model.needs import WARPED, require
from xorjax.model.snapshot import grid
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import MOST_TICKS, Axes, Ticks, spaced_ticks
from xorjax.views.parts.field import advantage, field_of, visible_window
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import leads, paint, shades
from xorjax.views.parts.window import fineness, is_close_up
from xorjax.views.planes.grid_plane import draw_grid
from xorjax.views.spaces.carrier import Carrier
from xorjax.views.spaces.space_axes import Axis
from xorjax.views.spaces.stages import axes_clearness, projection_note, stage_attribute, stage_axes
from xorjax.words.text import Text

UNIT_SQUARE = np.array([[-1.0, 1.0], [-1.0, 1.0]])  # what a warp fills
FIELD_CELLS = 128  # along each side
GRID_POINTS = 120  # along each line, so that it bends smoothly
LONGEST_RUN = 60  # of those that may be dropped where it is straight
CLOSE_UP_RUN = 8

# In design pixels.
BOUNDARY_WIDTH = 5
NAME_SIZE = LABEL + 2
TICKS_WIDTH = 70
FIRST_LINE = 26  # above the plot
SECOND_LINE = 60
TICKS_LINE = 22  # below it
NAME_LINE = 58


class HiddenPlane(Carrier):
    """A last hidden layer of two units, or a projection of a wider one, with the output's straight boundary.

    Three units with two classes need a `HiddenSpace`.

    Args:
        clock: The training step to show. The stages before the last are framed for its present step.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        space = HiddenPlane(Clock(xorjax.train(hidden=2)), stage=0, field=0, cut=0)
        self.play(space.to(4, stage=2))
    """

    SIZE = (790, 790)
    SLOT = Slot("space", *SIZE, square=True)

    stage = stage_attribute()
    field = Share(1, "how strongly the output's colours show")
    cut = Share(1, "how strongly the output's boundary shows")
    misses = Share(1, "how strongly the rings around missed points show")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(WARPED, self.model, "HiddenPlane")
        self._lay_out()
        if self.warp.dimensions != 2:
            raise InputError("HiddenPlane is flat, but three last hidden units and two classes are 3D; use HiddenSpace")
        self.scatter = Points(self.data, self.theme, min(self.flat.width, self.flat.height))
        self.grid = Grid(self.data.extent)
        self._samples = grid(UNIT_SQUARE, FIELD_CELLS).astype(np.float32)

    def _lay_out(self) -> None:
        """Set `flat`, which is the plot, and the `warp` that fills it."""
        self.flat = self.box.inset(left=TICKS_WIDTH, top=42, bottom=80).square()
        self.warp = Warp(self.run, self.clock.step)

    @property
    def main_area(self) -> Box:
        return self.flat

    def match(self, view: LiveView, plot: Box) -> None:
        """Be as large as `plot` in `view`, and level with it, as far as there is room.

        Example:
            space.match(plane, plane.axes.box)
        """
        beside = view.place.top < self.place.y < view.place.bottom
        if beside and plot.width <= self.box.width - TICKS_WIDTH:
            top = plot.top + view.place.top - self.place.top
            self.flat = Box(self.box.right - plot.width, top, plot.width, plot.width)

    def carried(self, points: np.ndarray) -> np.ndarray:
        return self._in_plot(self.warp.place(self.clock.snapshot(self.run), points, self.stage))

    def _in_plot(self, warped: np.ndarray) -> np.ndarray:
        return Axes(self.flat, UNIT_SQUARE)(warped)

    def draw_still(self, pen: Pen) -> None:
        pen.fill(self.flat.corners, self.theme.panel)
        self._draw_labels(pen.faded(axes_clearness(self.stage)), *stage_axes(self.warp, self.stage, self.words))

    def _draw_labels(self, ink: Pen, across: Axis, up: Axis) -> None:
        plot = self.flat
        name = ink.text(up.name, plot.left, plot.top - FIRST_LINE, NAME_SIZE, fit=plot.width)
        if note := projection_note(self.warp, self.stage, self.words):
            self._note_projection(ink, note, name)
        ticks_limit = self._name_across(ink, across.name)
        axes = Axes(plot, [across.span, up.span])
        axes.draw_ticks(ink, self._ticks_below(across), self._ticks_beside(up), ticks_limit)

    def _ticks_below(self, axis: Axis) -> Ticks:
        plot = self.flat
        most = round(MOST_TICKS * max(plot.width / plot.height, 1))
        return spaced_ticks(self.pen, axis.span, plot.width, across=True, least_spacing=axis.least_spacing, most=most)

    def _ticks_beside(self, axis: Axis) -> Ticks:
        return spaced_ticks(self.pen, axis.span, self.flat.height, across=False, least_spacing=axis.least_spacing)

    def _note_projection(self, pen: Pen, note: Text, name: Box) -> None:
        """Beside the upright axis's name, or else above it."""
        plot = self.flat
        if name.width + 24 + pen.measure(note, SMALLEST) < plot.width:
            pen.text(note, plot.right, plot.top - FIRST_LINE, SMALLEST, self.theme.muted, align=1, fit=plot.width)
        else:
            pen.text(note, plot.left, plot.top - SECOND_LINE, SMALLEST, self.theme.muted, fit=plot.width)

    def _name_across(self, pen: Pen, name: Text) -> float:
        """Below the ticks, or else at the end of their line. Returns the x up to which they may go."""
        plot = self.flat
        if plot.bottom + NAME_LINE + 8 <= self.box.bottom:
            pen.text(name, plot.x, plot.bottom + NAME_LINE, NAME_SIZE, align=0.5, fit=plot.width)
            return plot.right + 30
        return pen.text(name, plot.right, plot.bottom + TICKS_LINE, NAME_SIZE, align=1, fit=plot.width).left - 16

    def draw(self, pen: Pen) -> None:
        inside = pen.within(self.flat)
        self._draw_colours(inside.faded(self.field))
        self._draw_grid(inside, self.grid.lines(self.data.extent, GRID_POINTS * fineness(pen)))
        if not self.scatter.is_dense:
            self._draw_cut(inside.faded(self.cut))
        self._draw_points(pen)
        if self.scatter.is_dense:
            self._draw_cut(inside.faded(self.cut))

    def _lattice(self, pen: Pen) -> tuple[np.ndarray, np.ndarray]:
        """Samples of as much of the space as `pen` has in the frame, and their extent."""
        if not is_close_up(pen):
            return self._samples, UNIT_SQUARE
        window = visible_window(self.model, pen, self.flat)
        return window.grid(UNIT_SQUARE), window.extent(UNIT_SQUARE)

    def _scores(self, pen: Pen) -> tuple[np.ndarray, np.ndarray]:
        """The last layer's scores at the `_lattice`, (outputs, rows, columns), and their extent."""
        samples, extent = self._lattice(pen)
        rows, columns, _ = samples.shape
        layer = self.warp.output_layer(self.clock.snapshot(self.run))
        return network.affine(layer, samples.reshape(-1, 2).T).reshape(-1, rows, columns), extent

    def _draw_colours(self, pen: Pen) -> None:
        if pen.visible:
            scores, extent = self._scores(pen)
            pixels = paint(shades(leads(scores[:, ::-1]), self.model.loss_function), self.theme)
            pen.image(pixels, Box.around(self._in_plot(extent.T)), samples=True)

    def _draw_cut(self, pen: Pen) -> None:
        if pen.visible:
            scores, extent = self._scores(pen)
            lines = [line for output in range(len(scores)) for line in zero_lines(advantage(scores, output), extent)]
            presence = field_of(self.clock.snapshot(self.run), pen, self.flat.height).presence
            pen.faded(presence).lines([self._in_plot(line) for line in lines], self.theme.text, BOUNDARY_WIDTH)

    def _draw_grid(self, pen: Pen, lines: np.ndarray) -> None:
        """`lines` are those of the input plane."""
        bent = self.carried(lines.reshape(-1, 2)).reshape(lines.shape)
        longest_run = CLOSE_UP_RUN if is_close_up(pen) else LONGEST_RUN
        draw_grid(pen, [simplify(line, longest_run) for line in bent])

    def _draw_points(self, pen: Pen) -> None:
        places = self.carried(self.scatter.x)
        self.scatter.draw_misses(pen.faded(self.misses), places, self.clock.snapshot(self.run))
        if self.scatter.stacks:
            self.scatter.stacks.draw(pen, places, numbered=0)
        pen.marks(places, self.scatter.marks, self.scatter.which, self.scatter.is_alone)
