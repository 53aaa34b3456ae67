"""The curve over one input, with what drives learning: each point's loss and pull."""

from functools import cached_property

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.views.by_scene.boundary.loss_discs import LossDiscs
from xorjax.views.parts.easing import leaving
from xorjax.views.parts.halo import draw_halo
from xorjax.views.parts.key_entries import CLASS_RADIUS
from xorjax.views.parts.response_curves import ResponseCurves
from xorjax.views.planes.input_curve import InputCurve
from xorjax.words.text import Text

PULL = 0.45  # an arrow's length, as a share of its point's distance from the curve
MOST_PULLS = 40

# In design pixels.
SHORTEST_PULL = 12
PULL_WIDTH = 3.5
HALO = 22


class LearningCurve(InputCurve):
    """An InputCurve that can show why the curve moves. Its arguments are the same."""

    losses = Share(0, "how far the discs have grown that show each point's loss at the start")
    reach = Share(0, "how far the points' pulls have grown")
    pulls = Share(1, "how much those pulls show")
    sure = Share(0, "how far the thresholds are lit at the end")

    @cached_property
    def discs(self) -> LossDiscs:
        """Each point's loss at the start, with the points at their heights."""
        start = ResponseCurves(self.run.at(0), self.axes)
        places = self.places_of(self.rug.rows, raised=1)
        bases = self.bases(raised=1)
        plot = self.axes.box
        between = plot._replace(top=bases[1], height=bases[-1] - bases[1])  # clear of the piles and the bars
        lines = [line for curve in start.lines() for line in curve if len(line) > 1]
        lines += [np.array([(x, plot.top), (x, plot.bottom)]) for x, _ in start.crossings]
        return LossDiscs(start.snapshot, self.rug.rows, places, self.rug.radius, between, lines, self.theme)

    def is_pulled(self) -> bool:
        """Whether there is any pull to see at the start."""
        return bool(len(self._pulls(ResponseCurves(self.run.at(0), self.axes))))

    def numbers(self) -> list[Anchor]:
        """An anchor around each of the losses that are written out."""
        return self.discs.anchors(self)

    def _remarks(self) -> list[Text]:
        loss = "own_loss" if self.model.loss_function.measures_fit else "own_mistake"
        return [*super()._remarks(), self.own_words.label(loss), self.own_words.label("pull")]

    def _draw_remark(self, pen: Pen) -> None:
        """One at a time, in the one place."""
        _, loss, pull = self._remarks()
        pulling = self.reach * self.pulls
        super()._draw_remark(pen.faded(leaving(max(self.losses, pulling))))
        ink = pen.faded(leaving(1 - self.losses))
        ink.dot(self.remark(ink, loss).mean(0), CLASS_RADIUS, self.theme.accent)
        ink = pen.faded(leaving(1 - pulling))
        start, end = self.remark(ink, pull)
        ink.arrow(start, end, self.theme.text, PULL_WIDTH)

    def _pulls(self, curves: ResponseCurves) -> np.ndarray:
        """Arrows from the `curves` towards the points. A loss's slope in a score is in proportion to that distance."""
        lines = self.gap_lines(curves)
        points, starts = lines[:: 1 + len(lines) // MOST_PULLS].transpose(1, 0, 2)
        ways = PULL * (points - starts)
        if not self.model.loss_function.measures_fit:  # every mistake pulls alike
            ways = np.sign(ways) * 4 * SHORTEST_PULL
        return np.stack([starts, ways], axis=1)[abs(ways[:, 1]) > SHORTEST_PULL]

    def draw_under(self, pen: Pen, curves: ResponseCurves) -> None:
        pulling = self.reach * self.pulls
        super().draw_under(pen.faded(1 - max(self.losses, pulling) / 2), curves)
        if self.losses:
            self.discs.draw(pen, self.losses)
        if pulling:
            for start, way in self._pulls(curves):
                pen.faded(self.pulls).arrow(start, start + self.reach * way, self.theme.text, PULL_WIDTH)
        if self.sure:
            for place in curves.crossings:
                draw_halo(pen.faded(self.sure * curves.presence), place, HALO)

    def draw_over(self, pen: Pen) -> None:
        if self.losses:
            for index in self.discs.examples:
                self.discs.draw_example(pen.faded(self.losses), index)
