"""The input plane with what drives learning: each point's loss and pull, and the points that are held out."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.views.by_scene.boundary.loss_discs import LossDiscs
from xorjax.views.by_scene.boundary.pulls import ARROW_WIDTH, Pulls
from xorjax.views.by_scene.boundary.sureness import Sureness
from xorjax.views.parts import field
from xorjax.views.parts.key_entries import CLASS_RADIUS
from xorjax.views.planes.input_space import InputSpace
from xorjax.words import Words
from xorjax.words.text import Text

SWELLING = 0.3  # of a held-out point, as it is lit
HALO = 2.1  # around a held-out point, in its own radii
DIM = 0.35  # the opacity of the points that are not the subject

# Stretches of the coming of the lines that say how sure it is, as shares of its time.
TRACING = (0, 0.75)
LABELLING = (0.7, 1)


class LearningPlane(InputSpace):
    """An InputSpace that fills its box, and can show why the boundary moves.

    Its `clock`, `box` and `attributes` are as for InputSpace.
    """

    losses = Share(0, "how far the discs have grown that show each point's loss at the start")
    reach = Share(0, "how far the wrong points' pulls have grown")
    pulls = Share(1, "how much those pulls show")
    sure = Share(0, "how far the lines have been drawn that say how sure the model is at the end")
    tested = Share(0, "how far the held-out points are lit, and the others dimmed")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        self.pulling = Pulls(self.scatter, self.axes, field.filling_field(self.run.at(0), self.pen, self.axes))

    @cached_property
    def discs(self) -> LossDiscs:
        """Each point's loss at the start."""
        start = field.filling_field(self.run.at(0), self.pen, self.axes)
        scatter = self.scatter
        boundary = [self.axes(line) for line in start.boundary]
        return LossDiscs(start.snapshot, scatter.rows, self.places, scatter.radius, self.axes.box, boundary, self.theme)

    def is_pulled(self) -> bool:
        """Whether there is any pull to see at present."""
        return bool(self.pulling.at(self.field_for(self.pen)))

    def numbers(self) -> list[Anchor]:
        """An anchor around each of the losses that are written out."""
        return self.discs.anchors(self)

    @cached_property
    def sureness(self) -> Sureness:
        """How sure the model is at the end."""
        end = field.filling_field(self.run.final, self.pen, self.axes)
        return Sureness(end, self.axes, self.scatter.inked(self.pen, self.axes), self.pen, self._own_words)

    @property
    def _own_words(self) -> Words:
        """Its labels are among the words of `boundary`, whichever scene it is in."""
        return replace(self.words, scene="boundary")

    def _remarks(self) -> list[Text]:
        return [self._loss_remark(), self._own_words.label("pull"), self._own_words.label("some_pulls")]

    def _loss_remark(self) -> Text:
        return self._own_words.label("own_loss" if self.model.loss_function.measures_fit else "own_mistake")

    def draw_still(self, pen: Pen) -> None:
        super().draw_still(pen)
        theme = self.theme
        if self.losses:
            ink = pen.faded(self.losses)
            ink.dot(self._remark(ink, self._loss_remark()).mean(0), CLASS_RADIUS, theme.accent)
        if self.reach and self.pulls:
            ink = pen.faded(self.reach * self.pulls)
            start, end = self._remark(ink, self._own_words.label("some_pulls" if self.pulling.is_sample else "pull"))
            ink.arrow(start, end, theme.muted, ARROW_WIDTH)

    def _remark(self, pen: Pen, remark: Text) -> np.ndarray:
        return self.key.draw_remark(pen, self.key_left, self.key_top, remark)

    def draw_under(self, pen: Pen) -> None:
        if self.losses:
            self.discs.draw(pen, self.losses)
        if self.sure:
            self.sureness.draw_lines(pen, window(*TRACING, self.sure))

    def draw_over(self, pen: Pen) -> None:
        if self.losses:
            for index in self.discs.examples:
                self.discs.draw_example(pen.faded(self.losses), index)
        if self.sure:
            self.sureness.draw_labels(pen.faded(window(*LABELLING, self.sure)))

    def _draw_points(self, pen: Pen) -> None:
        """Points that are the subject lie over the others, which are dim."""
        dimming = self.tested or self.reach * self.pulls
        if self.losses and self.scatter.stacks:  # pies would hide the discs, and their counts cross the losses
            super()._draw_points(pen.faded(1 - self.losses))
            pen.faded(self.losses).marks(self.places, self.scatter.marks, self.scatter.which, self.scatter.nearness)
            return
        if not dimming:
            super()._draw_points(pen)
            return
        scatter = self.scatter
        snapshot = self.clock.snapshot(self.run)
        is_lit = np.isin(scatter.rows, self.data.held_out if self.tested else self.pulling.rows_at(snapshot))
        others = 1 - (1 - DIM) * dimming
        scatter.draw(pen.faded(others), self.places)
        ground = self.theme.background
        halo = Mark(CIRCLE, HALO * scatter.marks[-1].radius, ground, ground, 0)
        pen.faded(self.tested).marks(self.places[is_lit & scatter.is_alone], [halo])
        self.pulling.draw(pen.within(self.axes.box).faded(self.pulls), self.field_for(pen), self.reach)
        scatter.draw_misses(pen.faded(self.misses), self.places, snapshot, np.where(is_lit, 1, others))
        marks = [mark.scaled(1 + SWELLING * self.tested) for mark in scatter.marks] if self.tested else scatter.marks
        if self.tested and scatter.stacks:  # their held-out slices light up
            scatter.stacks.draw_lit(pen.faded(self.tested), self.places, is_lit)
            is_lit &= scatter.is_alone
        pen.marks(self.places, marks, scatter.which, is_lit * scatter.nearness)
