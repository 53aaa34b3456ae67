"""The output as a sum of units, with the accuracy of the terms counted so far."""

from collections.abc import Sequence
from typing import Any

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.stage.attributes import Share
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.words.text import Math, percent


class UnitSum(LiveView):
    clock: Mixer
    SIZE = (340, 700)

    scored = Share(1, "how much the accuracy shows")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)
        self.others = [unit for unit in range(self.model.hidden[-1]) if unit not in self.units]

    def draw(self, pen: Pen) -> None:
        weights, bias = self.clock.unmixed().layers[-1]
        shares, theme, single = self.clock.shares, self.theme, self.data.outputs == 1
        rows = [([Math("z = med"), *(_number(bias[0], "") if single else [Math("b")])], theme.text, shares[-1])]
        for place, unit in enumerate(self.units):
            factor = _number(weights[unit, 0], "+") if single else [Math("+ med"), symbol("v", unit + 1)]
            rows.append(([*factor, Math("thin"), symbol("h", unit + 1)], theme.unit(place), shares[unit]))
        if self.others:
            rows.append(([self.words.label("more_units", count=len(self.others))], theme.muted, shares[self.others[0]]))
        # One column where there is the height for it, and otherwise as many as it takes.
        down = max(1, min(len(rows), int((self.box.height - 170) / 44)))
        pitch, across = min(66, (self.box.height - 170) / down), self.box.width / -(-len(rows) // down)
        size = int(max(24, min(36, pitch * 0.7, across / 5.5)))
        pen.text(self.words.label("sum"), 0, 14, LABEL, theme.muted)
        for index, (pieces, colour, share) in enumerate(rows):
            x, y = index // down * across + size * 1.1 * (index > 0), 44 + pitch * (index % down + 0.5)
            pen.faded(0.22 + 0.78 * share).text(pieces, x, y, size, colour)
        top, ink = 84 + pitch * down, pen.faded(self.scored)
        ink.text(self.words.label("accuracy"), 0, top, LABEL, theme.muted)
        ink.text(list(percent(self.clock.metrics().accuracy)), 0, top + 32, 48, valign=0, weight=500)


def _number(value: float, plus: str) -> list[Writing]:
    value = round(float(value), 2)  # so that no zero has a minus
    sign = "- med" if value < 0 and plus else "-" if value < 0 else f"{plus} med" if plus else '""'
    return [Math(sign, "−" if value < 0 else plus), *(Math(f'"{digit}"', digit) for digit in f"{abs(value):.2f}")]
