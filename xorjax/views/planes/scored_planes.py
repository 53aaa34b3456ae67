"""Input planes that carry their accuracies: of all the points, and of a sample that they thin out to."""

from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.points import Points
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.insets import Heading
from xorjax.words.text import percent

MEDIUM = 500  # the weight of the numbers
PLATE_OPACITY = 0.85
DIM = 0.25  # the opacity of the points that are not the subject
HALO = 2.2  # the dark disc behind a lit point, in its own radii
SWELLING = 0.5  # of a point, as it is lit
FADING = 0.25  # how long one point takes to go, against the wait from the first to the last

# In design pixels.
SCORE_SIZE = 40
LABEL_SIZE = 28
PLATE_HEIGHT = 60
PLATE_PADDING = 16
WORD_GAP = 10
SYMBOL_SIZE = 30


class ScoredPlane(InputSpace):
    """An InputSpace that fills its box, with its accuracies in a corner.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        heading: What stands before them, if anything.
        **attributes: As for an InputSpace.
    """

    trained = Share(1, "how much the accuracy on the training points shows")
    tested = Share(1, "how much the accuracy on the held-out points shows")
    singled = Share(0, "how far the held-out points are lit, and the others dimmed")

    def __init__(self, clock: Clock, box: Box, heading: Heading | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        self.heading = heading
        self.is_held_out = ~self.data.in_training[self.scatter.rows]

    def axis(self, index: int) -> Anchor:
        """An anchor at the far end of the level axis or, for an `index` of 1, the upright one. Its copy is a symbol."""
        plot = self.axes.box
        x, y = (plot.left, plot.top) if index else (plot.right, plot.bottom)
        box = Box(x, y, 0, 0).grown(SYMBOL_SIZE)
        return self.anchor(lambda: box, lambda pen: pen.text(symbol("x", index + 1), x, y, SYMBOL_SIZE, align=0.5))

    def score(self, name: str) -> Anchor:
        """An anchor around the accuracy with this `name`: "on_training" or "on_test"."""
        return self.anchor(lambda: self._plates()[name])

    def _plates(self) -> dict[str, Box]:
        """Side by side from the plot's top left corner: the heading's, and one for each accuracy."""
        measure = self.pen.measure
        widths = {"heading": measure(self.heading.name, SCORE_SIZE, MEDIUM) if self.heading else 0}
        for name in ("on_training", "on_test"):
            widths[name] = self._number_width() + WORD_GAP + measure(self.words.label(name), LABEL_SIZE)
        plot = self.axes.box
        left = plot.left
        plates = {}
        for name, width in widths.items():
            plates[name] = Box(left, plot.top, round(width + 2 * PLATE_PADDING), PLATE_HEIGHT)
            left = plates[name].right
        return plates

    def _number_width(self) -> float:
        return self.pen.measure(list("99.9%"), SCORE_SIZE, MEDIUM)

    def draw_over(self, pen: Pen) -> None:
        if self.heading:
            self._draw_heading(pen, self.heading)
        metrics = self.clock.metrics(self.run)
        self._draw_score(pen.faded(self.trained * self.field), "on_training", metrics.accuracy)
        self._draw_score(pen.faded(self.tested * self.field), "on_test", metrics.test_accuracy)

    def _draw_heading(self, pen: Pen, heading: Heading) -> None:
        plate = self._plates()["heading"]
        baseline = plate.bottom - PLATE_PADDING
        pen.faded(PLATE_OPACITY).fill(plate.corners, self.theme.background)
        pen.text(heading.name, plate.x, baseline, SCORE_SIZE, heading.colour, align=0.5, valign=1, weight=MEDIUM)

    def _draw_score(self, pen: Pen, name: str, accuracy: float) -> None:
        plate = self._plates()[name]
        x = plate.left + PLATE_PADDING + self._number_width()
        baseline = plate.bottom - PLATE_PADDING
        pen.faded(PLATE_OPACITY).fill(plate.corners, self.theme.background)
        pen.text(list(percent(accuracy)), x, baseline, SCORE_SIZE, align=1, valign=1, weight=MEDIUM)
        pen.text(self.words.label(name), x + WORD_GAP, baseline, LABEL_SIZE, self.theme.muted, valign=1)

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
        for chosen, swelling in ((~is_lit, 0), (is_lit, strength)):
            size = 1 + SWELLING * swelling
            shown = alphas * chosen
            pen.faded(swelling).marks(self.places, [halo.scaled(size)], alphas=shown)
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
            pen.marks(self.axes(crowd.x), crowd.marks, crowd.which, 1 - _in_turn(self.thinned, len(crowd.x)))
        kept = ease(self.thinned / FADING)
        alphas = np.where(self.is_held_out, _in_turn(self.returned, len(self.places)), kept)
        is_wrong = self.scatter.credit(self.clock.snapshot(self.run)) < 1
        self._draw_lit(pen, self.is_held_out & is_wrong, self.singled, alphas)


def _in_turn(share: float, count: int) -> np.ndarray:
    """So many shares, which go from 0 to 1 one after another as `share` does."""
    return ease(((1 + FADING) * share - np.linspace(0, 1, count)) / FADING)
