"""From the 3D world to a view's design pixels.

The world is a box, from -1 to 1 across and from -HEIGHT to HEIGHT upwards, with a floor just below it.
"""

import math

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.stage.tween import ease

FLOOR = -HEIGHT - 0.06
DIAGONAL = 2 * math.sqrt(2)  # of the floor
DEPTH_KEPT = 0.87  # the share of that diagonal which is given room, from front to back
LEAST_RISE = 0.12  # a level view keeps as much room as one whose elevation has this sine
LABELS_HEIGHT = 130  # design pixels above and below the world, in a level view


class Lens:
    """Called with points of the world, it gives their x and y in design pixels, and their nearness.

    Args:
        orbit: Where the camera stands.
        scale: Design pixels in one unit of the world.
        centre: Where the world's origin lies, in design pixels.
    """

    def __init__(self, orbit: Orbit, scale: float, centre: tuple[float, float]) -> None:
        self.orbit = orbit
        self.basis = orbit.basis
        self.matrix = self.basis.T * (scale, -scale, 1)
        self.shift = np.array([*centre, 0])

    @property
    def towards(self) -> np.ndarray:
        """The world's direction towards the camera."""
        return self.basis[2]

    @property
    def state(self) -> bytes:
        """Equal for lenses that give the same picture."""
        return self.matrix.tobytes() + self.shift.tobytes()

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ self.matrix + self.shift


def overhead_share(elevation: float) -> float:
    """From 0 to 1 as `elevation` goes from 45 to 90 degrees, where a 3D view becomes the flat picture."""
    return float(ease((elevation - 45) / 45))


def fitted_lens(orbit: Orbit, zoom: float, room: Box, flat: Box) -> Lens:
    """The lens that fits the world into a view.

    Args:
        orbit: Where the camera stands.
        zoom: How many times as large as fits.
        room: What the world may fill when seen from the side.
        flat: Where the floor lies when seen from the top.
    """
    rise = abs(math.sin(math.radians(orbit.elevation)))
    run = math.cos(math.radians(orbit.elevation))
    # Room for every azimuth, so that the picture does not breathe as the camera circles.
    tall = DIAGONAL * max(rise, LEAST_RISE) * DEPTH_KEPT + (HEIGHT - FLOOR) * run
    side_scale = min(room.width / DIAGONAL, room.height / tall, (room.height - LABELS_HEIGHT) / (HEIGHT - FLOOR))
    side_y = room.y + side_scale * run * (HEIGHT + FLOOR) / 2
    top_scale = flat.width / 2 / abs(orbit.basis[0]).sum()

    overhead = overhead_share(orbit.elevation)
    scale = side_scale + overhead * (top_scale - side_scale)
    x = room.x + overhead * (flat.x - room.x)
    y = side_y + overhead * (flat.y - side_y)
    return Lens(orbit, zoom * scale, (x, y))
