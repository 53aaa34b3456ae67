"""Short formulas that stay beside the points of a plane."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.views.planes.ruled_plane import RuledPlane
from xorjax.views.text.derivation import Derivation
from xorjax.views.text.formula import Term

SIZE = 44  # design pixels, where the plot has the room
SIDE_IN_SIZES = 13  # the least that its shorter side is, in multiples of the type's size
CLEARANCE = 2.4  # from a point's middle to its tag's edge, in its radii


def tag_size(plot: Box) -> int:
    """The size of type that suits what is written on `plot`."""
    return int(np.clip(min(plot.width, plot.height) / SIDE_IN_SIZES, SMALLEST, SIZE))


class FormulaTags(Derivation):
    """A line of terms for each of some places on a plane: above those in the upper half, and below the others.

    Args:
        plane: The one to follow. The tags are part of its panel.
        room: The least that the plane keeps to while they show, which sets their size.
        lines: The terms for each place.
        places: In the data's units. By default, the data's points.
        **attributes: First values for its declared attributes.
    """

    def __init__(
        self,
        plane: RuledPlane,
        room: Box,
        lines: Sequence[Sequence[Term | Writing]],
        places: Any = None,
        **attributes: Any,
    ) -> None:
        super().__init__(lines, plane.place, size=tag_size(plane.axes_in(room).box), **attributes)
        self.plane = plane
        self.places = plane.data.coordinates if places is None else np.asarray(places)

    def watched(self) -> Hashable:
        return super().watched(), self.plane.axes.box, self.plane.axes.extent.tobytes()

    def _boxes(self) -> list[Box]:
        plane = self.plane
        stacked = iter(super()._boxes())
        boxes = []
        for line, (x, y) in zip(self.lines, plane.axes(self.places)):
            terms = [next(stacked) for _ in line]
            middle = (terms[0].left + terms[-1].right) / 2
            away = CLEARANCE * plane.scatter.radius + terms[0].height / 2
            level = y - away if y < plane.axes.box.y - 1 else y + away
            boxes += [Box.centred(x + term.x - middle, level, term.width, term.height) for term in terms]
        return boxes
