"""Small multiples: a little input plane for each run of a clock."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import best_grid
from xorjax.model.marking import mark, passing_since
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import field_of
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.points import MOST_SHOWN, Points
from xorjax.words.text import percent

TICK = np.array([[-0.45, 0.02], [-0.13, 0.34], [0.46, -0.32]])
CROSS = np.array([[[-0.34, -0.34], [0.34, 0.34]], [[-0.34, 0.34], [0.34, -0.34]]])
ROOM_FOR_A_POINT = 600  # square pixels; any denser, and the points would hide the boundary
LEAST_LABELLED = 96  # a smaller panel has no room for a label
LEAST_NUMBERED = 76  # nor this one for its accuracy


def draw_badge(pen: Pen, x: float, y: float, radius: float, solved: bool) -> None:
    """A tick or a cross on a disc: told apart by shape as well as colour."""
    theme = pen.theme
    pen.dot((x, y), radius, theme.right if solved else theme.wrong, theme.background, 0.14 * radius)
    pen.lines(list(np.add((x, y), radius * (TICK[None] if solved else CROSS))), theme.background, 0.22 * radius)


class Multiples(LiveView):
    """From 0 to 1: `arrived` brings the panels in one by one; `field`, `boundary` and `misses` show those
    parts; `solved` and `stuck` show the ticks and crosses. Where the classes overlap too much for those to be
    fair, `stuck` shows each run's accuracy in their place. `emphasis` holds each panel's opacity.
    `enlarged` spreads a single row over the whole width, for as long as nothing stands under it.

    With `scored`, the live accuracy stands under each panel. With `colours`, each label has its own.
    """

    SIZE = (1100, 760)

    arrived = Share(1, "how far the panels have come in")
    field = Share(1, "how much of the field shows")
    boundary = Share(1, "how much of the boundary shows")
    misses = Share(1, "how much the rings show")
    solved = Share(0, "how much the ticks show")
    stuck = Share(0, "how much the crosses show")
    enlarged = Share(0, "how far a row has spread")
    emphasis = Numbers(lambda view: np.ones(len(view.clock.runs)), "the opacity of each")

    def __init__(
        self,
        clock: Clock,
        labels: Sequence[Writing],
        box: Box | None = None,
        *,
        colours: Sequence[Colour] | None = None,
        scored: bool = False,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        runs = clock.runs
        self.labels, self.colours, self.scored = labels, colours, scored
        self.marks_misses = len(runs) <= 6 or (len(runs) <= 25 and len(self.data.y) <= 8)
        most = int(np.clip(round(self.box.width * self.box.height / len(runs) / ROOM_FOR_A_POINT, -1), 30, MOST_SHOWN))
        unseen = max(run.data.inputs for run in runs) - 2
        note = self.words.label("slice_medians", count=unseen) if unseen else ()
        self.key = Key.of(runs, self.pen, self.words, self.box.width, note, self.marks_misses, most)
        self.tested = scored and any(len(run.data.held_out) for run in runs)
        room = self.box.inset(top=self.key.height + 8)
        self.above, below = (52 if len(runs) <= 6 else 32) * bool(labels), (40 + 32 * self.tested) * scored
        gap = 36 if len(runs) <= 6 else 40 if len(runs) <= 16 else 20 if len(runs) <= 36 else 8
        side, columns = best_grid(room, len(runs), self.above + below, gap, gap / 2)
        widest = max((self.pen.measure(label, SMALLEST, 500) for label in labels), default=0)
        self.wraps = len(runs) <= 6 and widest > min(room.width / columns, 1.3 * side + gap) - 12
        if self.wraps:
            self.above += 24
            side, columns = best_grid(room, len(runs), self.above + below, gap, gap / 2)
        if side < LEAST_LABELLED:
            self.above, self.labels = 0, ()
            side, columns = best_grid(room, len(runs), below, gap, gap / 2)
        rows, cell = -(-len(runs) // columns), side + self.above + below
        self.pitch = min(room.width / columns, 1.3 * side + gap) if len(runs) <= 6 else side + gap
        grid = Box.centred(room.x, room.y, columns * self.pitch, rows * (cell + gap / 2) - gap / 2)
        self.plots = [
            Box.centred(each.x, each.top + self.above + side / 2, side, side).square()
            for each in grid.cells(len(runs), columns, 0, gap / 2)
        ]
        self.key_corner = min(self.plots[0].left, self.box.right - self.key.used), grid.top - self.key.height - 8
        spread = room.width / columns - gap
        self.largest = max(spread / max(side, min(1.34 * widest, self.pitch)), 1) if rows == 1 else 1
        self.axes = [Axes(plot, run.data.extent) for plot, run in zip(self.plots, runs)]
        self.scatters = [Points(run.data, self.theme, side, most) for run in runs]
        self.places = [axes(scatter.x) for axes, scatter in zip(self.axes, self.scatters)]
        self.badges: dict[Hashable, Any] = {}
        self.marks = mark(runs)
        self.passing_since = {run: passing_since(run) for run, passed in zip(runs, self.marks.passed) if passed}

    def only(self, index: int) -> np.ndarray:
        """The `emphasis` that dims all panels but one."""
        return np.where(np.arange(len(self.plots)) == index, 1, 0.35)

    def _ink(self, pen: Pen, index: int) -> Pen:
        arrival = (self.arrived * (len(self.plots) + 3) - index) / 3
        if self.enlarged and self.largest > 1:
            pen = pen.zoomed(self._zoom, (self.plots[index].x, self.plots[index].y), self._middle(index))
        return pen.faded(max(min(arrival, 1), 0) * self.emphasis[index])

    @property
    def _zoom(self) -> float:
        return 1 + self.enlarged * (self.largest - 1)

    def _middle(self, index: int) -> tuple[float, float]:
        plot, spread = self.plots[index], self.box.width * (index + 0.5) / len(self.plots)
        return plot.x + self.enlarged * (self.largest > 1) * (spread - plot.x), plot.y

    def draw_still(self, pen: Pen) -> None:
        first, (left, top), growth = self.plots[0], self.key_corner, self._zoom - 1
        left += self._middle(0)[0] - first.x - growth * first.width / 2
        self.key.draw(pen, max(left, 0), top - growth * (first.height / 2 + self.above), self.misses)
        large = len(self.plots) <= 6
        for index, (plot, label) in enumerate(zip(self.plots, self.labels)):
            colour = self.colours[index] if self.colours else self.theme.text if large else self.theme.muted
            ink, width = self._ink(pen, index), self.pitch - 8
            if self.wraps:
                ink.text(
                    label, plot.x, plot.top - 16, SMALLEST, colour, align=0.5, valign=1, weight=500, wrap=width - 30
                )
            elif large:
                ink.text(label, plot.x, plot.top - 29, 32, colour, align=0.5, weight=500, fit=width)
            else:
                ink.text(label, plot.x, plot.top - 14, SMALLEST, colour, align=0.5, fit=width)

    def draw(self, pen: Pen) -> None:
        for index, run in enumerate(self.clock.runs):
            if (ink := self._ink(pen, index)).visible:
                self._draw_panel(ink, index, run)

    def _draw_panel(self, pen: Pen, index: int, run: Run) -> None:
        plot, axes, theme, step = self.plots[index], self.axes[index], self.theme, self.clock.step
        broken = run.diverged is not None and step > run.steps
        if self.field < 1 or broken:
            pen.fill(plot.corners, theme.panel)
        if broken:
            note = self.words.label("diverged_at" if plot.width > 250 else "diverged", step=run.diverged)
            if plot.width >= LEAST_LABELLED:
                pen.text(note, plot.x, plot.y, SMALLEST, theme.wrong, align=0.5, fit=plot.width)
        else:
            snapshot = self.clock.snapshot(run)
            field = field_of(snapshot, pen, plot.width)
            field.draw(pen.faded(self.field), axes)
            if self.marks_misses:
                self.scatters[index].draw_misses(pen.faded(self.misses), self.places[index], snapshot)
            self.scatters[index].draw(pen, self.places[index])
            # Over the points, which in a small panel would hide it.
            field.draw_boundary(pen.faded(self.boundary), axes, min(max(plot.width / 90, 2), 4.5))
            if self.scored:
                self._draw_scores(pen.faded(self.field), plot, run)
        if self.marks.fair or run.diverged is not None:
            self._draw_mark(pen, index, run)
        elif self.stuck and not self.scored and plot.width >= LEAST_NUMBERED:
            self._draw_accuracy(pen.faded(self.stuck), plot, self.marks.accuracy[index])

    def _draw_mark(self, pen: Pen, index: int, run: Run) -> None:
        passed = self.marks.passed[index]
        if passed and self.clock.step < self.passing_since[run]:
            return
        if shown := self.solved if passed else self.stuck:
            plot = self.plots[index]
            radius = min(max(plot.width / 10, 9), 22)
            x = plot.right - 0.8 * radius
            y = plot.top + 0.8 * radius
            pen.faded(shown).cached(self.badges, index, partial(draw_badge, x=x, y=y, radius=radius, solved=passed))

    def _draw_accuracy(self, pen: Pen, plot: Box, accuracy: float) -> None:
        digits: list[Writing] = list(percent(accuracy))
        width = pen.measure(digits, SMALLEST, 500) + 10
        chip = Box(plot.right - width, plot.top, width, SMALLEST + 6)
        pen.fill(chip.corners, self.theme.background)
        pen.text(digits, chip.x, chip.y, SMALLEST, align=0.5, weight=500)

    def _draw_scores(self, pen: Pen, plot: Box, run: Run) -> None:
        metrics = self.clock.metrics(run)
        scores = (
            {"on_training": metrics.accuracy, "on_test": metrics.test_accuracy}
            if len(run.data.held_out)
            else {"right": metrics.accuracy}
        )
        for row, (name, accuracy) in enumerate(scores.items()):
            label, y = self.words.label(name), plot.bottom + 26 + 32 * row
            x = plot.x + (pen.measure(list("100%"), 28, 500) - pen.measure(label, SMALLEST) - 8) / 2
            pen.text(list(percent(accuracy)), x, y + 9, 28, align=1, valign=1, weight=500)
            pen.text(label, x + 8, y + 9, SMALLEST, self.theme.muted, valign=1)
