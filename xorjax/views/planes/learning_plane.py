"""The input plane with what drives learning: each point's loss and pull, and the points that are held out."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.story.direction import DIMMED
from xorjax.views.parts import field
from xorjax.views.parts.key import CLASS_RADIUS
from xorjax.views.parts.loss_discs import LossDiscs
from xorjax.views.parts.pulls import ARROW_WIDTH, Pulls
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import Text, short

HALO = 2.4  # around a held-out point, in its own radii
HALO_OPACITY = 0.75


class LearningPlane(InputSpace):
    """An InputSpace that fills its box, and can show why the boundary moves. It takes InputSpace's arguments."""

    losses = Share(0, "how far the discs have grown that show each point's loss at the start")
    reach = Share(0, "how far the wrong points' pulls have grown")
    pulls = Share(1, "how much those pulls show")
    tested = Share(0, "how far the held-out points are lit, and the others dimmed")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        self.pulling = Pulls(self.scatter, self.axes, self.run.at(0))

    @cached_property
    def discs(self) -> LossDiscs:
        """Each point's loss at the start."""
        return LossDiscs(self.scatter, self.axes, self.run.at(0), self.theme)

    def is_pulled(self) -> bool:
        """Whether there is any pull to see at present."""
        return bool(self.pulling.at(self.field_for(self.pen)))

    def numbers(self) -> list[Anchor]:
        """An anchor around each of the losses that are written out or, if none is, one empty anchor."""
        discs = self.discs
        if not discs.examples:
            return [self.anchor(lambda: Box.centred(self.box.x, self.box.y, 1, 1), lambda pen: None)]
        return [
            self.anchor(partial(discs.examples.__getitem__, index), partial(discs.write_number, index=index))
            for index in discs.examples
        ]

    def _remarks(self) -> list[Text]:
        return [self._loss_remark(), self.words.label("pull"), self.words.label("some_pulls"), self._contour_remark()]

    def _loss_remark(self) -> Text:
        return self.words.label("own_loss" if self.model.loss_function.measures_fit else "own_mistake")

    def _contour_remark(self) -> Text:
        if self.model.loss_function.gives_probability:
            return self.words.label("odds_contours", times=field.ODDS_BETWEEN_CONTOURS)
        return self.words.label("score_contours", gap=short(field.SCORE_BETWEEN_CONTOURS))

    def draw_still(self, pen: Pen) -> None:
        super().draw_still(pen)
        theme = self.theme
        if self.losses:
            ink = pen.faded(self.losses)
            ink.dot(self._remark(ink, self._loss_remark()).mean(0), CLASS_RADIUS, theme.accent)
        if self.reach and self.pulls:
            ink = pen.faded(self.reach * self.pulls)
            start, end = self._remark(ink, self.words.label("some_pulls" if self.pulling.is_sample else "pull"))
            ink.arrow(start, end, theme.muted, ARROW_WIDTH)

    def _remark(self, pen: Pen, remark: Text) -> np.ndarray:
        return self.key.draw_remark(pen, self.key_left, self.key_top, remark)

    def draw_under(self, pen: Pen) -> None:
        if self.losses:
            self.discs.draw(pen, self.losses)
        self.pulling.draw(pen.faded(self.pulls), self.field_for(pen), self.reach)

    def draw_over(self, pen: Pen) -> None:
        if self.losses:
            for index in self.discs.examples:
                self.discs.draw_example(pen.faded(self.losses), index)
        if self.contours and self.field_for(pen).contours:
            ink = pen.faded(self.contours)
            ink.line(self._remark(ink, self._contour_remark()), self.theme.muted, field.CONTOUR_WIDTH)

    def _draw_points(self, pen: Pen) -> None:
        if not self.tested:
            super()._draw_points(pen)
            return
        scatter = self.scatter
        is_held_out = ~self.data.in_training[scatter.rows]
        alphas = np.where(is_held_out, 1, 1 - (1 - DIMMED) * self.tested)
        ground = self.theme.background
        halo = scatter.marks[-1]
        halo = halo._replace(shape=CIRCLE, radius=HALO * halo.radius, fill=ground, edge_width=0)
        pen.marks(self.places, scatter.marks, scatter.which, np.where(is_held_out, 0, alphas))
        pen.faded(HALO_OPACITY * self.tested).marks(self.places[is_held_out], [halo])
        scatter.draw_misses(pen.faded(self.misses), self.places, self.clock.snapshot(self.run), alphas)
        pen.marks(self.places, scatter.marks, scatter.which, is_held_out)
