"""Where to stand to see which side of a plane each point is on."""

import math
from collections.abc import Callable

import numpy as np

from xorjax.geometry.orbit import Orbit, Plane, nearest_azimuth

# In degrees.
EDGE_ON_ELEVATIONS = range(9, 19)  # high enough for the floor to keep its labels
ASKANCE_ELEVATIONS = (20, 17, 14)
ASKANCE = 15  # between the line of sight and the plane
SQUARE_ON = 14  # closer than this to an axis, the floor's edge along it is too short for labels

# What a view costs, against one degree of turning.
SQUARE_ON_COST = 12
OFF_ASKANCE_COST = 2
BACKWARDS_COST = 3  # from behind, an axis runs the wrong way
LEVEL_COST = 35

Stretch = Callable[[float], float]  # from an elevation to how long a unit upwards is drawn


def edge_on(plane: Plane, upright: Stretch, near: float) -> Orbit:
    """A view exactly along `plane` with no perspective, under this `upright`, with an azimuth close to `near`."""
    x, y, z = plane.normal.tolist()
    views = [plane.edge_on(near)]
    facing = math.degrees(math.atan2(-x, -y))  # the azimuth that the normal points to
    for elevation in EDGE_ON_ELEVATIONS:
        # What the line of sight gains on the plane by rising, it must lose by turning.
        gained = z * math.tan(math.radians(elevation)) / upright(elevation)
        if abs(gained) < math.hypot(x, y):
            turn = math.degrees(math.acos(-gained / math.hypot(x, y)))
            views += [Orbit(nearest_azimuth(facing + side * turn, near), elevation) for side in (-1, 1)]
    return min(views, key=lambda view: _cost(view, near) + (0 if view.elevation else LEVEL_COST))


def askance(plane: Plane, upright: Stretch, near: float) -> Orbit:
    """A view in which `plane` shows as a surface and still parts the points. The rest is as for `edge_on`."""

    def cost(view: Orbit) -> float:
        normal = plane.normal / (1, 1, upright(view.elevation))
        normal /= np.linalg.norm(normal) or 1
        angle = math.degrees(math.asin(min(abs(normal @ view.basis[2]), 1)))
        return _cost(view, near) + OFF_ASKANCE_COST * abs(angle - ASKANCE)

    views = [Orbit(near + turn, elevation) for elevation in ASKANCE_ELEVATIONS for turn in range(-90, 91, 2)]
    return min(views, key=cost)


def _cost(view: Orbit, near: float) -> float:
    from_axis = abs((view.azimuth + 45) % 90 - 45)
    backwards = max(abs(nearest_azimuth(view.azimuth, 0)) - 90, 0)
    return abs(view.azimuth - near) + BACKWARDS_COST * backwards + SQUARE_ON_COST * max(SQUARE_ON - from_axis, 0)
