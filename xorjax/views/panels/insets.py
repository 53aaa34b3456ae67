"""Small planes that stand beside a subject, and their moves to and from large panels."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.story.direction import DirectedStage
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.points import Points
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.scored_planes import Heading
from xorjax.words.text import percent

PANELS_COMING = (0.75, 0.95)  # the stretch of a move in which the insets are nearly there
WIDEST = 2  # a plot, against its height, before insets stand side by side

# In design pixels.
HEADING = 36
SIZE = 26
GAP = 18
ROOM_FOR_A_POINT = 500  # squared


class InsetPlane(InputSpace):
    """A small plane with no key or ticks, under its name and its accuracy: the held-out one, if it has one.

    Args:
        clock: Holds the training step to show.
        heading: What stands above it.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: As for an InputSpace.
    """

    filled = Share(1, "how much the picture and the accuracy show")

    def __init__(self, clock: Clock, heading: Heading, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, misses=0, **attributes)
        self.heading = heading
        plot = self.axes.box
        most = int(plot.width * plot.height / ROOM_FOR_A_POINT)
        self.scatter = Points(self.data, self.theme, min(plot.width, plot.height) / 2, most)
        self.places = self.axes(self.scatter.coordinates)

    def _lay_out(self) -> None:
        self.axes = self._axes_in(self.box.inset(top=HEADING))

    def _count_tiles(self, pen: Pen, snapshot: Snapshot) -> None:
        """It has no key."""

    def picture(self) -> Anchor:
        """An anchor around its plot."""
        return self.anchor(lambda: self.main_area)

    def whole(self) -> Anchor:
        """An anchor around its plot and its heading."""
        return self.anchor(lambda: self.box)

    def draw_still(self, pen: Pen) -> None:
        pen.fill(self.main_area.corners, self.theme.panel)
        room = self.box.width - pen.measure("99.9%", SIZE, MEDIUM)
        pen.text(self.heading.name, 0, SIZE / 2, SIZE, self.heading.colour, weight=MEDIUM, fit=room)

    def draw(self, pen: Pen) -> None:
        ink = pen.faded(self.filled)
        if not ink.visible:
            return
        super().draw(ink)
        metrics = self.clock.metrics(self.run)
        accuracy = percent(metrics.test_accuracy if len(self.data.held_out) else metrics.accuracy)
        ink.faded(self.field).text(list(accuracy), self.box.right, SIZE / 2, SIZE, align=1, weight=MEDIUM)


def inset_boxes(board: DirectedStage, room: Box, count: int) -> list[Box]:
    """So many cells in `room`, stacked unless that leaves them too flat. If `board` leaves it out, so are they."""
    if board.is_left_out(room):
        return [room] * count
    is_too_flat = room.width > WIDEST * room.height / count
    if is_too_flat:  # far enough apart that one's accuracy is not read with the next one's name
        return room.cells(count, columns=2, gap=3 * GAP)
    return room.cells(count, columns=1, gap=GAP)


def insets_of(board: DirectedStage, panels: Multiples, room: Box) -> list[InsetPlane]:
    """An inset for each of the `panels`, which together fill `room` on `board`."""
    headings = map(Heading, panels.labels, panels.colours or ())
    boxes = inset_boxes(board, room, len(panels.runs))
    return [InsetPlane(panels.clock, heading, box, run=run) for run, heading, box in zip(panels.runs, headings, boxes)]


def out_of_panels(board: DirectedStage, panels: Multiples, insets: Sequence[InsetPlane]) -> list[Animation]:
    """A move on `board`, in which each of the `panels` shrinks to one of the `insets`."""
    moves = [move for index, inset in enumerate(insets) for move in board.grow(panels.panel(index), inset)]
    return [*moves, *board.hide(panels, run_time=0.25)]


def into_panels(board: DirectedStage, insets: Sequence[View], panels: Multiples, *others: View) -> list[Animation]:
    """A move on `board`, in which each of the `insets` grows into one of the `panels`, which `others` come with."""
    coming = board.show(panels, *others, run_time=1.2)
    for arrival in coming:
        arrival.rate_func = partial(window, *PANELS_COMING)
    return [*coming, *(move for index, inset in enumerate(insets) for move in board.shrink(inset, panels.panel(index)))]
