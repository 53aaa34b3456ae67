"""The output as a sum of units, with the accuracy of the terms counted so far."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import digits, symbol, upright
from xorjax.views.parts.places import written_anchor
from xorjax.words.language import localised
from xorjax.words.text import Math, decimal, listed, percent

UNCOUNTED = 0.22  # the opacity of a term that is turned right down
TYPE_IN_A_ROW = 0.7  # the most of a row's pitch that its type takes
STRIP_SHAPE = 4  # from this width for a height of 1, the accuracy stands beside the terms

# In multiples of the type's size.
TERM_WIDTH = 5.5
LIST_WIDTH = 4.1  # of a term with a weight for each class, for each of them
INDENT = 1.1  # of every term but the first

# In design pixels.
LARGEST = 44  # type
TRIM = 186  # what the heading and the accuracy take of the height
NARROWEST_PITCH = 44
WIDEST_PITCH = 84
HEADING_MIDDLE = 14
TERMS_TOP = 44
ACCURACY_GAP = 56  # from the terms to the middle of the accuracy's label
ACCURACY_DROP = 32  # and from there to the top of its number
ACCURACY_SIZE = 48
ACCURACY_WIDTH = 196

PLUS = Math("+ med", "+")
MINUS = Math("- med", "−")
LEADING_MINUS = Math("-", "−")
NO_SIGN = Math('""', "")


class _Term(NamedTuple):
    pieces: list[Writing]
    colour: Colour
    share: float  # how much of it the mixer counts


class UnitSum(LiveView):
    """The score as its bias and a term for each unit, dim where the mixer turns it down, and the accuracy of that sum.

    Args:
        clock: Holds the training step to show, and how much each unit counts.
        units: Those of the last hidden layer that get a term of their own, from 0. The others share a line.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.

    Example:
        self.add(UnitSum(mixer, [0, 1, 2]))
        self.play(mixer.to(mixer.only([0])))
    """

    SIZE = (340, 700)

    clock: Mixer

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)
        self.others = [unit for unit in range(self.model.hidden[-1]) if unit not in self.units]

        self._is_strip = self.box.width > STRIP_SHAPE * self.box.height
        self._room = self.box.inset(top=TERMS_TOP, bottom=TRIM - TERMS_TOP)
        if self._is_strip:
            self._room = self.box.inset(right=ACCURACY_WIDTH)

        # One column where there is the height for it, and otherwise as many as it takes.
        count = 1 + len(self.units) + (1 if self.others else 0)
        self.rows = max(1, min(count, int(self._room.height / NARROWEST_PITCH)))
        if self._is_strip and self.data.outputs == 1 and count * TERM_WIDTH * SMALLEST <= self._room.width:
            self.rows = 1
        self.columns = math.ceil(count / self.rows)
        self.pitch = min(WIDEST_PITCH, self._room.height / self.rows)
        self.column_width = self._room.width / self.columns
        self._in_letters = self.data.outputs > 1 and self._fitting_size(LIST_WIDTH * self.data.outputs) < SMALLEST
        is_short = self._in_letters or self.data.outputs == 1
        self.size = max(SMALLEST, self._fitting_size(TERM_WIDTH if is_short else LIST_WIDTH * self.data.outputs))

    def _fitting_size(self, term_width: float) -> int:
        return int(min(LARGEST, self.pitch * TYPE_IN_A_ROW, self.column_width / term_width))

    def _written_weight(self, unit: int, weights: np.ndarray) -> list[Writing]:
        """The row for `unit` of the output's `weights`: a number, one for each class, or a letter if they don't fit."""
        return [symbol("v", unit + 1)] if self._in_letters else written_numbers(weights[unit])

    def _terms(self) -> list[_Term]:
        """The bias, each unit's term, and a line for any others."""
        weights, bias = self.clock.unmixed().layers[-1]
        shares = self.clock.shares
        constant: list[Writing] = [Math("b")] if self._in_letters else written_numbers(bias)
        terms = [_Term([Math("z = med", "z = "), *constant], self.theme.text, shares[-1])]
        for place, unit in enumerate(self.units):
            if self.data.outputs == 1:
                factor = signed_number(weights[unit, 0], PLUS, MINUS)
            else:
                factor = [PLUS, *self._written_weight(unit, weights)]
            terms.append(_Term([*factor, Math("thin"), symbol("h", unit + 1)], self.theme.unit(place), shares[unit]))
        if self.others:
            more = self.words.label("more_units", count=len(self.others))
            terms.append(_Term([more], self.theme.muted, shares[self.others[0]]))
        return terms

    def unit(self, index: int) -> Anchor:
        """An anchor around a unit's term, or around the line for the others if it has none.

        Args:
            index: The unit's number in its layer, from 0.

        Example:
            self.play(Circumscribe(total.unit(2)))
        """
        index = checked_index(self, "unit", index, self.model.hidden[-1])
        among_units = self.units.index(index) if index in self.units else len(self.units)
        place = among_units + 1  # after the bias

        def write(pen: Pen) -> Box:
            return self._write_term(pen, place, self._terms()[place])

        return written_anchor(self, write)

    def draw(self, pen: Pen) -> None:
        for place, term in enumerate(self._terms()):
            self._write_term(pen.faded(UNCOUNTED + (1 - UNCOUNTED) * term.share), place, term)
        if self._is_strip:
            self._write_accuracy(pen, self._room.right + ACCURACY_GAP, HEADING_MIDDLE)
            return
        pen.text(self.words.label("sum"), 0, HEADING_MIDDLE, LABEL, self.theme.muted)
        self._write_accuracy(pen, 0, TERMS_TOP + ACCURACY_GAP + self.pitch * self.rows)

    def _write_accuracy(self, pen: Pen, x: float, y: float) -> None:
        accuracy = percent(self.clock.metrics(self.run).accuracy)
        pen.text(self.words.label("accuracy"), x, y, LABEL, self.theme.muted)
        pen.text(list(accuracy), x, y + ACCURACY_DROP, ACCURACY_SIZE, valign=0, weight=MEDIUM)

    def _write_term(self, pen: Pen, place: int, term: _Term) -> Box:
        if self._is_strip:  # which reads across
            row, column = divmod(place, self.columns)
            top = self._room.y - self.pitch * self.rows / 2
        else:
            column, row = divmod(place, self.rows)
            top = self._room.top
        indent = INDENT * self.size if place else 0
        x = column * self.column_width + indent
        return pen.text(term.pieces, x, top + self.pitch * (row + 0.5), self.size, term.colour)


def written_numbers(values: np.ndarray, places: int | None = None) -> list[Writing]:
    """The `values` as they stand in a sum: a lone one, or a list in brackets. `places` is by default what fits."""
    if len(values) == 1:
        return signed_number(values[0], NO_SIGN, LEADING_MINUS, places or 2)
    numbers = listed(decimal(value, places or 1) for value in values)
    return [upright(f"({numbers})")]


def signed_number(value: float, plus: Math, minus: Math, places: int = 2) -> list[Writing]:
    """`value` to so many `places`, digit by digit, after `plus` or `minus`, whichever suits it."""
    value = round(float(value), places)  # so that no zero has a minus
    return [minus if value < 0 else plus, *digits(localised(f"{abs(value):.{places}f}"))]
