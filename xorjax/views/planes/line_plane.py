"""The data's plane, with a line and coordinates that can be carried off."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.weight_space import POINT_RADIUS, POINT_RIM
from xorjax.words.text import Math, short

TAG_DROP = 3.5  # from a point to its coordinates, in its radii
DIGIT_HEIGHT = 1.3  # in multiples of the type's size

# In design pixels.
LIT_WIDTH = 9
TAG_SIZE = 48


class LinePlane(InputSpace):
    """An InputSpace that fills its box. Its `clock`, `box` and `attributes` are as for that."""

    line_lit = Share(0, "how much a copy of the line shows, in the colour of the weights")
    gathered = Share(0, "how far that copy has shrunk to a point")
    tagged = Share(0, "how much each point's coordinates show")

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)

    def gathered_line(self) -> Anchor:
        """An anchor around the point to which the line shrinks."""

        def locate() -> Box:
            return Box(*self._line_ends().mean(0), 0, 0).grown(POINT_RADIUS + POINT_RIM)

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
        pieces = [Math(f'"{text}"', text) for text in ("(", first, ", ", second, ")")]
        widths = [self.pen.measure(piece, TAG_SIZE) for piece in pieces]
        x, y = self._place(row)
        lefts = x - sum(widths) / 2 + np.cumsum([0, *widths[:-1]])
        height = DIGIT_HEIGHT * TAG_SIZE
        top = y + TAG_DROP * self.scatter.radius - height / 2
        return [(piece, Box(left, top, width, height)) for piece, left, width in zip(pieces, lefts, widths)]

    def _write(self, pen: Pen, row: int, piece: Math, box: Box) -> None:
        pen.text(piece, box.left, box.y, TAG_SIZE, self.theme.classes[self.data.y[row]])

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
