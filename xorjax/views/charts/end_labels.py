"""Words or numbers that follow the ends of a chart's curves, and keep clear of each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.views.parts.font_weights import MEDIUM

# In design pixels.
GAP = 16  # from the end of a curve
PITCH = 30  # the least between the middles of two labels


def end_labels_width(pen: Pen, labels: Sequence[Writing]) -> float:
    """The room that `labels` need beside a plot, as `pen` sets them."""
    return max((GAP + pen.measure(label, LABEL, MEDIUM) for label in labels if label), default=0)


def kept_apart(heights: ArrayLike, lowest: float) -> np.ndarray:
    """Each y of `heights`, moved up as little as parts them by PITCH. None lies under the y `lowest`."""
    moved = np.array(heights, float)
    limit = lowest
    for index in np.argsort(-moved, kind="stable"):
        moved[index] = min(moved[index], limit)
        limit = moved[index] - PITCH
    return moved


def draw_end_labels(
    pen: Pen,
    labels: Sequence[Writing],
    heads: Sequence[np.ndarray],
    colours: Sequence[Colour],
    opacities: np.ndarray,
    plot: Box,
) -> None:
    """Write each label to the right of its curve's end.

    Args:
        pen: What to draw with.
        labels: One for each curve. An empty one takes no room.
        heads: Where each curve ends.
        colours: Each curve's.
        opacities: Likewise.
        plot: The chart's.
    """
    labelled = [index for index, label in enumerate(labels) if label]
    heights = kept_apart([heads[index][1] for index in labelled], lowest=plot.bottom - PITCH / 2)
    heights += max(plot.top - heights.min(initial=plot.top), 0)
    for index, y in zip(labelled, heights.tolist()):
        pen.faded(opacities[index]).text(labels[index], heads[index][0] + GAP, y, LABEL, colours[index], weight=MEDIUM)
