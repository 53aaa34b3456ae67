"""Small square images: pictures in grey, and weights in a colour for each sign."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme, mix
from xorjax.views.parts.shading import SHADES, ramps

FULL_COLOUR = 2.2  # standard deviations of an image's own weights
LEAST_SPREAD = 1e-9
LEAST_SQUARE = 3  # device pixels: smaller squares would come out uneven, so they are blended


def sign_colours(theme: Theme) -> tuple[Colour, Colour]:
    """The colours that `theme` gives to weights above zero and below it."""
    return theme.accent, mix(theme.classes[0], theme.panel, 0.25)


def tinted(values: np.ndarray, theme: Theme, colour: Colour) -> np.ndarray:
    """Packed pixels for `values` from 0 to 1, which run from the panel of `theme` to `colour`."""
    return ramps(theme.panel, (colour,), 1).take((values * (SHADES - 1)).astype(int))


def signed(values: np.ndarray, theme: Theme) -> np.ndarray:
    """Packed pixels for `values` in the sign colours of `theme`, which are full from -1 and from 1."""
    shades = (np.minimum(abs(values), 1) * (SHADES - 1)).astype(int)
    shades += np.where(values < 0, SHADES, 0)  # the second ramp
    return ramps(theme.panel, sign_colours(theme), 1).take(shades)


def evened(images: np.ndarray, *, together: bool = False) -> np.ndarray:
    """`images` of weights, scaled for `signed`: each by its own spread, or all `together` so that they compare."""
    spread = images.std(None if together else (-2, -1), keepdims=True)
    return images / (FULL_COLOUR * spread + LEAST_SPREAD)


def draw_pixels(pen: Pen, pixels: np.ndarray, box: Box) -> None:
    """With `pen`, draw packed `pixels` over `box`, each as a square if there is room."""
    square = pen.scale * box.height / len(pixels)
    if square < LEAST_SQUARE:
        pen.image(pixels, box)
    else:
        pen.image(pixels, _clear_of_ties(pen, box, len(pixels)), smooth=False)


def _clear_of_ties(pen: Pen, box: Box, side: int) -> Box:
    """`box`, moved by less than a device pixel so that no edge between its squares runs through a pixel's centre.

    There, the square that shows would depend on which part of the frame was being repainted.
    """
    origin = np.array(pen.matrix[4:])
    on_device = origin + pen.scale * box.corners[[0, 2]]
    return Box.around((on_device.round() + 1 / (4 * side) - origin) / pen.scale)


def pixel_box(tile: Box, side: int, row: int, column: int) -> Box:
    """Where the pixel at `row` and `column` lies, of an image with `side` pixels to a side that fills `tile`."""
    cell = tile.width / side
    return Box(tile.left + column * cell, tile.top + row * cell, cell, cell)
