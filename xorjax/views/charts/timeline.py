"""Dated events, each with a small picture of a model."""

from collections.abc import Sequence

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing, as_text
from xorjax.paint.typeset import largest_size
from xorjax.stage.view import View
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import field_of
from xorjax.views.parts.points import Points


class Timeline(View):
    """Events in a row, or in a column where the frame is narrow. `shown` counts them."""

    SIZE = (1700, 740)
    SLOT = Slot("history", *SIZE)

    def __init__(
        self, events: Sequence[tuple[Writing, Writing]], box: Box | None = None, *, pictures: Sequence[Snapshot] = ()
    ) -> None:
        super().__init__(box)
        self.events, self.pictures, self.shown = events, pictures, float(len(events))

    def draw(self, pen: Pen) -> None:
        theme, across = self.theme, self.box.width > 1200
        cells = self.box.cells(len(self.events), len(self.events) if across else 1)
        line = 0.72 if self.pictures else 0.45
        dots = [(cell.x, line * cell.height) if across else (20, cell.top + 40) for cell in cells]
        pen.line([dots[0], dots[-1]], theme.rule, 4)
        for index, ((date, event), cell, (x, y)) in enumerate(zip(self.events, cells, dots)):
            ink = pen.faded(self.shown - index)
            pen.dot((x, y), 9, theme.rule)
            ink.dot((x, y), 15, theme.accent)
            if across:
                picture, words = cell.inset(30, 10, 30, cell.height - y + 130), cell.inset(30, y + 44, 30)
                ink.text(date, x, y - 36, 64, theme.accent, align=0.5, valign=1, weight=600)
            else:
                side = min(cell.height - 20, 0.36 * cell.width) * bool(self.pictures)
                picture, words = Box(cell.right - side, cell.top, side, side), cell.inset(70, 88, side + 30, 20)
                ink.text(date, x + 50, y, 52, theme.accent, weight=600)
            size = largest_size([as_text(event)], 36, 400, theme.font, words.width, words.height)
            ink.text(
                event,
                words.x if across else words.left,
                words.top,
                size,
                align=0.5 * across,
                valign=0,
                wrap=words.width,
            )
            if self.pictures:
                self._draw_picture(ink, self.pictures[index], picture.square())

    def _draw_picture(self, pen: Pen, snapshot: Snapshot, plot: Box) -> None:
        data = snapshot.model.data
        axes = Axes(plot, data.extent)
        scatter = Points(data, self.theme, plot.width)
        field = field_of(snapshot, pen, plot.width)
        field.draw(pen, axes)
        field.draw_boundary(pen, axes, 4)
        scatter.draw_misses(pen, axes(scatter.x), snapshot)
        scatter.draw(pen, axes(scatter.x))
