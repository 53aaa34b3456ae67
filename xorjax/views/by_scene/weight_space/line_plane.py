"""The data's plane, with a line and coordinates that can be carried off."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.notation import upright
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.weight_space import POINT_RADIUS, POINT_RIM
from xorjax.words.language import list_mark
from xorjax.words.text import Math, short

PLOT_IN_TAGS = 9  # a plot's shorter side, against the size of the coordinates' type
DIGIT_HEIGHT = 1.2  # in multiples of the type's size

# In design pixels.
LIT_WIDTH = 9
LARGEST_TAG = 48
TAG_GAP = 14  # under a marker, which leaves room for a ring


class LinePlane(InputSpace):
    """An InputSpace that fills its box. Its `clock`, `box` and `attributes` are as for that."""

    line_lit = Share(0, "how much a copy of the line shows, in the colour of the weights")
    gathered = Share(0, "how far that copy has shrunk to a point")
    tagged = Share(0, "how much each point's coordinates show")

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        plot = self.axes.box
        self.tag_size = int(np.clip(min(plot.width, plot.height) / PLOT_IN_TAGS, SMALLEST, LARGEST_TAG))

    def gathered_line(self) -> Anchor:
        """An anchor around the point to which the line shrinks."""

        def locate() -> Box:
            return Box.around(self._line_ends().mean(0)[None]).grown(POINT_RADIUS + POINT_RIM)

        return self.anchor(locate, self._draw_gathered)

    def coordinate(self, row: int, which: int) -> Anchor:
        """An anchor around one number in the tag of this `row` of the data: `which` is 0 for x₁, and 1 for x₂."""
        piece, box = self._tag(row)[1 + 2 * which]
        return self.anchor(lambda: box, lambda pen: self._write(pen, row, piece, box))

    def _line_ends(self) -> np.ndarray:
        """Where the line leaves the plot. With no line in view, both are its centre."""
        plot = self.axes.box
        lines = self.field_for(self.pen).boundary
        if not lines:
            return np.array([(plot.x, plot.y)] * 2)
        return self.axes(lines[0][[0, -1]])

    def _tag(self, row: int) -> list[tuple[Math, Box]]:
        """The pieces of "(0, 1)", each with its place."""
        first, second = (short(value) for value in self.data.x[row])
        pieces = [upright(text) for text in ("(", first, f"{list_mark()} ", second, ")")]
        widths = [self.pen.measure(piece, self.tag_size) for piece in pieces]
        place = self._place(row)
        lefts = place[0] - sum(widths) / 2 + np.cumsum([0, *widths[:-1]])
        height = DIGIT_HEIGHT * self.tag_size
        top = self.scatter.marker_box(row, place).bottom + TAG_GAP
        return [(piece, Box(left, top, width, height)) for piece, left, width in zip(pieces, lefts, widths)]

    def _write(self, pen: Pen, row: int, piece: Math, box: Box) -> None:
        pen.text(piece, box.left, box.y, self.tag_size, self.theme.classes[self.data.y[row]])

    def _draw_gathered(self, pen: Pen) -> None:
        pen.dot(self._line_ends().mean(0), POINT_RADIUS, self.theme.accent, self.theme.background, POINT_RIM)

    def draw_over(self, pen: Pen) -> None:
        if self.line_lit:
            ink = pen.within(self.axes.box).faded(self.line_lit)
            ends = self._line_ends()
            self._draw_gathered(ink.faded(self.gathered))
            ink.line(ends + self.gathered * (ends.mean(0) - ends), self.theme.accent, LIT_WIDTH)
        if self.tagged:
            for row in range(len(self.data.x)):
                for piece, box in self._tag(row):
                    self._write(pen.faded(self.tagged), row, piece, box)
