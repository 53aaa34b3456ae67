"""Networks that fit a function of one variable, with the pieces that their units add."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween, ease
from xorjax.views.parts.axes import TICKS_BELOW, Axes, spaced_ticks
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.key import draw_line_entry
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import coordinates
from xorjax.views.parts.window import fineness, is_close_up
from xorjax.words.text import Math, decimal

PIECES_SHARE = 0.4  # of a panel's height
FEW_UNITS = 8  # more get thinner lines

# In design pixels.
KEY_HEIGHT = 40
HEADING_HEIGHT = 46
HEADING_LINE = 22  # above the plot
TICKS_WIDTH = 52
PLOT_GAP = 12
ONE_ROW_WIDTH = 1400  # a narrower view has two panels in a row


def _subdivided(values: np.ndarray, parts: int) -> np.ndarray:
    """With each step from one row to the next cut into even parts."""
    if parts == 1:
        return values
    between = np.linspace(values[:-1], values[1:], parts, endpoint=False, axis=1)
    return np.concatenate([*between, values[-1:]])


@lru_cache(maxsize=16)
def pieces_of(snapshot: Snapshot, parts: int = 1) -> tuple[float, np.ndarray]:
    """The output at the data's first point, and what each unit adds from there on: (units, points).

    Args:
        snapshot: The network.
        parts: Into how many to cut each step between two points of the data.
    """
    model = snapshot.model
    encoded = model.encoded if parts == 1 else model.encode(_subdivided(model.data.x, parts))
    *_, hidden, output = snapshot.forward(encoded)
    weights, _ = snapshot.layers[-1]
    return float(output[0, 0]), weights * (hidden - hidden[:, :1])


def left_to_right(pieces: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The indices of `pieces`, (units, points), in the order of where along `x` each one rises or falls."""
    movement = abs(np.diff(pieces)) + 1e-12
    return np.argsort(movement @ x[1:] / movement.sum(1))


class FitPlots(NamedTuple):
    """One run's two plots."""

    run: Run
    label: Writing
    fit: Axes
    pieces: Axes
    turn: np.ndarray  # each unit's place in the count: from left to right, by where its piece moves


