"""Arrows and a key for the numbers that flow through a network."""

from collections.abc import Sequence
from typing import NamedTuple

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.words.text import Text

# In design pixels.
SHORTEST_ARROW = 44
ARROW_WIDTH = 3
GAP = 14


class Flow(NamedTuple):
    """One kind of number, with its `name` and `colour`, its `strength` from 0 to 1, and whether it `goes_back`."""

    name: Text
    colour: Colour
    strength: float
    goes_back: bool = False


def draw_flow_key(pen: Pen, flows: Sequence[Flow], remark: Text, right: float, y: float) -> None:
    """Draw a row at `y` with `pen`: a `remark` on the left, and `flows`, which take turns, up to `right`."""
    free = right
    for name, colour, strength, goes_back in flows:
        ink = pen.faded(strength)
        ink.text(name, right, y, SMALLEST, colour, align=1)
        end = right - pen.measure(name, SMALLEST) - GAP
        way = [(end - SHORTEST_ARROW, y), (end, y)]
        tail, tip = reversed(way) if goes_back else way
        ink.arrow(tail, tip, colour, ARROW_WIDTH)
        free = min(free, end - SHORTEST_ARROW - GAP)
    pen.text(remark, 0, y, SMALLEST, pen.theme.muted, fit=free)


def draw_arrow_back(pen: Pen, gradient: Box, start: float) -> None:
    """Draw an arrow with `pen` to a written `gradient`, from `start` on its right, if there is room for one."""
    if start - GAP - gradient.right >= SHORTEST_ARROW:
        pen.arrow((start - GAP, gradient.y), (gradient.right + GAP, gradient.y), pen.theme.gradient, ARROW_WIDTH)
