"""The data's points as solids in the 3D world, which become the flat markers as the view goes overhead."""

from functools import lru_cache

import numpy as np

from xorjax.paint.marks import Mark

# Each look is a sprite, so there are only so many.
SIZES = np.linspace(0.8, 1.3, 21)  # against a flat marker
RELIEF_STEPS = 12
GROWTH = 0.7  # an exponent: points grow more slowly than the world as they come nearer
SOLID_SIZE = 1.08  # a shaded point looks smaller than a flat one
SOLID_RIM = 0.6  # against a flat marker's


def solids(
    marks: list[Mark], which: np.ndarray, magnification: np.ndarray, relief: float
) -> tuple[tuple[Mark, ...], np.ndarray]:
    """The marks to choose from in 3D, and which of them each point has.

    Args:
        marks: The flat markers.
        which: An index into those, for each point.
        magnification: How many times as large the world looks at each point.
        relief: From 0 for the flat markers to 1 for solids.
    """
    size = np.nan_to_num(magnification, nan=1) ** GROWTH * (1 + relief * (SOLID_SIZE - 1))
    nearest_size = np.interp(size, SIZES, np.arange(len(SIZES))).round().astype(int)
    stepped_relief = round(relief * RELIEF_STEPS) / RELIEF_STEPS
    return _in_every_size(tuple(marks), stepped_relief), which * len(SIZES) + nearest_size


@lru_cache(maxsize=64)
def _in_every_size(marks: tuple[Mark, ...], relief: float) -> tuple[Mark, ...]:
    return tuple(_solid(mark, size, relief) for mark in marks for size in SIZES.tolist())


def _solid(mark: Mark, size: float, relief: float) -> Mark:
    mark = mark._replace(radius=size * mark.radius)
    if not mark.fill:  # a held-out point stays hollow
        return mark
    return mark._replace(relief=relief, edge_width=mark.edge_width * (1 + relief * (SOLID_RIM - 1)))
