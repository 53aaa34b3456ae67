"""What each loss makes one point pay, as a curve over its target times its score."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.losses import LOSSES
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.by_scene.linear_family.followed import Followed
from xorjax.views.parts.axes import Axes, Ticks
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.markers import class_mark
from xorjax.words.text import Math, decimal

MARGINS = (-3, 3)
COSTS = (0, 4)
SEGMENTS = 180  # in each curve. One ends at a margin of 0, where the perceptron's bends.
LABEL_WIDTH = 0.28  # of the plot's
FAINT = 0.3  # the opacity of a loss that is not the subject
GRID_OPACITY = 0.4
WRONG_SIDE_OPACITY = 0.06

# In design pixels.
TRIM = {"left": 40, "top": 44, "right": 14, "bottom": 92}
TICK_CLEARANCE = 12  # below the axis, for the point's marker
AXIS_SIZE = 30
AXIS_NAME_DROP = 74
HEADING_RISE = 28
LOWEST_FOR_FULL_SIZE = 560  # a lower plot gets smaller labels
NAME_SIZE = 36
FORMULA_SIZE = 62
FORMULA_DROP = 66  # from the name
LINE_HEIGHT = 1.3  # in multiples of the type's size
CURVE_WIDTH = 7
STEM_WIDTH = 4
STEM_DASH = (2, 9)
MARKER_RADIUS = 17
BEAD_RADIUS = 13
BEAD_RIM = 3


class LossCurve(NamedTuple):
    """One loss, as it is shown.

    Args:
        loss: Its name in LOSSES.
        formula: In terms of t and z.
        colour: Its own, in every view.
        label_at: The margin and the cost at which its name stands, clear of all the curves.
    """

    loss: str
    formula: Math
    colour: Colour
    label_at: tuple[float, float]


class LossCurves(LiveView):
    """The curves of some losses, and a point that stands under them and has a bead on each.

    Args:
        clock: Holds the weights that give the point its score.
        box: Its size and its place from the frame's centre, in design pixels.
        curves: The losses.
        row: That of the point in the data.
        **attributes: First values for its declared attributes.
    """

    traced = Numbers(lambda view: np.zeros(len(view.curves)), "how far each curve has been drawn")
    climbed = Numbers(lambda view: np.zeros(len(view.curves)), "how far each bead has risen from the point")
    chosen = Numbers(lambda view: np.zeros(len(view.curves)), "how far each is the subject, and shows its formula")
    faded = Share(0, "how far those that are not the subject have dimmed")

    def __init__(self, clock: Clock, box: Box, curves: Sequence[LossCurve], row: int, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.curves = curves
        self.followed = Followed(clock, row)
        self.axes = Axes(self.box.inset(**TRIM), [MARGINS, COSTS])
        margins = np.linspace(*MARGINS, SEGMENTS + 1)
        costs = [LOSSES[curve.loss].of_margin(margins) for curve in curves]
        self.lines = [self.axes(np.column_stack([margins, cost])) for cost in costs]
        self.name_size = self._size_for([self.words.label(curve.loss) for curve in curves], NAME_SIZE)
        self.formula_size = self._size_for([curve.formula for curve in curves], FORMULA_SIZE)

    def _size_for(self, labels: Sequence[Writing], largest: int) -> int:
        widest = max(self.pen.measure(label, largest) for label in labels)
        plot = self.axes.box
        shrinking = min(LABEL_WIDTH * plot.width / widest, plot.height / LOWEST_FOR_FULL_SIZE, 1)
        return max(int(shrinking * largest), SMALLEST)

    def only(self, index: int) -> np.ndarray:
        """For an attribute with a number for each curve: 1 for the one at `index` alone."""
        return np.arange(len(self.curves)) == index

    def up_to(self, index: int) -> np.ndarray:
        """Likewise, 1 for the curve at `index` and those before it."""
        return np.arange(len(self.curves)) <= index

    # Its parts

    def marker(self) -> Anchor:
        """An anchor around the point, where it stands on the level axis."""
        return self.anchor(lambda: Box.around(self._foot()[None]).grown(self._mark().reach), self._draw_marker)

    def bead(self, index: int) -> Anchor:
        """An anchor around the bead of the curve at `index`."""
        reach = BEAD_RADIUS + BEAD_RIM
        return self.anchor(
            lambda: Box.around(self._bead(index)[None]).grown(reach), partial(self._draw_bead, index=index)
        )

    def label(self, index: int) -> Anchor:
        """An anchor around the name of the curve at `index`."""
        return self.anchor(lambda: self._name_box(index), partial(self._draw_name, index=index))

    def formula(self, index: int) -> Anchor:
        """An anchor around the formula of the curve at `index`."""
        return self.anchor(lambda: self._formula_box(index), partial(self._draw_formula, index=index))

    def _mark(self) -> Mark:
        return class_mark(self.theme, self.data.y[self.followed.row], MARKER_RADIUS)

    def _foot(self) -> np.ndarray:
        return self.axes((self.followed.margin, 0))

    def _bead(self, index: int) -> np.ndarray:
        return self.axes((self.followed.margin, self.climbed[index] * self.followed.cost(self.curves[index].loss)))

    def _name_box(self, index: int) -> Box:
        curve = self.curves[index]
        width = min(self.pen.measure(self.words.label(curve.loss), self.name_size), LABEL_WIDTH * self.axes.box.width)
        x, y = self.axes(curve.label_at)
        return Box.centred(x, y, width, LINE_HEIGHT * self.name_size)

    def _formula_box(self, index: int) -> Box:
        name = self._name_box(index)
        size = self.formula_size
        y = name.y + FORMULA_DROP * size / FORMULA_SIZE
        return Box.centred(name.x, y, self.pen.measure(self.curves[index].formula, size), LINE_HEIGHT * size)

    # Drawing

    def _pen_for(self, pen: Pen, index: int) -> Pen:
        return pen.faded(1 - (1 - FAINT) * self.faded * (1 - self.chosen[index]))

    def draw_still(self, pen: Pen) -> None:
        self._draw_axes(pen)
        inside = pen.within(self.axes.box.inset(bottom=-CURVE_WIDTH))
        for index, (curve, line) in enumerate(zip(self.curves, self.lines)):
            traced = line[: round(self.traced[index] * len(line))]
            self._pen_for(inside, index).line(traced, curve.colour, CURVE_WIDTH)
            self._draw_name(self._pen_for(pen, index), index)
            self._draw_formula(pen.faded(self.chosen[index]), index)

    def _draw_axes(self, pen: Pen) -> None:
        plot = self.axes.box
        theme = self.theme
        across: Ticks = [(margin, decimal(margin, 0)) for margin in range(MARGINS[0], MARGINS[1] + 1)]
        up: Ticks = [(cost, str(cost)) for cost in range(COSTS[0], COSTS[1] + 1)]
        pen.fill(plot.corners, theme.panel)
        pen.faded(WRONG_SIDE_OPACITY).fill(plot.inset(right=plot.width / 2).corners, theme.wrong)
        pen.faded(GRID_OPACITY).lines(self.axes.rules(across, up), theme.rule)
        pen.line([(plot.left, plot.bottom), (plot.right, plot.bottom)], theme.muted)

        self.axes.draw_ticks(pen, [], up)
        lowered = Axes(plot.inset(bottom=-TICK_CLEARANCE), self.axes.extent)
        lowered.draw_ticks(pen, across, [])
        y = plot.bottom + AXIS_NAME_DROP
        third = plot.width / 3
        label = self.words.label
        pen.text(label("margin"), plot.x, y, AXIS_SIZE, align=0.5, fit=third)
        pen.text(label("wrong_side"), plot.left, y, AXIS_SIZE, theme.wrong, fit=third)
        pen.text(label("right_side"), plot.right, y, AXIS_SIZE, theme.right, align=1, fit=third)
        pen.text(label("loss"), plot.left, plot.top - HEADING_RISE, AXIS_SIZE, fit=plot.width)

    def _draw_name(self, pen: Pen, index: int) -> None:
        curve = self.curves[index]
        box = self._name_box(index)
        room = LABEL_WIDTH * self.axes.box.width
        pen.text(
            self.words.label(curve.loss),
            box.x,
            box.y,
            self.name_size,
            curve.colour,
            align=0.5,
            fit=room + 1,
            folds=True,
        )

    def _draw_formula(self, pen: Pen, index: int) -> None:
        curve = self.curves[index]
        box = self._formula_box(index)
        pen.text(curve.formula, box.x, box.y, self.formula_size, curve.colour, align=0.5)

    def draw(self, pen: Pen) -> None:
        for index, curve in enumerate(self.curves):
            stem = [self._foot(), self._bead(index)]
            pen.faded(self.chosen[index] * self.climbed[index]).line(stem, curve.colour, STEM_WIDTH, STEM_DASH)
        for index, climbed in enumerate(self.climbed):
            if climbed:
                self._draw_bead(self._pen_for(pen, index), index)
        self._draw_marker(pen)

    def _draw_marker(self, pen: Pen) -> None:
        pen.marks([self._foot()], [self._mark()])

    def _draw_bead(self, pen: Pen, index: int) -> None:
        pen.dot(self._bead(index), BEAD_RADIUS, self.curves[index].colour, self.theme.background, BEAD_RIM)
