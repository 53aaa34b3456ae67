"""The base of views that carry the input plane into another space."""

import numpy as np
from manim import Mobject

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.pointing import coordinates, place_among
from xorjax.views.parts.points import Points


class Carrier(LiveView):
    """Says where it has carried a point of the input plane, as it stands. Subclasses write `carried`."""

    scatter: Points

    def carried(self, points: np.ndarray) -> np.ndarray:
        """Where `points` of the input plane are drawn, in design pixels: (points, 2), NaN where they lie nowhere."""
        raise NotImplementedError

    def c2p(self, x: float, y: float) -> np.ndarray:
        """Manim's point for (`x`, `y`) of the input plane, where that lies on the sheet.

        Example:
            self.add(always_redraw(lambda: Dot(space.c2p(0, 0))))
        """
        return self.to_scene(self._place_of(coordinates(self, x, y)))

    def point(self, row: int) -> np.ndarray:
        """Manim's point for a `row` of the data, as in `Arrow(ORIGIN, space.point(3))`."""
        return self.to_scene(self._place_of(self.scatter.x[self._among_drawn(row)]))

    def mark(self, row: int) -> Mobject:
        """An invisible mobject that stays around the marker of a `row` of the data: `Circumscribe(space.mark(3))`."""
        index = self._among_drawn(row)

        def locate() -> Box:
            x, y = self._place_of(self.scatter.x[index])
            side = 2 * self.scatter.marks[self.scatter.which[index]].reach
            return Box.centred(x, y, side, side)

        return self.anchor(locate)

    def _among_drawn(self, row: int) -> int:
        return place_among(self, "row", row, len(self.data.y), self.scatter.rows.tolist())

    def _place_of(self, point: np.ndarray) -> np.ndarray:
        (place,) = self.carried(point[None])
        if not np.isfinite(place).all():
            raise InputError(f"{type(self).__name__} has no sheet at ({point[0]:g}, {point[1]:g})")
        return place
