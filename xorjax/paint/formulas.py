"""A formula set as large as its room allows, with the place of each of its lines."""

import re
from typing import NamedTuple

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.paint.typeset import ABOVE, BESIDE, CAP_HEIGHT, mask, typeset
from xorjax.words.formula_lines import Layout, layouts
from xorjax.words.latex import displayed
from xorjax.words.text import OwnMath, Text

WEIGHT = 400
ROW_GAP = "row-gap: #0.75em"  # wider than any gap within a line, by which the lines are told apart
# Sizes of type, in design pixels.
LARGEST = 104
COMFORTABLE = 54  # a formula that would be smaller is broken into more lines
TRIAL = 40  # at which it is measured
WORTH_A_BREAK = 1.12  # times as large


class SetFormula(NamedTuple):
    """A formula in type of some `size`. Its boxes are from where `Pen.text` puts its top left corner."""

    text: Text
    size: float
    lines: list[Box]  # the ink of each

    @property
    def ink(self) -> Box:
        return Box.enclosing(self.lines)


def set_formula(formula: str, font: str, width: float, height: float) -> SetFormula:
    """The LaTeX `formula` within `width` by `height`, with its words in `font`."""

    def size_of(layout: Layout) -> float:
        ink = _set(layout, TRIAL, font).ink
        return min(TRIAL * width / ink.width, TRIAL * height / ink.height, LARGEST)

    others = layouts(formula)
    best = next(others)
    size = size_of(best)
    while size < COMFORTABLE and (layout := next(others, None)):
        try:
            other_size = size_of(layout)
        except InputError:  # the added lines have taken it past the limit of length
            break
        if other_size > WORTH_A_BREAK * size:
            best = layout
            size = other_size
    return _set(best, max(int(size), 1), font)


def _set(layout: Layout, size: float, font: str) -> SetFormula:
    maths = displayed(layout.source)
    if layout.lines > 1:  # the first table is that of its lines
        maths = OwnMath(re.sub(r"row-gap: #[\d.]+em", ROW_GAP, maths.typst, count=1), maths.plain, is_tall=True)
    text = (maths,)
    surface, ink = mask(typeset(text, size, WEIGHT, font), 1)
    if not ink.width:
        raise InputError("the formula shows nothing")
    coverage = np.frombuffer(surface.get_data(), np.uint8).reshape(surface.get_height(), -1)
    rows = np.flatnonzero(coverage.any(1))
    widest_gaps = np.argsort(-np.diff(rows), kind="stable")[: layout.lines - 1]
    left = ink.left - BESIDE * size
    top = ink.top - (ABOVE - CAP_HEIGHT) * size
    lines = []
    for band in np.split(rows, np.sort(widest_gaps) + 1):
        columns = np.flatnonzero(coverage[band].any(0))
        corners = np.array([[columns[0], band[0]], [columns[-1] + 1, band[-1] + 1]])
        lines.append(Box.around(corners).shifted(left, top))
    return SetFormula(text, size, lines)
