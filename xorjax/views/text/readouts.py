"""Live numbers: the step, the loss and the accuracy."""

import itertools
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
from xorjax.words.text import folded, loss_text, percent, short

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
SECOND_LINE = 18  # how much lower the number stands under a label of two lines, which starts higher too
CUT = 8  # the step by which a label that is too long for two lines is shortened


def _in_columns(needs: np.ndarray, rows: int) -> list[np.ndarray]:
    """For each of the `rows`, the widths of the same columns, which hold what each entry `needs`."""
    columns = math.ceil(len(needs) / rows)
    return [np.array([needs[column::columns].max() for column in range(columns)])] * rows


def _in_even_rows(needs: np.ndarray, rows: int) -> list[np.ndarray]:
    """What the entries `needs`, in order, parted so that the longest of the `rows` is as short as it can be."""
    partings = (np.split(needs, list(ends)) for ends in itertools.combinations(range(1, len(needs)), rows - 1))
    return min(partings, key=lambda parts: max(map(sum, parts)))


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
        self.size, needed = self._fit(names, rows)
        pitch = self.box.height / rows
        cells = []
        for row, widths in enumerate(map(self._filling, needed)):
            lefts = np.cumsum(widths) - widths
            cells += [Box(left, row * pitch, width, pitch) for left, width in zip(lefts, widths)]
        self.cells = dict(zip(names, cells))
        self.folded_rows = {cell.top for name, cell in self.cells.items() if self._is_folded(name)}

    def _is_folded(self, name: str) -> bool:
        label = self.words.label(name)
        return self.pen.measure(label, SMALLEST) > self.cells[name].width - LABEL_GAP and folded(label) != label

    def _widest(self, name: str) -> str:
        """Each number gets room for its widest value, so that nothing shifts or shrinks as it changes."""
        if name == "step":
            return self.clock.widest_counter
        if name == "loss":
            return max(loss_text(0), loss_text(np.nanmin(self.run.loss)), loss_text(np.nanmax(self.run.loss)), key=len)
        return percent(0.999)

    def _fit(self, names: list[str], rows: int) -> tuple[int, list[np.ndarray]]:
        """The largest type for the numbers in which all fits, and row by row the widths that are then needed."""
        numbers = np.array([self.pen.measure(list(self._widest(name)), LARGEST, MEDIUM) for name in names])
        labels = [self.words.label(name) for name in names]
        on_one_line = np.array([self.pen.measure(label) for label in labels])
        on_two = np.array([self.pen.measure(folded(label), SMALLEST) for label in labels])
        # A long label is folded, then has a row to itself, and only then is cut. Its neighbours stay whole.
        attempts = [(on_one_line, _in_columns), (on_two, _in_columns), (on_two, _in_even_rows)]
        attempts += [(np.minimum(on_two, most), _in_even_rows) for most in range(int(on_two.max()), 0, -CUT)]
        for label_widths, arrange in attempts:
            for size in range(LARGEST, SMALLEST - 1, -2):
                needs = np.maximum((numbers + AFTER_NUMBER) * size / LARGEST, label_widths + AFTER_LABEL)
                widths = arrange(needs, rows)
                if max(map(sum, widths)) <= self.box.width:
                    return size, widths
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
            y = cell.top + LABEL_DROP + self._drop(cell) / 2
            pen.text(label, cell.left, y, LABEL, self.theme.muted, fit=cell.width - LABEL_GAP, folds=True)

    def _drop(self, cell: Box) -> float:
        return SECOND_LINE if cell.top in self.folded_rows else 0

    def draw(self, pen: Pen) -> None:
        for name, value in self.values().items():
            self._write_value(pen, name, value)

    def _write_value(self, pen: Pen, name: str, value: str) -> Box:
        cell = self.cells[name]
        colour = self.theme.accent if name in ACCENTED else self.theme.text
        top = cell.top + NUMBER_DROP + self._drop(cell)
        return pen.text(list(value), cell.left, top, self.size, colour, valign=0, weight=MEDIUM)
