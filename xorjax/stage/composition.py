"""A frame and its subject, kept as strokes until they are wanted as a `Keyframe`."""

from collections.abc import Sequence
from pathlib import Path

import cairo
import numpy as np

from xorjax.export.footage import Keyframe
from xorjax.export.sink import to_image
from xorjax.export.split import POSTER_EFFORT
from xorjax.export.stills import to_png
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering, Picture, Stroke
from xorjax.stage.camera import Camera
from xorjax.stage.drawing import paint
from xorjax.stage.view import OVER_PANELS, View

FAINT = 0.5  # a view with less opacity is no subject
SMALLEST_SUBJECT = 0.1  # of the frame's height, across and down


class Composition:
    """What `camera` shows at this moment. Its subject is the largest picture."""

    def __init__(self, camera: Camera) -> None:
        self.screen = camera.at_rest.screen
        self.backdrop = camera.backdrop
        self.strokes = camera.strokes
        self.subject: list[Stroke] = []
        self.landmark: Box | None = None
        views = [view for view in camera.drawings if isinstance(view, View) and _can_be_subject(view)]
        if views:
            view = max(views, key=lambda view: _picture_area(_strokes_of(view, camera)))
            pen = camera.device_for(view).pen(view.frame_axes())
            self.subject = _without_labels(_strokes_of(view, camera), pen, view.main_area)
            self.landmark = view.landmark and pen.bounds_of(view.landmark)

    def save(self, folder: Path, name: str) -> Keyframe:
        """Write its pictures into `folder`. The keyframe has their names, which start with `name`."""
        whole = Keyframe(f"{name}.png", "", self.screen)
        frame = to_image(self._painted(self.strokes, self.backdrop), transparent=False)
        (folder / whole.frame).write_bytes(to_png(frame, "", POSTER_EFFORT))

        alone = to_image(self._painted(self.subject, np.zeros_like(self.backdrop)), transparent=True)
        left, top, right, bottom = alone.getbbox() or (0, 0, 0, 0)
        box = Box(left, top, right - left, bottom - top)
        if min(box.width, box.height) < SMALLEST_SUBJECT * self.screen.height:
            return whole
        has_writing = any(isinstance(stroke, Lettering) for stroke in self.subject)
        keyframe = Keyframe(whole.frame, f"{name}-subject.png", box, self.landmark, has_writing)
        (folder / keyframe.subject).write_bytes(to_png(alone.crop((left, top, right, bottom)), "", POSTER_EFFORT))
        return keyframe

    def _painted(self, strokes: Sequence[Stroke], backdrop: np.ndarray) -> np.ndarray:
        _, _, width, height = map(int, self.screen)
        pixels = np.tile(backdrop, (height, width, 1))
        surface = cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)
        paint(cairo.Context(surface), strokes, self.screen)
        return pixels


def _can_be_subject(view: View) -> bool:
    return view.is_picture and view.opacity > FAINT and view.z_index < OVER_PANELS


def _strokes_of(view: View, camera: Camera) -> list[Stroke]:
    drawing = camera.drawings[view]
    return [*drawing.still, *drawing.strokes]


def _picture_area(strokes: Sequence[Stroke]) -> float:
    """That of the box around all but the text."""
    corners = [stroke.bounds.corners for stroke in strokes if not isinstance(stroke, Lettering)]
    _, _, width, height = Box.around(np.concatenate(corners)) if corners else (0, 0, 0, 0)
    return width * height


def _without_labels(strokes: Sequence[Stroke], pen: Pen, main_area: Box) -> list[Stroke]:
    """What a view has drawn with `pen` in its `main_area`. A solid rises out of that, and has its labels all round."""
    pictures = [stroke for stroke in strokes if isinstance(stroke, Picture)]
    largest = max(pictures, key=lambda picture: _picture_area([picture]), default=None)  # a key has a small one
    is_solid = largest is not None and not pen.holds(main_area, largest)
    if is_solid:
        return [stroke for stroke in strokes if not isinstance(stroke, Lettering)]
    return [stroke for stroke in strokes if pen.holds(main_area, stroke)]
