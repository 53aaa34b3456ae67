"""The lens that fills a view's box with the 3D world.

There is room for every azimuth, so that the picture does not breathe as the camera circles.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.stage.tween import ease
from xorjax.views.parts.easing import interpolated
from xorjax.views.spaces.lens import FLOOR, Lens, overhead_share

DISTANCE = 6.5  # of the camera, in the world's units
NEARLY_LEVEL = 14  # degrees: below this the perspective flattens, and the world grows no larger
UPRIGHT_BY_ASPECT = {0.7: 1.25, 1.0: 1.0, 1.8: 0.54}  # a low world fills a wide box, and a high one a tall box
SQUAT = 0.45  # an exponent: how far the world gives up its own height as the floor sinks

# Design pixels beside the world.
LEFT_MARGIN = 70  # for the upright axis's numbers
RIGHT_MARGIN = 10

_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


class Sweep(NamedTuple):
    """The circle that a part of the world sweeps as it turns, and the design pixels that it needs around it."""

    radius: float
    on_floor: bool  # or else at the top of the world
    above: float = 0
    below: float = 0


SWEEPS = [
    Sweep(math.sqrt(2), on_floor=False, above=36),  # the top corners, under the heading
    Sweep(1, on_floor=False, above=60),  # the upright axis, under its name
    Sweep(math.sqrt(2), on_floor=True, below=4),  # the floor's corners
    Sweep(1.28, on_floor=True, below=36),  # the last numbers along its edges
    Sweep(1, on_floor=True, below=80),  # their names
]


def convergence_at(elevation: float) -> float:
    """The usual perspective at an `elevation`: none from the top or the level, so that those shots are exact."""
    return float(ease(abs(elevation) / NEARLY_LEVEL)) * (1 - overhead_share(abs(elevation))) / DISTANCE


class Framing(NamedTuple):
    """How a view holds the world.

    Args:
        box: The view's, which the world fills when seen from the side.
        flat: Where the floor lies when seen from the top.
        perspective: How many times the usual.
        floor: The floor's height in the world.
    """

    box: Box
    flat: Box
    perspective: float
    floor: float

    def lens(self, orbit: Orbit, zoom: float) -> Lens:
        """The lens from `orbit`, with the world `zoom` times as large as fits."""
        room = self.box.inset(left=LEFT_MARGIN, right=RIGHT_MARGIN)
        side_scale = self._largest_scale(room, orbit.elevation)
        if abs(orbit.elevation) < NEARLY_LEVEL:
            side_scale = min(side_scale, self._largest_scale(room, math.copysign(NEARLY_LEVEL, orbit.elevation)))

        _, tops, bottoms = self._reaches(orbit.elevation)
        top = min(side_scale * reach - sweep.above for reach, sweep in zip(tops, SWEEPS))
        bottom = max(side_scale * reach + sweep.below for reach, sweep in zip(bottoms, SWEEPS))
        centre = (room.x, room.y - (top + bottom) / 2)
        return self.towards_the_top(orbit, zoom, side_scale, centre, self.upright(UPRIGHT_BY_ASPECT))

    def towards_the_top(
        self, orbit: Orbit, zoom: float, scale: float, centre: tuple[float, float], upright: float
    ) -> Lens:
        """A lens that turns into the flat picture's as the camera nears the top.

        Args:
            orbit: Where the camera stands.
            zoom: How many times as large as fits.
            scale: The lens's design pixels to a unit of the world, when seen from the side.
            centre: Where the world's origin then lies.
            upright: How long a unit upwards is drawn.
        """
        overhead = overhead_share(orbit.elevation)
        top_scale = self.flat.width / 2 / abs(orbit.basis[0]).sum()
        scale += overhead * (top_scale - scale)
        x, y = centre
        x += overhead * (self.flat.x - x)
        y += overhead * (self.flat.y - y)
        return Lens(orbit, zoom * scale, (x, y), self.convergence(orbit), upright)

    def convergence(self, orbit: Orbit) -> float:
        """The `convergence` of a lens from `orbit`: how strong its perspective is."""
        return self.perspective * convergence_at(orbit.elevation)

    def upright(self, by_aspect: Mapping[float, float]) -> float:
        """How long a unit upwards is drawn, from a table `by_aspect` of the box, and less as the floor sinks."""
        usual = interpolated(by_aspect, self.box.width / self.box.height)
        return float(usual * ((HEIGHT - FLOOR) / (HEIGHT - self.floor)) ** SQUAT)

    def _reaches(self, elevation: float) -> tuple[float, np.ndarray, np.ndarray]:
        """At a scale of 1: how far the SWEEPS reach to either side, and each one's least and greatest y."""
        circles = np.empty((len(SWEEPS), len(_CIRCLE), 3))
        for circle, sweep in zip(circles, SWEEPS):
            circle[:, :2] = sweep.radius * _CIRCLE
            circle[:, 2] = self.floor if sweep.on_floor else HEIGHT
        orbit = Orbit(0, elevation)
        seen = Lens(orbit, 1, (0, 0), self.convergence(orbit), self.upright(UPRIGHT_BY_ASPECT))(circles)
        return seen[..., 0].max(), seen[..., 1].min(1), seen[..., 1].max(1)

    def _largest_scale(self, room: Box, elevation: float) -> float:
        """The scale at which the top of every sweep and the bottom of every other are in `room` together."""
        sideways, tops, bottoms = self._reaches(elevation)
        margins = np.add.outer([sweep.below for sweep in SWEEPS], [sweep.above for sweep in SWEEPS])
        heights = np.subtract.outer(bottoms, tops)
        apart = heights > 0
        by_height = ((room.height - margins[apart]) / heights[apart]).min()
        return float(min(room.width / 2 / sideways, by_height))
