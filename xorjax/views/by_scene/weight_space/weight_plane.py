"""Weight space as the subject of a film: it fills its box, and its parts can be flown to."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.ticks import ROUNDING, ticks
from xorjax.model.run import Run
from xorjax.model.snapshot import grid
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.by_scene.weight_space.terraces import Terraces
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.notation import symbol
from xorjax.views.planes.weight_space import POINT_RADIUS, POINT_RIM, THIN, WeightSpace
from xorjax.words.language import list_mark
from xorjax.words.text import Math, decimal

HEADROOM = 1.4  # the side of what is in view, against that of the weights that it must show
GRID_OPACITY = 0.35
MOST_TICKS = 8  # up the side
SLICES = 5  # that are looked at, to space the contours
MOST_BEADS = 40  # the first steps of training, which each get one
BIAS = Math("b = med", "b = ")

# In design pixels.
MARGINS = {"left": 66, "top": 48, "bottom": 44}
HEADING_SIZE = 28
HEADING_RISE = 28
GAP = 24  # between the parts of the heading
SYMBOL_SIZE = 42
SYMBOL_BOX = (60, 54)
SYMBOL_DROP = 18  # from the plot's bottom to the middle of w₁, and from its top to that of w₂
SYMBOL_ROOM = 76  # no tick stands this near the far end of an axis
BIAS_SIZE = 34
SLIDER_LENGTH = 300
SHORTEST_SLIDER = 90
SLIDER_WIDTH = 4
NOTCH = 9  # to each side of the slider, at 0
KNOB_RADIUS = 10
BEAD_RADIUS = 6
BEADS_APART = 15
POINTER_ROOM = 12  # the loss stands this much further in, so that a line around it strikes no label
TAG_SIZE = 36
TAG_OFFSET = (22, -34)  # from the point to the left of its tag
GUIDE_DASH = (7, 7)


class Scope(NamedTuple):
    """The weights that are to be in view. Pictures that share one line up when they turn into each other.

    Args:
        middle: The two weights at the plot's centre.
        reach: From there to the nearest of its sides.
        bias: The largest on the slider, to either side of 0.
    """

    middle: np.ndarray
    reach: float
    bias: float

    @classmethod
    def around(cls, *runs: Run) -> "Scope":
        """That which shows the origin, and all the weights of these `runs`."""
        weights = np.vstack([np.zeros(3), *(run.weights for run in runs)])
        low = weights[:, :2].min(0)
        high = weights[:, :2].max(0)
        return cls((low + high) / 2, HEADROOM * float((high - low).max()) / 2, float(abs(weights[:, 2]).max()))


class WeightPlane(WeightSpace):
    """A WeightSpace that fills its box, with a grid, a slider for the bias, and a bead for each early step.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        scope: What it shows.
        **attributes: First values for its declared attributes.
    """

    CELLS = 64

    tagged = Share(0, "how much the point's two weights show, with a guide to each axis")

    def __init__(self, clock: Clock, box: Box, scope: Scope, **attributes: Any) -> None:
        super().__init__(clock, box, scope.reach, **attributes)
        self.scope = scope
        self.bias_width = self.pen.measure([BIAS, *decimal(-scope.bias)], BIAS_SIZE)
        self.heading_row = self._heading_row()
        plot = self.box.inset(**MARGINS).inset(top=self.heading_row)
        halves = scope.reach * np.array([plot.width, plot.height]) / min(plot.width, plot.height)
        self.axes = Axes(plot, np.column_stack([scope.middle - halves, scope.middle + halves]))
        self.up = spaced_ticks(self.pen, self.axes.extent[1], plot.height, across=False, most=MOST_TICKS)
        (first, _), (second, _), *_ = self.up
        # A unit is as long across as up, so the same spacing makes the grid square.
        low, high = self.axes.extent[0]
        self.across = ticks(low, high, round(plot.width), least_spacing=(1 - ROUNDING) * (second - first))

    def _heading_row(self) -> float:
        """The height of a row of its own, for a heading that does not fit beside the bias, or else 0."""
        heading = self._heading("sampled_contours" if self.sampled else "loss_contours")
        if self.pen.measure(heading, HEADING_SIZE) + GAP + self.bias_width <= self.box.inset(**MARGINS).width:
            return 0
        return self.pen.faded(0).text(heading, 0, 0, SMALLEST, wrap=self.box.width).height + GAP

    @cached_property
    def terraces(self) -> Terraces:
        """Spaced to suit every bias that the run passes through."""
        biases = self.run.weights[:, 2]
        return Terraces(self.axes(self.grid), map(self.losses, np.linspace(biases.min(), biases.max(), SLICES)))

    def share_landscape_with(self, other: "WeightPlane") -> None:
        """Sample the loss where `other` does, and so show the same terraces. Neither may have been drawn yet."""
        extents = np.hstack([self.axes.extent, other.axes.extent])
        self.grid = other.grid = grid(np.column_stack([extents.min(1), extents.max(1)]), self.CELLS)

    # Its parts

    def dot(self) -> Anchor:
        """An anchor around the point of the present weights."""

        def locate() -> Box:
            return Box.around(self._weights_place(self.run)[None]).grown(POINT_RADIUS + POINT_RIM)

        return self.anchor(locate, lambda pen: self._draw_point(pen, self.run, self.colours[0]))

    def axis_name(self, index: int) -> Anchor:
        """An anchor around the name of the level axis for an `index` of 0, and of the upright one for 1."""
        return self.anchor(lambda: self._name_box(index), lambda pen: self._draw_name(pen, index))

    def bias_readout(self) -> Anchor:
        """An anchor around the bias's number."""
        return self.anchor(self._bias_box, self._draw_bias)

    def loss_readout(self) -> Anchor:
        """An anchor around the present loss."""
        return self.anchor(lambda: self._draw_current_loss(self.pen.faded(0)), self._draw_current_loss)

    def _name_box(self, index: int) -> Box:
        plot = self.axes.box
        width, height = SYMBOL_BOX
        if index == 0:
            return Box.centred(plot.right - width / 2, plot.bottom + SYMBOL_DROP, width, height)
        return Box.centred(plot.left - MARGINS["left"] / 2, plot.top + SYMBOL_DROP, width, height)

    def _bias_box(self) -> Box:
        plot = self.axes.box
        return Box.centred(plot.right - self.bias_width / 2, plot.top - HEADING_RISE, self.bias_width, BIAS_SIZE)

    # Drawing

    def draw_still(self, pen: Pen) -> None:
        plot = self.axes.box
        pen.fill(plot.corners, self.theme.panel)
        up = [tick for tick in self.up if self.axes((0, tick[0]))[1] > plot.top + SYMBOL_ROOM]
        self.axes.draw_ticks(pen, self.across, up, limit=plot.right - SYMBOL_ROOM)
        for index in (0, 1):
            self._draw_name(pen, index)

    def _draw_name(self, pen: Pen, index: int) -> None:
        box = self._name_box(index)
        pen.text(symbol("w", index + 1), box.x, box.y, SYMBOL_SIZE, self.theme.accent, align=0.5)

    def _draw_rules(self, pen: Pen) -> None:
        rules = self.axes.rules(self.across, self.up)
        pen.faded(GRID_OPACITY * (1 - self.contours)).lines(rules, self.theme.rule, THIN)
        super()._draw_rules(pen)

    def _draw_loss(self, pen: Pen, bias: float) -> None:
        self.terraces.draw(pen, self.losses(bias), self.contours)

    def _draw_current_loss(self, pen: Pen) -> Box:
        ink = pen.faded(self.trimmings)  # a change of shape would crop it
        chip = super()._draw_current_loss(ink.zoomed(1, (0, 0), (POINTER_ROOM, POINTER_ROOM)))
        return chip.shifted(POINTER_ROOM, POINTER_ROOM)

    def _draw_heading(self, pen: Pen, bias: float) -> None:
        plot = self.axes.box
        number = self._bias_box()
        self._draw_bias(pen)
        room = number.left - GAP - plot.left
        heading = self._heading(self._subject())
        muted = self.theme.muted
        if self.heading_row:
            pen.text(heading, self.box.right, GAP / 2, SMALLEST, muted, align=1, valign=0, wrap=self.box.width)
        else:
            room -= pen.text(heading, plot.left, number.y, HEADING_SIZE, muted, fit=room).width + 2 * GAP
        length = min(SLIDER_LENGTH, room)
        if length >= SHORTEST_SLIDER:
            self._draw_slider(pen, Box(number.left - GAP - length, number.y, length, 0))

    def _draw_bias(self, pen: Pen) -> None:
        box = self._bias_box()
        pen.text([BIAS, *decimal(self.bias)], box.left, box.y, BIAS_SIZE, self.theme.accent)

    def _draw_slider(self, pen: Pen, track: Box) -> None:
        notch = [(track.x, track.y - NOTCH), (track.x, track.y + NOTCH)]
        pen.lines([[(track.left, track.y), (track.right, track.y)], notch], self.theme.rule, SLIDER_WIDTH)
        knob = track.x + self.bias / self.scope.bias * track.width / 2
        pen.dot((knob, track.y), KNOB_RADIUS, self.theme.accent, self.theme.background)

    def _draw_training(self, pen: Pen) -> None:
        if self.tagged:
            self._draw_tag(pen.faded(self.tagged))
        self._draw_beads(pen.faded(self.path))
        super()._draw_training(pen)

    def _draw_beads(self, pen: Pen) -> None:
        """Steps get shorter as training settles, and those that would touch are left to the path."""
        taken = np.searchsorted(self.run.kept, self.clock.step, side="right")
        places = self.trails[0][:MOST_BEADS]
        is_apart = np.hypot(*np.diff(places, axis=0, append=places[-1:]).T) > BEADS_APART
        bead = Mark(CIRCLE, BEAD_RADIUS, self.colours[0], self.colours[0], 0)
        pen.marks(places[:taken][is_apart[:taken]], [bead])

    def _draw_tag(self, pen: Pen) -> None:
        plot = self.axes.box
        accent = self.theme.accent
        x, y = self._weights_place(self.run)
        pen.line([(plot.left, y), (x, y), (x, plot.bottom)], accent, THIN, GUIDE_DASH)
        first, second, _ = self.clock.snapshot(self.run).flat
        tag: list[Writing] = ["(", *decimal(first, 1), f"{list_mark()} ", *decimal(second, 1), ")"]
        across, down = TAG_OFFSET
        left = min(x + across, plot.right - across - pen.measure(tag, TAG_SIZE))
        pen.text(tag, left, y + down, TAG_SIZE, accent)
