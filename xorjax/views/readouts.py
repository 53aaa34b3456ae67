"""Live numbers: the step, the loss and the accuracy."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.stage.clock import Clock
from xorjax.stage.pen import LABEL, Pen
from xorjax.views.live import LiveView
from xorjax.words.text import loss_text, percent, short


class Readouts(LiveView):
    SIZE = (860, 104)
    SLOT = Slot("readouts", *SIZE, strip=True)

    def __init__(self, clock: Clock, box: Box | None = None) -> None:
        super().__init__(clock, box)
        # Each gets room for its widest value, so that nothing shifts or shrinks as the numbers change.
        extremes = (loss_text(extreme(self.run.loss)) for extreme in (np.nanmin, np.nanmax))
        widest = {"step": f"{clock.last:,}", "loss": max("0.000", *extremes, key=len)}
        names = list(self.values())
        numbers = np.array([self.pen.measure(list(widest.get(name, "99.9%")), 48, 500) + 30 for name in names])
        labels = [self.pen.measure(self.words.label(name)) + 16 for name in names]
        sizes = [size for size in range(24, 49, 2) if np.maximum(numbers * size / 48, labels).sum() <= self.box.width]
        self.size = max(sizes, default=24)
        widths = np.maximum(numbers * self.size / 48, labels)
        spare = self.box.width - widths.sum()
        widths = widths + min(spare / len(names), 130) if spare > 0 else widths * self.box.width / widths.sum()
        self.columns = dict(zip(names, zip((np.cumsum(widths) - widths).tolist(), widths.tolist())))

    def values(self) -> dict[str, str]:
        metrics = self.clock.metrics()
        values = {"step": f"{int(self.clock.step):,}"}
        if self.model.loss == "perceptron":
            values["mistakes"] = short(round(2 * (1 - metrics.accuracy) * self.data.in_training.sum()) / 2)
        else:
            values["loss"] = loss_text(metrics.loss)
        if self.data.classes:
            values["accuracy"] = percent(metrics.accuracy)
        if self.data.classes and len(self.data.held_out):
            values["test_accuracy"] = percent(metrics.test_accuracy)
        return values

    def draw_still(self, pen: Pen) -> None:
        for name, (left, width) in self.columns.items():
            pen.text(self.words.label(name), left, 14, LABEL, self.theme.muted, fit=width - 10)

    def draw(self, pen: Pen) -> None:
        for name, value in self.values().items():
            colour = self.theme.accent if name in ("loss", "mistakes") else self.theme.text
            pen.text(list(value), self.columns[name][0], 46, self.size, colour, valign=0, weight=500)
