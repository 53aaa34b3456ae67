"""A hidden layer as a flat space, into which the input's grid and points bend."""

from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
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
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.field import advantage, field_of, visible_window
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import leads, paint, shades
from xorjax.views.parts.window import fineness, is_close_up
from xorjax.views.planes.grid_plane import draw_grid, grid_lines
from xorjax.views.spaces.carrier import Carrier
from xorjax.views.spaces.stages import axes_clearness, stage_attribute, stage_axes, stage_width
from xorjax.words.text import Text

UNIT_SQUARE = np.array([[-1.0, 1.0], [-1.0, 1.0]])  # what a warp fills
FIELD_CELLS = 128  # along each side
GRID_POINTS = 120  # along each line, so that it bends smoothly

# In design pixels.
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
        self.warp = Warp(self.run, clock.step)
        if self.warp.dimensions != 2:
            raise InputError("HiddenPlane is flat, but three last hidden units and two classes are 3D; use HiddenSpace")
        self.flat = self.box.inset(left=TICKS_WIDTH, top=42, bottom=80).square()  # the plot
        self.scatter = Points(self.data, self.theme, self.flat.width)
        self._grid = grid_lines(self.data.extent, GRID_POINTS)
        self._samples = grid(UNIT_SQUARE, FIELD_CELLS).astype(np.float32)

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
        warped = self.warp.place(self.clock.snapshot(self.run), points, self.stage)
        return Axes(self.flat, UNIT_SQUARE)(warped)

    def draw_still(self, pen: Pen) -> None:
        plot = self.flat
        pen.fill(plot.corners, self.theme.panel)
        across, up = stage_axes(self.warp, self.stage, self.words)
        ink = pen.faded(axes_clearness(self.stage))
        name = ink.text(up.name, plot.left, plot.top - FIRST_LINE, NAME_SIZE, fit=plot.width)
        if self.warp.projected and round(self.stage):
            self._note_projection(ink, name)
        ticks_limit = self._name_across(ink, across.name)
        below = spaced_ticks(pen, across.span, plot.width, across=True)
        beside = spaced_ticks(pen, up.span, plot.width, across=False)
        Axes(plot, [across.span, up.span]).draw_ticks(ink, below, beside, ticks_limit)

    def _note_projection(self, pen: Pen, name: Box) -> None:
        """Beside the upright axis's name, or else above it."""
        plot = self.flat
        note = self.words.label("projection", units=stage_width(self.warp, round(self.stage)))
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
        snapshot = self.clock.snapshot(self.run)
        axes = Axes(self.flat, UNIT_SQUARE)
        inside = pen.within(self.flat)
        if is_close_up(pen):
            window = visible_window(self.model, pen, self.flat)
            box = window.box(self.flat)
            extent = window.extent(UNIT_SQUARE)
            samples = window.grid(UNIT_SQUARE)
            lines = grid_lines(self.data.extent, GRID_POINTS * fineness(pen))
        else:
            box = self.flat
            extent = UNIT_SQUARE
            samples = self._samples
            lines = self._grid

        rows, columns, _ = samples.shape
        scores = network.affine(self.warp.output_layer(snapshot), samples.reshape(-1, 2).T).reshape(-1, rows, columns)
        if self.field:
            pixels = paint(shades(leads(scores[:, ::-1]), self.model.loss_function), self.theme)
            pen.faded(self.field).image(pixels, box, samples=True)

        together = np.vstack([self.scatter.x, lines.reshape(-1, 2)])  # one pass through the network
        places, bent = np.split(self.carried(together), [len(self.scatter.x)])
        longest_run = 8 if is_close_up(pen) else 60
        draw_grid(inside, [simplify(line, longest_run) for line in bent.reshape(lines.shape)])

        if self.cut:
            boundary: list[np.ndarray] = []
            for output in range(len(scores)):
                boundary += map(axes, zero_lines(advantage(scores, output), extent))
            presence = field_of(snapshot, pen, self.flat.width).presence
            inside.faded(self.cut * presence).lines(boundary, self.theme.text, width=5)
        self.scatter.draw_misses(pen.faded(self.misses), places, snapshot)
        pen.marks(places, self.scatter.marks, self.scatter.which)
