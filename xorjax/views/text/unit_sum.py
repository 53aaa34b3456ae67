"""The output as a sum of units, with the accuracy of the terms counted so far."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.places import written_box
from xorjax.words.text import Math, percent

UNCOUNTED = 0.22  # the opacity of a term that is turned right down
TYPE_IN_A_ROW = 0.7  # the most of a row's pitch that its type takes

# In multiples of the type's size.
TERM_WIDTH = 5.5
INDENT = 1.1  # of every term but the first

# In design pixels.
LARGEST = 36  # type
TRIM = 170  # what the heading and the accuracy take of the height
NARROWEST_PITCH = 44
WIDEST_PITCH = 66
HEADING_MIDDLE = 14
TERMS_TOP = 44
ACCURACY_GAP = 40  # from the terms to the middle of the accuracy's label
ACCURACY_DROP = 32  # and from there to the top of its number
ACCURACY_SIZE = 48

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

    scored = Share(1, "how much the accuracy shows")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)
        self.others = [unit for unit in range(self.model.hidden[-1]) if unit not in self.units]

        # One column where there is the height for it, and otherwise as many as it takes.
        count = len(self._terms())
        room = self.box.height - TRIM
        self.rows = max(1, min(count, int(room / NARROWEST_PITCH)))
        self.pitch = min(WIDEST_PITCH, room / self.rows)
        self.column_width = self.box.width / math.ceil(count / self.rows)
        self.size = int(max(SMALLEST, min(LARGEST, self.pitch * TYPE_IN_A_ROW, self.column_width / TERM_WIDTH)))

    def _terms(self) -> list[_Term]:
        """The bias, each unit's term, and a line for any others. With several outputs, letters stand for numbers."""
        weights, bias = self.clock.unmixed().layers[-1]
        shares = self.clock.shares
        single = self.data.outputs == 1
        constant = _number(bias[0], NO_SIGN, LEADING_MINUS) if single else [Math("b")]
        terms = [_Term([Math("z = med"), *constant], self.theme.text, shares[-1])]
        for place, unit in enumerate(self.units):
            factor = _number(weights[unit, 0], PLUS, MINUS) if single else [PLUS, symbol("v", unit + 1)]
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
        return self.anchor(lambda: written_box(self, lambda pen: self._write_term(pen, place, self._terms()[place])))

    def draw(self, pen: Pen) -> None:
        pen.text(self.words.label("sum"), 0, HEADING_MIDDLE, LABEL, self.theme.muted)
        for place, term in enumerate(self._terms()):
            self._write_term(pen.faded(UNCOUNTED + (1 - UNCOUNTED) * term.share), place, term)

        ink = pen.faded(self.scored)
        y = TERMS_TOP + ACCURACY_GAP + self.pitch * self.rows
        accuracy = percent(self.clock.metrics(self.run).accuracy)
        ink.text(self.words.label("accuracy"), 0, y, LABEL, self.theme.muted)
        ink.text(list(accuracy), 0, y + ACCURACY_DROP, ACCURACY_SIZE, valign=0, weight=500)

    def _write_term(self, pen: Pen, place: int, term: _Term) -> Box:
        column, row = divmod(place, self.rows)
        indent = INDENT * self.size if place else 0
        x = column * self.column_width + indent
        return pen.text(term.pieces, x, TERMS_TOP + self.pitch * (row + 0.5), self.size, term.colour)


def _number(value: float, plus: Math, minus: Math) -> list[Writing]:
    """To two places, digit by digit, after the sign that suits it."""
    value = round(float(value), 2)  # so that no zero has a minus
    digits = [Math(f'"{digit}"', digit) for digit in f"{abs(value):.2f}"]
    return [minus if value < 0 else plus, *digits]
