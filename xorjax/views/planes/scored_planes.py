"""Input planes that carry their accuracies: of all the points, and of a sample that they thin out to."""

from typing import Any, NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.points import Points
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import percent

DIM = 0.18  # the opacity of the points that are not the subject
HALO = 1.6  # the dark disc behind a lit point, in its own radii
FADING = 0.25  # how long one point takes to go, against the wait from the first to the last

# In design pixels.
SCORE_SIZE = 40
CAPITALS = 30  # their height at that size
LABEL_SIZE = 28
LINE_HEIGHT = 52
ABOVE_SCORES = 10
SCORE_GAP = 28
WORD_GAP = 10
SYMBOL_SIZE = 30


class Heading(NamedTuple):
    """What a run is called, and its colour."""

    name: Writing
    colour: Colour


class ScoredPlane(InputSpace):
    """An InputSpace that fills its box, under a line with its heading and its accuracies.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        heading: Without one, it has no such line.
        **attributes: As for an InputSpace.
    """

    swelling = 1.1  # of a point as it is lit: enough to see from the back that it is hollow

    headed = Share(1, "how much the heading shows")
    tested = Share(1, "how much the accuracy on the held-out points shows")
    singled = Share(0, "how far the held-out points are lit, and the others dimmed")

    def __init__(self, clock: Clock, box: Box, heading: Heading | None = None, **attributes: Any) -> None:
        self.heading = heading
        self.line_height = LINE_HEIGHT if heading else 0
        super().__init__(clock, box, fills=True, **attributes)
        self.key_top -= self.line_height
        self.is_held_out = ~self.data.in_training[self.scatter.rows]

    def _axes_in(self, room: Box) -> Axes:
        return super()._axes_in(room.inset(top=self.line_height))

    def axis(self, index: int) -> Anchor:
        """An anchor at the far end of the level axis or, for an `index` of 1, the upright one. Its copy is a symbol."""
        plot = self.axes.box
        x, y = (plot.left, plot.top) if index else (plot.right, plot.bottom)
        box = Box.around_point(x, y, SYMBOL_SIZE)
        return self.anchor(lambda: box, lambda pen: pen.text(symbol("x", index + 1), x, y, SYMBOL_SIZE, align=0.5))

    def score(self, name: str) -> Anchor:
        """An anchor around the accuracy with this `name`: "on_training" or "on_test"."""
        return self.anchor(lambda: self._score_boxes()[name])

    def _score_boxes(self) -> dict[str, Box]:
        """Side by side, up to the plot's right edge."""
        right = self.axes.box.right
        top = self.key_top + self.key.height + ABOVE_SCORES
        boxes = {}
        for name in ("on_test", "on_training"):
            width = self._number_width() + WORD_GAP + self.pen.measure(self.words.label(name), LABEL_SIZE)
            boxes[name] = Box(right - width, top, width, CAPITALS)
            right -= width + SCORE_GAP
        return boxes

    def _number_width(self) -> float:
        return self.pen.measure(list("99.9%"), SCORE_SIZE, MEDIUM)

    def draw_over(self, pen: Pen) -> None:
        if not self.heading:
            return
        name, colour = self.heading
        first = self._score_boxes()["on_training"]
        left = self.axes.box.left
        ink = pen.faded(self.headed)
        ink.text(name, left, first.bottom, SCORE_SIZE, colour, valign=1, weight=MEDIUM, fit=first.left - left)
        metrics = self.clock.metrics(self.run)
        self._draw_score(pen.faded(self.field), "on_training", metrics.accuracy)
        self._draw_score(pen.faded(self.tested * self.field), "on_test", metrics.test_accuracy)

    def _draw_score(self, pen: Pen, name: str, accuracy: float) -> None:
        box = self._score_boxes()[name]
        x = box.left + self._number_width()
        pen.text(list(percent(accuracy)), x, box.bottom, SCORE_SIZE, align=1, valign=1, weight=MEDIUM)
        pen.text(self.words.label(name), x + WORD_GAP, box.bottom, LABEL_SIZE, self.theme.muted, valign=1)

    def _draw_points(self, pen: Pen) -> None:
        if self.singled:
            self._draw_lit(pen, self.is_held_out, self.singled)
        else:
            super()._draw_points(pen)

    def _draw_lit(self, pen: Pen, is_lit: np.ndarray, strength: float, alphas: Any = 1) -> None:
        """Some points swell, over the others, which dim."""
        scatter = self.scatter
        alphas = alphas * np.where(is_lit, 1, 1 - (1 - DIM) * strength)
        credit = scatter.credit(self.clock.snapshot(self.run))
        rings = np.where(credit > 0, scatter.wrong_ring + 1, scatter.wrong_ring)
        ground = self.theme.background
        halo = Mark(CIRCLE, HALO * scatter.marks[-1].radius, ground, ground, 0)
        if scatter.stacks:
            scatter.stacks.draw_rings(pen.faded(self.misses), self.places, credit, scatter.rings, alphas)
            scatter.stacks.draw(pen, self.places, alphas)
            scatter.stacks.draw_lit(pen.faded(strength), self.places, is_lit * alphas)
        for chosen, lit in ((~is_lit, 0), (is_lit, strength)):
            size = 1 + self.swelling * lit
            shown = alphas * chosen * scatter.is_alone
            pen.faded(lit).marks(self.places, [halo.scaled(size)], alphas=shown)
            missed = shown * (credit < 1) * self.misses
            pen.marks(self.places, [ring.scaled(size) for ring in scatter.rings], rings, missed)
            pen.marks(self.places, [mark.scaled(size) for mark in scatter.marks], scatter.which, shown)


class SamplePlane(ScoredPlane):
    """The plane of a small sample, framed like that of all the points, which thin out to it.

    Args:
        clock: Holds the training step to show.
        crowd: The points that the sample was drawn from.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: As for a ScoredPlane.
    """

    swelling = 0.5  # less, since these have rings

    thinned = Share(1, "how far the crowd has gone, and left the sample's training points")
    returned = Share(1, "how many of the sample's held-out points have come back")

    def __init__(self, clock: Clock, crowd: Dataset, box: Box, **attributes: Any) -> None:
        self.crowd_data = crowd
        super().__init__(clock, box, **attributes)
        plot = self.axes.box
        self.crowd = Points(crowd, self.theme, min(plot.width, plot.height))

    def _axes_in(self, room: Box) -> Axes:
        plot = super()._axes_in(room).box
        return Axes(plot, filling_extent(self.crowd_data, plot))

    def _draw_points(self, pen: Pen) -> None:
        """`singled` lights just those held-out points that are wrong."""
        crowd = self.crowd
        if self.thinned < 1:
            crowd.draw_markers(pen, self.axes(crowd.coordinates), 1 - in_turn(self.thinned, len(crowd.x), FADING))
        kept = ease(self.thinned / FADING)
        alphas = np.where(self.is_held_out, in_turn(self.returned, len(self.places), FADING), kept)
        is_wrong = self.scatter.credit(self.clock.snapshot(self.run)) < 1
        self._draw_lit(pen, self.is_held_out & is_wrong, self.singled, alphas)
