"""Single frames of views, and where Manim's points lie in them."""

import numpy as np

from tests.helpers import staged
from xorjax.data.builtin import GATES, gate
from xorjax.model.run import Run

SIZE = (640, 360)


def frame_of(*views, size=SIZE):
    _, frames = staged(lambda scene: scene.add(*views), size=size)
    return frames[-1].astype(int)


def pixel_of(point, size=SIZE):
    """(x, y) in the frame, whose short side is 8 of Manim's units."""
    return np.asarray(point)[..., :2] * (1, -1) * min(size) / 8 + np.divide(size, 2)


def colour_at(frame, point):
    x, y = pixel_of(point, frame.shape[1::-1]).astype(int)
    return frame[y, x]


def is_colour(pixels, colour, within=12):
    return abs(pixels - 255 * np.array(colour)).max(-1) <= within


def places_of(mask):
    """The middle of each pixel that is set, as (x, y)."""
    return np.argwhere(mask)[:, ::-1] + 0.5


def fits_snugly(mask, anchor, slack):
    """Whether the pixels that are set lie inside the anchor, and within `slack` pixels of each of its sides."""
    ink = places_of(mask)
    outline = pixel_of(anchor.points, mask.shape[::-1])
    margins = np.array([ink.min(0) - outline.min(0), outline.max(0) - ink.max(0)])
    return (margins >= -0.5).all() and (margins <= slack).all()


def line_run(*weights, name="and", features=None):
    """A linear model of a gate that passes through these weights, each with its bias last."""
    return Run.by_hand(gate(GATES[name]), weights, features)
