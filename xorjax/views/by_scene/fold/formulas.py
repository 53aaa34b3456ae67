"""One unit's formula, and the score as the sum of the units' terms."""

import math
from collections.abc import Sequence
from functools import partial

from xorjax.geometry.box import Box
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.look import current_look
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.notation import digits, symbol
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, decimal

WEIGHTED_SUM = Math("bold(w) dot bold(x) + b", "w·x + b")
PLUS = Math("+ med", "+")
MINUS = Math("- med", "−")
NO_UNIT = Math("thin #hide($h_1$)", "")  # so that in a column, the bias stands under the weights
SIZE = 60  # design pixels


class UnitFormula(Formula):
    """The definition of a `unit`, in a `box`. At first only its weighted sum shows."""

    def __init__(self, unit: int, box: Box) -> None:
        colour = current_look().theme.unit(0)
        terms = [
            Term(symbol("h", unit + 1), colour),
            Term(Math("=")),
            Term(Math('"max"\\(0,', "max(0,")),
            Term(WEIGHTED_SUM, colour),
            Term(Math("\\)", ")"), tight=True),
        ]
        super().__init__([terms], box, size=SIZE, shown=[term.writing == WEIGHTED_SUM for term in terms])

    def unit_name(self) -> Anchor:
        """An anchor around the unit's symbol."""
        return self.term(0)


class SumFormula(Formula):
    """z = a term for each unit, any others, and the bias, all with live numbers. At first only the units' terms show.

    Args:
        clock: Holds the training step to show.
        units: Those with a term of their own, each in the colour of its place in this list.
        box: Its size and its place from the frame's centre, in design pixels.
        rows: Over how many lines to spread the terms. With one for each, they stand flush right.
    """

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box, rows: int) -> None:
        look = current_look()

        def weighted(place: int) -> list[Writing]:
            weights, _ = clock.unmixed().layers[-1]
            unit = units[place]
            return [*_signed(weights[unit, 0]), Math("thin"), symbol("h", unit + 1)]

        def bias() -> list[Writing]:
            _, biases = clock.unmixed().layers[-1]
            return [*_signed(biases[0]), NO_UNIT]

        terms = [Term(Math("z = thin", "z ="))]
        terms += [Term(partial(weighted, place), look.theme.unit(place)) for place in range(len(units))]
        if others := clock.run.model.hidden[0] - len(units):
            terms.append(Term(look.words.label("more_units", count=others), look.theme.muted))
        terms.append(Term(bias))
        length = math.ceil((len(terms) - 1) / rows)
        lines = [terms[start : start + length] for start in range(1, len(terms), length)]
        lines[0].insert(0, terms[0])
        shown = [1 <= index <= len(units) for index in range(len(terms))]
        super().__init__(lines, box, size=SIZE, align=1 if length == 1 else 0.5, shown=shown)

    def unit_term(self, place: int) -> Anchor:
        """An anchor around the term of the unit at this `place` among `units`."""
        return self.term(1 + place)

    def all_but_the_name(self) -> list[int]:
        """The `shown` with which the sum is whole, but not yet called z."""
        return [0] + [1] * (len(self.terms) - 1)


def _signed(value: float) -> list[Writing]:
    """`value` digit by digit, after its sign."""
    written = decimal(value, signed=True)
    sign = PLUS if written.startswith("+") else MINUS
    return [sign, *digits(written[1:])]
