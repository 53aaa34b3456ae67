"""The shadows that points cast straight down, as a picture for the floor."""

import numpy as np

from xorjax.recipe.theme import Colour

SIDE = 384  # pixels
SOFTNESS = 0.6  # the share of a shadow's radius over which it fades out


def footprints(places: np.ndarray, colours: np.ndarray, radius: float, ground: Colour, opacity: float) -> np.ndarray:
    """(rows, columns, 3) as RGB from 0 to 1, with row 0 at the floor's lowest second input.

    Args:
        places: (points, 2) on the floor, which runs from -1 to 1.
        colours: (points, 3), one for each.
        radius: That of a shadow, in the same units as `places`.
        ground: The floor's own colour.
        opacity: The most that any number of shadows cover it by.
    """
    picture = np.full((SIDE, SIDE, 3), ground, float)
    along = np.linspace(-1, 1, SIDE)
    for (x, y), colour in zip(places, colours):
        columns = slice(*np.searchsorted(along, (x - radius, x + radius)))
        rows = slice(*np.searchsorted(along, (y - radius, y + radius)))
        distance = np.hypot(along[columns] - x, along[rows, None] - y) / radius
        cover = np.clip((1 - distance) / SOFTNESS, 0, 1)[..., None]
        picture[rows, columns] += cover * (colour - picture[rows, columns])
    return ground + opacity * (picture - ground)
