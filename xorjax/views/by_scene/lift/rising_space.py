"""The flat picture as it becomes a feature space: a few points go ahead on posts, and the sheet follows."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.model.snapshot import grid
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Attribute, Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.views.by_scene.lift.examples import Example
from xorjax.views.by_scene.lift.hugging import Hull, Margin, hugging_lens
from xorjax.views.by_scene.lift.working import number
from xorjax.views.parts.field import Field
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.shading import blend, pack
from xorjax.views.spaces.feature_space import FeatureSpace
from xorjax.views.spaces.floor import SUNK_BY
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.space_axes import Axis
from xorjax.words.language import list_mark
from xorjax.words.text import Math

HIGHEST_FLOOR = HEIGHT / 2  # the world keeps some height
ROUNDING = 1e-6
ASKANCE = 16  # degrees up the plane from the level, so that points in a row do not hide each other
HULL_CELLS = 13  # along a side of the grid that stands for the sheet, to frame it by
CLEAR_LEAD = 0.3  # in the world's units: by so much, one corner is plainly the leftmost
FAINT_PLANE = 0.5  # the strength from which the plane gets all the room that it needs
LANDMARKS = np.linspace(0, 1, 21)  # shares of the playback
DRAWING_IN = 0.5  # the share of it over which the room for a past plane is given up

# In design pixels.
AROUND_EXAMPLE = Margin(above=90)
BESIDE_CORNER = Margin(left=50)
AROUND_SIDE = Margin(left=70, right=90, below=84)
AROUND_TIP = Margin(left=60, above=62)
NAME_ROOM = 60  # under the floor, seen from the top
POST_WIDTH = 5
FOOT_RADIUS = 5
RING_GAP = 8
RING_WIDTH = 4
TAG_SIZE = 36
TAG_HEIGHT = 48
TAG_PADDING = 8
TAG_RISE = 46  # from the top of the ring to the middle of the tag


class RisingSpace(FeatureSpace):
    """A FeatureSpace whose flat sheet lies at height 0, so that each point moves by just its feature's value.

    Where the upright axis does not reach 0, the sheet lies at its nearer end.

    Args:
        clock: The training step to show.
        examples: The points that can go ahead of the sheet.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    most_posts = 0  # its own posts stand on height 0, and not on the floor

    upright = Share(1, "how strongly the upright axis shows")
    labelled = Attribute[bool](True, "whether it has axes")
    indent = Number(0, "how much of its box it leaves free at the left, in design pixels", low=0)
    posts = Share(1, "how strongly the examples' posts show")
    risen = Numbers(lambda view: np.zeros(len(view.examples)), "how far each example has gone ahead of the sheet")
    ringed = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example is ringed")
    tagged = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example's inputs show")
    measured = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example's height shows")

    def __init__(self, clock: Clock, examples: Sequence[Example], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, heading=(), **attributes)
        self.examples = examples
        self.has_flat_twin = False
        self.flat = self.flat.inset(bottom=NAME_ROOM).square()
        self.rows = [example.row for example in examples]
        self.ground = float(np.interp(0, self.span, (-HEIGHT, HEIGHT)))
        self._tops = self.raised(self.data.x[self.rows], 1)  # of the examples' posts
        # Until the sheet bends, the floor and its labels keep as close to it as the examples allow.
        self.first_floor = float(np.nanmin([HIGHEST_FLOOR, self.ground, *self._tops[:, 2]]))
        self.is_handful = len(examples) == len(self.data.x)
        self._last_hull = LastResult[np.ndarray]()

    def lie_on(self, view: View) -> None:
        """Seen from the top, cover just the main area of `view`, so that one can be swapped for the other."""
        plot = view.main_area
        self.has_flat_twin = True
        self.flat = plot.shifted(view.place.left - self.place.left, view.place.top - self.place.top)
        self.scatter = type(self.scatter)(self.data, self.theme, plot.width)

    @property
    def floor(self) -> float:
        """Under a handful it waits for the shadow, or points of height 0 would look lifted as it sank."""
        sunk = float(ease(self.shadow / SUNK_BY)) if self.is_handful else self.lift
        return self.first_floor + sunk * (super().floor - self.first_floor)

    def along_the_plane(self, near: float) -> Orbit:
        """A view along the trained plane from a little way up its slope, with an azimuth close to `near`."""
        plane = self.cutting_plane(self.run.final)
        level = plane.edge_on(near)
        right, _, _ = level.basis
        across = plane.normal @ right
        upwards = plane.normal[2] / self._lens_from(level).stretch[2]
        slope = math.atan2(across * math.copysign(1, upwards), abs(upwards))  # of the line that is seen from the level
        turn = math.copysign(ASKANCE * math.cos(slope), slope)
        return Orbit(level.azimuth + turn, ASKANCE * abs(math.sin(slope)))

    @property
    def lens(self) -> Lens:
        return self._lens_from(Orbit(self.azimuth, self.elevation))

    def _lens_from(self, orbit: Orbit) -> Lens:
        framing = Framing(self.box.inset(left=self.indent), self.flat, self.perspective, self.floor)
        state = (framing, orbit, self.zoom, self.lift, self.clock.step, self.plane, self.labelled)
        return self._last_lens(state, lambda: hugging_lens(framing, orbit, self.zoom, self._hulls(orbit)))

    @cached_property
    def _outlines(self) -> tuple[np.ndarray, np.ndarray]:
        """The plane's corners at all the LANDMARKS, and the landmark of each."""
        outlines = [self.cutting_plane(self.run.at(self.clock.pace.step_at(share))).outline() for share in LANDMARKS]
        return np.vstack(outlines), np.repeat(LANDMARKS, list(map(len, outlines)))

    def _planes_to_come(self) -> np.ndarray:
        """Their corners. Those that training has passed draw in, so the camera moves closer as the plane settles."""
        corners, shares = self._outlines
        since = self.clock.pace.share_at(self.clock.step) - shares
        kept = 1 - ease(since / np.clip(1 - shares, ROUNDING, DRAWING_IN))
        return ease(self.plane / FAINT_PLANE) * kept[:, None] * corners

    def _axis_tips(self, orbit: Orbit) -> np.ndarray:
        """Over each corner. The upright axis stands on the leftmost, and room is made before the next takes over."""
        corners = self._floor.rim
        across = corners @ orbit.basis[0]
        standing = 1 - ease((across - across.min()) / CLEAR_LEAD)
        return corners + np.outer(standing, (0, 0, HEIGHT - self.floor))

    def _hulls(self, orbit: Orbit) -> list[Hull]:
        """All that is drawn, or will be as the examples rise and the plane trains."""
        floor = self._floor.rim
        sheet = self._last_hull(self.lift, lambda: self.embed(grid(self.data.extent, HULL_CELLS).reshape(-1, 2)))
        hulls = [Hull(np.vstack([sheet, floor, self._planes_to_come()]))]
        if self.labelled:
            hulls += [
                Hull(self._tops, AROUND_EXAMPLE),
                Hull(floor, BESIDE_CORNER),
                Hull((floor[1:] + floor[:-1]) / 2, AROUND_SIDE),
                Hull(self._axis_tips(orbit), AROUND_TIP),
            ]
        return hulls

    def axes(self) -> Sequence[Axis]:
        *level, upright = super().axes()
        return [*level, upright._replace(colour=self.theme.accent, lowest=self.floor / HEIGHT - ROUNDING)]

    def shape(self) -> Hashable:
        return self.lift, self.risen.tobytes()

    def embed(self, points: np.ndarray) -> np.ndarray:
        if points is self.scatter.x:
            return self._ahead(points)
        return super().embed(points)

    def carried(self, points: np.ndarray) -> np.ndarray:
        return self.lens(self._ahead(points))[:, :2]

    def _ahead(self, points: np.ndarray) -> np.ndarray:
        """As `embed`, but with any examples among `points` on top of their posts."""
        shares = np.full(len(points), self.lift)
        for row, risen in zip(self.rows, self.risen):
            shares[(points == self.data.x[row]).all(1)] = max(risen, self.lift)
        return self.raised(points, shares)

    def _post(self, index: int) -> np.ndarray:
        """The foot and the top of an example's post, in the world."""
        point = self.data.x[self.rows[index]]
        return self.raised(np.array([point, point]), np.array([0, max(self.risen[index], self.lift)]))

    def axes_shown(self) -> float:
        handed_over = self.overhead if self.has_flat_twin else 0  # at the top, the twin's own labels take over
        return 1 - handed_over if self.labelled else 0

    def upright_shown(self) -> float:
        return self.upright

    def texture(self, field: Field) -> np.ndarray:
        # From the top, a sheet with no field on it has the colour of an empty plot.
        return blend(super().texture(field), pack(np.array(self.theme.panel)), self.overhead * (1 - self.field))

    # Anchors

    def input_of(self, index: int, which: int) -> Anchor:
        """An anchor around the input `which`, from 0, in the tag of the example at `index`."""
        piece = 1 + 2 * which  # after the bracket, or the comma

        def locate() -> Box:
            return self._tag(index)[piece][1]

        return self.anchor(locate, lambda pen: self._write(pen, *self._tag(index)[piece]))

    def height_of(self, index: int) -> Anchor:
        """An anchor around the height that is written beside the example at `index`."""
        return self.anchor(lambda: self._height_box(index), lambda pen: self._write_height(pen, index))

    # Drawing

    def draw_on_sheet(self, shot: Shot) -> None:
        posts = [self._post(index) for index in np.flatnonzero(self.risen).tolist()]
        shot.curves(posts, self.theme.accent, POST_WIDTH, alpha=self.posts)
        for foot, _ in posts:
            shot.pen.faded(self.posts).dot(shot.lens(foot[None])[0, :2], FOOT_RADIUS, self.theme.accent)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for index in np.flatnonzero(self.ringed + self.tagged + self.measured).tolist():
            marker = self.mark(self.rows[index]).part
            box = marker.locate()
            marker.draw_copy(pen.faded(self.ringed[index]), box.x, box.y, box.height)  # bright, if the rest are dim
            ring = Mark(CIRCLE, self._ring_radius, None, self.theme.accent, RING_WIDTH)
            pen.faded(self.ringed[index]).marks([self._top(index)], [ring])
            self._draw_tag(pen.faded(self.tagged[index]), index)
            ink = pen.faded(self.measured[index])
            self._draw_plate(ink, self._height_box(index))
            self._write_height(ink, index)

    @property
    def _ring_radius(self) -> float:
        return self.scatter.radius * 1.3 + RING_GAP

    def _top(self, index: int) -> np.ndarray:
        return self.lens(self._post(index))[1, :2]

    def _above(self, index: int, width: float) -> Box:
        x, y = self._top(index)
        return Box.centred(x, y - self._ring_radius - TAG_RISE + TAG_PADDING, width, TAG_HEIGHT)

    def _tag(self, index: int) -> list[tuple[Math, Box]]:
        """The pieces of "(1.2, 1.3)", each with its box."""
        first, second = map(number, self.examples[index].inputs)
        pieces = [Math('"("', "("), first, Math(f'"{list_mark()}" med', f"{list_mark()} "), second, Math('")"', ")")]
        widths = [self.pen.measure(piece, TAG_SIZE) for piece in pieces]
        whole = self._above(index, sum(widths))
        lefts = whole.left + np.cumsum(widths) - widths
        return [(piece, whole._replace(left=left, width=width)) for piece, left, width in zip(pieces, lefts, widths)]

    def _draw_tag(self, pen: Pen, index: int) -> None:
        tag = self._tag(index)
        self._draw_plate(pen, self._above(index, sum(box.width for _, box in tag)))
        for piece, box in tag:
            self._write(pen, piece, box)

    def _draw_plate(self, pen: Pen, box: Box) -> None:
        plate = box.inset(left=-TAG_PADDING, right=-TAG_PADDING)
        draw_plate(pen, plate)

    def _write(self, pen: Pen, piece: Math, box: Box) -> None:
        pen.text(piece, box.left, box.y, TAG_SIZE)

    def _height_box(self, index: int) -> Box:
        return self._above(index, self.pen.measure(number(self.examples[index].height), TAG_SIZE))

    def _write_height(self, pen: Pen, index: int) -> None:
        box = self._height_box(index)
        pen.text(number(self.examples[index].height), box.left, box.y, TAG_SIZE, self.theme.accent)
