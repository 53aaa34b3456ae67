"""The numbers beside stacks of points: each class's count in its colour, as in 18+7."""

from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.plate import draw_plate

SIDES = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])  # where a number may stand
MOST_NUMBERED = 60

# In design pixels.
HEIGHT = 26
PADDING = 8
GAP = 4
GIVING_WAY = 4  # a number fades out as it comes to overlap another by this much

Terms = Sequence[tuple[str, Colour]]


def gaps_between(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between each of `first` and each of `second`. A box is its middle and half its size."""
    return (abs(first[..., None, :2] - second[:, :2]) - first[..., None, 2:] - second[:, 2:]).max(-1)


class StackNumbers:
    """The counts beside stacks. Each is given a side once, where it hides no point, so it never jumps as they move.

    Args:
        pen: Measures them.
        terms: What to write, by the index of a point of the stack. The first have first pick.
        places: Where every point is in the flat picture, in design pixels.
        reaches: How far the ink of each goes.
        plot: What they must keep within.
    """

    def __init__(self, pen: Pen, terms: dict[int, Terms], places: np.ndarray, reaches: np.ndarray, plot: Box) -> None:
        self.terms = terms
        points = np.array(list(terms))
        widths = [sum(pen.measure(digits, SMALLEST, MEDIUM) for digits, _ in own) for own in terms.values()]
        halves = np.array([(width + PADDING, HEIGHT) for width in widths])[:, None].repeat(len(SIDES), 1) / 2
        offsets = SIDES * (reaches[points, None, None] + GAP + halves)
        spots = np.concatenate([places[points, None] + offsets, halves], axis=-1)
        is_free = (gaps_between(spots, np.column_stack([places, reaches, reaches])) >= 0).all(-1)
        is_free &= (abs(spots[..., :2] - (plot.x, plot.y)) + halves <= (plot.width / 2, plot.height / 2)).all(-1)

        chosen: list[tuple[int, int]] = []
        taken = np.zeros((0, 4))
        best_first = np.argsort(-is_free.sum(0), kind="stable")  # all on one side, if they can be
        for index in range(len(points)):
            sides = best_first[(is_free[index] & (gaps_between(spots[index], taken) >= 0).all(-1))[best_first]]
            if len(sides):
                chosen.append((index, sides[0]))
                taken = np.vstack([taken, spots[index, sides[0]]])
        indices, sides = np.array(chosen, int).reshape(-1, 2).T
        self.points = points[indices]
        self.offsets = offsets[indices, sides]
        self.halves = halves[indices, sides]

    def boxes(self, places: np.ndarray) -> np.ndarray:
        """The middle of each and half its size, for points that are at these `places`."""
        return np.hstack([places[self.points] + self.offsets, self.halves])

    def draw(self, pen: Pen, places: np.ndarray, alphas: np.ndarray) -> None:
        """Write them with `pen`, for points that are now at these `places` and have these `alphas`."""
        boxes = self.boxes(places)
        gaps = np.nan_to_num(gaps_between(boxes, boxes))
        clearness = (1 + np.tril(gaps, -1).min(1, initial=0) / GIVING_WAY).clip(0) * np.isfinite(boxes).all(1)
        for point, (x, y, across, down), clear in zip(self.points.tolist(), boxes.tolist(), clearness):
            ink = pen.faded(alphas[point] * clear)
            if not ink.visible:
                continue
            draw_plate(ink, Box.centred(x, y, 2 * across, 2 * down))
            left = x - across + PADDING / 2
            for digits, colour in self.terms[point]:
                left = ink.text(digits, left, y, SMALLEST, colour, weight=MEDIUM).right
