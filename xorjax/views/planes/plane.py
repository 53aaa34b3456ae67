"""The base of views that are one flat plot."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.views.parts.axes import Axes
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import coordinates, from_scene


class FlatPlane(LiveView):
    """A view with one pair of `axes`, which turns their coordinates into Manim's points and back."""

    axes: Axes

    def c2p(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """The point of the scene at `x` and `y` on its axes, which are numbers or arrays.

        Example:
            self.add(Dot(plane.c2p(0.5, 0.5)))
        """
        return self.to_scene(self.axes(coordinates(self, x, y)))

    def p2c(self, point: Any) -> np.ndarray:
        """The x and y on its axes of a `point` of the scene.

        Example:
            x, y = plane.p2c(dot.get_center())
        """
        return self.axes.inverse(from_scene(self, point))
