"""A point's scores as bars, which turn into their exponentials, and those into probabilities."""

from functools import partial
from typing import Any

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import ease, window
from xorjax.stage.view import View
from xorjax.views.by_scene.boundary.softmax_example import SoftmaxExample
from xorjax.views.parts.easing import clipped
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.rounding import PLACES
from xorjax.words.text import Math, decimal

SCORES, POWERS, PROBABILITIES = range(3)  # the columns
NAMES = ("softmax_score", "softmax_power", "softmax_probability")  # their labels

# In design pixels.
MARKER_ROOM = 64
MARKER_RADIUS = 15
COLUMN_GAP = 64
FORMULA_SIZE = 46
FORMULA_MIDDLE = 34
NAME_MIDDLE = 96
HEAD = 128
FOOT = 92  # for the sum
SUM_DROP = 34  # from its rule to its middle
TALLEST_ROW = 190
NUMBER_SIZE = 40
SIDE_BY_SIDE_BELOW = 84  # in a lower row, the number stands beside its bar, not over it
THICKEST_BAR = 64
ARROW_LENGTH = 40
COPY_EDGE = 8
LEAST_BAR = 2  # so that a tiny value still has a place

ARRIVING = (0.7, 1)  # the stretch of a bar's journey in which its number comes


class SoftmaxBars(View):
    """Three columns with a bar for each class. A copy of each bar travels from one column to the next.

    Args:
        example: The numbers.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SIZE = (1000, 720)
    SLOT = Slot("softmax", *SIZE)

    reached = Number(0, "how many of the columns have come", low=0, high=len(NAMES))
    summed = Share(0, "how much the sum of the exponentials shows")

    def __init__(self, example: SoftmaxExample, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.example = example
        self.values = (example.scores, example.powers, example.probabilities)
        count = len(example.scores)
        self.row_height = min((self.box.height - HEAD - FOOT) / count, TALLEST_ROW)
        spare = self.box.height - HEAD - FOOT - count * self.row_height
        table = self.box.inset(left=MARKER_ROOM, top=spare / 2, bottom=spare / 2)
        self.columns = table.cells(len(NAMES), len(NAMES), COLUMN_GAP)
        self.is_crowded = self.row_height < SIDE_BY_SIDE_BELOW
        self.number_size = LABEL if self.is_crowded else NUMBER_SIZE

    def marker(self, index: int) -> Anchor:
        """An anchor around the marker of the class at `index`."""
        reach = class_mark(self.theme, index, MARKER_RADIUS).reach
        box = Box.around_point(MARKER_ROOM / 3, self._bar(SCORES, index).y, reach)
        return self.anchor(lambda: box, partial(self._draw_marker, index=index))

    def answer(self) -> Anchor:
        """An anchor around the highest probability, and its bar."""
        winner = self.example.winner
        box = Box.enclosing([self._number(PROBABILITIES, winner), self._bar(PROBABILITIES, winner)])
        return self.anchor(lambda: box)

    def _row(self, column: int, index: int) -> Box:
        whole = self.columns[column]
        return Box(whole.left, whole.top + HEAD + index * self.row_height, whole.width, self.row_height)

    @staticmethod
    def _written(column: int, value: float) -> str:
        return decimal(value, PLACES) if value or column == SCORES else "≈ 0"  # no exponential is quite 0

    def _number_room(self, column: int) -> float:
        return max(self.pen.measure(self._written(column, value), self.number_size) for value in self.values[column])

    def _track(self, column: int, index: int) -> Box:
        """The room for a bar."""
        row = self._row(column, index)
        if self.is_crowded:
            thickness = 0.6 * row.height
            return Box.centred(row.x, row.y, row.width, thickness).inset(left=self._number_room(column) + MARKER_RADIUS)
        return Box(row.left, row.y, row.width, min(0.36 * row.height, THICKEST_BAR))

    def _across(self, column: int, value: float) -> float:
        """Where `value` lies in a column. The longest bar fills its room, but a probability's room is the whole."""
        values = self.values[column]
        low = min(values.min(), 0)
        high = 1 if column == PROBABILITIES else max(values.max(), 0)
        track = self._track(column, 0)
        return track.left + track.width * (value - low) / (high - low)

    def _bar(self, column: int, index: int) -> Box:
        left, right = sorted(self._across(column, value) for value in (0, self.values[column][index]))
        return self._track(column, index)._replace(left=left, width=max(right - left, LEAST_BAR))

    def _number(self, column: int, index: int) -> Box:
        row = self._row(column, index)
        width = self.pen.measure(self._written(column, self.values[column][index]), self.number_size)
        if self.is_crowded:
            return Box.centred(row.left + self._number_room(column) - width / 2, row.y, width, self.number_size)
        # It stands on its bar's side of 0, as far as there is room.
        zero = self._across(column, 0)
        gap = MARKER_RADIUS if column == SCORES else 0
        left = zero - gap - width if self.values[column][index] < 0 else zero + gap
        left = min(max(left, row.left), row.right - width)
        return Box(left, row.y - 1.15 * self.number_size, width, self.number_size)

    def _formula(self, column: int) -> Math:
        shift = self.example.shift
        exponent = f"z {'−' if shift > 0 else '+'} {abs(shift)}" if shift else "z"
        power = Math(f"e^({exponent})", f"e^({exponent})" if shift else "eᶻ")
        total = decimal(self.example.powers.sum(), PLACES)
        share = Math(f'{power.typst} div "{total}"', f"{power} ÷ {total}")
        return (Math("z", "z"), power, share)[column]

    def draw(self, pen: Pen) -> None:
        for index in range(len(self.example.scores)):
            self._draw_marker(pen, index)
        for column in range(len(NAMES)):
            if arrived := clipped(self.reached - column):
                self._draw_column(pen, column, arrived)
        self._draw_sum(pen.faded(self.summed))

    def _draw_marker(self, pen: Pen, index: int) -> None:
        place = (MARKER_ROOM / 3, self._bar(SCORES, index).y)
        pen.marks([place], [class_mark(self.theme, index, MARKER_RADIUS)])

    def _draw_column(self, pen: Pen, column: int, arrived: float) -> None:
        self._draw_head(pen.faded(ease(2 * arrived)), column)
        for index, value in enumerate(self.values[column]):
            bar = self._bar(column, index)
            zero = self._across(column, 0)
            start = self._bar(column - 1, index) if column else bar._replace(left=zero, width=0)
            ink = pen.faded(ease(2 * arrived))
            if column == PROBABILITIES:
                ink.fill(self._track(column, index).corners, self.theme.panel)
            if column == SCORES:
                ink.line([(zero, bar.top - 6), (zero, bar.bottom + 6)], self.theme.muted)
            moving = start.towards(bar, ease(arrived))
            if column and arrived < 1:  # an edge parts the copy from the bar that it leaves
                ink.line(moving.corners, self.theme.background, COPY_EDGE, closed=True)
            pen.fill(moving.corners, self.theme.classes[index])
            number = self._number(column, index)
            pen.faded(window(*ARRIVING, arrived)).text(
                self._written(column, value), number.left, number.y, self.number_size
            )

    def _draw_head(self, pen: Pen, column: int) -> None:
        box = self.columns[column]
        muted = self.theme.muted
        y = box.top + FORMULA_MIDDLE
        pen.text(self._formula(column), box.x, y, FORMULA_SIZE, align=0.5, fit=box.width)
        pen.text(self.words.label(NAMES[column]), box.x, box.top + NAME_MIDDLE, LABEL, muted, align=0.5, fit=box.width)
        if column:
            x = box.left - COLUMN_GAP / 2
            pen.arrow((x - ARROW_LENGTH / 2, y), (x + ARROW_LENGTH / 2, y), muted, 3)

    def _draw_sum(self, pen: Pen) -> None:
        box = self.columns[POWERS]
        top = box.bottom - FOOT + MARKER_RADIUS
        pen.line([(box.left, top), (box.right, top)], self.theme.muted)
        total = self.words.label("softmax_sum", total=decimal(self.example.powers.sum(), PLACES))
        pen.text(total, box.left, top + SUM_DROP, self.number_size, self.theme.accent, fit=box.width)
