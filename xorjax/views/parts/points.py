"""The data's points: a shape and a colour for each class, and a ring around each that the model misses."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import ByIdentity
from xorjax.recipe.theme import Theme
from xorjax.stage.tween import ease

MOST_SHOWN = 1000


def class_mark(theme: Theme, index: int, radius: float, held_out: bool = False) -> Mark:
    colour = theme.classes[index]
    if held_out:
        return Mark(index, 0.8 * radius, None, colour, 0.3 * radius)
    return Mark(index, radius, colour, theme.background, min(0.2 * radius, 2.5))


def miss_marks(theme: Theme, radius: float) -> list[Mark]:
    """The rings for a wrong point and for an undecided one."""
    ring, width = 1.45 * radius + min(2.5, 0.35 * radius), min(0.28 * radius, 4)
    return [Mark(0, ring, None, theme.wrong, width), Mark(0, ring, None, theme.muted, 0.8 * width, dashed=True)]


@lru_cache(maxsize=128)
def sampled_rows(data: Dataset, most: int = MOST_SHOWN) -> np.ndarray:
    """The rows to draw, shuffled so that no class covers another: all of them, or a sample of each class."""
    order = np.random.default_rng(0).permutation(len(data.y)) if len(data.y) > 8 else np.arange(len(data.y))
    if len(order) <= most:
        return order
    keep = np.arange(len(order)) < most - 5 * len(data.classes)
    for index in range(len(data.classes)):
        keep[np.flatnonzero(data.y[order] == index)[:5]] = True  # a rare class is still seen
    return order[keep]


class Points:
    def __init__(self, data: Dataset, theme: Theme, side: float, most: int = MOST_SHOWN) -> None:
        self.rows = sampled_rows(data, most)
        self.x = data.x[self.rows]
        self._strokes: dict[Hashable, Any] = {}
        counts = np.log([max(data.in_training[self.rows].sum(), 1), len(self.rows)])
        radii = np.interp(counts, np.log([5, 40, 200, 1000]), [19, 9.5, 7.5, 4.5]) * (side / 660) ** 0.6
        self.radius, held_radius = radii.tolist()  # a few training points stand out among many held-out ones
        classes = range(len(data.classes))
        self.marks = [class_mark(theme, index, self.radius) for index in classes]
        self.marks += [class_mark(theme, index, held_radius, held_out=True) for index in classes]
        self.which = data.y[self.rows] + len(classes) * ~data.in_training[self.rows]
        self.rings = miss_marks(theme, self.radius) + miss_marks(theme, 0.85 * held_radius)
        self.ring_of = 2 * ~data.in_training[self.rows]

    def credit(self, snapshot: Snapshot) -> np.ndarray:
        model = snapshot.model
        if len(self.rows) == len(model.data.y):
            return snapshot.credit[self.rows]
        return network.credit(snapshot.forward(model.encoded[:, self.rows])[-1], model.data.targets[:, self.rows])

    def draw(self, pen: Pen, places: np.ndarray, arrived: float = 1) -> None:
        """As `arrived` goes from 0 to 1, the points fade in one after another."""
        alphas = 1 if arrived >= 1 else ease((1.3 * arrived - np.linspace(0, 1, len(places))) / 0.3)
        pen.cached(
            self._strokes,
            "points",
            lambda ink: ink.marks(places, self.marks, self.which, alphas, lasting=arrived >= 1),
            state=(ByIdentity(places), arrived),
        )

    def draw_misses(self, pen: Pen, places: np.ndarray, snapshot: Snapshot, alphas: Any = 1) -> None:
        if not pen.visible:
            return
        credit = self.credit(snapshot)

        def draw(ink: Pen) -> None:
            missed = credit < 1
            ink.marks(
                places, self.rings, self.ring_of + (credit > 0), alphas * missed * (0.7 if missed.sum() > 25 else 1)
            )

        pen.cached(self._strokes, "misses", draw, state=(ByIdentity(places), ByIdentity(alphas), credit.tobytes()))
