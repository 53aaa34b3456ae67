"""What goes behind a transparent picture, so that its ink shows in any theme."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

WHITE = (255, 255, 255)
NEAR_BLACK = (20, 22, 28)
LEAST_CONTRAST = 50  # grey levels between ink and what lies behind it
MOST_LOST = 0.05  # of the ink's edge
MARGIN = 0.03  # of a plate's longer side
SOLID = 128  # the least alpha of ink

Rgb = tuple[int, ...]


def backing_for(picture: Image.Image, background: Sequence[float]) -> Rgb:
    """The colour to put behind `picture`: the theme's `background`, unless ink would be lost on that."""
    ours = tuple(round(255 * channel) for channel in background)
    grey, alpha = np.moveaxis(np.asarray(picture.convert("LA"), np.int16), -1, 0)
    is_ink = alpha >= SOLID
    is_inside = is_ink[:-2, 1:-1] & is_ink[2:, 1:-1] & is_ink[1:-1, :-2] & is_ink[1:-1, 2:]
    edge = grey[1:-1, 1:-1][is_ink[1:-1, 1:-1] & ~is_inside]  # only this meets the backing

    def lost_on(colour: Rgb) -> float:
        return float((abs(edge - np.mean(colour)) < LEAST_CONTRAST).mean())

    if not edge.size or lost_on(ours) <= MOST_LOST:
        return ours
    return min((ours, WHITE, NEAR_BLACK), key=lost_on)


def on_backing(picture: Image.Image, backing: Rgb) -> Image.Image:
    """The RGBA `picture` over the colour `backing`."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, backing), picture)


def with_margin(picture: Image.Image) -> Image.Image:
    """`picture`, with clear room round it if it is transparent and its ink would touch the edge of a plate."""
    alpha = picture.getchannel("A")
    corners = [alpha.getpixel((x, y)) for x in (0, -1) for y in (0, -1)]
    left, top, right, bottom = alpha.getbbox() or (1, 1, 0, 0)
    touches = min(left, top, picture.width - right, picture.height - bottom) == 0
    if any(corners) or not touches:
        return picture
    return ImageOps.expand(picture, round(MARGIN * max(picture.size)), (0, 0, 0, 0))
