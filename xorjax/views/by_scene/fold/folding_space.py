"""The flat picture as it becomes the score's surface, framed as closely as its shape allows."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.mixer import Mixer
from xorjax.stage.tween import ease, window
from xorjax.views.parts.field import Field
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import blend, pack
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.spaces.framing import convergence_at
from xorjax.views.spaces.lens import FLOOR, Lens
from xorjax.views.spaces.score_space import ScoreSpace
from xorjax.views.spaces.sheet import Sheet

LOW_LIGHT = np.array([-0.55, 0, 0.6])  # to the right, up, and towards the viewer
LEVEL_LIGHT = 0.62  # what a level facet gets
OUTLINE_POINTS = 9  # along each side: the sheet's picture is measured at these
UPRIGHT_BY_ASPECT = {0.7: 0.9, 1.2: 0.7, 1.6: 0.52}  # how long a unit upwards is drawn, by the room's shape
RAISED_BY_ASPECT = {0.8: 9, 1.4: 0}  # degrees more of elevation, or a higher world would hide its own far slopes
AXIS_COMES = (0.6, 1)  # of the sheet's rise
NAMES_REACH = 1.5  # from the floor's middle to the far side of its axes' names
LEFTMOST_WITHIN = 0.5  # a corner is given room for the upright axis from this near to being the leftmost
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
CORNER_AZIMUTHS = np.array([45, -45, -135, 135])  # from which each is nearest
LOW_CORNER = 0.3  # of the way from the lowest corner to the highest
OFF_THE_DIAGONAL = 15  # degrees
OVERVIEW_ELEVATION = 25
COLUMN_SHARE = 0.2  # of the room's width, for the name of a table's column
SIDES = np.array([[0, -1], [1, 0], [0, 1], [-1, 0]])

# Design pixels around the world.
LEFT_MARGIN = 76  # for the upright axis's numbers and name
TOP_MARGIN = 6
COLUMN_LINE = 34
NAME_HEIGHT = 0.2  # in the world's units: above the upright axis


def _by_aspect(values: Mapping[float, float], box: Box) -> float:
    return float(np.interp(box.width / box.height, list(values), list(values.values())))


class _Faceted(Sheet):
    """A sheet under a low light, in which two facets differ even where they meet at a shallow angle."""

    def light(self, lens: Lens, shadow: float) -> np.ndarray:
        towards_the_light = LOW_LIGHT @ lens.orbit._replace(elevation=0).basis
        lit = np.clip(LEVEL_LIGHT + self.normals @ towards_the_light, 0, 1)
        return 1 - shadow * (1 - lit)


class _Stretched(Lens):
    """A lens whose picture is drawn `factors` times as wide and as high. Its `arguments` are those of a Lens."""

    def __init__(self, factors: np.ndarray, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._matrix[:, :2] *= factors


class FoldingSpace(ScoreSpace):
    """A ScoreSpace that rises out of the flat picture, and fills the part of its box that it is given.

    Args:
        clock: The training step to show, and how much of each unit is in the sum.
        units: Those whose creases are drawn.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    risen = Share(1, "how far the sheet has left the level of zero")
    heightened = Number(1, "how many times as high as usual the world is drawn", low=0)
    room = Numbers(lambda view: view.box, "the left, top, width and height of what the world fills")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box, **attributes: Any) -> None:
        super().__init__(clock, units, box, **attributes)
        self.has_flat_twin = False
        self._twin_shape = np.ones(2)  # its width and height, against those of the square `flat`
        self._outline = grid(self.data.extent, OUTLINE_POINTS).reshape(-1, 2)

    def lie_on(self, plane: InputSpace) -> None:
        """Seen from the top, lie just where `plane`, which has the same box, shows the same points."""
        self.has_flat_twin = True
        twin = Box.around(plane.axes(self.data.extent.T))
        side = min(twin.width, twin.height)
        self.flat = Box.centred(twin.x, twin.y, side, side)
        self._twin_shape = np.array([twin.width, twin.height]) / side
        self.scatter = Points(self.data, self.theme, min(plane.axes.box.width, plane.axes.box.height))

    def overview(self, near: float) -> Orbit:
        """The view from a corner at which the sheet is low, and so hides little, nearest to the azimuth `near`."""
        heights = self.embed(self.data.extent.mean(1) + CORNERS * np.ptp(self.data.extent, axis=1) / 2)[:, 2]
        is_low = heights <= heights.min() + LOW_CORNER * np.ptp(heights)
        azimuth = min(CORNER_AZIMUTHS[is_low].tolist(), key=lambda corner: abs(corner - near))
        return Orbit(azimuth - math.copysign(OFF_THE_DIAGONAL, azimuth), self.raised(OVERVIEW_ELEVATION))

    def facing(self, unit: int) -> Orbit:
        orbit = super().facing(unit)
        return orbit._replace(elevation=self.raised(orbit.elevation))

    def raised(self, elevation: float) -> float:
        """The elevation that shows as much in this view's box as `elevation` does in a wide one."""
        return elevation + _by_aspect(RAISED_BY_ASPECT, self.box)

    def shape(self) -> Hashable:
        return super().shape(), self.risen

    def embed(self, points: np.ndarray) -> np.ndarray:
        return super().embed(points) * (1, 1, self.risen)

    @property
    def floor(self) -> float:
        return self.risen * FLOOR

    def _whole_sheet(self, stride: int = 1) -> Sheet:
        return _Faceted(*super()._whole_sheet(stride))

    def axes_shown(self) -> float:
        return 1 - self.overhead if self.has_flat_twin else 1  # at the top, the twin's own labels take over

    def upright_shown(self) -> float:
        return window(*AXIS_COMES, self.risen)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        self._name_the_columns(pen.faded(1 - self.overhead))

    def _name_the_columns(self, pen: Pen) -> None:
        """In the corner, since a slanting axis has room for its symbol alone."""
        room = Box(*self.room)
        for index in (0, 1):
            name = input_name(self.data, index)
            if len(name) > 1:
                y = room.bottom - (1 - index) * COLUMN_LINE
                pen.text(name, room.left, y, SMALLEST, self.theme.muted, valign=1, fit=COLUMN_SHARE * room.width)

    def texture(self, field: Field) -> np.ndarray:
        # From the top, a sheet with no colour on it looks like an empty plot.
        bare = self.overhead * (1 - self.field)
        texture = super().texture(field)
        return blend(texture, np.full_like(texture, pack(np.array(self.theme.panel))), bare)

    @property
    def lens(self) -> Lens:
        state = self.shape(), self.azimuth, self.elevation, self.room.tobytes(), self.heightened, self.flat
        return self._last_lens(state, self._fitted_lens)

    def _fitted_lens(self) -> Lens:
        orbit = Orbit(self.azimuth, self.elevation)
        room = Box(*self.room).inset(left=LEFT_MARGIN, top=TOP_MARGIN)
        convergence = convergence_at(self.elevation)
        upright = self.heightened * _by_aspect(UPRIGHT_BY_ASPECT, room)
        seen = Box.around(Lens(orbit, 1, (0, 0), convergence, upright)(self._extremes(orbit))[:, :2])
        scale = min(room.width / seen.width, room.height / seen.height)
        from_the_side = np.array([scale, room.x - scale * seen.x, room.y - scale * seen.y])
        from_the_top = np.array([self.flat.width / 2 / abs(orbit.basis[0]).sum(), self.flat.x, self.flat.y])
        scale, x, y = (from_the_side + self.overhead * (from_the_top - from_the_side)).tolist()
        factors = 1 + self.overhead * (self._twin_shape - 1)
        return _Stretched(factors, orbit, scale, (x, y), convergence, upright)

    def _extremes(self, orbit: Orbit) -> np.ndarray:
        """Points of the world that must be in the picture. They move smoothly, so the framing does too."""
        across = CORNERS @ orbit.basis[0, :2]
        has_the_axis = 1 - ease((across - across.min()) / LEFTMOST_WITHIN)
        tops = self.risen * has_the_axis * (HEIGHT + NAME_HEIGHT)
        floor = np.vstack([CORNERS, NAMES_REACH * SIDES[SIDES @ orbit.basis[2, :2] > 0]])
        return np.vstack(
            [
                self.embed(self._outline),
                np.column_stack([CORNERS, tops]),
                np.column_stack([floor, np.full(len(floor), self.floor)]),
            ]
        )
