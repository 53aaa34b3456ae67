"""A ReLU network's score as a surface: a sum of folded sheets, cut by the plane z = 0."""

import math
from collections.abc import Hashable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit, Plane
from xorjax.model import network
from xorjax.model.needs import FOLDED, require
from xorjax.model.snapshot import grid
from xorjax.stage.last_result import LastResult
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.field import Field
from xorjax.views.parts.shading import SHADES, blend, ramps
from xorjax.views.planes.units import unit_line
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.space_axes import Axis
from xorjax.words.text import Math, Text

LEAST_REACH = 2.0
ALONG = np.linspace(0, 1, 120)[:, None]  # a crease is straight from above, and kinks where it meets another


class ScoreSpace(Space):
    """With `folded` at 0 the units are still flat sheets. `creases` holds how strongly each unit's line
    shows, and `own_colour` gives the sheet the colour of the first of them."""

    clock: Mixer

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: float) -> None:
        require(FOLDED, clock.run.model, "ScoreSpace")
        super().__init__(clock, box)
        self.units, self.creases = list(units), np.ones(len(units))
        self.folded, self.own_colour = 1.0, 0.0
        self.upright_name: Text = (Math("z"),)
        self.configure(**attributes)
        self._reach, self._creases = LastResult[float](), LastResult[dict[int, np.ndarray]]()
        self.probes = self.model.encode(grid(self.data.extent, 21).reshape(-1, 2))

    def _heights(self, encoded: np.ndarray) -> np.ndarray:
        first, last = self.clock.snapshot().layers
        flat = network.affine(first, encoded)
        return network.affine(last, flat + self.folded * (self.model.activation_function(flat) - flat))[0]

    def reach(self) -> float:
        """The height at the top of the picture. It grows with the scores, so that the shape always fills it."""
        return self._reach(self.shape(), self._measure_reach)

    def _measure_reach(self) -> float:
        whole = self.clock.unmixed().forward(self.probes)[-1]
        return 1.12 * math.hypot(max(abs(self._heights(self.probes)).max(), 0.6 * abs(whole).max()), LEAST_REACH)

    def shape(self) -> Hashable:
        return self.clock.moment, self.folded

    def embed(self, points: np.ndarray) -> np.ndarray:
        return self.on_floor(points, self._heights(self.model.encode(points)) * (HEIGHT / self.reach()))

    def facing(self, unit: int) -> Orbit:
        """A view nearly along this unit's line, from which its fold is plain to see."""
        slope = self.run.final.weights[0][0][:, unit] * np.ptp(self.data.extent, axis=1)
        along = Plane(np.append(slope, 0), 0).edge_on(near=0).azimuth
        return Orbit(along - 26, 22)

    def cutting_plane(self) -> Plane:
        return Plane(np.array([0.0, 0.0, 1.0]), 0)

    def plane_shown(self, field: Field) -> float:
        return self.plane

    def axes(self) -> Sequence[Axis]:
        reach = self.reach()
        return [*super().axes(), Axis(self.upright_name, (-reach, reach))]

    def texture(self, field: Field) -> np.ndarray:
        scored = super().texture(field)
        if not self.own_colour:
            return scored
        inner = self.clock.unmixed().on_grid(field.cells)[1][self.units[0]]
        lit = 0.25 + 0.75 * inner / max(inner.max(), 1e-6)
        shade = ((0.6 + self.folded * (lit - 0.6)) * (SHADES - 1)).astype(int)  # one tone until it folds
        own = ramps(self.theme.sheet, (self.theme.unit(0),), 0.75).take(shade)
        return blend(scored, own, self.own_colour)

    def draw_on_sheet(self, shot: Shot) -> None:
        places = tuple(np.flatnonzero(self.creases).tolist())
        for place, crease in self._creases((self.shape(), places), lambda: self._lift_creases(places)).items():
            shot.curves([crease], self.theme.unit(place), 3, self.creases[place], ghosts=False)

    def _lift_creases(self, places: Sequence[int]) -> dict[int, np.ndarray]:
        ends = {place: line for place in places for line in unit_line(self.clock.unmixed(), 0, self.units[place])}
        along = np.array([line[0] + ALONG * (line[-1] - line[0]) for line in ends.values()])
        return dict(zip(ends, self.embed(along.reshape(-1, 2)).reshape(-1, len(ALONG), 3)))
