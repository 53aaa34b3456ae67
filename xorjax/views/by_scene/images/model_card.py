"""A model at a glance: what it learned, how well it does, and how large it is."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.charts.templates import Templates
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.words.text import percent

LONGEST_BAR = 0.65  # of the view's width

# In design pixels.
ACCURACY_SIZE = 72
ACCURACY_HEIGHT = 92
ACCURACY_MARGIN = 10
BAR_HEIGHT = 7
BAR_GAP = 5  # above the images


class ModelCard(Templates):
    """A run's templates, between a bar for its number of parameters and its held-out accuracy.

    Args:
        clock: The training step to show. The largest of its models has a bar of full length.
        run: The one to show.
        heading: The line above the images.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    FOOT = ACCURACY_HEIGHT

    sized = Share(0, "how far the bar has grown")

    def __init__(self, clock: Clock, run: Run, heading: Writing, box: Box, **attributes: Any) -> None:
        super().__init__(clock, run, heading, box, index=clock.runs.index(run), **attributes)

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
        if self.sized:
            images = self.main_area
            largest = max(run.model.parameters for run in self.clock.runs)
            length = LONGEST_BAR * self.box.width * min(self.model.parameters / largest, self.sized)
            pen.fill(Box(images.left, images.top - BAR_GAP - BAR_HEIGHT, length, BAR_HEIGHT).corners, self.colour)
