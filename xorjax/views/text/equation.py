"""A linear model's score as a live equation, in the user's units."""

import math
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.model import Model
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import notation
from xorjax.views.parts.points import class_mark
from xorjax.words.text import Math

MOST_ROWS, ROW, LARGEST = 4, 50, 38
PLUS, MINUS, MORE = Math("med + med", " + "), Math("med - med", " − "), Math("med + med dots.c", " + ⋯")


class Coefficient:
    """One format for a whole run, wide enough for its largest value, so that the terms stay put."""

    def __init__(self, largest: float, feature_size: float) -> None:
        magnitude = math.floor(math.log10(max(largest, 0.1 / feature_size)))
        self.power = magnitude if not -4 <= magnitude <= 5 else 0
        precision = max(math.ceil(math.log10(feature_size)) + 1, 1 - magnitude, 2 if magnitude < 2 else 0)
        self.places = 2 if self.power else min(precision, 6)
        self.length = len(self.digits(largest))

    def digits(self, value: float) -> str:
        return f"{abs(value) / 10.0**self.power:.{self.places}f}"

    def pieces(self, value: float, first: bool) -> list[Writing]:
        digits = self.digits(value)
        negative = value < 0 and float(digits) != 0
        sign = (Math("-") if negative else Math("#hide($-$)", "")) if first else MINUS if negative else PLUS
        padding = [Math("#hide($0$)", "")] * (self.length - len(digits))
        power = [Math(f"thin dot thin 10^({self.power})")] if self.power else []
        lead = [*padding, sign] if first else [sign, *padding]
        return [*lead, *(Math(f'"{digit}"', digit) for digit in digits), *power]


class Equation(LiveView):
    """One row, or one for each class. Terms that do not fit give way to an ellipsis."""

    SIZE = (860, 56)

    align = Share(0, "from the left to the right")

    @classmethod
    def slot(cls, model: Model, width: float = SIZE[0]) -> Slot | None:
        """Room for the equation of `model`, if it has one."""
        rows = min(model.data.outputs, MOST_ROWS)
        return None if model.hidden else Slot("equation", width, ROW * rows + 6, strip=True, wide=True)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        largest = np.max([abs(np.vstack(moment.weights[0])).max(1) for moment in self.run.landmarks(200)], axis=0)
        sizes = [max(float(abs(feature(self.data.x)).max()), 1e-30) for feature in self.model.features]
        self.formats = [Coefficient(*pair) for pair in zip(largest.tolist(), [*sizes, 1])]
        terms = [notation(feature, as_factor=True) for feature in self.model.features[:12]]
        self.terms = [Math(f"thin {term.typst}", term.plain) for term in terms]
        self.indent = 30 if self.data.outputs > 1 else 0
        while True:
            width = self.pen.measure(self._row(largest, 0), LARGEST)
            self.size = min(LARGEST, int(0.98 * LARGEST * (self.box.width - self.indent) / width))
            if self.size >= SMALLEST + 2 * (len(self.terms) > 3) or not self.terms:
                break
            self.terms = self.terms[:-1]

    def _row(self, values: np.ndarray, index: int) -> list[Writing]:
        name = self.data.classes[index] if all(map(str.isdecimal, self.data.classes)) else index + 1
        pieces: list[Writing] = [Math(f'z_("{name}") = med' if self.data.outputs > 1 else "z = med", "z = ")]
        for place, term in enumerate(self.terms):
            pieces += [*self.formats[place].pieces(values[place], first=place == 0), term]
        if len(self.terms) < len(values) - 1:
            pieces.append(MORE)
        return pieces + self.formats[-1].pieces(values[-1], first=False)

    def draw(self, pen: Pen) -> None:
        rows = np.vstack(self.clock.snapshot().weights[0]).T
        shown = len(rows) if len(rows) <= MOST_ROWS else MOST_ROWS - 1
        x = self.indent + self.align * (self.box.width - self.indent)
        for index, values in enumerate(rows[:shown]):
            box = pen.text(self._row(values, index), x, (index + 0.5) * ROW, self.size, align=self.align)
            if self.indent:
                pen.marks([(box.left - 19, box.y + 3)], [class_mark(self.theme, index, 9)])
        if shown < len(rows):
            pen.text(Math("dots.v", "⋮"), box.left, (shown + 0.5) * ROW, self.size)
