"""A linear model's score as a live equation, in the user's units."""

import itertools
import math
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.model import Model
from xorjax.model.needs import LINEAR, require
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.notation import notation, upright
from xorjax.views.parts.places import written_box
from xorjax.words.language import localised
from xorjax.words.text import Math

MOST_ROWS = 4
MOST_TERMS = 12
FEW_TERMS = 3  # these are kept even in the smallest type
LANDMARKS = 200  # moments of the run among which each weight's largest value is sought
FILL = 0.98  # of the width, at most
TINY = 1e-30  # stands in for the size of a feature that is 0 everywhere

NOTICEABLE_SCORE = 0.1  # a coefficient has the digits to show a change of this much in the score
PLAIN_MAGNITUDES = range(-4, 6)  # the powers of ten that are written out
USUAL_PLACES = 2
MOST_PLACES = 6
WHOLE_FROM = 2  # the power of ten from which decimals may go

# In design pixels.
LEADING = 12  # between two rows
ROWS_PADDING = 6
LARGEST = 38  # type
SMALLEST_FOR_MANY = SMALLEST + 2
MARK_ROOM = 30  # for a class's marker before its row
MARK_RADIUS = 9
MARK_BEFORE = 19
MARK_DROP = 3

PLUS = Math("med + med", " + ")
MINUS = Math("med - med", " − ")
LEADING_MINUS = Math("-")
MORE_TERMS = Math("med + med dots.c", " + ⋯")
MORE_ROWS = Math("dots.v", "⋮")


class Coefficient:
    """One format for a weight through a whole run, so that its decimals do not come and go.

    Args:
        largest: The weight's largest size.
        feature_size: The largest size of what it multiplies.
    """

    def __init__(self, largest: float, feature_size: float) -> None:
        magnitude = math.floor(math.log10(max(largest, NOTICEABLE_SCORE / feature_size)))
        if magnitude in PLAIN_MAGNITUDES:
            for_the_score = math.ceil(math.log10(feature_size)) + 1
            for_two_digits = 1 - magnitude
            usual = USUAL_PLACES if magnitude < WHOLE_FROM else 0
            self.power = 0
            self.places = min(max(for_the_score, for_two_digits, usual), MOST_PLACES)
        else:
            self.power = magnitude
            self.places = USUAL_PLACES

    def _digits(self, value: float) -> str:
        return f"{abs(value) / 10.0**self.power:.{self.places}f}"

    def pieces(self, value: float, first: bool) -> list[Writing]:
        """A `value` with its sign, digit by digit. The `first` of a row has no plus."""
        digits = self._digits(value)
        negative = value < 0 and float(digits) != 0
        pieces: list[Writing] = []
        if not first:
            pieces.append(MINUS if negative else PLUS)
        elif negative:
            pieces.append(LEADING_MINUS)
        pieces += [upright(digit) for digit in localised(digits)]
        if self.power:
            pieces.append(Math(f"thin dot thin 10^({self.power})"))
        return pieces


def coefficient_formats(model: Model, largest: np.ndarray) -> list[Coefficient]:
    """One for each weight of a linear `model` and then its bias, given the `largest` size that each reaches."""
    sizes = [max(float(abs(feature(model.data.x)).max()), TINY) for feature in model.features]
    sizes.append(1)  # the bias multiplies 1
    return [Coefficient(weight, size) for weight, size in zip(largest.tolist(), sizes)]


def _coefficients(snapshot: Snapshot) -> np.ndarray:
    """A row for each output: its weights, and then its bias."""
    return np.vstack(snapshot.weights[0]).T


