"""A model at a glance: what it learned, how well it does, and how large it is."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.views.charts.templates import Templates
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.words.text import percent

# In design pixels.
ACCURACY_SIZE = 72
ACCURACY_HEIGHT = 92
ACCURACY_MARGIN = 10


class ModelCard(Templates):
    """A run's templates, between a heading that gives its size and its held-out accuracy.

    Args:
        clock: The training step to show.
        run: The one to show.
        heading: The line above the images.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    FOOT = ACCURACY_HEIGHT

    def __init__(self, clock: Clock, run: Run, heading: Writing, box: Box, **attributes: Any) -> None:
        super().__init__(clock, run, heading, box, index=clock.runs.index(run), **attributes)

    def size(self) -> Anchor:
        """An anchor around the heading."""
        return self.anchor(lambda: self._write_heading(self.pen.aside()))

    def accuracy(self) -> Anchor:
        """An anchor around the accuracy."""
        return self.anchor(lambda: self._write_accuracy(self.pen.aside()).grown(ACCURACY_MARGIN), self._write_accuracy)

    def _write_accuracy(self, pen: Pen) -> Box:
        images = self.main_area
        number = percent(self.clock.metrics(self.run).test_accuracy)
        y = images.bottom + ACCURACY_HEIGHT / 2
        return pen.text(number, images.x, y, ACCURACY_SIZE, self.colour, align=0.5, weight=MEDIUM)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        self._write_accuracy(pen)
