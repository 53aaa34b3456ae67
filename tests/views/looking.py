"""Single frames of a view, and where Manim's points lie in them."""

import numpy as np
from manim import ManimColor

from tests.views.planes.drawing import pixel_of
from xorjax.export.screen import Screen
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Path
from xorjax.recipe.theme import DARK
from xorjax.stage.camera import Camera
from xorjax.stage.settings import configured


class Viewer:
    """A camera that keeps its last frame, as a stage's does."""

    def __init__(self, width=480, height=270):
        self.size = (width, height)
        with configured(Screen(width, height, 10)):
            self.camera = Camera()
        self.camera.background_color = ManimColor(DARK.background)

    def frame(self, view):
        self.camera.redraw([view])
        return self.camera.pixel_array[..., :3].astype(int)

    def pixel(self, point):
        return pixel_of(point, self.size)

    def bounds(self, mobject):
        """Left, top, right and bottom."""
        corners = np.array([self.pixel(point) for point in mobject.points])
        return np.concatenate([corners.min(0), corners.max(0)])

    def shows(self, view, point, colour):
        x, y = self.pixel(point).astype(int)
        return bool(coloured(self.frame(view), colour)[y, x])


def coloured(frame, colour, within=30):
    return abs(frame - 255 * np.array(colour)).max(2) < within


def bounds_of(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def moved(view):
    return view.scale(0.85).shift((1.1, -0.3, 0))


def at_step(clock, step):
    clock.step = step
    return clock


def pushed_in(view, place, times=6):
    """The pen after drawing a view so many times its size in 1080p, with `place` in the middle of a small screen."""
    screen = Box(0, 0, 240, 136)
    x, y = place
    pen = Pen(DARK, (times, 0, 0, times, screen.x - times * x, screen.y - times * y), density=1, screen=screen)
    view.draw_still(pen)
    view.draw(pen)
    return pen


def midpoints(pen, colour):
    """The middle of each segment that was drawn in this colour, in design pixels."""
    paths = [stroke for stroke in pen.strokes if isinstance(stroke, Path) and stroke.colour == colour]
    lines = [line for path in paths for line in polylines(path)]
    return (np.vstack([(line[1:] + line[:-1]) / 2 for line in lines]) - pen.matrix[4:]) / pen.scale


def polylines(path):
    """Those of a Path stroke, in device pixels."""
    return np.split(np.frombuffer(path.points).reshape(-1, 2), np.cumsum(path.sizes)[:-1])
