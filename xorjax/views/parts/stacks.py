"""Points at one place: a larger marker if they are alike, and a pie if not, with their numbers where there is room."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, mix
from xorjax.views.parts.stack_numbers import MOST_NUMBERED, StackNumbers, Terms
from xorjax.words.text import whole

SAME_PLACE = 9  # decimals of the plot's side
LARGEST = 0.06  # a radius, against the plot's side
OF_THE_SPACING = 0.3  # and against the usual distance to the next place
LEAST_GROWTH = 1.5  # of the largest stack, however little room it has
SIZE_STEPS = 8  # within a point's radius
OPACITY_STEPS = 16
ARC_POINTS = (12, 28)  # for a small pie and a large one
HELD_OUT_TINT = 0.45  # of a slice, from the background to its class's colour
SHAPED_REACH = 1.3  # of a marker that is not round, in its radii
NUMBERS_REACH = 0.16  # beyond the outermost points, in sides of the plot

# In design pixels.
LARGE_PIE = 14
RIM = 1.6
RING_GAP = 5
RING_DASH = (5, 5)
LEAST_NUMBERED_SIDE = 380
SHAPE_RADIUS = 5  # of a class's shape on its slice
LEAST_SHAPED_SLICE = 21  # across its middle


def place_numbers(places: np.ndarray) -> np.ndarray:
    """A number for each of `places`, which are in sides of the plot. Those that coincide have the same one."""
    return np.unique(places.round(SAME_PLACE) + 0.0, axis=0, return_inverse=True)[1].ravel()


def _arcs(middles: np.ndarray, radii: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """(arcs, points, 2). They run clockwise, in turns from the top."""
    angles = 2 * np.pi * np.linspace(starts, ends, ARC_POINTS[int(radii.max(initial=0) > LARGE_PIE)], axis=1)
    return middles[:, None] + radii[:, None, None] * np.stack([np.sin(angles), -np.cos(angles)], -1)


def _by_opacity(alphas: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    """A few opacities, each with which of `alphas` are near it, so that many shapes make one stroke."""
    steps = np.round(alphas * OPACITY_STEPS)
    for step in np.unique(steps[steps > 0]):
        yield step / OPACITY_STEPS, steps == step


class Stacks:
    """The places that hold several points. A slice is those of one kind at one place.

    Args:
        places: Where each point is, in sides of the plot.
        counts: How many rows each stands for.
        kinds: Which of `marks` each has.
        marks: Those of the classes, and then those of their held-out points.
        side: The plot's, in design pixels.
    """

    def __init__(
        self, places: np.ndarray, counts: np.ndarray, kinds: np.ndarray, marks: Sequence[Mark], side: float
    ) -> None:
        self.marks = marks
        self.side = side
        self.radius = marks[0].radius
        numbers = place_numbers(places)
        self.holds = np.bincount(numbers, counts)[numbers] > 1  # whether each point is in a stack
        self.counts = counts[self.holds]
        self.distinct = places[np.unique(numbers, return_index=True)[1]]

        _, firsts, self.stack_of = np.unique(numbers[self.holds], return_index=True, return_inverse=True)
        self.firsts = np.flatnonzero(self.holds)[firsts]  # a point of each stack
        self.totals = np.bincount(self.stack_of, self.counts)
        self._places = places
        self._numbers: StackNumbers | None = None

        is_held_out, classes = np.divmod(kinds[self.holds], len(marks) // 2)
        slices = np.column_stack([self.stack_of, classes, is_held_out])  # so a class's two slices are side by side
        _, members, slice_of = np.unique(slices, axis=0, return_index=True, return_inverse=True)
        self.slice_of = slice_of.ravel()
        self.owners = self.stack_of[members]
        self.kinds = kinds[self.holds][members]
        self.sizes = np.bincount(self.slice_of, self.counts)
        self.shares = self.sizes / self.totals[self.owners]
        self.starts = np.cumsum(self.shares) - self.shares - self.owners  # each stack's shares add up to one turn

    def __len__(self) -> int:
        return len(self.firsts)

    @property
    def is_numbered(self) -> bool:
        """Whether the plot is large enough for their numbers."""
        return self.side >= LEAST_NUMBERED_SIDE

    @cached_property
    def radii(self) -> np.ndarray:
        """Each stack's radius. Its area is that of its points together, or grows more slowly where that has no room."""
        spacing = np.median(KDTree(self.distinct).query(self._places[self.firsts], k=2)[0][:, 1])
        room = max(self.side * min(LARGEST, OF_THE_SPACING * spacing) / self.radius, LEAST_GROWTH)
        growth = self.totals ** min(0.5, np.log(room) / np.log(self.totals.max()))
        return self.radius * np.ceil(SIZE_STEPS * growth) / SIZE_STEPS

    @cached_property
    def reaches(self) -> np.ndarray:
        """How far each stack's ink goes."""
        is_shaped = (self.shares == 1) & (np.array([mark.shape for mark in self.marks])[self.kinds] != CIRCLE)
        return self.radii * np.where(np.bincount(self.owners, is_shaped), SHAPED_REACH, 1)

    def _of_slices(self, values: Any) -> np.ndarray:
        """The mean over each slice of `values`, which has one for each point or one for all."""
        stacked = np.broadcast_to(values, self.holds.shape)[self.holds]
        return np.bincount(self.slice_of, stacked * self.counts) / self.sizes

    def _colour(self, kind: int) -> Colour:
        return self.marks[kind].fill or self.marks[kind].edge

    def draw(self, pen: Pen, places: np.ndarray, alphas: Any = 1, numbered: float = 1) -> None:
        """Draw the stacks, with their counts.

        Args:
            pen: What to draw with.
            places: Where each point is, in design pixels.
            alphas: The opacity of every point, or of each.
            numbered: That of the numbers, whose room is certain only in the flat picture.
        """
        if not len(self) or not pen.visible:
            return
        middles = places[self.firsts][self.owners]
        strengths = self._of_slices(alphas) * np.isfinite(middles).all(1)
        self._draw_alike(pen, middles, strengths * (self.shares == 1))
        self._draw_pies(pen, middles, strengths * (self.shares < 1))
        if numbered and self.is_numbered:
            of_points = np.zeros(len(places))
            np.maximum.at(of_points, self.firsts[self.owners], strengths)
            self.numbers(pen).draw(pen.faded(numbered), places, of_points)

    def draw_lit(self, pen: Pen, places: np.ndarray, is_lit: np.ndarray) -> None:
        """With `pen`, at these `places`, draw just the slices of the points that `is_lit` picks, in full colour."""
        middles = places[self.firsts][self.owners]
        strengths = self._of_slices(is_lit)
        self._draw_alike(pen, middles, strengths * (self.shares == 1))
        self._draw_pies(pen, middles, strengths * (self.shares < 1), tint=1)

    def _draw_alike(self, pen: Pen, middles: np.ndarray, alphas: np.ndarray) -> None:
        looks, which = np.unique(np.column_stack([self.kinds, self.radii[self.owners]]), axis=0, return_inverse=True)
        marks = [self.marks[int(kind)]._replace(radius=radius) for kind, radius in looks.tolist()]
        pen.marks(middles, marks, which.ravel(), alphas, lasting=True)

    def _draw_pies(self, pen: Pen, middles: np.ndarray, alphas: np.ndarray, tint: float = HELD_OUT_TINT) -> None:
        ground = pen.theme.background
        radii = self.radii[self.owners]
        arcs = _arcs(middles, radii, self.starts, self.starts + self.shares)
        outlines = np.concatenate([middles[:, None], arcs], axis=1)
        for opacity, chosen in _by_opacity(alphas):
            ink = pen.faded(opacity)
            for kind in np.unique(self.kinds[chosen]).tolist():
                colour = self.marks[kind].fill or mix(ground, self._colour(kind), tint)
                ink.lines(list(outlines[chosen & (self.kinds == kind)]), colour, None, closed=True)
            ink.lines(list(outlines[chosen]), ground, min(RIM, self.marks[0].edge_width), closed=True)
        # Classes differ by shape too, for grey print.
        halfway = self.starts + self.shares / 2
        shapes = [Mark(mark.shape, SHAPE_RADIUS, mark.fill and ground, ground, RIM) for mark in self.marks]
        has_room = radii * np.minimum(np.pi * self.shares, 1) > LEAST_SHAPED_SLICE
        pen.marks(_arcs(middles, 0.58 * radii, halfway, halfway)[:, 0], shapes, self.kinds, alphas * has_room)

    def draw_rings(self, pen: Pen, places: np.ndarray, credit: np.ndarray, rings: Sequence[Mark], alphas: Any) -> None:
        """Ring as much of each stack as is missed.

        Args:
            pen: What to draw with.
            places: Where each point is, in design pixels.
            credit: Each point's: 0 if it is wrong, and under 1 if it is undecided.
            rings: Those of a wrong point and of an undecided one.
            alphas: The opacity of every ring, or of each point's.
        """
        if not len(self):
            return
        middles = places[self.firsts][self.owners]
        radii = self.reaches[self.owners] + min(RING_GAP, rings[0].radius - self.radius)
        strengths = self._of_slices(alphas) * np.isfinite(middles).all(1)
        starts = self.starts
        for ring, is_missed in zip(rings, (credit == 0, (credit > 0) & (credit < 1))):
            ends = starts + self.shares * self._of_slices(is_missed)
            for opacity, chosen in _by_opacity(strengths * (ends > starts)):
                arcs = _arcs(middles[chosen], radii[chosen], starts[chosen], ends[chosen])
                dash = RING_DASH if ring.dashed else ()
                pen.faded(opacity).lines(list(arcs), ring.edge, ring.edge_width * SHAPED_REACH, dash)
            starts = ends

    def numbers(self, pen: Pen) -> StackNumbers:
        """The counts beside the largest stacks, as `pen` sets them."""
        if self._numbers is None:
            largest = np.argsort(-self.totals, kind="stable")[:MOST_NUMBERED].tolist()
            terms = {int(self.firsts[stack]): self._terms(stack, pen.theme.muted) for stack in largest}
            reaches = np.full(len(self.holds), self.radius)
            reaches[self.firsts] = self.reaches + RING_GAP
            places = self.side * (self._places[:, :2] * (1, -1) + (0, 1))
            plot = Box.around(places).grown(NUMBERS_REACH * self.side).overlap(Box(0, 0, self.side, self.side))
            self._numbers = StackNumbers(pen, terms, places, reaches, plot)
        return self._numbers

    def _terms(self, stack: int, sign_colour: Colour) -> Terms:
        is_own = self.owners == stack
        by_class = np.bincount(self.kinds[is_own] % (len(self.marks) // 2), self.sizes[is_own])
        terms: list[tuple[str, Colour]] = []
        for index in np.flatnonzero(by_class).tolist():
            terms += [("+", sign_colour), (whole(by_class[index]), self._colour(index))]
        return terms[1:]


_ICON_ARCS = _arcs(np.zeros((2, 2)), np.full(2, LARGE_PIE - RIM), np.array([0, 0.3]), np.array([0.3, 1]))


def draw_stack_icon(pen: Pen, x: float, y: float) -> None:
    """Draw a large marker for a key with `pen`, around `x`, `y`."""
    pen.dot((x, y), LARGE_PIE - RIM, pen.theme.muted)


def draw_pie_icon(pen: Pen, x: float, y: float) -> None:
    """Draw a small pie for a key with `pen`, around `x`, `y`."""
    for arc, colour in zip(_ICON_ARCS, (pen.theme.text, pen.theme.muted)):
        pen.fill([(x, y), *np.add(arc, (x, y))], colour)
