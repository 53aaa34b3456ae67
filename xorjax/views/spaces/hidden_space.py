"""The hidden layer's space, into which the input's grid and points bend."""

from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import HEIGHT, Plane
from xorjax.geometry.polyline import simplify
from xorjax.geometry.warp import Warp
from xorjax.model import network
from xorjax.model.needs import WARPED, require
from xorjax.model.snapshot import grid
from xorjax.paint.pen import LABEL, Pen
from xorjax.recipe.theme import mix
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.field import advantage, field_of
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import input_name, symbol
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import leads, paint, shades
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.spaces.shot import RULE_CELLS
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.space_axes import Axis
from xorjax.words import Words
from xorjax.words.text import Text

RULES, ALONG = RULE_CELLS + 1, 120
UNIT_SQUARE = np.array([[-1.0, 1.0], [-1.0, 1.0]])


def grid_lines(extent: np.ndarray, along: int = ALONG) -> np.ndarray:
    """(lines, points, 2): a grid over `extent`, fine enough along each line to bend smoothly."""
    across, fine = np.meshgrid(np.linspace(0, 1, RULES), np.linspace(0, 1, along), indexing="ij")
    return extent[:, 0] + np.ptp(extent, axis=1) * np.vstack([np.dstack([across, fine]), np.dstack([fine, across])])


def draw_grid(pen: Pen, lines: Sequence[np.ndarray]) -> None:
    pen.faded(0.55).lines(lines, mix(pen.theme.muted, pen.theme.text, 0.3), 1.5)


def stage_axes(warp: Warp, stage: float, words: Words) -> tuple[list[Axis], float]:
    """The axes of the nearest whole stage, and how clearly they show: in between, they would be untrue."""
    whole, data = round(stage), warp.model.data
    layer, letter = (whole - 1) // 2, "a" if whole % 2 else "h"
    width = warp.model.hidden[layer] if whole else 2
    names: list[Text] = [(symbol(letter, index + 1),) for index in range(width)]
    if not whole:
        names = [input_name(data, index) for index in (0, 1)]
    elif width > warp.dimensions:
        names = [words.label("spread_direction", rank=index + 1) for index in range(warp.dimensions)]
        if whole == warp.last:
            kept = words.label("output_direction")
            names = [kept, words.label("other_direction" if data.outputs == 1 else "second_output_direction")]
    return [Axis(*axis) for axis in zip(names, warp.extents[whole])], float(ease(1 - 5 * abs(stage - whole)))


class GridPlane(InputSpace):
    """The input plane with the grid that a hidden space bends. `rules` shows it, from 0 to 1."""

    rules = 1.0

    def draw_under(self, pen: Pen) -> None:
        draw_grid(pen.faded(self.rules), list(self.axes(grid_lines(self.data.extent, 2))))


class HiddenPlane(LiveView):
    """A layer of two units, or a projection of a wider one. `stage` moves through the network as in Warp.

    `field`, `cut` and `misses`, from 0 to 1, show the last layer's colours, boundary and mistakes.
    """

    SIZE = (790, 790)
    SLOT = Slot("space", *SIZE, square=True)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: float) -> None:
        super().__init__(clock, box)
        require(WARPED, self.model, "HiddenPlane")
        self.warp = Warp(self.run, clock.step)
        self.stage = float(self.warp.last)
        self.field = self.cut = self.misses = 1.0
        self.configure(**attributes)
        self.flat = self.box.inset(70, 42, 0, 80).square()
        self.scatter = Points(self.data, self.theme, self.flat.width)
        self.rules = grid_lines(self.data.extent)
        self.backdrop = grid(UNIT_SQUARE, 128).reshape(-1, 2).T.astype(np.float32)

    def match(self, view: LiveView, plot: Box) -> None:
        """Be as large as `plot` in `view`, and level with it, as far as there is room."""
        if view.place.top < self.place.y < view.place.bottom and plot.width <= self.box.width - 70:
            self.flat = Box(
                self.box.right - plot.width, plot.top + view.place.top - self.place.top, plot.width, plot.width
            )

    def draw_still(self, pen: Pen) -> None:
        plot, muted = self.flat, self.theme.muted
        (across, up), clearness = stage_axes(self.warp, self.stage, self.words)
        ink = pen.faded(clearness)
        pen.fill(plot.corners, self.theme.panel)
        taken = ink.text(up.name, plot.left, plot.top - 26, LABEL + 2, fit=plot.width).width
        if self.warp.projected and round(self.stage):
            note = self.words.label("projection", units=self.model.hidden[(round(self.stage) - 1) // 2])
            fits = taken + 24 + pen.measure(note, 24) < plot.width
            x, y = (plot.right, plot.top - 26) if fits else (plot.left, plot.top - 60)
            ink.text(note, x, y, 24, muted, align=fits, fit=plot.width)
        if plot.bottom + 74 <= self.box.bottom + 8:
            ink.text(across.name, plot.x, plot.bottom + 58, LABEL + 2, align=0.5, fit=plot.width)
            limit = plot.right + 30
        else:
            limit = ink.text(across.name, plot.right, plot.bottom + 22, LABEL + 2, align=1, fit=plot.width).left - 16
        below, beside = (spaced_ticks(pen, axis.span, plot.width, across=axis is across) for axis in (across, up))
        Axes(plot, [across.span, up.span]).draw_ticks(ink, below, beside, limit)

    def draw(self, pen: Pen) -> None:
        snapshot, axes = self.clock.snapshot(), Axes(self.flat, UNIT_SQUARE)
        inside = pen.within(self.flat)
        scores = network.affine(self.warp.output_layer(snapshot), self.backdrop).reshape(-1, 128, 128)
        if self.field:
            pen.faded(self.field).image(
                paint(shades(leads(scores[:, ::-1]), self.model.loss_function), self.theme), self.flat, samples=True
            )
        points = np.vstack([self.scatter.x, self.rules.reshape(-1, 2)])
        places, rules = np.split(axes(self.warp.place(snapshot, points, self.stage)), [len(self.scatter.x)])
        draw_grid(inside, [simplify(line, 60) for line in rules.reshape(self.rules.shape)])
        if self.cut:
            lines = [
                axes(line) for index in range(len(scores)) for line in zero_lines(advantage(scores, index), UNIT_SQUARE)
            ]
            inside.faded(self.cut * field_of(snapshot, pen, self.flat.width).presence).lines(lines, self.theme.text, 5)
        self.scatter.draw_misses(pen.faded(self.misses), places, snapshot)
        pen.marks(places, self.scatter.marks, self.scatter.which)


class HiddenSpace(Space):
    """A layer of three units, in 3D, with the last layer's plane. `stage` is as in Warp."""

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: float) -> None:
        require(WARPED, clock.run.model, "HiddenSpace")
        super().__init__(clock, box)
        self.warp = Warp(self.run, clock.step)
        self.stage, self.sheet, self.rules = float(self.warp.last), 0.75, 0.4
        self.configure(**attributes)

    def embed(self, points: np.ndarray) -> np.ndarray:
        return self.warp.place(self.clock.snapshot(), points, self.stage) * (1, 1, HEIGHT)

    def cutting_plane(self) -> Plane:
        weights, bias = self.warp.output_layer(self.clock.snapshot())
        return Plane(weights[:, 0] / (1, 1, HEIGHT), float(bias[0]))

    def axes(self) -> Sequence[Axis]:
        return stage_axes(self.warp, self.stage, self.words)[0]

    def axes_shown(self) -> float:
        return stage_axes(self.warp, self.stage, self.words)[1]
