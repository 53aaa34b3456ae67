"""From a view to strokes, and from strokes to pixels. Our camera and Manim's own both draw through this."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cairo

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Affine, Stroke, affine
from xorjax.recipe.theme import DARK, Theme
from xorjax.stage.view import View

LEAST_SCALE = 1e-3  # anything shrunk further has no area to draw in


class Device(NamedTuple):
    """The pixels that a mobject is drawn for.

    Args:
        matrix: From Manim's units to those pixels.
        density: Pixels for each design pixel, while the camera is at rest.
        screen: The frame, in pixels.
    """

    matrix: Affine
    density: float
    screen: Box

    def pen(self, axes: Sequence[float], alpha: float = 1, theme: Theme = DARK) -> Pen:
        """A pen in the coordinates that `axes` place in Manim's plane, with an opacity of `alpha` and a `theme`."""
        matrix = cairo.Matrix(*axes).multiply(cairo.Matrix(*self.matrix))
        return Pen(theme, affine(matrix), alpha, self.density, self.screen)


class Drawing(NamedTuple):
    """A mobject's strokes, and what they were drawn from."""

    state: Hashable
    strokes: Sequence[Stroke]
    still: Sequence[Stroke] = ()  # under the others, and drawn again only when the state changes
    watched: Hashable = None


NOTHING = Drawing(None, ())


def draw_view(view: View, device: Device, before: Drawing) -> Drawing:
    """The strokes of `view` on `device`. As much as still holds is kept from the drawing `before`."""
    if view.opacity <= 0:
        return NOTHING
    unchanged = before.state == (view.appearance, device)
    watched = view.watched()
    if unchanged and before.watched == watched:
        return before
    pen = device.pen(view.frame_axes(), view.opacity, view.theme)
    if pen.scale < LEAST_SCALE:
        return NOTHING
    still = before.still
    if not unchanged:
        view.draw_still(pen)
        still = _showing(view, pen)
        pen.strokes = []
    view.draw(pen)
    return Drawing((view.appearance, device), _showing(view, pen), still, watched)  # drawing may have set an attribute


def _showing(view: View, pen: Pen) -> list[Stroke]:
    """What `view` has drawn with `pen`, less its withheld parts, and with its trimmings faded."""
    strokes = pen.strokes
    for box in [part.locate() for part in view.withheld]:
        strokes = [stroke for stroke in strokes if not pen.holds(box, stroke)]
    if view.breadth < 1:
        strokes = _cropped(strokes, view, pen)
    if view.trimmings == 1:
        return strokes
    main = view.main_area
    return [each if pen.holds(main, each) else replace(each, alpha=each.alpha * view.trimmings) for each in strokes]


def _cropped(strokes: list[Stroke], view: View, pen: Pen) -> list[Stroke]:
    """`strokes`, cut off at the sides of as much of the main area of `view` as shows."""
    main = view.main_area
    clip = pen.within(Box.centred(main.x, view.box.y, view.breadth * main.width, view.box.height)).clip
    assert clip is not None
    return [replace(each, clip=clip.overlap(each.clip or clip)) for each in strokes]


def paint(context: cairo.Context, strokes: Iterable[Stroke], area: Box) -> None:
    """Paint those of `strokes` that touch `area`, on a `context` whose units are pixels."""
    left, top, _, _ = area
    right = area.right
    bottom = area.bottom
    for stroke in strokes:
        x, y, width, height = stroke.bounds
        if x < right and y < bottom and x + width > left and y + height > top:
            context.save()
            if stroke.clip:
                context.rectangle(*stroke.clip)
                context.clip()
            stroke.paint(context)
            context.restore()
