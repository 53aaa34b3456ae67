"""The lens that fills a view with a terrain, and the side from which that is seen best."""

import itertools
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.geometry.terrain import Terrain, lattice
from xorjax.geometry.trail import is_over_the_floor
from xorjax.views.parts.easing import interpolated
from xorjax.views.spaces.floor import RIM
from xorjax.views.spaces.framing import convergence_at
from xorjax.views.spaces.lens import Lens, overhead_share

UPRIGHT_BY_BREADTH = {0.8: 1.0, 1.2: 0.8}  # how long a unit upwards is drawn
OUTLINE = 13  # points along each side of the ground, which are kept in the picture
AZIMUTHS = (-52, -38, -28, 28, 38, 52)
ELEVATIONS = (22, 28, 34, 40)
SIGHT = np.linspace(0.08, 2.5, 24)[:, None, None]  # the distances along a line of sight at which it is tested
MOST_TESTED = 150  # points of each way
WAYS_COUNT_FOR = 3  # against the ground, when they are hidden
CORNER_COUNTS_FOR = 0.34  # a view from a corner shows the shape better than one from an edge
SIDE_MARGINS = {"left": 76, "top": 8, "right": 16, "bottom": 30}  # design pixels, for the axes' labels
NAME_ROOM = 0.3  # above the upright axis, in the world's units


class TerrainFraming:
    """Makes a terrain's lenses. From the side, it fills the view. From the top, its floor is just the flat plot.

    Args:
        terrain: What is seen.
        ways: The polylines of the world that cross it, which are kept in the picture too.
        box: The view's, in its own design pixels.
        flat: Where the floor lies when seen from the top.
    """

    def __init__(self, terrain: Terrain, ways: Sequence[np.ndarray], box: Box, flat: Box) -> None:
        self.terrain = terrain
        self.room = box.inset(**SIDE_MARGINS)
        self.flat = flat
        self.upright = interpolated(UPRIGHT_BY_BREADTH, terrain.breadth)
        self.ground = terrain.ground(lattice(OUTLINE, OUTLINE)).reshape(-1, 3)
        thinned = np.vstack([way[:: 1 + len(way) // MOST_TESTED] for way in ways])
        self.ways = thinned[np.isfinite(thinned).all(1)]
        self.corners = np.column_stack([RIM, np.full(len(RIM), -HEIGHT)])

    def lens(self, orbit: Orbit, headroom: float = 0) -> Lens:
        """The lens from `orbit`, with `headroom` design pixels left free at the top."""
        room = self.room.towards(self.flat, overhead_share(orbit.elevation)).inset(top=headroom)
        seen = self._seen(orbit)
        scale = min(room.width / seen.width, room.height / seen.height)
        return self._lens(orbit, scale, (room.x - scale * seen.x, room.y - scale * seen.y))

    def axis_edge(self, lens: Lens) -> float:
        """How far to the right the upright axis reaches through `lens`, in design pixels."""
        return float(lens(self.corners)[:, 0].min())

    def best_orbit(self) -> Orbit:
        """The view in which the picture is largest and most solid, and hides least of itself and of the paths."""
        under_the_ways = self.terrain.ground(self.ways[:, :2])

        def merit(orbit: Orbit) -> float:
            hidden = self._hidden(self.ground, orbit) + WAYS_COUNT_FOR * self._hidden(under_the_ways, orbit)
            return self._covered(orbit) + CORNER_COUNTS_FOR * abs(np.sin(np.radians(2 * orbit.azimuth))) - hidden

        return max(itertools.starmap(Orbit, itertools.product(AZIMUTHS, ELEVATIONS)), key=merit)

    def _covered(self, orbit: Orbit) -> float:
        """The share of the room that the ground covers, as a length, where it faces the camera."""
        seen = self.lens(orbit)(self.ground)[:, :2].reshape(OUTLINE, OUTLINE, 2)
        across = np.diff(seen, axis=1)[1:]
        back = np.diff(seen, axis=0)[:, 1:]
        areas = across[..., 1] * back[..., 0] - across[..., 0] * back[..., 1]
        return float(np.sqrt(areas.clip(0).sum() / (self.room.width * self.room.height)))

    def _lens(self, orbit: Orbit, scale: float = 1, centre: tuple[float, float] = (0, 0)) -> Lens:
        convergence = convergence_at(orbit.elevation) / self.terrain.breadth**0.5
        return Lens(orbit, scale, centre, convergence, self.upright, self.terrain.breadth)

    def _seen(self, orbit: Orbit) -> Box:
        """The box around the floor, the ground, the ways and the upright axis, at a scale of 1."""
        lens = self._lens(orbit)
        x, y, _ = self.corners[lens(self.corners)[:, 0].argmin()]
        kept = np.vstack([self.corners, self.ground, self.ways, (x, y, HEIGHT + NAME_ROOM)])
        return Box.around(lens(kept)[:, :2])

    def _hidden(self, points: np.ndarray, orbit: Orbit) -> float:
        """The share of the ground's `points` that other ground hides."""
        rays = points + SIGHT * self._lens(orbit).towards(points)
        floor = rays[..., :2]
        is_underground = is_over_the_floor(floor) & (rays[..., 2] < self.terrain.ground(floor)[..., 2])
        return float(is_underground.any(0).mean())
