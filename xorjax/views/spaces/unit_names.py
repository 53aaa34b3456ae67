"""A hidden unit's symbols have its colour, on the axes as in the numbers."""

from dataclasses import replace

from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering
from xorjax.views.parts.notation import symbol

MOST_AXES = 3
UNIT_OF = {(symbol(letter, unit + 1),): unit for letter in "ah" for unit in range(MOST_AXES)}


def colour_unit_names(pen: Pen) -> None:
    """Give each unit's sum and output, among the names that `pen` has written, that unit's colour."""
    for index, stroke in enumerate(pen.strokes):
        if isinstance(stroke, Lettering) and stroke.block.text in UNIT_OF:
            pen.strokes[index] = replace(stroke, colour=pen.theme.unit(UNIT_OF[stroke.block.text]))
