"""The columns up to degree 2 as a pyramid, from two inputs to more than any frame has pixels for."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.tween import ease, fade_in
from xorjax.views.by_scene.polynomial.pyramids import FEWEST_ROWS, HEADING_SIZE, Factors, Pyramid, columns
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.words.text import Text, whole

LATTICE_TINT = 0.7  # how much more of the colour a line of the lattice takes than a tile
MELTING = (12, 24)  # rows, over which the tiles run together into a lattice
CROWDED = (0.15, 0.25)  # shares of the height, from the tip: with the next milestone here, the one before fades

# In design pixels.
LATTICE_WIDTH = 2
LATTICE_FADE = (math.log(14), math.log(110))  # of the gap between lines, as they come in. Closer ones are slow
EDGE_WIDTH = 3
EDGE_DASH = (12, 14)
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
        """An anchor around the term of one input or of the product of two, whose numbers are `factors`."""
        return self.tile(max(factors), min(factors) if len(factors) > 1 else 0)

    def growing(self, first: int, last: int) -> Callable[[float], float]:
        """A target for `rows`, from the `first` number of inputs to the `last`, that pulls back at an even pace."""
        return lambda share: round((first + 1) * ((last + 1) / (first + 1)) ** share, 6)

    def draw(self, pen: Pen) -> None:
        edges = self.outline(max(self.rows * self.spare, FEWEST_ROWS))
        pen.faded(ease(self.spare - 1)).line(edges, self.theme.muted, EDGE_WIDTH, EDGE_DASH)
        melted = fade_in(*MELTING, self.rows)
        if melted:
            self._draw_lattice(pen.faded(melted))
        if melted < 1:
            super().draw(pen.faded(1 - melted))
        self._draw_milestones(pen.faded(melted))
        inputs = max(int(self.rows) - 1, min(self.milestones))
        self._draw_heading(pen.faded(1 - 2 * self.asked), inputs, whole(columns(inputs, 2)))
        self._draw_heading(pen.faded(2 * self.asked - 1), max(self.milestones), "?")

    def _draw_lattice(self, pen: Pen) -> None:
        """Lines between the terms, between blocks of ten by ten of them, and so on."""
        pen.fill(self.outline(self.rows), self.tint(2))
        for power in range(int(math.log10(self.rows)) + 1):
            strength = fade_in(*LATTICE_FADE, math.log(10**power * self.pitch[0]))
            if not strength:
                continue
            starts = np.arange(0, self.rows, 10**power)
            rightwards = np.stack([self.at(starts, 0), self.at(self.rows, self.rows - starts)], 1)
            leftwards = np.stack([self.at(starts, starts), self.at(self.rows, starts)], 1)
            colour = mix(self.tint(2), self.colours[2], LATTICE_TINT * strength)
            pen.lines([*rightwards, *leftwards], colour, LATTICE_WIDTH)

    def _draw_heading(self, pen: Pen, inputs: int, count: str) -> None:
        if not pen.visible:
            return
        name = self.milestones.get(inputs) or self.words.label("hundred", inputs=inputs)
        pen.text(name, 0, self.top + NAME_MIDDLE, HEADING_SIZE, weight=MEDIUM)
        pen.text(self.words.label("count"), 0, self.top + LABEL_MIDDLE, LABEL_SIZE, self.theme.muted)
        pen.text(list(count), 0, self.top + COUNT_MIDDLE, COUNT_SIZE, self.theme.accent, weight=MEDIUM)

    def _draw_milestones(self, pen: Pen) -> None:
        """Each that is passed stays marked until the next comes near the tip."""
        for inputs, following in pairwise(self.milestones):
            depth = following * self.pitch[1] / self.plot.height
            if self.rows >= inputs + 1:
                self._draw_milestone(pen.faded(fade_in(*CROWDED, depth)), inputs)

    def _draw_milestone(self, pen: Pen, inputs: int) -> None:
        """Its triangle, with its name and its count once there is room for those at the right."""
        accent = self.theme.accent
        corners = self.outline(inputs + 1)
        x, y = corners[-1]
        pen.faded((self.plot.bottom - y) / MILESTONE_LINE).line(corners, accent, EDGE_WIDTH, closed=True)
        name = self.milestones[inputs]
        count = whole(columns(inputs, 2))
        left = x + LEADER + LEADER_GAP
        room = self.box.right - left - max(pen.measure(name, MILESTONE_SIZE), pen.measure(count, MILESTONE_SIZE))
        ink = pen.faded(fade_in(0, LEADER_GAP, room))
        ink.line([(x, y), (x + LEADER, y)], accent, EDGE_WIDTH)
        ink.text(name, left, y, MILESTONE_SIZE)
        ink.text(count, left, y + MILESTONE_LINE, MILESTONE_SIZE, accent)
