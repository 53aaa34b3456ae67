"""The pull of wrong points on the boundary, as arrows."""

import math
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

MOST_PULLS = 20  # at the start: more would run together
LONGEST = 2  # times the strongest pull at the start
THREAD_OPACITY = 0.6

# Stretches of the pulls' coming, as shares of its time.
REACHING = (0, 0.6)  # threads run out to the boundary
TUGGING = (0.5, 1)  # arrows grow

# In design pixels.
STRONGEST = 84  # the length of the strongest pull at the start
ARROW_WIDTH = 5
THREAD_WIDTH = 2
AT_THE_RIM = 0.5
LETTING_GO = 6  # a pull fades as the boundary comes this near its point


class Pull(NamedTuple):
    """One point's, in design pixels."""

    row: int  # in the data
    place: np.ndarray  # of the point
    grip: np.ndarray | None  # where it holds the boundary, if it does
    arrow: np.ndarray  # the way that the boundary has to move, as long as the pull is strong


class Pulls:
    """The pulls of the wrong training points or, if they are many, of a sample that stays the same throughout.

    A point holds the nearest edge of its own class's region. If that is out of view, or the picture is only a slice,
    its arrow starts at the point itself.

    Args:
        scatter: The points that are shown.
        axes: Their plot.
        start: The model that sets the arrows' scale.
    """

    def __init__(self, scatter: Points, axes: Axes, start: Snapshot) -> None:
        self.scatter = scatter
        self.axes = axes
        self.data = scatter.data
        training = scatter.rows[self.data.in_training[scatter.rows]]
        is_wrong = start.credit[training] == 0
        stride = max(math.ceil(is_wrong.sum() / MOST_PULLS), 1)
        self.is_sample = stride > 1 or len(scatter.rows) < len(self.data.y)
        self.rows = np.concatenate([training[is_wrong][::stride], training[~is_wrong][::stride]])
        self.strongest = float(pull_strengths(start, training[is_wrong]).max(initial=0)) or 1

    def rows_at(self, snapshot: Snapshot) -> np.ndarray:
        """The rows of the data whose pulls on `snapshot` are shown."""
        return self.rows[np.isin(self.rows, self.scatter.rows[self.scatter.credit(snapshot) == 0])]

    def at(self, field: Field) -> list[Pull]:
        """The pulls on the boundary of `field`."""
        snapshot = field.snapshot
        rows = self.rows_at(snapshot)
        places = self.axes(self.data.x[rows])
        grips = self._grips(field, rows, places)
        is_loose = np.isnan(grips[:, 0])
        ways = places - grips
        if is_loose.any():
            ways[is_loose] = -lead_slopes(snapshot, rows[is_loose]) / self.axes.scale
        lengths = STRONGEST * np.minimum(pull_strengths(snapshot, rows) / self.strongest, LONGEST)
        return [
            Pull(row, place, None if loose else grip, length * way / math.hypot(*way))
            for row, place, grip, loose, way, length in zip(rows, places, grips, is_loose, ways, lengths)
            if way.any()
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
        for row, place, grip, arrow in self.at(field):
            colour = self.scatter.marks[self.data.y[row]].fill or pen.theme.text
            if grip is None:
                pen.arrow(place, place + grown * arrow, colour, ARROW_WIDTH)
                continue
            ink = pen.faded(math.dist(place, grip) / LETTING_GO)
            ink.faded(THREAD_OPACITY).line([place, place + reached * (grip - place)], colour, THREAD_WIDTH)
            ink.arrow(grip, grip + tugged * arrow, colour, ARROW_WIDTH)
