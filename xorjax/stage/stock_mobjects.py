"""Manim's own mobjects as strokes, so that our camera repaints only those that change."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import cairo
import manim
import numpy as np
from PIL import Image

from xorjax.geometry.box import Box
from xorjax.paint.marks import Mark
from xorjax.paint.strokes import Affine, Stroke
from xorjax.stage.drawing import LEAST_SCALE, Device, Drawing
from xorjax.stage.view import PIXELS_PER_UNIT

LONGEST_MITRE = 0.05  # how far a corner may stick out, in Manim's units for each unit of stroke width
SMOOTHING = 2  # pixels
IDENTITY = (1, 0, 0, 1, 0, 0)

PathPainter = Callable[[manim.VMobject, cairo.Context], object]


@dataclass(unsafe_hash=True, slots=True)
class StockPath(Stroke):
    """An ordinary VMobject, painted by Manim's own code."""

    painter: PathPainter
    mobject: manim.VMobject
    matrix: Affine
    state: Hashable

    def paint(self, context: cairo.Context) -> None:
        context.set_matrix(cairo.Matrix(*self.matrix))
        self.painter(self.mobject, context)
        context.new_path()


def draw_stock(mobject: manim.Mobject, device: Device, before: Drawing, painter: PathPainter) -> Drawing:
    """The strokes of one of Manim's mobjects.

    Args:
        mobject: One with points of its own.
        device: What it is drawn for.
        before: Its last drawing, which is kept if it still holds.
        painter: The camera's method for painting a VMobject.
    """
    state = _appearance(mobject), device
    if before.state == state:
        return before
    if isinstance(mobject, manim.VMobject):
        return Drawing(state, [StockPath(_bounds(mobject, device), 1, None, painter, mobject, device.matrix, state)])
    if isinstance(mobject, manim.ImageMobject):
        return Drawing(state, _image(mobject, device))
    if isinstance(mobject, manim.PMobject):
        return Drawing(state, _point_cloud(mobject, device))
    return Drawing(state, ())


def _bounds(mobject: manim.VMobject, device: Device) -> Box:
    across, _, _, down, x, y = device.matrix
    widest = max(mobject.get_stroke_width(), mobject.get_stroke_width(background=True))
    return Box.around(mobject.points[:, :2] * (across, down) + (x, y)).grown(
        LONGEST_MITRE * across * widest + SMOOTHING
    )


def _image(mobject: manim.ImageMobject, device: Device) -> list[Stroke]:
    """Manim's own way fails with Pillow 13."""
    origin, right, below = mobject.points[:3, :2]
    pen = device.pen([*(right - origin), *(below - origin), *origin])
    if pen.scale > LEAST_SCALE:
        premultiplied = np.array(Image.fromarray(mobject.get_pixel_array().astype(np.uint8)).convert("RGBa"))
        smooth = mobject.resampling_algorithm != Image.Resampling.NEAREST
        pen.image(premultiplied.view("<u4")[..., 0], Box(0, 0, 1, 1), opaque=False, smooth=smooth)
    return pen.strokes


def _point_cloud(mobject: manim.PMobject, device: Device) -> list[Stroke]:
    pen = device.pen(IDENTITY)
    radius = mobject.stroke_width / 2 / PIXELS_PER_UNIT
    colours, which = np.unique(mobject.rgbas[:, :3].round(2), axis=0, return_inverse=True)
    marks = [Mark(0, radius, tuple(colour), tuple(colour), 0) for colour in colours]
    pen.marks(mobject.points[:, :2], marks, which, mobject.rgbas[:, 3])
    return pen.strokes


def _appearance(mobject: manim.Mobject) -> Hashable:
    """Everything that decides how a mobject looks."""
    if not isinstance(mobject, manim.VMobject):
        arrays = (np.asarray(getattr(mobject, name, ())) for name in ("points", "pixel_array", "rgbas"))
        return tuple(array.tobytes() for array in arrays)
    colours = mobject.get_fill_rgbas(), mobject.get_stroke_rgbas(), mobject.get_stroke_rgbas(background=True)
    widths = mobject.get_stroke_width(), mobject.get_stroke_width(background=True)
    shape = mobject.points.tobytes(), mobject.joint_type, mobject.cap_style
    return shape, widths, b"".join(rgbas.tobytes() for rgbas in colours)
