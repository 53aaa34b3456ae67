"""A unit's tile on its way to the sum: times its weight, it is a vote for a class."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.mixer import Mixer, mixed
from xorjax.stage.tween import Tween, late, window
from xorjax.views.charts.unit_tile import draw_unit_tile
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import field_of
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.views.planes.units import unit_line
from xorjax.words.text import Math

TIMES = Math("med times med", "×")
FILLING = 0.85  # the most of its room that it takes, each way

# Stretches of its way to the sum, as shares of the time.
SHEDDING = partial(window, 0, 0.2)
GLIDING = partial(window, 0, 0.55)
EMPTYING = partial(window, 0.25, 0.5)

# In design pixels.
LARGEST_SIDE = 400
LABEL_HEIGHT = 84
LARGEST = 48  # type
MARGIN = 12
RIM = 2


class Vote(LiveView):
    """A unit's picture, which turns into what that unit alone adds to the output, over its term.

    Args:
        clock: Holds the training step to show.
        unit: Which of the last hidden layer, from 0.
        colour: The unit's own.
        weight: How its weight is written.
        box: The room in whose middle it stands, in design pixels from the frame's centre.
        **attributes: First values for its declared attributes.
    """

    clock: Mixer

    weighted = Share(0, "how much of its weight it has taken on")
    filled = Share(1, "how strongly its picture shows, within its frame")

    def __init__(
        self, clock: Mixer, unit: int, colour: Colour, weight: list[Writing], box: Box, **attributes: Any
    ) -> None:
        super().__init__(clock, box, **attributes)
        self.unit = unit
        self.layer = len(self.model.hidden) - 1
        self.colour = colour
        self.factor: list[Writing] = [*weight, TIMES]
        self.unit_name: list[Writing] = [symbol("h", unit + 1)]
        side = min(LARGEST_SIDE, FILLING * self.box.width, FILLING * self.box.height - LABEL_HEIGHT)
        self.tile = Box.centred(self.box.x, self.box.y - LABEL_HEIGHT / 2, side, side)
        self.plate = Box(self.tile.left, self.tile.bottom, side, LABEL_HEIGHT)
        widest = self.pen.measure(self.factor + self.unit_name, LARGEST)
        self.size = int(max(SMALLEST, min(LARGEST, LARGEST * (side - 2 * MARGIN) / widest)))

    @property
    def main_area(self) -> Box:
        return self.tile

    def watched(self) -> Hashable:
        return self.clock.step

    def term(self) -> Anchor:
        """An anchor around its weight and its name."""
        width = self.pen.measure(self.factor + self.unit_name, self.size)
        return self.anchor(lambda: Box.centred(self.plate.x, self.plate.y, width, self.size), self._write_term)

    def gliding(self, start: Box, end: Box, run_time: float) -> list[Animation]:
        """Animations that lay it on a plane. Only its frame and line land, so the plane shows no blend of pictures.

        Args:
            start: Where its picture lies in the frame.
            end: Where the plane's does.
            run_time: In seconds.
        """
        return [
            Tween(self, run_time, GLIDING, covering=partial(start.towards, end)),
            Tween(self, run_time, SHEDDING, trimmings=0),
            Tween(self, run_time, EMPTYING, filled=0),
            Tween(self, run_time, late, opacity=0),
        ]

    def draw(self, pen: Pen) -> None:
        pen.fill(self.plate.corners, self.theme.background)
        self._write_term(pen)
        if self.filled:
            self._draw_picture(pen.faded(self.filled))
        axes = Axes(self.tile, self.data.extent)
        lines = unit_line(self.clock.unmixed(), self.layer, self.unit)
        pen.lines([axes(line) for line in lines], self.colour, RIM)
        pen.line(self.tile.corners, self.colour, RIM, closed=True)

    def _draw_picture(self, pen: Pen) -> None:
        snapshot = self.clock.unmixed()
        if self.weighted:
            alone = mixed(snapshot, tuple(self.weighted * self.clock.only([self.unit], bias=False)))
            field_of(alone, pen, self.tile.width).draw(pen, Axes(self.tile, self.data.extent))
        if self.weighted < 1:
            draw_unit_tile(pen.faded(1 - self.weighted), self.tile, snapshot, self.layer, self.unit, self.colour)

    def _write_term(self, pen: Pen) -> None:
        """The name starts in the middle, and makes way for the weight."""
        factor_width = pen.measure(self.factor, self.size)
        x = self.plate.x + (self.weighted * factor_width - pen.measure(self.unit_name, self.size)) / 2
        pen.faded(self.weighted).text(self.factor, x, self.plate.y, self.size, self.colour, align=1)
        pen.text(self.unit_name, x, self.plate.y, self.size, self.colour)