class CurveFits(LiveView):
    """A panel for each run: the target and the network's output above, and each unit's piece below.

    Args:
        clock: The training step to show, of networks that fit a function of one input.
        labels: One above each run's panel.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes, and `run` to show only that one.

    Example:
        fits = CurveFits(clock, ["8 units"], counted=0)
        self.play(fits.count(8))
    """

    SIZE = (1728, 770)
    SLOT = Slot("curves", *SIZE)
    SHOWS_MANY_RUNS = True

    pieces = Share(1, "how strongly the units' pieces show")
    total = Share(1, "how strongly their sum shows")
    counted = Share(1, "the share of each network's units that the sum takes in")
    dimmed = Share(1, "how far the pieces fade that the sum has not taken in")

    def __init__(self, clock: Clock, labels: Sequence[Writing], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.x = self.data.x[:, 0]
        columns = len(labels) if self.box.width > ONE_ROW_WIDTH else min(len(labels), 2)
        cells = self.box.inset(top=KEY_HEIGHT, bottom=TICKS_BELOW).cells(len(labels), columns, gap=14, row_gap=10)
        self.panels = [self._lay_out(run, label, cell) for run, label, cell in zip(self.runs, labels, cells)]
        self._strokes: dict[Hashable, Any] = {}

    def count(self, run_time: float) -> Tween:
        """Add the first panel's pieces one by one, with a rest after each, in `run_time` seconds."""
        units = len(self.panels[0].turn)

        def with_rests(time: float) -> float:
            done, under_way = divmod(units * time, 1)
            return (done + ease(1.3 * under_way)) / units

        return Tween(self, run_time, with_rests, counted=1)

    def c2p(self, x: ArrayLike, y: ArrayLike, panel: int = 0) -> np.ndarray:
        """Manim's point for (`x`, `y`) in the upper plot of a `panel`, as in `Dot(fits.c2p(0, 1, panel=2))`."""
        axes = self.panels[checked_index(self, "panel", panel, len(self.panels))].fit
        return self.to_scene(axes(coordinates(self, x, y)))

    def point(self, row: int, panel: int = 0) -> np.ndarray:
        """Manim's point for a `row` of the data, on the target in a `panel`, as in `Dot(fits.point(40))`."""
        row = checked_index(self, "row", row, len(self.x))
        return self.c2p(self.x[row], self.data.y[row], panel)

    def _lay_out(self, run: Run, label: Writing, cell: Box) -> FitPlots:
        start, pieces = pieces_of(run.final)
        order = left_to_right(pieces, self.x)

        fit_reach = 1.35 * abs(self.data.y).max()
        if self.counted < 1:  # the sums on the way must fit too
            fit_reach = max(fit_reach, 1.08 * abs(start + pieces[order].cumsum(0)).max())
        through_training = [pieces for _, pieces in map(pieces_of, run.landmarks(20))]
        pieces_reach = 1.1 * abs(np.array(through_training)).max() + 1e-6

        room = cell.inset(left=TICKS_WIDTH, top=HEADING_HEIGHT)
        pieces_height = round(PIECES_SHARE * room.height)
        across = (self.x.min(), self.x.max())
        return FitPlots(
            run,
            label,
            fit=Axes(room.inset(bottom=pieces_height + PLOT_GAP), [across, (-fit_reach, fit_reach)]),
            pieces=Axes(room.inset(top=room.height - pieces_height), [across, (-pieces_reach, pieces_reach)]),
            turn=np.argsort(order),
        )

    def _line(self, pen: Pen, axes: Axes, values: np.ndarray) -> np.ndarray:
        """The curve through values at the data's points, or at even steps between those too."""
        parts = (len(values) - 1) // (len(self.x) - 1)
        line = axes(np.column_stack([_subdivided(self.x, parts), values]))
        return line if is_close_up(pen) else simplify(line, longest_run=60)

    def _target(self, parts: int) -> np.ndarray:
        """The data's values. A close-up rounds the corners between them, without overshooting any."""
        if parts == 1:
            return self.data.y
        from scipy.interpolate import PchipInterpolator  # slow to import, and only a close-up needs it

        rows = np.arange(len(self.x))
        return PchipInterpolator(rows, self.data.y)(_subdivided(rows, parts))

    def draw_still(self, pen: Pen) -> None:
        self._draw_key(pen)
        for panel in self.panels:
            self._draw_plots(pen, panel)

    def _draw_key(self, pen: Pen) -> None:
        theme = self.theme
        label = self.words.label
        y = 14
        left = draw_line_entry(pen, TICKS_WIDTH, y, label("curve_target"), theme.muted, width=7)
        left = draw_line_entry(pen.faded(self.pieces), left, y, label("curve_pieces"), theme.unit(0), width=3)
        draw_line_entry(pen.faded(self.total), left, y, label("curve_sum"), theme.accent, width=5)

    def _draw_plots(self, pen: Pen, panel: FitPlots) -> None:
        theme = self.theme
        upper = panel.fit.box
        lower = panel.pieces.box
        pen.text(panel.label, upper.left, upper.top - HEADING_LINE, size=30, weight=MEDIUM, fit=upper.width / 2)
        for axes in (panel.fit, panel.pieces):
            plot = axes.box
            pen.fill(plot.corners, theme.panel)
            pen.line([(plot.left, plot.y), (plot.right, plot.y)], theme.rule, width=1.5)
            clear_of_the_ends = 0.92 * axes.extent[1]
            axes.draw_ticks(pen, [], spaced_ticks(pen, clear_of_the_ends, 1.8 * plot.height, across=False))
        pen.text(Math("y"), upper.left + 12, upper.top + 18, LABEL, theme.muted)
        target = self._line(pen, panel.fit, self._target(fineness(pen)))
        pen.within(upper).faded(0.55).line(target, theme.muted, width=10)
        in_last_row = lower.bottom > self.box.bottom - 2 * TICKS_BELOW
        if in_last_row:
            name = pen.text(Math("x"), lower.right, lower.bottom + 20, size=30, colour=theme.muted, align=1)
            across = spaced_ticks(pen, panel.pieces.extent[0], lower.width, across=True)
            panel.pieces.draw_ticks(pen, across, [], name.left - 14)

    def draw(self, pen: Pen) -> None:
        for panel in self.panels:
            snapshot = self.clock.snapshot(panel.run)
            start, pieces = pieces_of(snapshot, fineness(pen))
            shares = np.clip(self.counted * len(pieces) - panel.turn, 0, 1)
            for unit, share in enumerate(shares.tolist()):
                draw = partial(self._draw_piece, panel, pieces[unit], unit, share)
                state = snapshot.step, share, self.dimmed
                pen.faded(self.pieces).cached(self._strokes, (panel.run, unit), draw, state=state)
            self._draw_sum(pen.faded(self.total), panel.fit, start + shares @ pieces)

    def _draw_piece(self, panel: FitPlots, piece: np.ndarray, unit: int, share: float, pen: Pen) -> None:
        """One that is being added stands out, and one still to come is faint."""
        width = 3 if len(panel.turn) <= FEW_UNITS else 1.5
        being_added = 4 * share * (1 - share)
        to_come = max(1 - 3 * share, 0)
        ink = pen.within(panel.pieces.box).faded(1 - 0.82 * self.dimmed * to_come)
        colour = self.theme.unit(int(panel.turn[unit]))
        ink.line(self._line(pen, panel.pieces, piece), colour, width * (1 + being_added))

    def _draw_sum(self, pen: Pen, axes: Axes, fitted: np.ndarray) -> None:
        theme = self.theme
        plot = axes.box
        pen.within(plot).line(self._line(pen, axes, fitted), theme.accent, width=4.5)
        at_the_data = fitted[:: fineness(pen)]
        error = np.sqrt(np.mean((at_the_data - self.data.y) ** 2))
        number = pen.text(list(decimal(error, 3)), plot.right, plot.top - HEADING_LINE, LABEL, theme.accent, align=1)
        pen.text(self.words.label("error"), number.left - 10, number.bottom, SMALLEST, theme.muted, align=1, valign=1)
