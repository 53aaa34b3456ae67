"""The flat picture as it becomes the space of three measured inputs: one point goes ahead, and the rest follow."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Orbit
from xorjax.stage.attributes import Attribute
from xorjax.stage.clock import Clock
from xorjax.stage.view import View
from xorjax.views.by_scene.lift.examples import Example
from xorjax.views.by_scene.lift.following import AROUND_EXAMPLE, Following
from xorjax.views.spaces.hugging import Hull
from xorjax.views.spaces.measured_space import MeasuredSpace
from xorjax.views.spaces.orbiting import is_within
from xorjax.views.spaces.shot import Shot


class RisingPoints(Following, MeasuredSpace):
    """A MeasuredSpace in which one point can rise first.

    Args:
        clock: The training step to show.
        example: That point.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    labelled = Attribute[bool](True, "whether it has axes")

    def __init__(self, clock: Clock, example: Example, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.examples = [example]
        self.rows = [example.row]
        self.example = self.data.x[self.rows]
        self.is_shown = is_within(self.example, self.spans[:2])
        self.has_flat_twin = False

    def lie_on(self, view: View) -> None:
        """Seen from the top, cover just the main area of `view`, so that one can be swapped for the other."""
        self.has_flat_twin = True
        self._cover(view)

    def embed(self, points: np.ndarray) -> np.ndarray:
        is_example = (points == self.example).all(1)
        return self.raised(points, np.maximum(self.lift, is_example * self.risen[0]))

    def axes_shown(self) -> float:
        handed_over = self.overhead if self.has_flat_twin else 0  # at the top, the twin's own labels take over
        return 1 - handed_over if self.labelled else 0

    def hulls(self, orbit: Orbit) -> list[Hull]:
        tagged = [Hull(self.raised(self.example, 1), AROUND_EXAMPLE)] if self.is_shown.all() else []
        return [*super().hulls(orbit), *tagged]

    def draw_among(self, shot: Shot) -> None:
        self._draw_posts(shot)

    def _post(self, index: int) -> np.ndarray:
        return np.vstack([self.raised(self.example, 0), self.embed(self.example)])
