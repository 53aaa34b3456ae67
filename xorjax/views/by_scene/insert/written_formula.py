"""A lecturer's formula, which is written line by line."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.formulas import WEIGHT, set_formula
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.attributes import Number
from xorjax.stage.tween import Tween, ease, steady, window
from xorjax.stage.view import View

WET = 4  # the length of the fresh ink behind the nib, in em
STRIPS = 32  # in which that is shaded
SHOWING = (0, 0.35)  # the stretch of it in which it comes up, in the accent's colour
DRYING = (0.35, 1)  # and that in which it takes the text's
EM_A_SECOND = 8
LINE_SECONDS = (1.4, 2.6)  # the fewest and the most
SLACK = 3  # design pixels round a line's ink


class WrittenFormula(View):
    """The LaTeX `formula`, as large as suits the `room`."""

    is_picture = False

    written = Number(0, "how many of its lines have been written", low=0)

    def __init__(self, formula: str, room: Box) -> None:
        super().__init__(room)
        self.formula = set_formula(formula, self.theme.font, room.width, room.height)
        ink = self.formula.ink
        self.corner = self.box.x - ink.x, self.box.y - ink.y
        self.lines = [line.shifted(*self.corner).grown(SLACK) for line in self.formula.lines]

    def write(self, index: int) -> Tween:
        """Write the line at `index`, at the pace of a hand."""
        length = self.lines[index].width / self.formula.size + WET
        return Tween(self, float(np.clip(length / EM_A_SECOND, *LINE_SECONDS)), steady, written=index + 1)

    def draw(self, pen: Pen) -> None:
        if self.written >= len(self.lines):
            self._letter(pen, self.theme.text)
            return
        for index, line in enumerate(self.lines):
            if self.written >= index + 1:
                self._letter(pen.within(line), self.theme.text)
            elif self.written > index:
                self._draw_in_part(pen, line, self.written - index)

    def _draw_in_part(self, pen: Pen, line: Box, share: float) -> None:
        wet = WET * self.formula.size
        nib = line.left + (share + ease(share)) / 2 * (line.width + wet)
        if nib - wet > line.left:
            self._letter(pen.within(line._replace(width=nib - wet - line.left)), self.theme.text)
        for age in np.arange(1, STRIPS + 1) / STRIPS:
            strip = Box(nib - age * wet, line.top, wet / STRIPS, line.height).overlap(line)
            if strip.width:
                colour = mix(self.theme.accent, self.theme.text, window(*DRYING, age))
                self._letter(pen.within(strip).faded(window(*SHOWING, age)), colour)

    def _letter(self, pen: Pen, colour: Colour) -> None:
        pen.text(self.formula.text, *self.corner, self.formula.size, colour, valign=0, weight=WEIGHT)
