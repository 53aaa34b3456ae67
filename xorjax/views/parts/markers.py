"""How one point looks: its class's marker, and the ring round it if the model misses it."""

from xorjax.paint.colours import lightened
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.recipe.theme import Theme

ON_DARK_LIGHTNESS = 0.81  # at least, so that a point stands out from its class's field

# As shares of a point's radius, and at most so many design pixels.
RIM = 0.2
MOST_RIM = 2.5
HOLLOW_RADIUS = 0.8
HOLLOW_EDGE = 0.3
RING_RADIUS = 1.45
RING_CLEARANCE = 0.35
MOST_RING_CLEARANCE = 2.5
RING_EDGE = 0.28
MOST_RING_EDGE = 4


def class_mark(theme: Theme, index: int, radius: float, held_out: bool = False) -> Mark:
    """The marker of a class.

    Args:
        theme: Gives its colour.
        index: Which class.
        radius: In design pixels.
        held_out: Whether it is for a point kept out of training, which is hollow.
    """
    colour = theme.classes[index] if theme.is_light else lightened(theme.classes[index], ON_DARK_LIGHTNESS)
    if held_out:
        return Mark(index, HOLLOW_RADIUS * radius, None, colour, HOLLOW_EDGE * radius)
    return Mark(index, radius, colour, theme.background, min(RIM * radius, MOST_RIM))


def miss_marks(theme: Theme, radius: float) -> list[Mark]:
    """The rings for a wrong point of this `radius` and for an undecided one, in the colours of `theme`."""
    ring = RING_RADIUS * radius + min(RING_CLEARANCE * radius, MOST_RING_CLEARANCE)
    edge = min(RING_EDGE * radius, MOST_RING_EDGE)
    wrong = Mark(CIRCLE, ring, None, theme.wrong, edge)
    dashes = theme.text if theme.is_light else theme.muted  # thin grey ones are lost on a pale ground
    undecided = Mark(CIRCLE, ring, None, dashes, edge, dashed=True)
    return [wrong, undecided]
