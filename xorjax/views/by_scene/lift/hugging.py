"""The lens that fills a view's box with just what is in the 3D world, and not with all the room that it has."""

from typing import NamedTuple

import numpy as np

from xorjax.geometry.orbit import Orbit
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.lens import Lens

RISE_BY_ELEVATION = {0: 1.4, 24: 1.0}  # seen from the level, the world has the room to stand taller
UPRIGHT_BY_ASPECT = {0.8: 1.05, 1.1: 0.85, 1.55: 0.62, 2.2: 0.56}


class Margin(NamedTuple):
    """The design pixels that a point needs around it, for its labels."""

    left: float = 0
    above: float = 0
    right: float = 0
    below: float = 0


class Hull(NamedTuple):
    """Points of the world that must be in the picture."""

    points: np.ndarray
    margin: Margin = Margin()


def hugging_lens(framing: Framing, orbit: Orbit, zoom: float, hulls: list[Hull]) -> Lens:
    """The lens with which some points are as large as they can be.

    Args:
        framing: How the view holds the world.
        orbit: Where the camera stands.
        zoom: How many times as large as fits.
        hulls: The points. Any that lie nowhere are ignored.
    """
    room = framing.box
    upright = framing.upright(UPRIGHT_BY_ASPECT)
    upright *= float(np.interp(abs(orbit.elevation), list(RISE_BY_ELEVATION), list(RISE_BY_ELEVATION.values())))
    unit = Lens(orbit, 1, (0, 0), framing.convergence(orbit), upright)
    seen = unit(np.vstack([hull.points for hull in hulls]))[:, :2]
    firsts = np.cumsum([0, *(len(hull.points) for hull in hulls[:-1])])
    starts = np.fmin.reduceat(seen, firsts)
    ends = np.fmax.reduceat(seen, firsts)
    before, after = np.reshape([hull.margin for hull in hulls], (-1, 2, 2)).swapaxes(0, 1)

    # The start of every hull and the end of every other must be in the room together, across and down.
    lengths = ends[:, None] - starts
    spare = (room.width, room.height) - after[:, None] - before
    scale = float((spare[lengths > 0] / lengths[lengths > 0]).min())
    middle = (np.fmin.reduce(scale * starts - before) + np.fmax.reduce(scale * ends + after)) / 2
    x, y = ((room.x, room.y) - middle).tolist()
    return framing.towards_the_top(orbit, zoom, scale, (x, y), upright)
