"""The base of views that carry the input plane into another space."""

import numpy as np
from numpy.typing import ArrayLike

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.paint.marks import Mark
from xorjax.stage.anchor import Anchor
from xorjax.views.parts.indices import place_among
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import coordinates
from xorjax.views.parts.points import Points


class Carrier(LiveView):
    """A view that moves the input plane's points, and says where each is now. Subclasses write `carried`."""

    scatter: Points

    def carried(self, points: np.ndarray) -> np.ndarray:
        """Where `points` of the input plane are drawn, in design pixels: (points, 2), NaN where they lie nowhere."""
        raise NotImplementedError

    def c2p(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Manim's point for (`x`, `y`) of the input plane, where that lies on the sheet.

        Example:
            self.add(always_redraw(lambda: Dot(space.c2p(0, 0))))
        """
        return self.to_scene(self._place_of(coordinates(self, x, y)))

    def point(self, row: int) -> np.ndarray:
        """Manim's point for a `row` of the data, as in `Arrow(ORIGIN, space.point(3))`."""
        return self.to_scene(self._place_of(self.scatter.x[self._among_drawn(row)]))

    def mark(self, row: int) -> Anchor:
        """An invisible mobject that stays around the marker of a `row` of the data: `Circumscribe(space.mark(3))`."""
        index = self._among_drawn(row)

        def place() -> np.ndarray:
            return self._place_of(self.scatter.x[index])

        def box() -> Box:
            x, y = place()
            return Box.around_point(x, y, self._marker(index).reach)

        return self.anchor(box, lambda pen: pen.marks([place()], [self._marker(index)]))

    def _marker(self, index: int) -> Mark:
        """How the point at `index` among those drawn looks."""
        return self.scatter.marks[self.scatter.which[index]]

    def _among_drawn(self, row: int) -> int:
        return place_among(self, "row", row, len(self.data.y), self.scatter.rows.tolist())

    def _place_of(self, points: np.ndarray) -> np.ndarray:
        """As `carried`, for points of any shape, (..., inputs), which must all lie somewhere."""
        listed = points.reshape(-1, points.shape[-1])
        places = self.carried(listed)
        nowhere = ~np.isfinite(places).all(1)
        if nowhere.any():
            x, y, *_ = listed[nowhere][0]
            raise InputError(f"{type(self).__name__} has no sheet at ({x:g}, {y:g})")
        return places.reshape(*points.shape[:-1], 2)
