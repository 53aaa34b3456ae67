"""Networks that fit a function of one variable, with the pieces that their units add."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween, ease
from xorjax.views.parts.axes import BELOW, Axes, spaced_ticks
from xorjax.views.parts.key import draw_line_entry
from xorjax.views.parts.live import LiveView
from xorjax.words.text import Math, decimal

KEY, HEADING, TICKS = 40, 46, 52


@lru_cache(maxsize=16)
def pieces_of(snapshot: Snapshot) -> tuple[float, np.ndarray]:
    """The output at the first point, and what each unit adds from there on. Together they are the output."""
    *_, hidden, output = snapshot.forward(snapshot.model.encoded)
    return float(output[0, 0]), snapshot.layers[-1][0] * (hidden - hidden[:, :1])


class Panel(NamedTuple):
    run: Run
    label: Writing
    fit: Axes
    pieces: Axes
    turn: np.ndarray  # each unit's place in the count: from left to right, by where its piece moves


class CurveFits(LiveView):
    """A panel for each run: the target and the network's output above, and each unit's piece below.

    `pieces` and `total` run from 0 to 1. `counted` is the share of each network's units that the sum takes in,
    and `dimmed` how far the others' pieces fade.
    """

    SIZE = (1728, 770)
    SLOT = Slot("curves", *SIZE)

    def __init__(self, clock: Clock, labels: Sequence[Writing], box: Box | None = None, **attributes: float) -> None:
        super().__init__(clock, box)
        self.pieces = self.total = self.counted = self.dimmed = 1.0
        self.configure(**attributes)
        self.x, self.strokes = self.data.x[:, 0], dict[Hashable, Any]()
        columns = len(labels) if self.box.width > 1400 else min(len(labels), 2)
        cells = self.box.inset(top=KEY, bottom=BELOW).cells(len(labels), columns, 14, 10)
        self.panels = [self._panel(*each) for each in zip(clock.runs, labels, cells)]

    def _panel(self, run: Run, label: Writing, cell: Box) -> Panel:
        room, across = cell.inset(TICKS, HEADING), (self.x.min(), self.x.max())
        reach = 1.1 * max(abs(pieces_of(moment)[1]).max() for moment in run.landmarks(20)) + 1e-6
        start, pieces = pieces_of(run.final)
        movement = abs(np.diff(pieces)) + 1e-12
        order = np.argsort(movement @ self.x[1:] / movement.sum(1))
        on_the_way = abs(start + pieces[order].cumsum(0)).max() if self.counted < 1 else 0
        tallest, split = max(1.35 * abs(self.data.y).max(), 1.08 * on_the_way), round(0.4 * room.height)
        return Panel(
            run,
            label,
            Axes(room.inset(bottom=split + 12), [across, (-tallest, tallest)]),
            Axes(room.inset(top=room.height - split), [across, (-reach, reach)]),
            np.argsort(order),
        )

    def count(self, run_time: float) -> Tween:
        """Add the first panel's pieces one by one, with a rest after each."""
        units = len(self.panels[0].turn)
        return Tween(
            self, run_time, lambda time: (int(units * time) + ease(1.3 * (units * time % 1))) / units, counted=1
        )

    def _line(self, axes: Axes, values: np.ndarray) -> np.ndarray:
        return simplify(axes(np.column_stack([self.x, values])), 60)

    def draw_still(self, pen: Pen) -> None:
        theme, left = self.theme, float(TICKS)
        for name, colour, width, shown in (
            ("target", theme.muted, 7, 1),
            ("pieces", theme.unit(0), 3, self.pieces),
            ("sum", theme.accent, 5, self.total),
        ):
            left = draw_line_entry(pen.faded(shown), left, 14, self.words.label(f"curve_{name}"), colour, width)
        for panel in self.panels:
            fit, below = panel.fit.box, panel.pieces.box
            pen.text(panel.label, fit.left, fit.top - 22, 30, weight=500, fit=fit.width / 2)
            for axes in (panel.fit, panel.pieces):
                pen.fill(axes.box.corners, theme.panel)
                pen.line([(x, axes.box.y) for x in (fit.left, fit.right)], theme.rule, 1.5)
                up = spaced_ticks(pen, 0.92 * axes.extent[1], 1.8 * axes.box.height, across=False)
                axes.draw_ticks(pen, [], up)
            pen.text(Math("y"), fit.left + 12, fit.top + 18, LABEL, theme.muted)
            pen.within(fit).faded(0.55).line(self._line(panel.fit, self.data.y), theme.muted, 10)
            if below.bottom > self.box.bottom - 2 * BELOW:
                limit = pen.text(Math("x"), below.right, below.bottom + 20, 30, theme.muted, align=1).left - 14
                across = spaced_ticks(pen, panel.pieces.extent[0], below.width, across=True)
                panel.pieces.draw_ticks(pen, across, [], limit)

    def draw(self, pen: Pen) -> None:
        for panel in self.panels:
            snapshot = self.clock.snapshot(panel.run)
            start, pieces = pieces_of(snapshot)
            shares = np.clip(self.counted * len(pieces) - panel.turn, 0, 1)
            for unit, share in enumerate(shares.tolist()):
                draw = partial(self._draw_piece, panel, pieces[unit], unit, share)
                pen.faded(self.pieces).cached(
                    self.strokes, (panel.run, unit), draw, state=(snapshot.step, share, self.dimmed)
                )
            self._draw_sum(pen.faded(self.total), panel.fit, start + shares @ pieces)

    def _draw_piece(self, panel: Panel, piece: np.ndarray, unit: int, share: float, pen: Pen) -> None:
        """One that is being added stands out, and one still to come is faint."""
        width = (3 if len(panel.turn) <= 8 else 1.5) * (1 + 4 * share * (1 - share))
        ink = pen.within(panel.pieces.box).faded(1 - 0.82 * self.dimmed * max(1 - 3 * share, 0))
        ink.line(self._line(panel.pieces, piece), self.theme.unit(int(panel.turn[unit])), width)

    def _draw_sum(self, pen: Pen, axes: Axes, fitted: np.ndarray) -> None:
        theme, plot = self.theme, axes.box
        pen.within(plot).line(self._line(axes, fitted), theme.accent, 4.5)
        error = decimal(np.sqrt(np.mean((fitted - self.data.y) ** 2)), 3)
        number = pen.text(list(error), plot.right, plot.top - 22, LABEL, theme.accent, align=1)
        pen.text(self.words.label("error"), number.left - 10, number.bottom, SMALLEST, theme.muted, align=1, valign=1)
