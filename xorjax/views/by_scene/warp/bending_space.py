"""The flat picture as it is stretched and bent into the space of three hidden units."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HALF_SIDES, Orbit
from xorjax.geometry.vantage import widest_view
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import window
from xorjax.views.by_scene.warp.following import Following
from xorjax.views.parts.field import Field
from xorjax.views.parts.key import Key
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import blend, pack, paint
from xorjax.views.planes.grid_plane import GRID_OPACITY, GRID_WIDTH, GridPlane, grid_colour
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.hidden_space import HiddenSpace
from xorjax.views.spaces.lens import FLOOR
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.stages import projection_note, stage_width
from xorjax.views.spaces.unit_names import colour_unit_names

TOP = Orbit(azimuth=0, elevation=90)
USUAL_AZIMUTH = -25
FIRST_TURN_COST = 0.3
LATER_TURN_COST = 0.9  # the camera should rest while the sheet moves
SURVEY_CELLS = 60  # along each side of the sheet, to judge a view by
OUTLINE_CELLS = 19  # and to tell how far it reaches
LABELS_COMING = (0.7, 1)  # on the way from the top: any sooner, and they would lie under the caption
ENLARGEMENTS = np.linspace(1, 1.6, 13)  # of a stretched sheet, against one that just fits in the world's box
BARE_SHEET = 0.42  # of the way from the panel's colour to the muted one, on a dark theme: its folds must show in shade

# In design pixels.
HEADROOM = 20  # of its box, above the key
KEY_WIDTH = 560
NAME_ROOM = 60  # under the floor, seen from the top
UNCOVERING = 500  # how far the crop to the flat twin's plot opens, as the camera leaves the top
GUIDE_WIDTH = 3.5
GUIDE_DASH = (9, 9)


class BendingSpace(Following, HiddenSpace):
    """A `HiddenSpace` with a key. At stage 0 its sheet lies on the floor, and from the top it is the input plane.

    `orbits` has the best view of each stage.

    Args:
        clock: The training step to show. The stages before the last are framed for its present step.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    rules = Share(0.55, "how strongly the grid shows on the sheet")
    traced = Share(1, "how much of the grid has been drawn, seen from the top")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.twin_plot: Box | None = None
        self.key = Key.of([self.run], self.pen, self.words, min(KEY_WIDTH, self.box.width))
        self.flat = self.flat.inset(top=HEADROOM + self.key.height, bottom=NAME_ROOM).square()
        self._survey = grid(self.data.extent, SURVEY_CELLS).reshape(-1, 2)
        self._outline = grid(self.data.extent, OUTLINE_CELLS).reshape(-1, 2)
        self._last_outline = LastResult[np.ndarray]()
        self.orbits = self._best_orbits()
        for stage in range(1, self.warp.last, 2):
            self._enlarge(stage)

    def _sheet_at(self, stage: int) -> np.ndarray:
        return self.warp.place(self.clock.snapshot(self.run), self._survey, stage) * HALF_SIDES

    def _best_orbits(self) -> list[Orbit]:
        """The last stage's matters most, so it is chosen first, and each before it is near the next."""
        stretch = self.lens.stretch
        *earlier, last = (self._sheet_at(stage) * stretch for stage in range(1, self.warp.last + 1))
        orbits = [widest_view(last, USUAL_AZIMUTH, FIRST_TURN_COST, glass=self.cutting_plane().normal / stretch)]
        for sheet in reversed(earlier):
            orbits.append(widest_view(sheet, orbits[-1].azimuth, LATER_TURN_COST))
        return [TOP, *reversed(orbits)]

    def _enlarge(self, stage: int) -> None:
        """A slanting sheet takes little of the box that holds it. So it may reach out of that, as far as the frame."""
        lens = Framing(self.box, self.flat, self.perspective, self.floor).lens(self.orbits[stage], zoom=1)
        room = self.box.inset(top=HEADROOM)
        sheet = self._sheet_at(stage)

        def fits(times: float) -> bool:
            seen = lens(times * sheet)[:, :2]
            return bool(((seen >= (room.left, room.top)) & (seen <= (room.right, room.bottom))).all())

        extent = self.warp.extents[stage]
        middle = extent.mean(1, keepdims=True)
        self.warp.extents[stage] = middle + (extent - middle) / max(filter(fits, ENLARGEMENTS), default=1)

    def lie_on(self, plane: GridPlane) -> None:
        """Seen from the top, have each point just where `plane` has it, so that one can be swapped for the other."""
        offset = (plane.place.left - self.place.left, plane.place.top - self.place.top)
        self.flat = Box.around(plane.axes(self.data.extent.T) + offset)
        self.twin_plot = Box.around(plane.main_area.corners + offset)
        self.scatter = Points(self.data, self.theme, min(self.twin_plot.width, self.twin_plot.height))

    def embed(self, points: np.ndarray) -> np.ndarray:
        return np.add(super().embed(points), (0, 0, FLOOR * max(1 - self.stage, 0)))

    def shape(self) -> Hashable:
        return self.stage, self.watched()

    def axes_shown(self) -> float:
        return super().axes_shown() * self._own_labels

    def upright_shown(self) -> float:
        return min(self.stage, 1)  # the input has no third axis

    @property
    def _own_labels(self) -> float:
        return window(*LABELS_COMING, 1 - self.overhead) if self.twin_plot else 1  # at the top, the twin's take over

    def texture(self, field: Field) -> np.ndarray:
        theme = self.theme
        bare = theme.sheet if theme.is_light else mix(theme.panel, theme.muted, BARE_SHEET)
        bare = mix(bare, theme.panel, self.overhead)  # from the top, it is an empty plot
        pixel = pack(np.array(bare))
        return blend(pixel, paint(field.shades[::-1], theme, lit=True) if self.field else pixel, self.field)

    def draw(self, pen: Pen) -> None:
        if self.twin_plot and self.overhead:  # its square may be a little larger than the twin's plot
            super().draw(pen.within(self.twin_plot.grown(UNCOVERING * (1 - self.overhead))))
        else:
            super().draw(pen)
        colour_unit_names(pen)
        self.key.draw(pen.faded(self._own_labels), 0, HEADROOM, self.misses)
        if note := projection_note(self.warp, self.stage, self.words):
            y = HEADROOM + SMALLEST
            room = self.box.width - KEY_WIDTH
            pen.faded(self.axes_shown()).text(note, self.box.right, y, SMALLEST, self.theme.muted, align=1, fit=room)

    def _start_shot(self, pen: Pen) -> Shot:
        """Around just what is painted, which may reach out of the world's box."""
        glass = [self.cutting_plane().outline()] if self.plane else []
        outline = self._last_outline(self.shape(), lambda: self.embed(self._outline))
        world = np.vstack([self._floor.rim, outline, *glass])
        return Shot(pen, self.lens, Box.around(self.lens(world)[:, :2]).grown(HEADROOM))

    def draw_on_sheet(self, shot: Shot) -> None:
        if self.overhead:  # the sheet's own grid fades towards the top
            lines = self.lifted(list(self.grid.lines(self.data.extent, points=2, traced=self.traced)), shot)
            shot.curves(lines, grid_colour(self.theme), GRID_WIDTH, alpha=GRID_OPACITY * self.overhead, ghosts=False)
        if self.tagged and stage_width(self.warp, round(self.stage)) == self.warp.dimensions:
            self._draw_guides(shot)

    def _draw_guides(self, shot: Shot) -> None:
        """From the followed point down to the floor, and from there to the two edges that have numbers."""
        [point] = self.embed(self.data.x[[self.journey.row]])
        x, y, _ = point
        foot = np.array([x, y, self.floor])
        near_x, near_y, _ = np.sign(shot.lens.basis[2])
        ends = [(foot, (x, near_y, self.floor)), (foot, (near_x, y, self.floor)), (point, foot)]
        for unit, guide in enumerate(ends):
            shot.curves([np.array(guide)], self.theme.unit(unit), GUIDE_WIDTH, alpha=self.tagged, dash=GUIDE_DASH)

    def _tag_room(self) -> Box:
        """Above the floor's numbers, and to the right of the upright axis's."""
        if self.overhead:
            return self.flat
        (left, left_y), *_, (_, right_y) = sorted(self.lens(self._floor.rim)[:, :2].tolist())
        return Box.around(np.array([(left, HEADROOM + self.key.height), (self.box.right, min(left_y, right_y))]))
