"""Points along one input, with their number where they share a place, or a histogram where they crowd."""

from itertools import groupby

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.markers import class_mark, miss_marks
from xorjax.views.parts.plate import draw_backing
from xorjax.words.text import whole

MOST_MARKERS = 160  # beyond this many, they hide each other
FADE_IN = 0.3  # how long one point takes to arrive, against the wait from the first to the last
BAR_OPACITY = 0.75
BAR_FILL = 0.84  # of a bin's width
MOST_ROOM = 0.24  # of the plot's height, for what stands on one row

# In design pixels.
RADIUS_BY_COUNT = {6: 13, 40: 10, MOST_MARKERS: 7}
CROWDED_RADIUS = 5.5
RING_ROOM = 1.9  # radii
NUMBER_ROOM = 28  # the height that a number takes in a pile
NUMBER_GAP = 3  # between two numbers
FAR_APART = 220  # places this far apart have their numbers beside them, which leaves more height to the curve
BACKING = 10  # what a backing adds to the width of its number
BIN = 17  # about the width of a bar, each of which has one marker of a kind under it
TALLEST_BAR = 70


class Rug:
    """One marker for the points of a kind at one place. A kind is a class, either trained on or held out.

    Each marker stands for one of the `rows` of the data. Each row lies at `all_across` and, where several kinds share
    a place, `all_lifts` pixels outwards from its level. `all_sides` is 1 where outwards is up, and -1 where down.

    Args:
        run: Of a model with one input.
        pen: Measures the numbers, and gives the theme.
        left: Where the plot starts, in design pixels. `data.extent` fills it.
        width: The plot's.
        height: About the plot's.
    """

    def __init__(self, run: Run, pen: Pen, left: float, width: float, height: float) -> None:
        self.data = data = run.data
        self.ends_right = run.final.credit == 1
        low, high = data.extent[0]
        self.all_across = left + (data.x[:, 0] - low) / (high - low) * width
        self.middle = left + width / 2
        self.all_sides = np.where((data.y == 0) & (data.outputs == 1), -1, 1)
        self.all_kinds = data.y + len(data.classes) * ~data.in_training
        self.all_lifts = np.zeros(len(data.y))
        self.in_view = np.flatnonzero((data.x[:, 0] >= low) & (data.x[:, 0] <= high))
        self.numbers: list[tuple[str, float, int, float]] = []  # each with its place across, its side and its lift
        self.bars: list[tuple[int, Box, int]] = []  # each with its class and its side. A box's top is its lift
        self.is_crowded = not self._pile_up(pen, MOST_ROOM * height * (1 if data.outputs == 1 else 2))
        if self.is_crowded:
            self._count_in_bins(min(TALLEST_BAR, MOST_ROOM * height - NUMBER_ROOM))

        self.across = self.all_across[self.rows]
        self.is_trained_on = data.in_training[self.rows]
        classes = range(len(data.classes))
        self.marks = [class_mark(pen.theme, index, self.radius, held) for held in (False, True) for index in classes]
        self.rings = miss_marks(pen.theme, self.radius)

    @property
    def shown(self) -> int:
        """How many of the points have a marker or are in a bar."""
        return len(self.in_view)

    def _gather(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Keep a row for each kind at each of the points' `places`. Gives each point's marker, and their counts."""
        keys = np.column_stack([self.all_sides[self.in_view], places, self.all_kinds[self.in_view]])
        _, markers, counts = np.unique(keys, axis=0, return_inverse=True, return_counts=True)
        across = self.all_across[self.in_view]
        off_middle = abs(across - (np.bincount(markers, across) / counts)[markers])
        # A marker stands for a point that ends wrong if it can, so that no mistake goes without a ring.
        best_first = np.lexsort((off_middle, self.ends_right[self.in_view], markers))
        self.rows = self.in_view[best_first[counts.cumsum() - counts]]
        return markers, counts

    def _pile_up(self, pen: Pen, most_room: float) -> bool:
        """Stack the kinds at each place, each with its number. Whether that fits in `most_room`, and can be read."""
        x = self.data.x[self.in_view, 0]
        if len(np.unique(x)) > MOST_MARKERS:
            return False
        markers, counts = self._gather(x)
        by_count = np.log(list(RADIUS_BY_COUNT))
        self.radius = float(np.interp(np.log(max(len(counts), 1)), by_count, list(RADIUS_BY_COUNT.values())))
        reach = RING_ROOM * self.radius
        places = list(zip(self.all_across[self.rows].tolist(), self.all_sides[self.rows].tolist()))
        lifts = np.zeros(len(counts))
        numbers = []
        spots = np.unique(self.all_across[self.rows])
        are_far_apart = np.diff(spots).min(initial=np.inf) > FAR_APART
        self.room = reach
        for (across, side), pile in groupby(range(len(counts)), places.__getitem__):
            top = -reach
            for marker in pile:
                lifts[marker] = top + reach
                top += 2 * reach
                count = whole(counts[marker])
                if counts[marker] > 1 and are_far_apart:
                    aside = reach + pen.measure(list(count), SMALLEST) / 2 + NUMBER_GAP
                    inwards = 1 if across < self.middle else -1
                    numbers.append((count, across + inwards * aside, side, lifts[marker] + NUMBER_ROOM / 2))
                elif counts[marker] > 1:
                    numbers.append((count, across, side, top + NUMBER_ROOM / 2))
                    top += NUMBER_ROOM
            self.room = max(self.room, top)
        if self.room > max(most_room, 3 * reach + NUMBER_ROOM) or _collide(numbers, pen):
            return False
        self.numbers = numbers
        self.all_lifts[self.in_view] = lifts[markers]
        return True

    def _count_in_bins(self, tallest: float) -> None:
        """A bar for each class in each bin, all to one scale, on which the largest is `tallest` and has its number."""
        across = self.all_across[self.in_view]
        # A bin holds a whole number of the steps in which the input was measured, or the bars would form a comb.
        grain = np.diff(np.unique(across)).min(initial=np.inf)
        grain = grain if np.isfinite(grain) else BIN
        pitch = grain * max(round(BIN / grain), 1)
        start = across.min() - grain / 2
        bins = ((across - start) // pitch).astype(int)
        self._gather(bins)
        self.radius = CROWDED_RADIUS
        base = RING_ROOM * self.radius + NUMBER_GAP
        counts = np.zeros((2, bins.max() + 1, len(self.data.classes)), int)
        np.add.at(counts, ((self.all_sides[self.in_view] > 0).astype(int), bins, self.data.y[self.in_view]), 1)
        scale = max(tallest, BIN) / counts.sum(2).max()
        width = BAR_FILL * min(pitch, 2 * BIN)
        for side, row in zip((-1, 1), counts):
            middles = start + pitch * (np.arange(len(row)) + 0.5)
            starts = base + scale * (row.cumsum(1) - row)
            for place, label in np.argwhere(row).tolist():
                bar = Box(middles[place] - width / 2, starts[place, label], width, scale * row[place, label])
                self.bars.append((label, bar, side))
            totals = row.sum(1)
            if most := totals.max():
                self.numbers.append(
                    (whole(most), middles[totals.argmax()], side, base + scale * most + NUMBER_ROOM / 2)
                )
        self.room = base + max(tallest, BIN) + NUMBER_ROOM

    def draw_counts(self, pen: Pen, bases: dict[int, float], uprights: np.ndarray) -> None:
        """Draw the bars and the numbers with `pen`. `bases` has the y of each side's level.

        A number is backed where one of the lines at the x of `uprights` would run through it.
        """
        for label, mark in enumerate(self.marks[: len(self.data.classes)]):
            bars = [bar.corners * (1, -side) + (0, bases[side]) for own, bar, side in self.bars if own == label]
            pen.faded(BAR_OPACITY).lines(bars, mark.fill or mark.edge, width=None, closed=True)
        for text, across, side, lift in self.numbers:
            room = Box.centred(across, bases[side] - side * lift, pen.measure(list(text), SMALLEST) + BACKING, SMALLEST)
            nearest = abs(uprights - across).min(initial=np.inf)
            draw_backing(pen.faded(float(np.interp(nearest, (room.width / 2, room.width), (1, 0)))), room)
            pen.text(list(text), room.x, room.y, SMALLEST, align=0.5)

    def arrival(self, share: float) -> np.ndarray:
        """Each marker's opacity, as they come in from the left while `share` goes from 0 to 1."""
        return in_turn(share, len(self.rows), FADE_IN)[self.across.argsort().argsort()]


def _collide(numbers: list[tuple[str, float, int, float]], pen: Pen) -> bool:
    """Whether any two of `numbers` would touch."""
    if not numbers:
        return False
    halves = np.array([pen.measure(list(text), SMALLEST) + NUMBER_GAP for text, *_ in numbers]) / 2
    across = np.array([across for _, across, _, _ in numbers])
    up = np.array([side * lift for _, _, side, lift in numbers])
    touch = (abs(across - across[:, None]) < halves + halves[:, None]) & (abs(up - up[:, None]) < SMALLEST)
    return bool(touch.sum() > len(numbers))
