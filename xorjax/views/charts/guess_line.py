"""The dashed line at the loss of guessing, and its name."""

import math

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.views.charts.label_room import LABEL_INSET, LabelRoom
from xorjax.views.parts.key import LINE_ROOM, draw_line_entry
from xorjax.words import Words
from xorjax.words.text import Math, Text, decimal

# In design pixels.
WIDTH = 2
DASH = (8, 10)
NAME_OFFSET = 27  # from the line to the middle of its name


def guess_name(guess: float, run: Run, words: Words) -> Text:
    """What `words` call the loss of a `guess` on the data of `run`. For equal classes, it is a logarithm."""
    classes = len(run.data.classes)
    is_even = classes > 1 and run.model.loss_function.gives_probability and abs(guess - math.log(classes)) < 1e-5
    return words.label("guessing", loss=Math(f"ln {classes}") if is_even else decimal(guess, 3))


class GuessLine:
    """A dashed level line with its name beside it or, where curves leave no room, apart after a sample of the line.

    `place` is that of the name, or None if the plot has no room for it at all.

    Args:
        pen: Measures the name.
        name: What to call it.
        y: Its level, in design pixels.
        room: That of its chart, in which it takes its own.
        at_start: Whether the name is best under the line's start, and not over its end.
    """

    def __init__(self, pen: Pen, name: Text, y: float, room: LabelRoom, *, at_start: bool) -> None:
        self.name = name
        self._line = room.take(Box.centred(room.plot.x, y, room.plot.width, WIDTH))
        width = pen.measure(name, SMALLEST) + 2 * LABEL_INSET
        over_and_under = zip(room.row(y - NAME_OFFSET, width), room.row(y + NAME_OFFSET, width))
        beside = [box for pair in over_and_under for box in pair]
        self._beside = room.claim(reversed(beside) if at_start else beside)
        self.place = self._beside or room.claim(room.around(y, LINE_ROOM + width))

    def draw(self, pen: Pen) -> None:
        """Draw the line with `pen`, and its name if that has a place."""
        line = self._line
        muted = pen.theme.muted
        pen.line([(line.left, line.y), (line.right, line.y)], muted, WIDTH, DASH)
        if self._beside:
            pen.text(self.name, self._beside.x, self._beside.y, SMALLEST, muted, align=0.5)
        elif self.place:
            draw_line_entry(pen, self.place.left + LABEL_INSET, self.place.y, self.name, muted, WIDTH, DASH)
