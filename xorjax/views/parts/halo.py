"""The light around the point that is being spoken of."""

from numpy.typing import ArrayLike

from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen

HALO_RADIUS = 2.4  # usually, in radii of its point
HALO_OPACITY = 0.22
HALO_EDGE = 3  # design pixels


def focus_strength(focus: float) -> float:
    """How strongly the row nearest to `focus` is lit: 1 on that row, and 0 halfway to the next."""
    return 1 - 2 * abs(focus - round(focus))


def draw_halo(pen: Pen, place: ArrayLike, radius: float, edge: float = HALO_EDGE) -> None:
    """Draw a faint disc with a bright rim.

    Args:
        pen: What to draw with.
        place: Its middle, in design pixels.
        radius: The disc's.
        edge: The rim's width.
    """
    accent = pen.theme.accent
    pen.faded(HALO_OPACITY).dot(place, radius, accent)
    pen.marks([place], [Mark(CIRCLE, radius, None, accent, edge)])
