"""The live numbers of the balls on a loss surface."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import written_anchor
from xorjax.views.parts.rounding import weight_text
from xorjax.views.parts.run_colours import strengths
from xorjax.views.spaces.loss_surface import LossSurface
from xorjax.words.text import Text, listed, loss_text

USUAL_LOSS = "0.000"  # a name leaves room for this, so that it keeps its size as the digits change

# In design pixels.
ENTRY = 122  # the height of a number with its label
LABEL_DROP = 14
NUMBER_DROP = 54
NUMBER_SIZE = 48
HEADING = 40
ROW = 50
ROW_SIZE = 30
ROW_GAP = 14


def pair(values: np.ndarray) -> list[Writing]:
    """Two `values` in brackets, in pieces that need no typesetting when they change."""
    return list(f"({listed(map(weight_text, values))})")


class BallReadouts(LiveView):
    """Where the one ball is, and its loss.

    Args:
        surface: The ball's.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SHOWS_MANY_RUNS = True  # though it tells only of the first
    HEIGHT = 2 * ENTRY

    measured = Share(1, "how strongly the loss shows")

    def __init__(self, surface: LossSurface, box: Box, **attributes: Any) -> None:
        super().__init__(surface.clock, box, **attributes)
        self.surface = surface

    def weights(self) -> Anchor:
        """An anchor around the two numbers of the ball's place."""
        return written_anchor(self, self._write_place)

    def loss(self) -> Anchor:
        """An anchor around the loss."""
        return written_anchor(self, self._write_loss)

    def draw(self, pen: Pen) -> None:
        first, second = (axis.name for axis in self.surface.sheet.axes)
        key = "weights" if self.surface.slice.has_own_axes else "place"
        label = self.words.label(key, first=first, second=second)
        pen.text(label, 0, LABEL_DROP, LABEL, self.theme.muted, fit=self.box.width)
        self._write_place(pen)
        ink = pen.faded(self.measured)
        ink.text(self.surface.sheet.upright.name, 0, ENTRY + LABEL_DROP, LABEL, self.theme.muted, fit=self.box.width)
        self._write_loss(ink)

    def _write_place(self, pen: Pen) -> Box:
        return self._write(pen, pair(self.surface.slice.places(self.clock.snapshot().flat)), NUMBER_DROP)

    def _write_loss(self, pen: Pen) -> Box:
        return self._write(pen, list(loss_text(self.surface.height_of(self.run))), ENTRY + NUMBER_DROP)

    def _write(self, pen: Pen, number: list[Writing], top: float) -> Box:
        size = int(NUMBER_SIZE * min(self.box.width / pen.measure(number, NUMBER_SIZE, MEDIUM), 1))
        return pen.text(number, 0, top, size, self.surface.colours[0], valign=0, weight=MEDIUM)


class RunList(LiveView):
    """Each run's name and its loss, in the colour of its ball.

    Args:
        surface: The balls'.
        labels: The runs' names.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SHOWS_MANY_RUNS = True

    emphasis = Numbers(lambda view: np.zeros(len(view.runs)), "how far each run is picked out from the others")

    def __init__(self, surface: LossSurface, labels: Sequence[Text], box: Box, **attributes: Any) -> None:
        super().__init__(surface.clock, box, **attributes)
        self.surface = surface
        self.labels = labels
        self.pitch = min(ROW, (self.box.height - HEADING) / len(self.runs))
        name = max((self.pen.measure(label, ROW_SIZE) for label in labels), default=0)
        widest = name + self.pen.measure(USUAL_LOSS, ROW_SIZE)
        self.size = int(np.clip(ROW_SIZE * (self.box.width - ROW_GAP) / widest, SMALLEST, ROW_SIZE))

    @staticmethod
    def height_for(count: int) -> float:
        """The design pixels that `count` runs ask for."""
        return HEADING + count * ROW

    def label(self, index: int) -> Anchor:
        """An anchor around the name of the run at `index`."""
        write = partial(self._write_name, index=index)
        return written_anchor(self, write)

    def draw(self, pen: Pen) -> None:
        pen.text(self.surface.sheet.upright.name, self.box.right, LABEL_DROP, LABEL, self.theme.muted, align=1)
        for index, strength in enumerate(strengths(self.emphasis)):
            ink = pen.faded(strength)
            self._write_name(ink, index)
            ink.text(self._loss(index), self.box.right, self._y(index), self.size, self.surface.colours[index], align=1)

    def _y(self, index: int) -> float:
        return HEADING + (index + 0.5) * self.pitch

    def _loss(self, index: int) -> list[Writing]:
        run = self.runs[index]
        if run.diverged is not None and self.clock.step >= max(run.steps, 1):
            return [self.words.label("diverged")]
        return list(loss_text(self.surface.height_of(run)))

    def _write_name(self, pen: Pen, index: int) -> Box:
        taken = max(pen.measure(self._loss(index), self.size), pen.measure(USUAL_LOSS, self.size))
        room = self.box.width - taken - ROW_GAP
        return pen.text(self.labels[index], 0, self._y(index), self.size, self.surface.colours[index], fit=room)
