"""The lens that fills a view with a terrain, and the side from which that is seen best."""

import itertools
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.geometry.terrain import Terrain, lattice
from xorjax.geometry.trail import is_over_the_floor
from xorjax.views.spaces.floor import RIM
from xorjax.views.spaces.framing import convergence_at
from xorjax.views.spaces.lens import Lens, overhead_share

UPRIGHT_BY_BREADTH = {1.0: 0.8, 1.7: 0.78}  # how long a unit upwards is drawn
OUTLINE = 13  # points along each side of the ground, which are kept in the picture
AZIMUTHS = (-52, -38, 38, 52)
ELEVATIONS = (22, 28, 34, 40)
SIGHT = np.linspace(0.08, 2.5, 24)[:, None, None]  # the distances along a line of sight at which it is tested
MOST_TESTED = 150  # points of each way
WAYS_COUNT_FOR = 3  # against the ground, when they are hidden
SIDE_MARGINS = {"left": 76, "top": 8, "right": 16, "bottom": 30}  # design pixels, for the axes' labels
NAME_ROOM = 0.3  # above the upright axis, in the world's units


class TerrainFraming:
    """From the side, the terrain fills the view. From the top, its floor is just the flat plot.

    Args:
        terrain: What is seen.
        box: The view's, in its own design pixels.
        flat: Where the floor lies when seen from the top.
    """

    def __init__(self, terrain: Terrain, box: Box, flat: Box) -> None:
        self.terrain = terrain
        self.room = box.inset(**SIDE_MARGINS)
        self.flat = flat
        self.upright = float(np.interp(terrain.breadth, list(UPRIGHT_BY_BREADTH), list(UPRIGHT_BY_BREADTH.values())))
        self.ground = terrain.ground(lattice(OUTLINE, OUTLINE)).reshape(-1, 3)
        self.corners = np.column_stack([RIM, np.full(len(RIM), -HEIGHT)])

    def lens(self, orbit: Orbit, headroom: float = 0) -> Lens:
        """The lens from `orbit`, with `headroom` design pixels left free at the top."""
        room = self.room.towards(self.flat, overhead_share(orbit.elevation)).inset(top=headroom)
        seen = self._seen(orbit)
        scale = min(room.width / seen.width, room.height / seen.height)
        return self._lens(orbit, scale, (room.x - scale * seen.x, room.y - scale * seen.y))

    def best_orbit(self, ways: Sequence[np.ndarray]) -> Orbit:
        """That from which the picture is largest, and hides least of itself and of the `ways` over it."""
        tested = np.vstack([way[:: 1 + len(way) // MOST_TESTED] for way in ways])
        tested = self.terrain.ground(tested[np.isfinite(tested).all(1), :2])

        def merit(orbit: Orbit) -> float:
            seen = self._seen(orbit)
            shape = seen.width / seen.height * self.room.height / self.room.width
            hidden = self._hidden(self.ground, orbit) + WAYS_COUNT_FOR * self._hidden(tested, orbit)
            return min(shape, 1 / shape) - hidden

        return max(itertools.starmap(Orbit, itertools.product(AZIMUTHS, ELEVATIONS)), key=merit)

    def _lens(self, orbit: Orbit, scale: float = 1, centre: tuple[float, float] = (0, 0)) -> Lens:
        convergence = convergence_at(orbit.elevation) / self.terrain.breadth**0.5
        return Lens(orbit, scale, centre, convergence, self.upright, self.terrain.breadth)

    def _seen(self, orbit: Orbit) -> Box:
        """The box around the floor, the ground and the upright axis, at a scale of 1."""
        lens = self._lens(orbit)
        x, y, _ = self.corners[lens(self.corners)[:, 0].argmin()]
        return Box.around(lens(np.vstack([self.corners, self.ground, (x, y, HEIGHT + NAME_ROOM)]))[:, :2])

    def _hidden(self, points: np.ndarray, orbit: Orbit) -> float:
        """The share of the ground's `points` that other ground hides."""
        rays = points + SIGHT * self._lens(orbit).towards(points)
        floor = rays[..., :2]
        is_underground = is_over_the_floor(floor) & (rays[..., 2] < self.terrain.ground(floor)[..., 2])
        return float(is_underground.any(0).mean())
