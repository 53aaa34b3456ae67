"""The colours of runs that share a picture, and how the others give way to one of them."""

import numpy as np

from xorjax.recipe.theme import Colour, Theme

GROUND = 1  # among the theme's colours for units: the surface's own, which no run may have
BESIDE_THE_ACCENT = (0, 2, 3, 7, 4, 5)  # those that stand out from it best
DIMMED = 0.28  # the strength of a run while another is picked out


def curve_colours(theme: Theme, count: int) -> list[Colour]:
    """One colour of `theme` for each of `count` runs on a flat chart. A lone run has the accent's."""
    return [theme.unit(index) for index in range(count)] if count > 1 else [theme.accent]


def run_colours(theme: Theme, count: int) -> list[Colour]:
    """One colour of `theme` for each of `count` runs on a loss surface. A lone run has the accent's."""
    first, *others = map(theme.unit, BESIDE_THE_ACCENT)
    colours = [first, theme.accent, *others] if count > 1 else [theme.accent]
    return [colours[index % len(colours)] for index in range(count)]


def strengths(emphasis: np.ndarray) -> np.ndarray:
    """How strongly each run shows, from how far each has the `emphasis`."""
    return 1 - (1 - DIMMED) * (min(emphasis.sum(), 1) - emphasis).clip(0, 1)
