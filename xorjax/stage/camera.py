"""A camera that keeps its last frame and repaints only where the strokes have changed."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import cairo
import manim
import numpy as np
from PIL import Image
from scipy import ndimage

from xorjax.export.sink import Patch
from xorjax.geometry.box import Box
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import ByIdentity, Stroke, affine
from xorjax.recipe.theme import DARK, Theme
from xorjax.stage.view import PIXELS_PER_UNIT, View

TILE = 16
SHORT_SIDE = 8  # in Manim's units, whatever the frame's shape


class Drawn(NamedTuple):
    state: Hashable
    strokes: list[Stroke]
    still: Sequence[Stroke] = ()
    watched: Hashable = None


NOTHING = Drawn(None, [])


@dataclass(unsafe_hash=True, slots=True)
class StockPath(Stroke):
    """An ordinary VMobject, painted by Manim's own code."""

    camera: "Camera"
    mobject: ByIdentity
    state: Hashable

    def paint(self, context: cairo.Context) -> None:
        context.set_matrix(self.camera.to_device)
        self.camera.display_vectorized(self.mobject.value, context)
        context.new_path()


class Camera(manim.Camera):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.unit = min(self.pixel_width, self.pixel_height) / SHORT_SIDE
        self.frame_width, self.frame_height = self.pixel_width / self.unit, self.pixel_height / self.unit
        self.to_device = cairo.Matrix(self.unit, 0, 0, -self.unit, self.pixel_width / 2, self.pixel_height / 2)
        surface = cairo.ImageSurface.create_for_data(
            self.pixel_array.data, cairo.FORMAT_ARGB32, self.pixel_width, self.pixel_height
        )
        self.context = cairo.Context(surface)
        self.drawn: dict[manim.Mobject, Drawn] = {}

    def init_background(self) -> None:
        colour = [*(self.background_opacity * self.background_color.to_rgb()), self.background_opacity]
        self.backdrop = np.round(255 * np.array(colour)).astype(np.uint8)
        self.background = np.broadcast_to(self.backdrop, (self.pixel_height, self.pixel_width, 4))
        self.stale = np.ones((-(-self.pixel_height // TILE), -(-self.pixel_width // TILE)), bool)

    def reset(self) -> "Camera":
        if not hasattr(self, "pixel_array"):
            self.pixel_array = np.zeros((self.pixel_height, self.pixel_width, 4), np.uint8)
        self.stale[:] = True
        return self

    @property
    def density(self) -> float:
        return self.unit / PIXELS_PER_UNIT

    @property
    def design_frame(self) -> Box:
        return Box.centred(0, 0, self.pixel_width / self.density, self.pixel_height / self.density)

    @property
    def strokes(self) -> list[Stroke]:
        return [stroke for drawn in self.drawn.values() for stroke in (*drawn.still, *drawn.strokes)]

    def capture_mobjects(self, mobjects: Iterable[manim.Mobject], **_: Any) -> None:
        self.redraw(mobjects)

    def redraw(self, mobjects: Iterable[manim.Mobject]) -> list[Patch]:
        """Bring the frame up to date, and return copies of the parts that changed."""
        before = self.drawn
        self.drawn = {
            leaf: self._draw(leaf, before.get(leaf, NOTHING)) for leaf in self.get_mobjects_to_display(mobjects)
        }
        if [leaf for leaf in before if leaf in self.drawn] != [leaf for leaf in self.drawn if leaf in before]:
            self.stale[:] = True
        for leaf in before | self.drawn:
            if (old := before.get(leaf, NOTHING)) is not (new := self.drawn.get(leaf, NOTHING)):
                self._spoil(_differences(old.still, new.still))
                self._spoil(_differences(old.strokes, new.strokes))
        if not self.stale.any():
            return []
        strokes = self.strokes
        areas = ndimage.find_objects(ndimage.label(self.stale)[0])
        self.stale[:] = False
        return [self._repaint(rows, columns, strokes) for rows, columns in areas]

    def _spoil(self, strokes: Iterable[Stroke]) -> None:
        # Many strokes, such as a panel's, often cover the same tiles.
        for left, top, right, bottom in {_tiles(stroke) for stroke in strokes}:
            self.stale[top:bottom, left:right] = True

    def _repaint(self, rows: slice, columns: slice, strokes: list[Stroke]) -> Patch:
        pixels = self.pixel_array[TILE * rows.start : TILE * rows.stop, TILE * columns.start : TILE * columns.stop]
        pixels.view("<u4")[:] = self.backdrop.view("<u4")
        left, top, context = TILE * columns.start, TILE * rows.start, self.context
        right, bottom = left + pixels.shape[1], top + len(pixels)
        context.reset_clip()
        context.rectangle(left, top, right - left, bottom - top)
        context.clip()
        for stroke in strokes:
            x, y, width, height = stroke.bounds
            if x < right and y < bottom and x + width > left and y + height > top:
                context.save()
                if stroke.clip:
                    context.rectangle(*stroke.clip)
                    context.clip()
                stroke.paint(context)
                context.restore()
        return Patch(left, top, pixels.copy())

    def _draw(self, leaf: manim.Mobject, before: Drawn) -> Drawn:
        state = _state(leaf)
        if isinstance(leaf, View):
            return self._draw_view(leaf, state, before)
        if before.state == state:
            return before
        if isinstance(leaf, manim.VMobject):
            reach = 0.05 * self.unit * max(leaf.get_stroke_width(), leaf.get_stroke_width(background=True))
            outline = leaf.points[:, :2] * [self.unit, -self.unit] + [self.pixel_width / 2, self.pixel_height / 2]
            return Drawn(
                state, [StockPath(Box.around(outline).grown(reach + 2), 1, None, self, ByIdentity(leaf), state)]
            )
        if isinstance(leaf, manim.ImageMobject):
            origin, right, below = leaf.points[:3, :2]
            pen = self._pen([*(right - origin), *(below - origin), *origin])
            pixels = np.array(Image.fromarray(leaf.get_pixel_array().astype(np.uint8)).convert("RGBa"))
            smooth = leaf.resampling_algorithm != Image.Resampling.NEAREST
            if pen.scale > 1e-3:
                pen.image(pixels.view("<u4")[..., 0], Box(0, 0, 1, 1), opaque=False, smooth=smooth)
            return Drawn(state, pen.strokes)
        pen = self._pen((1, 0, 0, 1, 0, 0))
        if isinstance(leaf, manim.PMobject):
            colours, which = np.unique(leaf.rgbas[:, :3].round(2), axis=0, return_inverse=True)
            marks = [Mark(0, leaf.stroke_width / 2 / PIXELS_PER_UNIT, tuple(c), tuple(c), 0) for c in colours]
            pen.marks(leaf.points[:, :2], marks, which, leaf.rgbas[:, 3])
        return Drawn(state, pen.strokes)

    def _draw_view(self, view: View, state: Hashable, before: Drawn) -> Drawn:
        if view.opacity <= 0:
            return NOTHING
        watched = view.watched()
        if (before.state, before.watched) == (state, watched):
            return before
        pen = self._pen(view.frame_axes(), view.opacity, view.theme)
        if pen.scale < 1e-3:
            return NOTHING
        still = before.still
        if before.state != state:
            view.draw_still(pen)
            still, pen.strokes = pen.strokes, []
        view.draw(pen)
        return Drawn(_state(view), pen.strokes, still, watched)

    def _pen(self, axes: Sequence[float], alpha: float = 1, theme: Theme = DARK) -> Pen:
        matrix = affine(cairo.Matrix(*axes).multiply(self.to_device))
        return Pen(theme, matrix, alpha, self.density, Box(0, 0, self.pixel_width, self.pixel_height))


def _tiles(stroke: Stroke) -> tuple[int, int, int, int]:
    """The first column and row that a stroke may touch, and the first beyond it."""
    left, top, width, height = stroke.bounds
    right, bottom = left + width, top + height
    if stroke.clip:
        x, y, width, height = stroke.clip
        left, top, right, bottom = max(left, x), max(top, y), min(right, x + width), min(bottom, y + height)
    if right < 0 or bottom < 0:
        return 0, 0, 0, 0
    return max(int(left), 0) // TILE, max(int(top), 0) // TILE, int(right) // TILE + 1, int(bottom) // TILE + 1


def _differences(old: Sequence[Stroke], new: Sequence[Stroke]) -> Iterable[Stroke]:
    if old is new or old == new:
        return ()
    # Each is hashed once: a stroke's hash goes through all its points.
    places = {stroke: index for index, stroke in enumerate(old)}
    found = [places.get(stroke) for stroke in new]
    kept = [index for index in found if index is not None]
    if kept != sorted(set(kept)):  # in another order, or one of them once more
        return [*old, *new]
    gone = set(range(len(old))).difference(kept)
    return [*(old[index] for index in gone), *(stroke for stroke, index in zip(new, found) if index is None)]


def _state(leaf: Any) -> Hashable:
    """Everything that decides how a mobject looks."""
    details: Hashable
    if isinstance(leaf, View):
        details = leaf.revision, leaf.opacity, tuple(attribute.snapshot(leaf) for attribute in leaf.declared.values())
    elif isinstance(leaf, manim.VMobject):
        colours = (leaf.get_fill_rgbas(), leaf.get_stroke_rgbas(), leaf.get_stroke_rgbas(background=True))
        widths = leaf.get_stroke_width(), leaf.get_stroke_width(background=True)
        details = b"".join(rgbas.tobytes() for rgbas in colours), widths, (leaf.joint_type, leaf.cap_style)
    else:
        details = tuple(np.asarray(getattr(leaf, name, ())).tobytes() for name in ("pixel_array", "rgbas"))
    return leaf.points.tobytes(), details
