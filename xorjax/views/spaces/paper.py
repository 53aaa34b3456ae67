"""A folded sheet as flat, lit facets."""

from functools import lru_cache

import numpy as np

from xorjax.geometry.polygons import Polygons
from xorjax.paint.colours import ramp
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme, mix

LIGHT = np.array([-0.55, -0.6, 0.58])  # towards it: from the top left, in front
PAPER_ON_DARK = 0.4  # of the way from the panel's colour to the muted one
PAPER_ON_LIGHT = 0.22
CONTRAST_ON_DARK = 0.6  # how much a facet's brightness changes as it turns to the light
CONTRAST_ON_LIGHT = 0.22
EDGE_STRENGTH = 0.36  # of the way from the sheet's colour to that of text
EDGE_WIDTH = 1.2  # design pixels
NO_AREA = 1e-12


def paper_colour(theme: Theme) -> Colour:
    """The colour of a plain sheet in `theme`."""
    return mix(theme.panel, theme.muted, PAPER_ON_LIGHT if theme.is_light else PAPER_ON_DARK)


@lru_cache(maxsize=8)
def dyes(theme: Theme, strength: float) -> list[Colour]:
    """A colour for each class in `theme`. At a `strength` of 1, it is that of a field where the model is sure."""
    share = np.array([strength * theme.tint])
    return [tuple(ramp(theme.panel, colour, share)[0].tolist()) for colour in theme.classes]


def draw_paper(pen: Pen, facets: Polygons, places: np.ndarray, colours: np.ndarray) -> None:
    """Draw facets from the back to the front. One that faces the viewer has its own colour.

    Args:
        pen: What to draw with.
        facets: Says which corners belong to each.
        places: (corners, 3) in design pixels: across, down and towards the viewer.
        colours: (facets, 3), as RGB from 0 to 1.
    """
    theme = pen.theme
    normals = facets.totals(np.cross(places, places[facets.following]))
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), NO_AREA)
    normals[normals[:, 2] < 0] *= -1  # paper has two sides
    contrast = CONTRAST_ON_LIGHT if theme.is_light else CONTRAST_ON_DARK
    brightness = np.exp(contrast * (normals @ LIGHT - LIGHT[2]))
    lit = (colours * brightness[:, None]).clip(0, 1)

    order = np.argsort(facets.totals(places[:, 2]) / facets.sizes, kind="stable")
    polygons = facets.apart(places[:, :2])
    edge = mix(paper_colour(theme), theme.text, EDGE_STRENGTH)
    pen.facets([polygons[index] for index in order], lit[order], edge, EDGE_WIDTH)
