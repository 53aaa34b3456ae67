"""A polynomial's columns as a pyramid of its terms, which is pulled back from as it grows."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.features import parse_features
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.views.parts.notation import notation
from xorjax.words.text import Text

Factors = tuple[int, ...]  # of a term: the number of each input in it, as often as it is multiplied in

FEWEST_ROWS = 3.4  # that the view has room for, so that the first tiles are not huge
TINT = 0.3  # how much of its colour a tile takes
LATTICE_TINT = 0.7  # and how much more a line of the lattice does
MELTING = (16, 32)  # rows, over which the tiles run together into a lattice

# Against a row's height.
TILE_HEIGHT = 0.88
TYPE_HEIGHT = 0.5
LEAST_TILE_WIDTH = 1.15
TYPE_WIDTH = 0.31  # against a tile's width

# In design pixels.
TERM_SIZE = 48  # terms are set once, and scaled
UNREADABLE = (0.75 * SMALLEST, SMALLEST)  # sizes over which the terms fade
LATTICE_WIDTH = 2
LATTICE_FADE = (math.log(5), math.log(90))  # of the distance between its lines, over which they come in
EDGE_WIDTH = 3
EDGE_DASH = (12, 14)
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

    rows = Number(1, "how many rows there are. The last may be on its way out of the one above", low=0)
    spare = Number(1, "how many times its rows the view has room for", low=1)

    def __init__(self, colours: Sequence[Colour], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.colours = colours
        room = self.box.inset(top=self.heading_height())
        height = min(room.height, room.width / LEAST_TILE_WIDTH)
        self.plot = Box.centred(room.x, room.y, room.width, height)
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
        """An anchor around the tile at this `place` from the left in this `row`."""
        return self.anchor(partial(self._tile_box, row, place), partial(self._draw_tile, row=row, place=place))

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
        """A new tile slides out from under one in the row above."""
        above = self.at(row - 0.5, min(place, row - 1) + 0.25)
        home = self.at(row + 0.5, place + 0.25)
        x, y = above + min(max(self.rows - row, 0), 1) * (home - above)
        width, height = self.pitch
        gap = (1 - TILE_HEIGHT) * height
        return Box.centred(x, y, width - gap, height - gap)

    def _tint(self, degree: int) -> Colour:
        return mix(self.theme.background, self.colours[degree], TINT)

    def _draw_tile(self, pen: Pen, row: int, place: int) -> None:
        box = self._tile_box(row, place)
        factors = self.factors(row, place)
        round_end = box.height / 2
        pen.line([(box.left + round_end, box.y), (box.right - round_end, box.y)], self._tint(len(factors)), box.height)
        size = float(min(self.pitch * (TYPE_WIDTH, TYPE_HEIGHT)))
        if legibility := _ramp(*UNREADABLE, size):
            ink = pen.faded(legibility).zoomed(size / TERM_SIZE, (0, 0), (box.x, box.y))
            ink.text(_written(factors), 0, 0, TERM_SIZE, align=0.5)


def _ramp(low: float, high: float, value: float) -> float:
    """Eases from 0 to 1 as `value` goes from `low` to `high`."""
    return float(ease((value - low) / (high - low)))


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
        pen.text(heading, self.box.x, middle, HEADING_SIZE, colour, align=0.5, weight=500, fit=self.box.width)


CROWDED = (0.15, 0.25)  # shares of the height, from the tip: with the next milestone here, the one before fades

# In design pixels.
ROOMY = 1600  # from this width on, the heading stands in the corner beside the tip
COUNT_HEIGHT = 220
NAME_MIDDLE = 26
LABEL_MIDDLE = 92
LABEL_SIZE = 30
COUNT_MIDDLE = 152
COUNT_SIZE = 72
MILESTONE_SIZE = 34
MILESTONE_LINE = 42
LEADER = 60
LEADER_GAP = 12


class InputPyramid(Pyramid):
    """The products up to degree 2, with a row for each input: itself, times 1 and times each input so far.

    Args:
        milestones: A name for each of some rising numbers of inputs. Those that are passed stay marked.
        colours: As for a Pyramid, as are `box` and `attributes`.
    """

    asked = Share(0, "how far the heading has turned into a question about the last milestone")

    def __init__(self, milestones: Mapping[int, Text], colours: Sequence[Colour], box: Box, **attributes: Any) -> None:
        super().__init__(colours, box, **attributes)
        self.milestones = milestones

    def heading_height(self) -> float:
        return 0 if self.box.width >= ROOMY else COUNT_HEIGHT

    def factors(self, row: int, place: int) -> Factors:
        return tuple(number for number in (place, row) if number)

    def term(self, *factors: int) -> Anchor:
        """An anchor around the tile of one input or of the product of two, whose numbers are `factors`."""
        return self.tile(max(factors), min(factors) if len(factors) > 1 else 0)

    def growing(self, first: int, last: int) -> Callable[[float], float]:
        """A target for `rows`, from the `first` number of inputs to the `last`, that pulls back at an even pace."""
        return lambda share: round((first + 1) * ((last + 1) / (first + 1)) ** share, 6)

    def draw(self, pen: Pen) -> None:
        edges = self.outline(max(self.rows * self.spare, FEWEST_ROWS))
        pen.faded(ease(self.spare - 1)).line(edges, self.theme.muted, EDGE_WIDTH, EDGE_DASH)
        melted = _ramp(*MELTING, self.rows)
        if melted:
            self._draw_lattice(pen.faded(melted))
        if melted < 1:
            super().draw(pen.faded(1 - melted))
        self._draw_milestones(pen.faded(melted))
        inputs = max(int(self.rows) - 1, min(self.milestones))
        self._draw_heading(pen.faded(1 - 2 * self.asked), inputs, f"{columns(inputs, 2):,}")
        self._draw_heading(pen.faded(2 * self.asked - 1), max(self.milestones), "?")

    def _draw_lattice(self, pen: Pen) -> None:
        """Lines between the terms, between blocks of ten by ten of them, and so on."""
        pen.fill(self.outline(self.rows), self._tint(2))
        for power in range(int(math.log10(self.rows)) + 1):
            strength = _ramp(*LATTICE_FADE, math.log(10**power * self.pitch[0]))
            if not strength:
                continue
            starts = np.arange(0, self.rows, 10**power)
            rightwards = np.stack([self.at(starts, 0), self.at(self.rows, self.rows - starts)], 1)
            leftwards = np.stack([self.at(starts, starts), self.at(self.rows, starts)], 1)
            colour = mix(self._tint(2), self.colours[2], LATTICE_TINT * strength)
            pen.lines([*rightwards, *leftwards], colour, LATTICE_WIDTH)

    def _draw_heading(self, pen: Pen, inputs: int, count: str) -> None:
        if not pen.visible:
            return
        name = self.milestones.get(inputs) or self.words.label("hundred", inputs=inputs)
        pen.text(name, 0, self.top + NAME_MIDDLE, HEADING_SIZE, weight=500)
        pen.text(self.words.label("count"), 0, self.top + LABEL_MIDDLE, LABEL_SIZE, self.theme.muted)
        pen.text(list(count), 0, self.top + COUNT_MIDDLE, COUNT_SIZE, self.theme.accent, weight=500)

    def _draw_milestones(self, pen: Pen) -> None:
        """Each that is passed stays marked until the next comes near the tip."""
        for inputs, following in pairwise(self.milestones):
            depth = following * self.pitch[1] / self.plot.height
            if self.rows >= inputs + 1:
                self._draw_milestone(pen.faded(_ramp(*CROWDED, depth)), inputs)

    def _draw_milestone(self, pen: Pen, inputs: int) -> None:
        """Its triangle, with its name and its count once there is room for those at the right."""
        accent = self.theme.accent
        corners = self.outline(inputs + 1)
        x, y = corners[-1]
        pen.faded((self.plot.bottom - y) / MILESTONE_LINE).line(corners, accent, EDGE_WIDTH, closed=True)
        name = self.milestones[inputs]
        count = f"{columns(inputs, 2):,}"
        left = x + LEADER + LEADER_GAP
        room = self.box.right - left - max(pen.measure(name, MILESTONE_SIZE), pen.measure(count, MILESTONE_SIZE))
        ink = pen.faded(_ramp(0, LEADER_GAP, room))
        ink.line([(x, y), (x + LEADER, y)], accent, EDGE_WIDTH)
        ink.text(name, left, y, MILESTONE_SIZE)
        ink.text(count, left, y + MILESTONE_LINE, MILESTONE_SIZE, accent)
