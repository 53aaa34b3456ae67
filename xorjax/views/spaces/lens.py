"""From the 3D world to a view's design pixels.

The world is a box, from -1 to 1 across and from -HEIGHT to HEIGHT upwards, with a floor below it.
"""

import numpy as np

from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.stage.tween import ease

FLOOR = -HEIGHT - 0.06
MOST_MAGNIFIED = 10  # what strays out of the world and up to the camera is drawn no larger than this


class Lens:
    """A camera's projection. Call it with points of the world for their x and y in design pixels, and nearness.

    Nearness is divided by distance as x and y are. So it is linear across the picture of any plane, however large,
    and a depth buffer may interpolate it.

    Args:
        orbit: Where the camera stands.
        scale: Design pixels in one unit of the world, at its origin.
        centre: Where that origin lies, in design pixels.
        convergence: One over the camera's distance from the origin. At 0 there is no perspective.
        upright: How long a unit upwards is drawn, against a unit across.
        breadth: Likewise, a unit along the first axis, for a floor that is not square.
    """

    def __init__(
        self,
        orbit: Orbit,
        scale: float,
        centre: tuple[float, float],
        convergence: float = 0,
        upright: float = 1,
        breadth: float = 1,
    ) -> None:
        self.orbit = orbit
        self.scale = scale
        self.convergence = convergence
        self.basis = orbit.basis
        self.stretch = np.array([breadth, 1, upright])
        self._matrix = (self.basis * self.stretch).T * (scale, -scale, 1)
        self._shift = np.array([*centre, 0])

    @property
    def state(self) -> tuple[bytes, bytes, float]:
        """Equal for lenses that give the same picture."""
        return self._matrix.tobytes(), self._shift.tobytes(), self.convergence

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ self._matrix * self.magnification(points)[..., None] + self._shift

    def magnification(self, points: np.ndarray) -> np.ndarray:
        """How many times as large a thing looks at each of `points` as at the origin."""
        distance = 1 - self.convergence * (points @ self._matrix[:, 2])
        return 1 / np.maximum(distance, 1 / MOST_MAGNIFIED)

    def towards(self, points: np.ndarray) -> np.ndarray:
        """The world's direction from each of `points` to the camera, of no particular length."""
        return self.basis[2] / self.stretch - self.convergence * points


def overhead_share(elevation: float) -> float:
    """From 0 to 1 as `elevation` goes from 45 to 90 degrees, where a 3D view becomes the flat picture."""
    return float(ease((elevation - 45) / 45))
