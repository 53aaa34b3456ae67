"""A number beside each of a handful of points."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.views.parts.halo import HALO_RADIUS
from xorjax.views.parts.plate import draw_backing

if TYPE_CHECKING:
    from xorjax.views.planes.input_space import InputSpace

SIZE = 40  # of the type, in design pixels
CLEARANCE = 3.4  # from a point's middle, in its radii: room for its ring and its halo
NARROW = 1.5  # a plot, if its width is less than this against its height
WIDEST_BESIDE = 0.22  # a tag beside its point, against the plot
HEIGHT = 1.3  # of a tag's box, in multiples of the type's size


class NumberTags:
    """A tag on the outer side of each point: level with it or, where there is no room, above or below.

    Args:
        plane: Whose points they are.
        wording: Gives what the tag of a row of the data says at present.
        colours: One for each row. By default, the theme's for text.
        inwards: How far one above or below its point is moved towards the middle, in design pixels.
    """

    def __init__(
        self,
        plane: "InputSpace",
        wording: Callable[[int], list[Writing]],
        colours: Sequence[Colour | None] = (),
        inwards: float = 0,
    ) -> None:
        self.colours = colours or [None] * len(plane.data.y)
        self.plane = plane
        self.inwards = inwards
        self.wording = wording

    def anchor(self, row: int) -> Anchor:
        """An anchor around the tag of this `row` of the data."""
        return self.plane.anchor(partial(self._box, row), partial(self._write, row=row))

    def draw(self, pen: Pen, opacities: np.ndarray) -> None:
        """Write them with `pen`, each with its own of these `opacities`."""
        for row in np.flatnonzero(opacities).tolist():
            self._write(pen.faded(opacities[row]), row)

    def draw_in_turn(self, pen: Pen, share: float) -> None:
        """Write them with `pen`. They come one after another as `share` goes from 0 to 1."""
        count = len(self.plane.data.y)
        self.draw(pen, np.clip(count * share - np.arange(count), 0, 1))

    def _box(self, row: int) -> Box:
        plane = self.plane
        point = plane.data.coordinates[row]
        x, y = plane.axes(point)
        width = plane.pen.measure(self.wording(row), SIZE)
        clearance = CLEARANCE * plane.scatter.radius
        across, up = np.where(point < plane.data.extent.mean(1), -1, 1)
        plot = plane.axes.box
        if plot.width >= NARROW * plot.height and width <= WIDEST_BESIDE * plot.width:
            return Box.centred(x + across * (clearance + width / 2), y, width, HEIGHT * SIZE)
        reach = width / 2 + SIZE / 2
        x = np.clip(x - across * self.inwards, plot.left + reach, plot.right - reach)
        past_the_halo = HALO_RADIUS * plane.scatter.radius + HEIGHT * SIZE / 2
        return Box.centred(x, y - up * max(clearance, past_the_halo), width, HEIGHT * SIZE)

    def _write(self, pen: Pen, row: int) -> None:
        box = self._box(row)
        draw_backing(pen, box)
        pen.text(self.wording(row), box.x, box.y, SIZE, self.colours[row], align=0.5)
