"""A polynomial's columns as a pyramid of its terms, which is pulled back from as it grows."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.features import parse_features
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.tween import fade_in
from xorjax.stage.view import View
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.notation import notation
from xorjax.words.text import Text

Factors = tuple[int, ...]  # of a term: the number of each input in it, as often as it is multiplied in

FEWEST_ROWS = 3.4  # that the view has room for, so that the first tiles are not huge
TINT = 0.3  # how much of its colour a tile takes

# Against a row's height.
TILE_HEIGHT = 0.88
TYPE_HEIGHT = 0.5
LEAST_TILE_WIDTH = 1.15
MOST_TILE_WIDTH = 2.4
TYPE_WIDTH = 0.29  # against a tile's width
TERM_ROOM = 0.75  # likewise

# In design pixels.
TERM_SIZE = 48  # terms are set once, and scaled
UNREADABLE = (0.75 * SMALLEST, SMALLEST)  # sizes over which the terms fade
HEADING_SIZE = 48
HEADING_HEIGHT = 72


def columns(inputs: int, degree: int) -> int:
    """How many products of up to `degree` of the `inputs` there are, counting the constant."""
    return math.comb(inputs + degree, degree)


class Pyramid(View):
    """Rows of one, two, three and more tiles, with a term on each. It always fills its `plot`, however many they are.

    Args:
        colours: That of the terms of each degree, from 0.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SIZE = (1250, 770)
    SLOT = Slot("columns", *SIZE)

    rows = Number(1, "how many rows there are. The last may be still growing", low=0)
    spare = Number(1, "how many times its rows the view has room for", low=1)

    def __init__(self, colours: Sequence[Colour], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.colours = colours
        room = self.box.inset(top=self.heading_height())
        height = min(room.height, room.width / LEAST_TILE_WIDTH)
        self.plot = Box.centred(room.x, room.y, min(room.width, MOST_TILE_WIDTH * height), height)
        self.top = self.plot.top - self.heading_height()

    @property
    def main_area(self) -> Box:
        return self.plot

    def heading_height(self) -> float:
        """The room that its heading needs above the tiles, in design pixels."""
        raise NotImplementedError

    def factors(self, row: int, place: int) -> Factors:
        """The term at this `place` from the left in this `row`."""
        raise NotImplementedError

    def tile(self, row: int, place: int) -> Anchor:
        """An anchor around the term at this `place` from the left in this `row`. It flies without its tile."""

        def locate() -> Box:
            tile = self._tile_box(row, place)
            return Box.centred(tile.x, tile.y, TERM_ROOM * tile.width, tile.height)

        return self.anchor(locate, partial(self._write_term, row=row, place=place))

    @property
    def pitch(self) -> np.ndarray:
        """The width and the height that one tile has at present."""
        return np.array([self.plot.width, self.plot.height]) / max(self.rows * self.spare, FEWEST_ROWS)

    def at(self, down: Any, along: Any) -> np.ndarray:
        """The places that are so many rows `down` from the tip, and so many tiles `along` from the left edge."""
        down, along = np.broadcast_arrays(down, along)
        return np.stack([along - down / 2, down], -1) * self.pitch + (self.plot.x, self.plot.top)

    def outline(self, rows: float) -> np.ndarray:
        """The corners of the triangle that so many `rows` fill: at the left, the tip, and at the right."""
        return self.at([rows, 0, rows], [0, 0, rows])

    def draw(self, pen: Pen) -> None:
        for row in reversed(range(math.ceil(self.rows))):
            for place in range(row + 1):
                self._draw_tile(pen.faded(self.rows - row), row, place)

    def _tile_box(self, row: int, place: int) -> Box:
        """A new tile swells under the row above, and so covers no other."""
        grown = self._grown(row)
        x, _ = self.at(row, place)
        _, y = self.at(row + grown / 2, place)
        width, height = grown * self.pitch
        gap = (1 - TILE_HEIGHT) * height
        return Box.centred(x, y, width - gap, height - gap)

    def _grown(self, row: int) -> float:
        return min(self.rows - row, 1)

    def tint(self, degree: int) -> Colour:
        """The colour of the tiles of this `degree`."""
        return mix(self.theme.background, self.colours[degree], TINT)

    def _draw_tile(self, pen: Pen, row: int, place: int) -> None:
        box = self._tile_box(row, place)
        factors = self.factors(row, place)
        round_end = box.height / 2
        pen.line([(box.left + round_end, box.y), (box.right - round_end, box.y)], self.tint(len(factors)), box.height)
        self._write_term(pen, row, place)

    def _write_term(self, pen: Pen, row: int, place: int) -> None:
        box = self._tile_box(row, place)
        size = self._grown(row) * float(min(self.pitch * (TYPE_WIDTH, TYPE_HEIGHT)))
        if legibility := fade_in(*UNREADABLE, size):
            ink = pen.faded(legibility).zoomed(size / TERM_SIZE, (0, 0), (box.x, box.y))
            ink.text(_written(self.factors(row, place)), 0, 0, TERM_SIZE, align=0.5)


@lru_cache(maxsize=512)
def _written(factors: Factors) -> Text:
    powers = [f"x{number}**{power}" if power > 1 else f"x{number}" for number, power in Counter(factors).items()]
    [feature] = parse_features("*".join(powers) or "1", max(factors, default=1))
    return (notation(feature),)


class DegreePyramid(Pyramid):
    """The products of two inputs, with a row for each degree. It takes Pyramid's arguments."""

    def heading_height(self) -> float:
        return HEADING_HEIGHT

    def factors(self, row: int, place: int) -> Factors:
        return (1,) * (row - place) + (2,) * place

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        degree = max(round(self.rows) - 1, 1)
        heading = self.words.label("degree", degree=degree, columns=columns(2, degree))
        middle = self.top + HEADING_SIZE / 2
        colour = self.colours[degree]
        pen.text(heading, self.box.x, middle, HEADING_SIZE, colour, align=0.5, weight=MEDIUM, fit=self.box.width)
