"""A model of one input: its curve over the data's points."""

from dataclasses import replace
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model import needs
from xorjax.model.response import Quantity, levels_of, quantity_of
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.story.facts import class_name
from xorjax.views.parts.axes import TICK_GAP, TICKS_BELOW, Axes, Ticks, spaced_ticks, tick_width
from xorjax.views.parts.halo import HALO_RADIUS, draw_halo, focus_strength
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.response_curves import ResponseCurves
from xorjax.views.parts.rug import Rug
from xorjax.views.parts.rug_key import rug_key
from xorjax.views.planes.plane import FlatPlane
from xorjax.words import Words
from xorjax.words.text import Text, short

MOST_TICKS = 10
SCORE_ROOM = 0.2  # of the plot's height, beyond each level: a score does not stop there
LABELLING = (0.6, 1)  # the stretch of the points' move in which the upright axis comes
DIM = 0.3  # the opacity of the points that are not the subject
LEVEL_OPACITY = 0.45
GAP_OPACITY = 0.8
MANY_GAPS = 60  # beyond this many, they are fainter

# In design pixels.
NAME_ROOM = 44  # the line for an axis's name
PADDING = 12  # inside the plot, beyond the points
LINE_CLEARANCE = 3  # between the one line and the points that rest on it
LEVEL_WIDTH = 1.6
LEVEL_DASH = (8, 8)
GAP_WIDTH = 2.6


