"""A camera on an orbit, and planes in its world.

The world is a box, -1 to 1 across and ±HEIGHT upwards.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

HEIGHT = 0.8
HALF_SIDES = np.array([1, 1, HEIGHT])
CORNERS = np.array(list(itertools.product((-1, 1), (-1, 1), (-HEIGHT, HEIGHT))))
# Pairs of corners that differ along one axis, which is one bit of their indices.
_EDGES = np.array([(a, b) for a, b in itertools.combinations(range(len(CORNERS)), 2) if (a ^ b).bit_count() == 1])


class Orbit(NamedTuple):
    """Where the camera is, in degrees.

    Args:
        azimuth: Around the world. At 0 the first axis runs to the right.
        elevation: Above the level. At 90 the camera looks down.
    """

    azimuth: float
    elevation: float

    @property
    def basis(self) -> np.ndarray:
        """Rows: to the right, up, and towards the viewer."""
        around = math.radians(self.azimuth)
        above = math.radians(self.elevation)
        x = -math.sin(around)
        y = -math.cos(around)
        rise = math.sin(above)
        run = math.cos(above)
        return np.array([[-y, x, 0], [-x * rise, -y * rise, run], [x * run, y * run, rise]])


class Plane(NamedTuple):
    """The points where `normal` · point + `offset` = 0."""

    normal: np.ndarray
    offset: float

    @classmethod
    def of_score(cls, weights: np.ndarray, bias: float, extent: np.ndarray) -> "Plane":
        """Where `weights` · inputs + `bias` = 0, in a world whose box shows this `extent` of the three inputs."""
        normal = weights * np.ptp(extent, axis=1) / 2 / HALF_SIDES
        return cls(normal, float(bias + weights @ extent.mean(1)))

    def side(self, points: np.ndarray) -> np.ndarray:
        """For each of `points`, a number that is above 0 on the side that the normal points to."""
        return points @ self.normal + self.offset

    def outline(self) -> np.ndarray:
        """The corners, in order, of its part inside the world's box. There are none if it misses the box."""
        sides = self.side(CORNERS)[_EDGES]
        crossing = (sides[:, 0] > 0) != (sides[:, 1] > 0)
        if not crossing.any():
            return np.zeros((0, 3))
        first, second = sides[crossing].T
        start, end = CORNERS[_EDGES[crossing].T]
        corners = start + (first / (first - second))[:, None] * (end - start)
        spokes = corners - corners.mean(0)
        across = np.cross(self.normal / np.linalg.norm(self.normal), spokes[0])
        return corners[np.argsort(np.arctan2(spokes @ across, spokes @ spokes[0]))]

    def edge_on(self, near: float) -> Orbit:
        """The level view along the plane whose azimuth is closest to `near`."""
        azimuth = math.degrees(math.atan2(-self.normal[1], self.normal[0])) if self.normal[:2].any() else near
        return Orbit(near + (azimuth - near + 90) % 180 - 90, elevation=0)  # half a turn on, it is edge-on again


def nearest_azimuth(azimuth: float, near: float) -> float:
    """`azimuth`, give or take whole turns, as close as it comes to `near`."""
    return near + (azimuth - near + 180) % 360 - 180


def normals(mesh: np.ndarray) -> np.ndarray:
    """Unit normals of `mesh`, a (rows, columns, 3) sheet, or zeros where it has no area."""
    padded = np.pad(np.moveaxis(mesh, 2, 0), ((0, 0), (1, 1), (1, 1)), "edge")
    ax, ay, az = padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2]  # along the rows
    bx, by, bz = padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1]  # along the columns
    normal = np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    normal /= np.sqrt((normal * normal).sum(0)) + 1e-7
    return np.moveaxis(np.where(np.isnan(normal), 0, normal), 0, 2)
