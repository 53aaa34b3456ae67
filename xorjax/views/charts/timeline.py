"""Dated events, each with a small picture of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing, as_text
from xorjax.paint.typeset import largest_size
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.view import View
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import filling_field
from xorjax.views.parts.font_weights import BOLD, REGULAR
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.points import Points

# In design pixels.
ROW_WIDTH = 1200  # a narrower view has its events in a column
MARGIN = 30
DOT_RADIUS = 15
WORDS_SIZE = 36
DATE_IN_ROW = 64
DATE_IN_COLUMN = 52


class Stop(NamedTuple):
    """Where one event's parts lie, in design pixels."""

    dot: tuple[float, float]
    words: Box
    picture: Box


class Timeline(View):
    """Events in a row, or in a column where the view is narrow.

    Args:
        events: The date and the words of each.
        box: Its size and its place from the frame's centre, in design pixels.
        pictures: For each event, a model to draw over its data, such as `run.final`.
        **attributes: First values of its declared attributes.

    Example:
        history = Timeline([("1958", "The perceptron"), ("1969", "Its limits")], shown=0)
        self.play(history.to(2, shown=2))
    """

    SIZE = (1700, 740)
    SLOT = Slot("history", *SIZE)

    shown = Number(lambda view: len(view.events), "how many of the events have appeared", low=0)

    def __init__(
        self,
        events: Sequence[tuple[Writing, Writing]],
        box: Box | None = None,
        *,
        pictures: Sequence[Snapshot] = (),
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self.events = events
        self.pictures = pictures
        self._in_a_row = self.box.width > ROW_WIDTH

    def event(self, index: int) -> Anchor:
        """An invisible mobject that stays around the dot, date, words and picture of the event at `index`.

        Example:
            self.play(Circumscribe(history.event(1)))
        """
        index = checked_index(self, "event", index, len(self.events))
        return self.anchor(lambda: self._event_box(index))

    def _event_box(self, index: int) -> Box:
        stop = self._stops()[index]
        parts = self._write(self.pen.faded(0), index, stop)  # which only measures
        parts.append(Box.around_point(*stop.dot, DOT_RADIUS))
        if self.pictures:
            parts.append(stop.picture)
        return Box.enclosing(parts)

    def _stops(self) -> list[Stop]:
        count = len(self.events)
        if self._in_a_row:
            return [self._stop_in_row(cell) for cell in self.box.cells(count, columns=count)]
        return [self._stop_in_column(cell) for cell in self.box.cells(count, columns=1)]

    def _stop_in_row(self, cell: Box) -> Stop:
        y = (0.72 if self.pictures else 0.45) * cell.height
        words = cell.inset(left=MARGIN, top=y + 44, right=MARGIN)
        picture = cell.inset(left=MARGIN, top=10, right=MARGIN, bottom=cell.height - y + 130)
        return Stop((cell.x, y), words, picture.square())

    def _stop_in_column(self, cell: Box) -> Stop:
        side = min(cell.height - 20, 0.36 * cell.width) if self.pictures else 0
        words = cell.inset(left=70, top=88, right=side + MARGIN, bottom=20)
        picture = Box(cell.right - side, cell.top, side, side)
        return Stop((20, cell.top + 40), words, picture.square())

    def draw(self, pen: Pen) -> None:
        stops = self._stops()
        self._draw_line(pen, stops)
        for index, stop in enumerate(stops):
            ink = pen.faded(self.shown - index)
            self._write(ink, index, stop)
            if self.pictures:
                self._draw_picture(ink, self.pictures[index], stop.picture)

    def _draw_line(self, pen: Pen, stops: Sequence[Stop]) -> None:
        pen.line([stops[0].dot, stops[-1].dot], self.theme.rule, width=4)
        for index, stop in enumerate(stops):
            pen.dot(stop.dot, radius=9, colour=self.theme.rule)
            pen.faded(self.shown - index).dot(stop.dot, DOT_RADIUS, self.theme.accent)

    def _write(self, pen: Pen, index: int, stop: Stop) -> list[Box]:
        """An event's date and words. Returns where they stand."""
        return [self._write_date(pen, index, stop, self._in_a_row), self._write_words(pen, index, stop.words)]

    def _write_date(self, pen: Pen, index: int, stop: Stop, in_a_row: bool) -> Box:
        date, _ = self.events[index]
        x, y = stop.dot
        if in_a_row:
            return pen.text(date, x, y - 36, DATE_IN_ROW, self.theme.accent, align=0.5, valign=1, weight=BOLD)
        return pen.text(date, x + 50, y, DATE_IN_COLUMN, self.theme.accent, weight=BOLD)

    def _write_words(self, pen: Pen, index: int, room: Box) -> Box:
        _, words = self.events[index]
        size = largest_size([as_text(words)], WORDS_SIZE, REGULAR, self.theme.font, room.width, room.height)
        align = 0.5 if self._in_a_row else 0
        return pen.text(words, room.left + align * room.width, room.top, size, align=align, valign=0, wrap=room.width)

    def _draw_picture(self, pen: Pen, snapshot: Snapshot, plot: Box) -> None:
        if not pen.visible:
            return
        data = snapshot.model.data
        axes = Axes(plot, filling_extent(data, plot))
        field = filling_field(snapshot, pen, axes)
        field.draw(pen.within(plot), axes)
        field.draw_boundary(pen, axes, width=4)
        scatter = Points(data, self.theme, min(plot.width, plot.height))
        places = axes(scatter.coordinates)
        scatter.draw_tiles(pen, places, snapshot)
        scatter.draw_misses(pen, places, snapshot)
        scatter.draw(pen, places)
