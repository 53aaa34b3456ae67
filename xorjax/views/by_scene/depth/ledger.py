"""A count for each layer, with a bar."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers
from xorjax.stage.view import View
from xorjax.views.parts.font_weights import BOLD
from xorjax.words.text import Text, whole

WAITING = 0.4  # the opacity of a name whose count has yet to come

# In design pixels.
HEADING_SIZE = 30
HEADING_HEIGHT = 64
NUMBER_SIZE = 48
NUMBER_HEIGHT = 68
ROW_HEIGHT = 130  # at most
BAR_HEIGHT = 14
NAME_RISE = 17  # from the bar to the baseline of its name and its number
GAP = 12  # between those two


class Row(NamedTuple):
    """One line of a Ledger."""

    name: Text
    number: int
    colour: Colour


class Ledger(View):
    """Named counts under a heading, each over a bar.

    Args:
        heading: What is counted.
        rows: From the top down.
        full: The count that fills a bar.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    grown = Numbers(lambda view: np.zeros(len(view.rows)), "how far each bar has grown")

    def __init__(self, heading: Text, rows: Sequence[Row], full: int, box: Box, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.heading = heading
        self.rows = rows
        self.full = full
        height = min(self.box.height, HEADING_HEIGHT + ROW_HEIGHT * len(rows))
        self.used = Box.centred(self.box.x, self.box.y, self.box.width, height)
        self.cells = self.used.inset(top=HEADING_HEIGHT).cells(len(rows), columns=1)

    def up_to(self, index: int) -> np.ndarray:
        """A value for `grown` with which the bars stand as far as the one at `index`."""
        return (np.arange(len(self.rows)) <= index).astype(float)

    def number(self, index: int) -> Anchor:
        """An anchor around the count at `index`."""
        bar = self._bar(index)
        width = self.pen.measure(whole(self.rows[index].number), NUMBER_SIZE, BOLD)
        box = Box(bar.right - width, bar.top - NUMBER_HEIGHT, width, NUMBER_HEIGHT)
        return self.anchor(lambda: box, lambda pen: self._write_number(pen, index))

    def draw(self, pen: Pen) -> None:
        pen.text(self.heading, 0, self.used.top + HEADING_HEIGHT / 2, HEADING_SIZE, fit=self.box.width)
        for index, (row, grown) in enumerate(zip(self.rows, self.grown)):
            bar = self._bar(index)
            pen.fill(bar.corners, self.theme.panel)
            pen.fill(bar._replace(width=bar.width * grown * row.number / self.full).corners, row.colour)
            number = self._write_number(pen, index)
            ink = pen.faded(WAITING + (1 - WAITING) * grown)
            ink.text(row.name, bar.left, bar.top - NAME_RISE, LABEL, row.colour, valign=1, fit=number.left - GAP)

    def _bar(self, index: int) -> Box:
        cell = self.cells[index]
        return cell.inset(top=cell.height - BAR_HEIGHT)

    def _write_number(self, pen: Pen, index: int) -> Box:
        bar = self._bar(index)
        number = whole(self.rows[index].number)
        return pen.text(number, bar.right, bar.top - NAME_RISE, NUMBER_SIZE, align=1, valign=1, weight=BOLD)
