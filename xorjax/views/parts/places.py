"""Where the parts of a view are, for arrows and other mobjects to point at."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.errors import InputError, quoted
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.view import View

TEXT_MARGIN = 4  # design pixels around ink, which a small frame moves to its own whole pixels


def from_scene(view: View, point: Any) -> np.ndarray:
    """Where a Manim `point`, or each of an array of them, lies in the design pixels of `view`."""
    across, down, origin = np.reshape(view.frame_axes(), (3, 2))
    return (np.asarray(point, float)[..., :2] - origin) @ np.linalg.inv([across, down])


def coordinates(view: View, x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """The numbers or arrays, `x` and `y`, that the `c2p` of `view` was given, as points: (..., 2)."""
    with suppress(TypeError, ValueError):
        points = np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float, casting="same_kind")
        if np.isfinite(points).all():
            return points
    given = f"{quoted(x)} and {quoted(y)}"
    raise InputError(f"{type(view).__name__}.c2p takes finite numbers, or arrays of them that match, not {given}")


def written_box(view: View, write: Callable[[Pen], Box]) -> Box:
    """The box around some text, with its subscripts and whatever else hangs out of its line.

    Args:
        view: The one that shows it.
        write: Draws it with a pen, and returns the box that `pen.text` did.
    """
    pen = Pen(view.theme)
    line = write(pen)
    boxes = [line, *(stroke.bounds for stroke in pen.strokes)]
    return Box.enclosing(boxes).grown(TEXT_MARGIN)


def written_anchor(view: View, write: Callable[[Pen], Box]) -> Anchor:
    """An anchor that follows the `written_box` of this `view` and `write`. A copy of it is that text alone."""
    return view.anchor(lambda: written_box(view, write), write)
