"""Live numbers: the step, the loss and the accuracy."""

import math
from typing import Any

import numpy as np

from xorjax.errors import unknown
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import written_box
from xorjax.words.text import loss_text, percent, short

ACCENTED = ("loss", "mistakes")

# In design pixels.
ROW = 104
LARGEST = 48  # type
AFTER_NUMBER = 30
AFTER_LABEL = 16
MOST_SPARE = 130  # the most that a column is widened to fill the view
LABEL_DROP = 14  # from a cell's top to its label's middle
LABEL_GAP = 4
NUMBER_DROP = 46  # and to its number's top


class Readouts(LiveView):
    """The step, the loss and the accuracy as live numbers, in as many rows as its height allows.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        self.add(Readouts(clock).to_edge(UP))
    """

    SIZE = (860, ROW)
    SLOT = Slot("readouts", *SIZE, strip=True)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        names = list(self.values())
        rows = max(1, min(len(names), int(self.box.height / ROW)))
        columns = math.ceil(len(names) / rows)
        self.size, needed = self._fit(names, columns)
        widths = self._filling(needed)
        lefts = np.cumsum(widths) - widths
        pitch = self.box.height / rows
        self.cells = {}
        for index, name in enumerate(names):
            row, column = divmod(index, columns)
            self.cells[name] = Box(lefts[column], row * pitch, widths[column], pitch)

    def _widest(self, name: str) -> str:
        """Each number gets room for its widest value, so that nothing shifts or shrinks as it changes."""
        if name == "step":
            return self.clock.widest_counter
        if name == "loss":
            return max("0.000", loss_text(np.nanmin(self.run.loss)), loss_text(np.nanmax(self.run.loss)), key=len)
        return "99.9%"

    def _fit(self, names: list[str], columns: int) -> tuple[int, np.ndarray]:
        """The largest type for the numbers in which the columns fit, and the width that each then needs."""
        numbers = np.array([self.pen.measure(list(self._widest(name)), LARGEST, MEDIUM) for name in names])
        labels = np.array([self.pen.measure(self.words.label(name)) for name in names])
        for size in range(LARGEST, SMALLEST - 1, -2):
            needs = np.maximum((numbers + AFTER_NUMBER) * size / LARGEST, labels + AFTER_LABEL)
            widths = np.array([needs[column::columns].max() for column in range(columns)])
            if widths.sum() <= self.box.width:
                break
        return size, widths

    def _filling(self, widths: np.ndarray) -> np.ndarray:
        """The columns' widths, spread out or squeezed to suit the view."""
        spare = self.box.width - widths.sum()
        if spare > 0:
            return widths + min(spare / len(widths), MOST_SPARE)
        return widths * self.box.width / widths.sum()

    def values(self) -> dict[str, str]:
        """Each number as it is shown now, by its name, such as `{"step": "40", "loss": "0.312", ...}`."""
        metrics = self.clock.metrics(self.run)
        values = {"step": self.clock.counter}
        if self.model.loss_function.measures_fit:
            values["loss"] = loss_text(metrics.loss)
        else:
            mistakes = (1 - metrics.accuracy) * self.data.in_training.sum()
            values["mistakes"] = short(round(2 * mistakes) / 2)  # a tie counts as half
        if self.data.classes:
            values["accuracy"] = percent(metrics.accuracy)
        if self.data.classes and len(self.data.held_out):
            values["test_accuracy"] = percent(metrics.test_accuracy)
        return values

    def value(self, name: str) -> Anchor:
        """An anchor around one number.

        Args:
            name: "step", "loss" (or "mistakes", for the perceptron), "accuracy" or "test_accuracy".

        Example:
            self.play(Circumscribe(readouts.value("loss")))
        """
        if name not in self.cells:
            raise unknown("readout", name, self.cells)
        return self.anchor(lambda: written_box(self, lambda pen: self._write_value(pen, name, self.values()[name])))

    def entry(self, name: str) -> Anchor:
        """An anchor around one number and its label. `name` is as for `value`."""
        number = self.value(name).part
        cell = self.cells[name]
        label_width = min(self.pen.measure(self.words.label(name)), cell.width - LABEL_GAP)

        def locate() -> Box:
            written = number.locate()
            return Box(cell.left, cell.top, max(label_width, written.width), written.bottom - cell.top)

        return self.anchor(locate)

    def draw_still(self, pen: Pen) -> None:
        for name, cell in self.cells.items():
            label = self.words.label(name)
            pen.text(label, cell.left, cell.top + LABEL_DROP, LABEL, self.theme.muted, fit=cell.width - LABEL_GAP)

    def draw(self, pen: Pen) -> None:
        for name, value in self.values().items():
            self._write_value(pen, name, value)

    def _write_value(self, pen: Pen, name: str, value: str) -> Box:
        cell = self.cells[name]
        colour = self.theme.accent if name in ACCENTED else self.theme.text
        return pen.text(list(value), cell.left, cell.top + NUMBER_DROP, self.size, colour, valign=0, weight=MEDIUM)
