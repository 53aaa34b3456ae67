"""Views in Manim's own scenes.

Manim's camera has no way for a mobject to paint itself, so importing this wraps the one method that paints a
VMobject. Every Cairo camera goes through it, and any other mobject is painted as before.
"""

from weakref import WeakKeyDictionary

import cairo
import manim

from xorjax.geometry.box import Box
from xorjax.paint.strokes import affine
from xorjax.stage.drawing import NOTHING, Device, Drawing, draw_view, paint
from xorjax.stage.view import PIXELS_PER_UNIT, View

_display_vectorized = manim.Camera.display_vectorized
_drawings: WeakKeyDictionary[View, Drawing] = WeakKeyDictionary()


def _display(camera: manim.Camera, mobject: manim.VMobject, context: cairo.Context) -> manim.Camera:
    if not isinstance(mobject, View):
        return _display_vectorized(camera, mobject, context)
    # A 3D camera projects points and not the context, so under that one a view stays fixed in the frame.
    density = camera.pixel_width / manim.config.frame_width / PIXELS_PER_UNIT
    device = Device(affine(context.get_matrix()), density, Box(0, 0, camera.pixel_width, camera.pixel_height))
    drawing = draw_view(mobject, device, _drawings.get(mobject, NOTHING))
    _drawings[mobject] = drawing
    context.new_path()
    context.save()
    context.identity_matrix()
    paint(context, [*drawing.still, *drawing.strokes], device.screen)
    context.restore()
    return camera


manim.Camera.display_vectorized = _display  # type: ignore[method-assign, assignment]
