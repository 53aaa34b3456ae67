"""Live numbers: the step, the loss and the accuracy."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.clock import Clock
from xorjax.views.parts.live import LiveView
from xorjax.words.text import loss_text, percent, short


class Readouts(LiveView):
    SIZE = (860, 104)
    SLOT = Slot("readouts", *SIZE, strip=True)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        # Each gets room for its widest value, so that nothing shifts or shrinks as the numbers change.
        extremes = (loss_text(extreme(self.run.loss)) for extreme in (np.nanmin, np.nanmax))
        widest = {"step": clock.widest_counter, "loss": max("0.000", *extremes, key=len)}
        names = list(self.values())
        numbers = np.array([self.pen.measure(list(widest.get(name, "99.9%")), 48, 500) + 30 for name in names])
        labels = [self.pen.measure(self.words.label(name)) + 16 for name in names]
        rows = max(1, min(len(names), int(self.box.height / self.SIZE[1])))
        columns = -(-len(names) // rows)
        column_of = np.arange(len(names)) % columns

        def widths_at(size: int) -> np.ndarray:
            needs = np.maximum(numbers * size / 48, labels)
            return np.array([needs[column_of == column].max() for column in range(columns)])

        self.size = max((size for size in range(24, 49, 2) if widths_at(size).sum() <= self.box.width), default=24)
        widths = widths_at(self.size)
        spare = self.box.width - widths.sum()
        widths = widths + min(spare / columns, 130) if spare > 0 else widths * self.box.width / widths.sum()
        lefts, pitch = np.cumsum(widths) - widths, self.box.height / rows
        self.cells = {
            name: Box(lefts[column], index // columns * pitch, widths[column], pitch)
            for index, (name, column) in enumerate(zip(names, column_of))
        }

    def values(self) -> dict[str, str]:
        metrics = self.clock.metrics()
        values = {"step": self.clock.counter}
        if not self.model.loss_function.measures_fit:
            values["mistakes"] = short(round(2 * (1 - metrics.accuracy) * self.data.in_training.sum()) / 2)
        else:
            values["loss"] = loss_text(metrics.loss)
        if self.data.classes:
            values["accuracy"] = percent(metrics.accuracy)
        if self.data.classes and len(self.data.held_out):
            values["test_accuracy"] = percent(metrics.test_accuracy)
        return values

    def draw_still(self, pen: Pen) -> None:
        for name, cell in self.cells.items():
            pen.text(self.words.label(name), cell.left, cell.top + 14, LABEL, self.theme.muted, fit=cell.width - 4)

    def draw(self, pen: Pen) -> None:
        for name, value in self.values().items():
            colour = self.theme.accent if name in ("loss", "mistakes") else self.theme.text
            pen.text(
                list(value), self.cells[name].left, self.cells[name].top + 46, self.size, colour, valign=0, weight=500
            )
