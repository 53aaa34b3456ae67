"""A timeline that is told one large picture at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot, around
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing, as_text
from xorjax.paint.typeset import largest_size
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import ease, window
from xorjax.views.charts.timeline import WORDS_SIZE, Stop, Timeline

# Stretches of the unfolding, as shares of its time.
CLEARING = (0, 0.25)
WRITING = (0.75, 1)

# In design pixels.
ASIDE = Slot("aside", 440, 270)  # for the timeline, beside the large picture or under it
HEADLINE = 50  # the line above the large picture, twice that if the view is narrow
THUMBNAIL_GAP = 14
DATE_WIDTH = 210  # in a column
DATE_HEIGHT = 115  # in a row
LINE_INSET = 20
RIM = 5  # around a picture, which sets it off from the one beneath


class Chronicle(Timeline):
    """Each event's picture is large while it is told, and then shrinks into its place. At last the timeline unfolds.

    Args:
        events: The date and the words of each.
        runs: For each, a model that moves through its steps as the event is told.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    played = Number(0, "how many of the models have moved to their last step", low=0)
    filed = Number(0, "how many of the pictures have shrunk into their places", low=0)
    unfolded = Share(0, "how far the timeline has spread over the whole view")

    def __init__(
        self, events: Sequence[tuple[Writing, Writing]], runs: Sequence[Run], box: Box, **attributes: Any
    ) -> None:
        super().__init__(events, box, pictures=[run.final for run in runs], **attributes)
        self.runs = runs
        self._is_beside = self.box.width > self.box.height
        self.headline = self.box._replace(height=HEADLINE if self._in_a_row else 2 * HEADLINE)
        room = around("large", [ASIDE], [], self.box.inset(top=self.headline.height), is_wide=self._is_beside)
        self.large = room["large"]
        self.folded = self._stops_in(room["aside"])

    def _stops_in(self, aside: Box) -> list[Stop]:
        """Beside the large picture they stand in a column, and under it in a row."""
        count = len(self.events)
        if self._is_beside:
            cells = aside.cells(count, 1, row_gap=THUMBNAIL_GAP)
            return [_beside_picture(cell) for cell in cells]
        cells = aside.cells(count, count, THUMBNAIL_GAP)
        return [_under_picture(cell) for cell in cells]

    def draw(self, pen: Pen) -> None:
        stops = [_between(start, end, self.unfolded) for start, end in zip(self.folded, self._stops())]
        self._draw_line(pen, stops)
        for index, stop in enumerate(stops):
            pen.faded(1 - window(*CLEARING, self.unfolded)).fill(stop.picture.corners, self.theme.panel)
            ink = pen.faded(self.shown - index)
            self._write_date(ink.faded(1 - window(*CLEARING, self.unfolded)), index, stop, not self._is_beside)
            self._write(ink.faded(window(*WRITING, self.unfolded)), index, stop)
            self._write_headline(ink.faded(1 - window(*CLEARING, self.filed - index)), index)
        for index in reversed(range(len(stops))):  # each shrinks from over the next
            self._draw_event(pen, index, stops[index].picture)

    def _write_headline(self, pen: Pen, index: int) -> None:
        _, words = self.events[index]
        room = self.headline
        size = largest_size([as_text(words)], WORDS_SIZE, 400, self.theme.font, room.width, room.height - LINE_INSET)
        pen.text(words, room.left, room.bottom - LINE_INSET, size, valign=1, wrap=room.width)

    def _draw_event(self, pen: Pen, index: int, place: Box) -> None:
        if self.filed <= index - 1:
            return
        run = self.runs[index]
        snapshot = run.at(run.steps * np.clip(self.played - index, 0, 1))
        plot = self.large.towards(place, ease(self.filed - index))
        pen.line(plot.corners, self.theme.background, 2 * RIM, closed=True)
        self._draw_picture(pen, snapshot, plot)


def _beside_picture(cell: Box) -> Stop:
    x = cell.right - DATE_WIDTH
    return Stop((x, cell.y), cell, cell.inset(right=DATE_WIDTH + 2 * LINE_INSET).square())


def _under_picture(cell: Box) -> Stop:
    return Stop((cell.x, cell.bottom - LINE_INSET), cell, cell.inset(bottom=DATE_HEIGHT).square())


def _between(start: Stop, end: Stop, share: float) -> Stop:
    x, y = np.add(start.dot, share * np.subtract(end.dot, start.dot))
    return Stop((x, y), end.words, start.picture.towards(end.picture, share))
