"""A ReLU network's score as a surface: a sum of folded sheets, cut by the plane z = 0."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit, Plane
from xorjax.model import network
from xorjax.model.needs import FOLDED, require
from xorjax.model.snapshot import grid
from xorjax.stage.attributes import Attribute, Numbers, Share
from xorjax.stage.last_result import LastResult
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.field import Field
from xorjax.views.parts.shading import SHADES, blend, pack, paint, ramps
from xorjax.views.parts.window import fineness
from xorjax.views.planes.units import unit_line
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.space_axes import Axis
from xorjax.words.text import Math, Text

PROBES = 21  # points along each side at which the heights are measured
LEAST_REACH = 2.0  # in scores
HEADROOM = 1.12
WHOLE_SHARE = 0.35  # a few units are drawn on at least this share of the whole network's scale
CREASE_POINTS = 120  # a crease is straight from above, but kinks where it meets another
OFF_TONE = 0.2  # the strength of a unit's own colour where it is folded flat
ON_TONE = 0.6  # and elsewhere
EDGE = 0.015  # of the reach: a colour is full this far from zero, so that only the light varies over a facet
CREASE_WIDTH = 4.5  # design pixels
FACING_ELEVATION = 16
OFF_THE_LINE = 13  # degrees between a crease and the view that shows it best


def _shades(tones: np.ndarray) -> np.ndarray:
    """The places on a ramp for `tones`, which are full from 1 on."""
    return (np.fmin(tones, 1) * (SHADES - 1)).astype(np.int16)


class ScoreSpace(Space):
    """The score of a network with one ReLU layer, as the sum of its units' folded sheets.

    Args:
        clock: The training step to show, and how much of each unit is in the sum.
        units: Those whose creases are drawn, each in the colour of its place in this list.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        space = ScoreSpace(Mixer(xorjax.train(hidden=3)), [0, 1, 2], folded=0, creases=0)
        self.play(space.to(2, folded=1, creases=1))
    """

    clock: Mixer

    folded = Share(1, "how far the activation has folded the units' flat sheets")
    creases = Numbers(lambda view: np.ones(len(view.units)), "how strongly the line of each of `units` shows")
    own_colour = Share(0, "how far the sheet takes the colour of the first of `units`")
    upright_name = Attribute[Text]((Math("z"),), "the name of the upright axis")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(FOLDED, self.model, "ScoreSpace")
        self.units = list(units)
        self._probes = self.model.encode(grid(self.data.extent, PROBES).reshape(-1, 2))
        self._last_reach = LastResult[float]()
        self._last_creases = LastResult[dict[int, np.ndarray]]()

    def reach(self) -> float:
        """The score at the top of the picture. It grows with the scores, so that the shape always fills it."""
        return self._last_reach(self.shape(), self._measure_reach)

    def facing(self, unit: int) -> Orbit:
        """A view nearly along the line of `unit`, which shows its fold, as in `space.turn(space.facing(0))`."""
        weights, _ = self.run.final.weights[0]
        slope = weights[:, unit] * np.ptp(self.data.extent, axis=1)
        along = Plane(np.append(slope, 0), 0).edge_on(near=0).azimuth
        either_side = [Orbit(along + turn, FACING_ELEVATION) for turn in (-OFF_THE_LINE, OFF_THE_LINE)]
        return min(either_side, key=lambda orbit: slope @ orbit.basis[2, :2])  # the sheet rises away from the camera

    def shape(self) -> Hashable:
        return self.clock.moment, self.folded

    def embed(self, points: np.ndarray) -> np.ndarray:
        return self.on_floor(points, self._scores(self.model.encode(points)) * (HEIGHT / self.reach()))

    def cutting_plane(self) -> Plane:
        return Plane(np.array([0.0, 0.0, 1.0]), 0)

    def plane_shown(self, field: Field) -> float:
        return self.plane

    def axes(self) -> Sequence[Axis]:
        reach = self.reach()
        return [*super().axes(), Axis(self.upright_name, (-reach, reach))]

    def texture(self, field: Field) -> np.ndarray:
        if self.own_colour == 1:
            return self._own_texture(field)
        coloured = self._class_texture(field)
        scored = blend(np.full_like(coloured, pack(np.array(self.theme.sheet))), coloured, self.field)
        return blend(scored, self._own_texture(field), self.own_colour) if self.own_colour else scored

    def _class_texture(self, field: Field) -> np.ndarray:
        winner, margin = field.leads
        shades = _shades(margin / (EDGE * self.reach())) + winner.astype(np.int16) * SHADES
        return paint(shades, self.theme, lit=True)

    def _own_texture(self, field: Field) -> np.ndarray:
        is_off = 1 - np.minimum(self._first_unit(field) / EDGE, 1)
        tone = ON_TONE + self.folded * is_off * (OFF_TONE - ON_TONE)
        return ramps(self.theme.sheet, (self.theme.unit(0),), 1).take(_shades(tone))

    def draw_on_sheet(self, shot: Shot) -> None:
        shown = tuple(np.flatnonzero(self.creases).tolist())
        points = CREASE_POINTS * fineness(shot.pen)
        creases = self._last_creases((self.shape(), shown, points), lambda: self._lift_creases(shown, points))
        for place, crease in creases.items():
            shot.curves([crease], self.theme.unit(place), CREASE_WIDTH, alpha=self.creases[place], ghosts=False)

    def _first_unit(self, field: Field) -> np.ndarray:
        """The output of the first of `units` at the field's samples, as a share of its highest on the sheet."""
        snapshot = self.clock.unmixed()
        _, hidden, _ = field.outputs(snapshot)
        _, at_corners, _ = snapshot.on_grid(2)  # a folded sheet is highest at one of them
        unit = self.units[0]
        return hidden[unit] / max(at_corners[unit].max(), 1e-6)

    def _scores(self, encoded: np.ndarray) -> np.ndarray:
        hidden_layer, output_layer = self.clock.snapshot(self.run).layers
        flat = network.affine(hidden_layer, encoded)
        bent = flat + self.folded * (self.model.activation_function(flat) - flat)
        return network.affine(output_layer, bent)[0]

    def _measure_reach(self) -> float:
        shown = abs(self._scores(self._probes)).max()
        whole = abs(self.clock.unmixed().forward(self._probes)[-1]).max()
        return HEADROOM * math.hypot(max(shown, WHOLE_SHARE * whole), LEAST_REACH)

    def _lift_creases(self, places: Sequence[int], points: int) -> dict[int, np.ndarray]:
        """The crease of each of these places in `units`, unless it misses the sheet."""
        along = np.linspace(0, 1, points)[:, None]
        flat = {}
        for place in places:
            for line in unit_line(self.clock.unmixed(), 0, self.units[place]):
                flat[place] = line[0] + along * (line[-1] - line[0])
        lifted = self.embed(np.reshape(list(flat.values()), (-1, 2)))
        return dict(zip(flat, lifted.reshape(-1, points, 3)))