class Equation(LiveView):
    """A linear model's score: one row, or one for each class. Terms that do not fit give way to an ellipsis.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        size: The largest type to use, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        self.add(Equation(clock, align=0.5).to_edge(DOWN))
    """

    SIZE = (860, 56)

    align = Share(0, "where it stands in its box, from the left to the right")

    @classmethod
    def slot(cls, model: Model, width: float = SIZE[0], size: int = LARGEST) -> Slot | None:
        """Room for the equation of `model`, `width` wide in type of this `size`, or None if it has hidden layers."""
        if model.hidden:
            return None
        rows = min(model.data.outputs, MOST_ROWS)
        return Slot("equation", width, (size + LEADING) * rows + ROWS_PADDING, strip=True, wide=True)

    def __init__(self, clock: Clock, box: Box | None = None, *, size: int = LARGEST, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require([LINEAR], self.model, "Equation")
        self.largest_size = size
        self.pitch = size + LEADING
        features = self.model.features
        outputs = self.data.outputs
        self.indent = MARK_ROOM if outputs > 1 else 0
        self.rows_shown = outputs if outputs <= MOST_ROWS else MOST_ROWS - 1

        largest = np.max([abs(_coefficients(moment)).max(0) for moment in self.run.landmarks(LANDMARKS)], axis=0)
        self.formats = coefficient_formats(self.model, largest)
        written = [notation(feature, as_factor=True) for feature in features[:MOST_TERMS]]
        self.factors = [Math(f"thin {factor.typst}", factor.plain) for factor in written]
        self.size = self._fitting_size(largest)
        while self.factors and self.size < self._least_size():
            self.factors.pop()
            self.size = self._fitting_size(largest)

    def _fitting_size(self, largest: np.ndarray) -> int:
        width = self.pen.measure(self._row(-largest, 0), LARGEST)  # a leading minus takes room too
        return min(self.largest_size, int(FILL * LARGEST * (self.box.width - self.indent) / width))

    def _least_size(self) -> int:
        return SMALLEST_FOR_MANY if len(self.factors) > FEW_TERMS else SMALLEST

    def _left_side(self, output: int) -> Math:
        # With a threshold, the weights give the output and not the score.
        symbol, reading = ("hat(y)", "ŷ") if self.model.loss_function.threshold else ("z", "z")
        if self.data.outputs == 1:
            return Math(f"{symbol} = med", f"{reading} = ")
        numbered = all(map(str.isdecimal, self.data.classes))
        name = self.data.classes[output] if numbered else output + 1
        return Math(f'{symbol}_("{name}") = med', f"{reading} = ")

    def _terms(self, values: np.ndarray) -> list[list[Writing]]:
        """The pieces of each term that fits, then any ellipsis, and then the bias."""
        terms: list[list[Writing]] = [
            [*self.formats[index].pieces(values[index], first=index == 0), factor]
            for index, factor in enumerate(self.factors)
        ]
        if len(self.factors) < len(values) - 1:
            terms.append([MORE_TERMS])
        terms.append(self.formats[-1].pieces(values[-1], first=False))
        return terms

    def _row(self, values: np.ndarray, output: int) -> list[Writing]:
        return [self._left_side(output), *itertools.chain(*self._terms(values))]

    def _write_row(self, pen: Pen, values: np.ndarray, output: int) -> Box:
        x = self.indent + self.align * (self.box.width - self.indent)
        return pen.text(self._row(values, output), x, (output + 0.5) * self.pitch, self.size, align=self.align)

    def term(self, index: int, output: int = 0) -> Anchor:
        """An anchor around a term with its sign, or around the ellipsis that stands for it.

        Args:
            index: Which feature's, from 0. The bias is last, so -1 gives it too.
            output: Which class's row, where each has its own.

        Example:
            self.play(Circumscribe(equation.term(-1)))
        """
        bias = len(self.model.features)
        index = checked_index(self, "term", index, bias + 1)
        output = checked_index(self, "row for output", output, self.rows_shown)
        place = -1 if index == bias else min(index, len(self.factors))
        return self.anchor(lambda: written_box(self, lambda pen: self._write_term(pen, place, output)))

    def _write_term(self, pen: Pen, place: int, output: int) -> Box:
        """One of `_terms` by itself, where its row has it."""
        values = _coefficients(self.clock.snapshot(self.run))[output]
        terms = self._terms(values)
        row = self._write_row(pen.faded(0), values, output)
        before = [self._left_side(output), *itertools.chain(*terms[:place])]
        return pen.text(terms[place], row.left + pen.measure(before, self.size), row.y, self.size)

    def draw(self, pen: Pen) -> None:
        rows = _coefficients(self.clock.snapshot(self.run))
        for output, values in enumerate(rows[: self.rows_shown]):
            written = self._write_row(pen, values, output)
            if self.indent:
                place = (written.left - MARK_BEFORE, written.y + MARK_DROP)
                pen.marks([place], [class_mark(self.theme, output, MARK_RADIUS)])
        if self.rows_shown < len(rows):
            pen.text(MORE_ROWS, written.left, (self.rows_shown + 0.5) * self.pitch, self.size)
