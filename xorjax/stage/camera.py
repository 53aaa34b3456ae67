"""A moving camera that keeps its last frame, and repaints only where the strokes have changed."""

import math
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakSet

import cairo
import manim
import numpy as np
from scipy import ndimage

from xorjax.export.figure import Figure
from xorjax.export.sink import Patch
from xorjax.geometry.box import Box
from xorjax.paint.figures import to_figure
from xorjax.paint.strokes import Stroke
from xorjax.stage.drawing import NOTHING, Device, Drawing, draw_view, paint
from xorjax.stage.stock_mobjects import draw_stock
from xorjax.stage.view import PIXELS_PER_UNIT, View

TILE = 16  # pixels a side of the squares that are repainted whole
BLEED = 4  # pixels painted beyond a patch and put back, as Cairo smooths a line differently near where it is cut
NEIGHBOURS = ndimage.generate_binary_structure(2, 1)  # the tiles that join one in a patch
SHORT_SIDE = 8  # in Manim's units, whatever the frame's shape


class Camera(manim.MovingCamera):
    """Move or scale its `frame` to pan or push in, as in a `MovingCameraScene`.

    Args:
        width_in_units: How much of Manim's plane it shows at rest. By default, the short side shows 8 units.
        **settings: As for Manim's camera.
    """

    def __init__(self, width_in_units: float | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        width = self.pixel_width
        height = self.pixel_height
        self.unit = width / width_in_units if width_in_units else min(width, height) / SHORT_SIDE  # in pixels
        self.frame_width = width / self.unit
        self.frame_height = height / self.unit
        self.density = self.unit / PIXELS_PER_UNIT
        self.design_frame = Box.centred(0, 0, width / self.density, height / self.density)
        self.at_rest = Device(
            (self.unit, 0, 0, -self.unit, width / 2, height / 2), self.density, Box(0, 0, width, height)
        )
        self.fixed_in_frame: WeakSet[manim.Mobject] = WeakSet()
        self.drawings: dict[manim.Mobject, Drawing] = {}
        self._resting_frame = self.frame.points.copy()
        surface = cairo.ImageSurface.create_for_data(self.pixel_array.data, cairo.FORMAT_ARGB32, width, height)
        self._context = cairo.Context(surface)

    def init_background(self) -> None:
        premultiplied = [*(self.background_opacity * self.background_color.to_rgb()), self.background_opacity]
        self.backdrop = np.round(255 * np.array(premultiplied)).astype(np.uint8)
        self.background = np.broadcast_to(self.backdrop, (self.pixel_height, self.pixel_width, 4))
        self._stale = np.ones((math.ceil(self.pixel_height / TILE), math.ceil(self.pixel_width / TILE)), bool)

    def reset(self) -> "Camera":
        if not hasattr(self, "pixel_array"):
            self.pixel_array = np.zeros((self.pixel_height, self.pixel_width, 4), np.uint8)
        self._stale[:] = True
        return self

    @property
    def framing(self) -> np.ndarray:
        """The x and y that it looks at, in design pixels from the centre, and its width against that at rest."""
        x, y, _ = self.frame_center * PIXELS_PER_UNIT
        return np.array([x, -y, self.frame_width * self.unit / self.pixel_width])

    @framing.setter
    def framing(self, framing: np.ndarray) -> None:
        x, y, width = framing
        self.frame.points = width * self._resting_frame + np.array([x, -y, 0]) / PIXELS_PER_UNIT

    @property
    def strokes(self) -> list[Stroke]:
        """All that the frame shows, from the bottom up."""
        return [stroke for drawing in self.drawings.values() for stroke in (*drawing.still, *drawing.strokes)]

    def figure(self, *, trimmed: bool) -> Figure:
        """The frame that was last drawn, as vectors, and perhaps `trimmed` of the empty space around it."""
        *colour, alpha = self.backdrop.tolist()
        drawings = [(*drawing.still, *drawing.strokes) for drawing in self.drawings.values()]
        figure = to_figure(drawings, self.at_rest.screen, f"#{bytes(colour).hex()}" if alpha else "")
        if not trimmed:
            return figure
        return figure.trimmed(self.pixel_array.view("<u4")[..., 0] != self.backdrop.view("<u4"))

    def capture_mobjects(self, mobjects: Iterable[manim.Mobject], **_: Any) -> None:
        self.redraw(mobjects)

    def redraw(self, mobjects: Iterable[manim.Mobject]) -> list[Patch]:
        """Bring the frame up to date with `mobjects`, and return copies of the parts that changed."""
        if not self.look_for_changes(mobjects):
            return []
        strokes = self.strokes
        labelled, _ = ndimage.label(self._stale, NEIGHBOURS)
        self._stale[:] = False
        return [self._repaint(rows, columns, strokes) for rows, columns in ndimage.find_objects(labelled)]

    def look_for_changes(self, mobjects: Iterable[manim.Mobject]) -> bool:
        """Draw `mobjects` as strokes, and tell whether the frame needs repainting."""
        before = self.drawings
        moved = self._moved_device()
        fixed = self._fixed_mobjects() if moved else set()
        self.drawings = {}
        for mobject in self.get_mobjects_to_display(list(filter(_may_show, mobjects))):
            if mobject is not self.frame:  # which Manim adds to the scene in order to animate it
                device = moved if moved and mobject not in fixed else self.at_rest
                self.drawings[mobject] = self._draw(mobject, device, before.get(mobject, NOTHING))
        if _is_reordered(before, self.drawings):
            self._stale[:] = True
        for mobject in before | self.drawings:
            old = before.get(mobject, NOTHING)
            new = self.drawings.get(mobject, NOTHING)
            if old is not new:
                self._mark_stale(_differences(old.still, new.still))
                self._mark_stale(_differences(old.strokes, new.strokes))
        return bool(self._stale.any())

    def device_for(self, mobject: manim.Mobject) -> Device:
        """The pixels that `mobject` is drawn for."""
        moved = self._moved_device()
        return moved if moved and mobject not in self._fixed_mobjects() else self.at_rest

    def _fixed_mobjects(self) -> set[manim.Mobject]:
        return {member for mobject in self.fixed_in_frame for member in mobject.get_family()}

    def _moved_device(self) -> Device | None:
        """None while the camera is at rest, where text falls on whole pixels and need not be resampled."""
        if abs(self.frame.points - self._resting_frame).max() < 1e-9:
            return None
        across = self.pixel_width / self.frame_width
        down = self.pixel_height / self.frame_height
        x, y, _ = self.frame_center.tolist()
        matrix = (across, 0, 0, -down, self.pixel_width / 2 - across * x, self.pixel_height / 2 + down * y)
        return self.at_rest._replace(matrix=matrix)

    def _draw(self, mobject: manim.Mobject, device: Device, before: Drawing) -> Drawing:
        if isinstance(mobject, View):
            return draw_view(mobject, device, before)
        return draw_stock(mobject, device, before, self.display_vectorized)

    def _mark_stale(self, strokes: Iterable[Stroke]) -> None:
        # Many strokes, such as a panel's, often cover the same tiles.
        for left, top, right, bottom in {_tiles(stroke) for stroke in strokes}:
            self._stale[top:bottom, left:right] = True

    def _repaint(self, rows: slice, columns: slice, strokes: list[Stroke]) -> Patch:
        left = TILE * columns.start
        top = TILE * rows.start
        right = TILE * columns.stop
        bottom = TILE * rows.stop
        pixels = self.pixel_array[top:bottom, left:right]
        borders = [(strip, strip.copy()) for strip in _strips_around(self.pixel_array, left, top, right, bottom)]
        pixels.view("<u4")[:] = self.backdrop.view("<u4")
        height, width, _ = pixels.shape
        area = Box(left, top, width, height).grown(BLEED)
        self._context.reset_clip()
        self._context.rectangle(*area)
        self._context.clip()
        paint(self._context, strokes, area)
        for strip, before in borders:
            strip[:] = before
        return Patch(left, top, pixels.copy())


def _strips_around(pixels: np.ndarray, left: int, top: int, right: int, bottom: int) -> list[np.ndarray]:
    """The `pixels` that painting a patch bleeds into: above it, below it, and on each side."""
    start = max(left - BLEED, 0)
    end = right + BLEED
    return [
        pixels[max(top - BLEED, 0) : top, start:end],
        pixels[bottom : bottom + BLEED, start:end],
        pixels[top:bottom, start:left],
        pixels[top:bottom, right:end],
    ]


def _may_show(mobject: manim.Mobject) -> bool:
    """A scene holds dozens of flights that are over or yet to come, and Manim is slow to go through them."""
    return not isinstance(mobject, View) or mobject.opacity > 0 or bool(mobject.submobjects)


def _is_reordered(before: dict[manim.Mobject, Drawing], after: dict[manim.Mobject, Drawing]) -> bool:
    return [mobject for mobject in before if mobject in after] != [mobject for mobject in after if mobject in before]


def _tiles(stroke: Stroke) -> tuple[int, int, int, int]:
    """The first column and row that a stroke may touch, and the first beyond it."""
    left, top, width, height = stroke.bounds
    right = left + width
    bottom = top + height
    if clip := stroke.clip:
        left = max(left, clip.left)
        top = max(top, clip.top)
        right = min(right, clip.right)
        bottom = min(bottom, clip.bottom)
    if right < 0 or bottom < 0:
        return 0, 0, 0, 0
    return max(int(left), 0) // TILE, max(int(top), 0) // TILE, int(right) // TILE + 1, int(bottom) // TILE + 1


def _differences(old: Sequence[Stroke], new: Sequence[Stroke]) -> Iterable[Stroke]:
    """The strokes that have gone or come."""
    if old is new:
        return ()
    if len(old) == len(new):  # as in most frames, and quicker than hashing
        return [stroke for was, now in zip(old, new) if was is not now and was != now for stroke in (was, now)]
    # Each is hashed once: a stroke's hash goes through all its points.
    old_places = {stroke: index for index, stroke in enumerate(old)}
    found = [old_places.get(stroke) for stroke in new]
    kept = [index for index in found if index is not None]
    if kept != sorted(set(kept)):  # in another order, or one of them once more
        return [*old, *new]
    gone = [old[index] for index in set(range(len(old))).difference(kept)]
    come = [stroke for stroke, index in zip(new, found) if index is None]
    return gone + come
