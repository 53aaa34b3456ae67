"""The pull of wrong points on the boundary, as arrows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.nearest import nearest_on
from xorjax.model.blame import lead_slopes, pull_strengths
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.tween import window
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import Field
from xorjax.views.parts.points import Points

MOST_PULLS = 12  # at the start
LONGEST = 2  # times the strongest pull at the start
THREAD_OPACITY = 0.6

# Stretches of the pulls' coming, as shares of its time.
REACHING = (0, 0.6)  # threads run out to the boundary
TUGGING = (0.5, 1)  # arrows grow

# In design pixels.
STRONGEST = 84  # the length of the strongest pull at the start
ARROW_WIDTH = 5
THREAD_WIDTH = 2
APART = 36  # the least room between two arrows at the start
CROWDED = (14, 30)  # an arrow fades out as another comes this near
AT_THE_RIM = 0.5
LETTING_GO = 6  # a pull fades as the boundary comes this near its point


class Pull(NamedTuple):
    """One point's, in design pixels."""

    row: int  # in the data
    place: np.ndarray  # of the point
    grip: np.ndarray | None  # where it holds the boundary, if it does
    arrow: np.ndarray  # the way that the boundary has to move, as long as the pull is strong

    @property
    def tail(self) -> np.ndarray:
        """Where its arrow starts."""
        return self.place if self.grip is None else self.grip

    @property
    def along_arrow(self) -> np.ndarray:
        """A few points, from its arrow's tail to its tip."""
        return np.linspace(self.tail, self.tail + self.arrow, 4)


class Pulls:
    """The pulls of wrong training points: of as many as can be told apart, and of the same ones throughout.

    They are all of one kind. Either each point holds the nearest edge of its own class's region or, if most of those
    are out of view or there are more than two inputs, each arrow starts at its point.

    Args:
        scatter: The points that are shown.
        axes: Their plot.
        start: The first field, which sets the arrows' kind and scale.
    """

    def __init__(self, scatter: Points, axes: Axes, start: Field) -> None:
        self.scatter = scatter
        self.axes = axes
        self.data = scatter.data
        training = scatter.rows[self.data.in_training[scatter.rows]]
        wrong = training[start.snapshot.credit[training] == 0]
        self.strongest = float(pull_strengths(start.snapshot, wrong).max(initial=0)) or 1
        holding = ~np.isnan(self._grips(start, wrong, axes(self.data.coordinates[wrong]))[:, 0])
        self.are_held = 2 * holding.sum() >= len(wrong)
        chosen = _well_apart(self._pulls(start, wrong))
        self.is_sample = len(chosen) < len(wrong) or len(scatter.rows) < len(self.data.y)
        right = np.setdiff1d(training, wrong)  # these may go wrong on the way
        self.rows = np.concatenate([chosen, right[:: math.ceil(len(wrong) / max(len(chosen), 1)) or 1]]).astype(int)

    def rows_at(self, snapshot: Snapshot) -> np.ndarray:
        """The rows of the data whose pulls on `snapshot` are shown."""
        return self.rows[np.isin(self.rows, self.scatter.rows[self.scatter.credit(snapshot) == 0])]

    def at(self, field: Field) -> list[Pull]:
        """The pulls on the boundary of `field`."""
        return self._pulls(field, self.rows_at(field.snapshot))

    def _pulls(self, field: Field, rows: np.ndarray) -> list[Pull]:
        snapshot = field.snapshot
        places = self.axes(self.data.coordinates[rows])
        grips = self._grips(field, rows, places) if self.are_held else [None] * len(rows)
        ways = places - grips if self.are_held else -lead_slopes(snapshot, rows) / self.axes.scale
        lengths = STRONGEST * np.minimum(pull_strengths(snapshot, rows) / self.strongest, LONGEST)
        return [
            Pull(row, place, grip, length * way / math.hypot(*way))
            for row, place, grip, way, length in zip(rows, places, grips, ways, lengths)
            if math.hypot(*way) > 0  # which is not so of a point with nothing to hold
        ]

    def _grips(self, field: Field, rows: np.ndarray, places: np.ndarray) -> np.ndarray:
        """NaN where a point has none."""
        grips = np.full_like(places, np.nan)
        if self.data.inputs > 2:
            return grips
        outputs = self.data.y[rows] if self.data.outputs > 1 else np.zeros(len(rows))
        for output, edge in enumerate(field.edges):
            if edge:
                own = outputs == output
                grips[own] = nearest_on([self.axes(line) for line in edge], places[own])
        inside = self.axes.box.grown(-AT_THE_RIM)
        is_cut_off = ((grips < (inside.left, inside.top)) | (grips > (inside.right, inside.bottom))).any(1)
        grips[is_cut_off] = np.nan  # the line goes on outside the plot, so its end here is not its nearest point
        return grips

    def draw(self, pen: Pen, field: Field, grown: float) -> None:
        """Draw the pulls on the boundary of `field` with `pen`. They reach out as `grown` goes from 0 to 1."""
        if not pen.visible or not grown:
            return
        reached = window(*REACHING, grown)
        tugged = window(*TUGGING, grown)
        pulls = self.at(field)
        for index, pull in enumerate(pulls):
            row, place, grip, arrow = pull
            colour = self.scatter.marks[self.data.y[row]].fill or pen.theme.text
            ink = pen.faded(window(*CROWDED, _distance(pull, pulls[:index])))
            if grip is None:
                ink.arrow(place, place + grown * arrow, colour, ARROW_WIDTH)
                continue
            ink = ink.faded(math.dist(place, grip) / LETTING_GO)
            ink.faded(THREAD_OPACITY).line([place, place + reached * (grip - place)], colour, THREAD_WIDTH)
            ink.arrow(grip, grip + tugged * arrow, colour, ARROW_WIDTH)


def _distance(pull: Pull, others: Sequence[Pull]) -> float:
    """About how far the arrow of `pull` is from the nearest of the `others`, in design pixels."""
    if not others:
        return math.inf
    theirs = np.vstack([other.along_arrow for other in others])
    return float(np.linalg.norm(pull.along_arrow[:, None] - theirs, axis=2).min())


def _well_apart(pulls: Sequence[Pull]) -> list[int]:
    """The rows of as many of `pulls` as leave each other room. Those with the longest threads go first."""
    kept: list[Pull] = []
    for pull in sorted(pulls, key=lambda pull: -math.dist(pull.place, pull.tail)):
        if len(kept) < MOST_PULLS and _distance(pull, kept) > APART:
            kept.append(pull)
    return [pull.row for pull in kept]