class InputCurve(FlatPlane):
    """One input across, and what the model gives upwards: a probability, or else its output or score.

    Two classes share a curve, and their points lie at the heights that it should give them. With more, each has a
    curve, and every point lies at the top, where its own class's should be.

    Args:
        clock: Holds the training step to show, of a model with one input.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        curve = InputCurve(clock, raised=0, curve=0, field=0, boundary=0, gaps=0, misses=0)
        self.play(curve.to(raised=1))
    """

    SIZE = (1100, 760)
    SLOT = Slot("plane", *SIZE)

    dots = Share(1, "how many of the points have come in")
    raised = Share(1, "how far the points have moved from one line to their classes' heights")
    curve = Share(1, "how much of the curves has been drawn")
    field = Share(1, "how much the colours of the prediction show")
    boundary = Share(1, "how much the thresholds show")
    gaps = Share(1, "how far the lines have grown from the training points to the curve")
    misses = Share(1, "how much the rings around wrong points show")
    tested = Share(0, "how far the held-out points are lit, and the others dimmed")
    focus = Number(-1, "the row of a point to light up, or -1 for none", low=-1)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        needs.require([needs.CLASSES, needs.ONE_INPUT], self.model, "InputCurve")
        self.quantity = quantity_of(self.model)
        self.levels = levels_of(self.run)
        self.up = self._upright_ticks()
        room = self.box.inset(left=tick_width(self.pen, self.up), top=NAME_ROOM, bottom=TICKS_BELOW + NAME_ROOM)
        left, width = round(room.left), max(int(room.width), 1)
        self.rug = Rug(self.run, self.pen, left, width, room.height)
        self.key = rug_key(self.run, self.rug, self.pen, self.own_words, width, self._remarks())
        plot = Box(left, round(room.top + self.key.height), width, max(int(room.height - self.key.height), 1))
        self.axes = self._axes_in(plot)
        least_spacing = float((self.data.x % 1 == 0).all() and np.ptp(self.data.extent) >= 1)
        self.across = spaced_ticks(
            self.pen, self.data.extent[0], width, across=True, least_spacing=least_spacing, most=MOST_TICKS
        )

    @property
    def own_words(self) -> Words:
        """Its labels are among the words of `boundary`, whichever scene it is in."""
        return replace(self.words, scene="boundary")

    def _remarks(self) -> list[Text]:
        """What the key keeps room for, besides its own entries."""
        return [self.own_words.label("own_mistake" if self.quantity is Quantity.SCORE else "gap")]

    def _upright_ticks(self) -> Ticks:
        return [(level, "½" if level == 0.5 and not self.levels.low else short(level)) for level in self.levels]

    def _upright_name(self) -> Text:
        """A linear model's says how its equation gives the probability."""
        has_equation = self.quantity is Quantity.PROBABILITY and not self.model.hidden
        height = "of_score" if has_equation else self.quantity
        if self.data.outputs > 1:
            return self.own_words.label(f"each_{height}")
        return self.own_words.label(f"one_{height}", name=class_name(self.data.classes[1], self.words))

    def _axes_in(self, plot: Box) -> Axes:
        """The levels lie as far apart as the room for what stands on them allows."""
        above = self.rug.room + PADDING
        below = above if self.data.outputs == 1 else 2 * PADDING
        if self.quantity is not Quantity.PROBABILITY:
            above, below = (max(room, SCORE_ROOM * plot.height) for room in (above, below))
        low, _, high = self.levels
        per_pixel = (high - low) / max(plot.height - above - below, plot.height / 4)
        return Axes(plot, [self.data.extent[0], (low - below * per_pixel, high + above * per_pixel)])

    @property
    def covering(self) -> Box:
        """As for any view, but it stretches to the width too: a graph's two axes share no scale."""
        return self.in_frame(self.main_area)

    @covering.setter
    def covering(self, box: Box) -> None:
        main = self.main_area
        stretch = (box.width / main.width, box.height / main.height)
        self._set_corners((self.box.corners - (main.x, main.y)) * stretch + (box.x, box.y))

    def _y_of(self, level: float) -> float:
        return float(self.axes((0, level))[1])

    def bases(self, raised: float) -> dict[int, float]:
        """The y at which each side's points lie: they rest against one line, until they are `raised`."""
        resting = self.rug.radius + LINE_CLEARANCE
        ends = {1: self._y_of(self.levels.high), -1: self._y_of(self.levels.low)}
        starts = {side: self.axes.box.y - side * resting for side in ends}
        return {side: starts[side] + raised * (end - starts[side]) for side, end in ends.items()}

    def places_of(self, rows: Any, raised: float | None = None) -> np.ndarray:
        """Where these `rows` of the data lie in design pixels: now, or when they are so far `raised`."""
        rug = self.rug
        bases = self.bases(self.raised if raised is None else raised)
        sides = rug.all_sides[rows]
        down = np.where(sides > 0, bases[1], bases[-1]) - sides * rug.all_lifts[rows]
        return np.stack([rug.all_across[rows], down], -1)

    def point(self, row: int) -> np.ndarray:
        """The point of the scene at which this `row` of the data lies.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, curve.point(2)))
        """
        return self.to_scene(self.places_of(checked_index(self, "row", row, len(self.data.x))))

    def mark(self, row: int) -> Anchor:
        """An anchor around the marker of this `row` of the data.

        Example:
            self.play(Circumscribe(curve.mark(2)))
        """
        row = checked_index(self, "row", row, len(self.data.x))
        mark = self.rug.marks[self.rug.all_kinds[row]]
        return self.anchor(
            lambda: Box.around(self.places_of([row])).grown(mark.reach),
            lambda pen: pen.marks(self.places_of([row]), [mark]),
        )

    def curves(self) -> ResponseCurves:
        """What the model gives at present."""
        return ResponseCurves(self.clock.snapshot(self.run), self.axes)

    def _opened(self) -> Box:
        """The plot opens from a band around the one line."""
        plot = self.axes.box
        reach = min(self.rug.room + self.rug.radius + LINE_CLEARANCE + PADDING, plot.height / 2)
        below = reach if self.data.outputs == 1 else PADDING
        return Box(plot.left, plot.y - reach, plot.width, reach + below).towards(plot, self.raised)

    def draw_still(self, pen: Pen) -> None:
        plot = self._opened()
        self.key.draw(pen, plot.left, self._key_top(), self.misses)
        self._draw_remark(pen)
        name_y = plot.bottom + TICKS_BELOW + NAME_ROOM / 2
        pen.text(input_name(self.data, 0), plot.x, name_y, LABEL, align=0.5, fit=plot.width)
        ink = pen.faded(window(*LABELLING, self.raised))
        ink.text(self._upright_name(), plot.left, plot.top - NAME_ROOM / 2, LABEL, fit=plot.width)
        for level, label in self.up:
            ink.text(label, plot.left - TICK_GAP, self._y_of(level), SMALLEST, self.theme.muted, align=1)

    def _key_top(self) -> float:
        return self._opened().top - NAME_ROOM * min(self.raised / LABELLING[0], 1) - self.key.height

    def remark(self, pen: Pen, remark: Text) -> np.ndarray:
        """Write a `remark` at the end of the key with `pen`, and give the ends of the room for a sample."""
        return self.key.draw_remark(pen, self.axes.box.left, self._key_top(), remark)

    def _draw_remark(self, pen: Pen) -> None:
        ink = pen.faded(self.gaps)
        ink.line(self.remark(ink, self._remarks()[0]), self.theme.accent, GAP_WIDTH)

    def draw(self, pen: Pen) -> None:
        plot = self._opened()
        inside = pen.within(plot)
        curves = self.curves()
        if self.field < 1:
            pen.fill(plot.corners, self.theme.panel)
        curves.draw_field(inside.faded(self.field))
        self._draw_levels(inside)
        self.draw_under(inside, curves)
        curves.draw_thresholds(inside.faded(self.boundary))
        curves.draw(inside, self.curve)
        curves.draw_crossings(inside.faded(self.boundary))
        curves.draw_ticks(pen, self.across, plot.bottom, self.boundary)
        self._draw_points(pen, curves)
        self.draw_over(pen)

    def _draw_levels(self, pen: Pen) -> None:
        """The one line parts into the two levels. The one between them tells two classes apart."""
        plot = self.axes.box
        low, middle, high = (plot.y + self.raised * (self._y_of(level) - plot.y) for level in self.levels)
        ink = pen.faded(LEVEL_OPACITY)
        ink.lines([[(plot.left, y), (plot.right, y)] for y in (low, high)], self.theme.text, LEVEL_WIDTH)
        if self.data.outputs == 1:
            ink = ink.faded(window(*LABELLING, self.raised))
            ink.line([(plot.left, middle), (plot.right, middle)], self.theme.text, LEVEL_WIDTH, LEVEL_DASH)

    def gap_lines(self, curves: ResponseCurves) -> np.ndarray:
        """(lines, 2, 2): from each training point's level to its own among the `curves`, in design pixels."""
        rows = self.rug.rows[self.rug.is_trained_on]
        if self.quantity is Quantity.SCORE:  # a right point misses nothing, whatever its score
            rows = rows[curves.snapshot.credit[rows] < 1]
        ends = curves.own_places(rows)
        bases = self.bases(raised=1)
        levels = np.where(self.rug.all_sides[rows] > 0, bases[1], bases[-1])
        return np.stack([np.column_stack([ends[:, 0], levels]), ends], axis=1)

    def draw_under(self, pen: Pen, curves: ResponseCurves) -> None:
        """Whatever lies on the field and under the `curves`. This `pen` keeps inside the plot."""
        if self.gaps:
            lines = self.gap_lines(curves)
            lines[:, 1] += (1 - self.gaps) * (lines[:, 0] - lines[:, 1])
            opacity = GAP_OPACITY * np.sqrt(MANY_GAPS / max(len(self.rug.rows), MANY_GAPS))
            pen.faded(opacity * (1 - self.tested)).lines(list(lines), self.theme.accent, GAP_WIDTH)

    def draw_over(self, pen: Pen) -> None:
        """For subclasses: whatever lies on top, drawn with `pen`."""

    def _draw_points(self, pen: Pen, curves: ResponseCurves) -> None:
        rug = self.rug
        places = self.places_of(rug.rows)
        dimmed = 1 - (1 - DIM) * self.tested
        alphas = rug.arrival(self.dots) * np.where(rug.is_trained_on, dimmed, 1)
        uprights = curves.crossings[:, 0] if self.boundary else np.zeros(0)
        rug.draw_counts(pen.faded(window(*LABELLING, self.dots)), self.bases(self.raised), uprights)
        credit = curves.snapshot.credit[rug.rows]
        pen.marks(places, rug.marks, rug.all_kinds[rug.rows], alphas)
        pen.faded(self.misses).marks(places, rug.rings, credit > 0, alphas * (credit < 1))
        if (row := round(self.focus)) >= 0:
            ink = pen.faded(self.lit * focus_strength(self.focus))
            place = self.places_of(checked_index(self, "row", row, len(self.data.x)))
            draw_halo(ink, place, HALO_RADIUS * rug.radius)
