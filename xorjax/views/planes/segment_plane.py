"""The input plane with segments between points, for the argument from convexity."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.font_weights import BOLD
from xorjax.views.parts.markers import class_mark
from xorjax.views.planes.input_space import InputSpace

FADE_IN = 0.125  # the share of its length over which a segment appears

# In design pixels.
WIDTH = 8
RIM = 2  # of the background's colour, around a segment and its ends
END_RADIUS = 9
MIDDLE_RADIUS = 13
MIDDLE_RIM = 3
QUESTION_SIZE = 52
QUESTION_RISE = 44
CLAIM_OFFSET = 50  # from the middle to each class's marker
CLASH_RADIUS = 88
CLASH_EDGE = 4


class SegmentPlane(InputSpace):
    """The input plane with segments that can be drawn out, moved, and marked in the middle.

    Args:
        clock: Holds the training step to show.
        segments: The two ends of each, (segments, 2, 2), in the data's units.
        classes: For each, the class whose colour it has.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        plane = SegmentPlane(clock, [[(0, 0), (1, 1)]], [0])
        self.play(plane.to(1.5, drawn=1))
    """

    segments = Numbers(lambda view: np.zeros((len(view.classes), 2, 2)), "the ends of each segment")
    drawn = Numbers(lambda view: np.zeros(len(view.classes)), "how much of each segment shows, from 0 to 1")
    midpoint = Share(0, "how much the middle of the last segment shows")
    both = Share(0, "how far both classes have claimed that middle")

    def __init__(
        self, clock: Clock, segments: Any, classes: Sequence[int], box: Box | None = None, **attributes: Any
    ) -> None:
        super().__init__(clock, box, segments=segments, **attributes)
        self.classes = classes

    def draw_under(self, pen: Pen) -> None:
        for index in range(len(self.classes)):
            self.draw_segment(pen, index)

    def drawn_part(self, index: int) -> np.ndarray:
        """The ends of as much as shows of the segment at `index`, in the data's units."""
        start, end = self.segments[index]
        return np.array([start, start + self.drawn[index] * (end - start)])

    def draw_segment(self, pen: Pen, index: int) -> None:
        """Draw the segment at `index` with `pen`, in the colour of its class's points."""
        background = self.theme.background
        colour = class_mark(self.theme, self.classes[index], END_RADIUS).fill or background
        ends = self.axes(self.drawn_part(index))
        ink = pen.faded(self.drawn[index] / FADE_IN)
        ink.line(ends, background, WIDTH + 2 * RIM)
        ink.line(ends, colour, WIDTH)
        ink.marks(ends, [Mark(CIRCLE, END_RADIUS, colour, background, RIM)])

    def draw_over(self, pen: Pen) -> None:
        theme = self.theme
        middle = self.axes(self.segments[-1].mean(0))
        x, y = middle
        marking = pen.faded(self.midpoint)
        marking.dot(middle, MIDDLE_RADIUS, theme.accent, theme.background, MIDDLE_RIM)
        asking = marking.faded(1 - 2 * self.both)
        asking.text("?", x, y - QUESTION_RISE, QUESTION_SIZE, theme.accent, align=0.5, valign=1, weight=BOLD)

        claiming = pen.faded(self.both)
        offset = CLAIM_OFFSET * self.both
        claiming.marks([(x - offset, y), (x + offset, y)], self.scatter.marks, which=[0, 1])
        claiming.marks([middle], [Mark(CIRCLE, CLASH_RADIUS, None, theme.wrong, CLASH_EDGE)])
