"""Small multiples: a little input plane for each run of a clock."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
from manim import VMobject
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.model import marking
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import visible_field
from xorjax.views.parts.indices import checked_index, run_index
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import FEW_RUNS, LiveView
from xorjax.views.parts.places import coordinates, from_scene
from xorjax.views.parts.points import HANDFUL, MOST_SHOWN, Points
from xorjax.views.planes.panel_layout import LEAST_LABELLED, PanelLayout
from xorjax.words.text import percent

MEDIUM = 500  # the weight of labels and numbers
DIMMED = 0.35  # the opacity of the panels that `only` leaves out
ARRIVING_AT_ONCE = 3
MOST_RINGED_PANELS = 25  # where each has just a handful of points
FEWEST_POINTS = 30  # in a panel's sample
ROOM_FOR_A_POINT = 600  # square pixels; any denser, and the points would hide the boundary

# In radii of a badge.
TICK = np.array([[[-0.45, 0.02], [-0.13, 0.34], [0.46, -0.32]]])
CROSS = np.array([[[-0.34, -0.34], [0.34, 0.34]], [[-0.34, 0.34], [0.34, -0.34]]])
BADGE_RIM = 0.14
BADGE_STROKE = 0.22
BADGE_INSET = 0.8  # from the panel's corner to its middle

# A panel's side is so many times each of these, which stay between two limits in design pixels.
SIDE_IN_BADGES = 10
BADGE_RADII = (9, 22)
SIDE_IN_BOUNDARIES = 90
BOUNDARY_WIDTHS = (2, 4.5)

# In design pixels.
KEY_GAP = 8
LEAST_NUMBERED = 76  # a smaller panel has no room for its accuracy
LEAST_FOR_A_SENTENCE = 250  # and up to this one has room only for a word
LARGE_LABEL_SIZE = 32
LARGE_LABEL_RISE = 29  # from the panel to a label's middle
SMALL_LABEL_RISE = 14
WRAPPED_LABEL_RISE = 16  # to its last baseline
LABEL_GAP = 8  # between two labels
WRAPPED_LABEL_GAP = 38
CHIP_PADDING = (10, 6)  # across and down, around an accuracy in a panel's corner
SCORE_SIZE = 28
SCORES_GAP = 8  # above the lines of scores, and between a number and its label
SCORE_LINE = 32
SCORE_BASELINE = 35  # of the first line, under the panel


def draw_badge(pen: Pen, x: float, y: float, radius: float, solved: bool) -> None:
    """Draw a tick or a cross on a disc: told apart by shape as well as colour.

    Args:
        pen: What to draw with.
        x: Its middle, in design pixels.
        y: Likewise.
        radius: The disc's.
        solved: Whether it is the tick.
    """
    theme = pen.theme
    colour = theme.right if solved else theme.wrong
    shape = TICK if solved else CROSS
    pen.dot((x, y), radius, colour, theme.background, BADGE_RIM * radius)
    pen.lines(list(np.add((x, y), radius * shape)), theme.background, BADGE_STROKE * radius)


def _between(value: float, limits: tuple[float, float]) -> float:
    low, high = limits
    return min(max(value, low), high)


class Multiples(LiveView):
    """A small input plane for each run of a clock, under one key.

    Args:
        clock: Holds the runs, and the training step to show.
        labels: A heading for each panel, or none at all.
        box: Its size and its place from the frame's centre, in design pixels.
        colours: One for each label.
        scored: Whether the live accuracy stands under each panel.
        **attributes: First values for its declared attributes.

    Example:
        clock = Clock(self.train(hidden=2), self.train(hidden=8))
        panels = Multiples(clock, ["2 units", "8 units"])
        self.play(clock.play(6), panels.to(solved=1, stuck=1))
    """

    SIZE = (1100, 760)
    SHOWS_MANY_RUNS = True

    arrived = Share(1, "how far the panels have come in, one by one")
    field = Share(1, "how much the colours of the prediction show")
    boundary = Share(1, "how much the boundaries show")
    misses = Share(1, "how much the rings around wrong points show")
    solved = Share(0, "how much the ticks show")
    stuck = Share(0, "how much the crosses show, or each run's accuracy where classes overlap too much for those")
    enlarged = Share(0, "how far a single row has spread over the whole width, while nothing stands under it")
    emphasis = Numbers(lambda view: np.ones(len(view.runs)), "each panel's opacity")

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
        self.labels = labels
        self.colours = colours
        self.scored = scored

        count = len(self.runs)
        self.rings_misses = count <= FEW_RUNS or (count <= MOST_RINGED_PANELS and len(self.data.y) <= HANDFUL)
        most_points = self._most_points()
        self.key = self._key(most_points)
        self.layout = self._layout()
        self.axes = [Axes(plot, run.data.extent) for plot, run in zip(self.layout.plots, self.runs)]
        self.scatters = [Points(run.data, self.theme, self.layout.side, most_points) for run in self.runs]
        self.places = [axes(scatter.x) for axes, scatter in zip(self.axes, self.scatters)]

        self.outcomes = marking.mark(self.runs)
        passed = [run for run, passed in zip(self.runs, self.outcomes.passed) if passed]
        self.passing_since = {run: marking.passing_since(run) for run in passed}
        self._badge_strokes: dict[Hashable, Any] = {}

    def _most_points(self) -> int:
        """How many points a panel has room for, as a round number."""
        room = self.box.width * self.box.height / len(self.runs)
        return int(_between(round(room / ROOM_FOR_A_POINT, -1), (FEWEST_POINTS, MOST_SHOWN)))

    def _key(self, most_points: int) -> Key:
        unseen = max(run.data.inputs for run in self.runs) - 2
        note = self.words.label("slice_medians", count=unseen) if unseen else ()
        return Key.of(self.runs, self.pen, self.words, self.box.width, note, self.rings_misses, most_points)

    def _layout(self) -> PanelLayout:
        below = 0
        if self.scored:
            lines = 2 if any(len(run.data.held_out) for run in self.runs) else 1
            below = SCORES_GAP + lines * SCORE_LINE
        label_widths = [self.pen.measure(label, SMALLEST, MEDIUM) for label in self.labels]
        return PanelLayout(self.box.inset(top=self.key.height + KEY_GAP), len(self.runs), label_widths, below)

    def only(self, index: int) -> np.ndarray:
        """The `emphasis` that dims all panels but the one at `index`, as in `panels.to(emphasis=panels.only(2))`."""
        return np.where(np.arange(len(self.runs)) == index, 1, DIMMED)

    def show_just_the_first(self) -> None:
        """Set `arrived` so that only the first panel has come in."""
        self.arrived = ARRIVING_AT_ONCE / (len(self.runs) + ARRIVING_AT_ONCE)

    def c2p(self, x: ArrayLike, y: ArrayLike, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at `x` and `y`, in the data's units, on the panel of this `run`.

        Example:
            self.add(Dot(panels.c2p(0.5, 0.5, run=1)))
        """
        index = run_index(self, run, self.runs)
        return self.to_scene(self.layout.enlarge(index, self.enlarged, self.axes[index](coordinates(self, x, y))))

    def p2c(self, point: Any, run: Run | int = 0) -> np.ndarray:
        """The x and y of a `point` of the scene, on the panel of this `run`.

        Example:
            x, y = panels.p2c(dot.get_center(), run=1)
        """
        index = run_index(self, run, self.runs)
        plot = self._enlarged_box(index, self.layout.plots[index])
        return Axes(plot, self.axes[index].extent).inverse(from_scene(self, point))

    def point(self, row: int, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at which this `row` of the data lies, on the panel of this `run`.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, panels.point(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        return self.to_scene(self.layout.enlarge(index, self.enlarged, self._place(index, row)))

    def mark(self, row: int, run: Run | int = 0) -> VMobject:
        """An anchor around the marker of this `row` of the data, on the panel of this `run`.

        Example:
            self.play(Circumscribe(panels.mark(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        marker = self.scatters[index].marker_box(row, self._place(index, row))
        return self.anchor(lambda: self._enlarged_box(index, marker))

    def panel(self, index: int) -> VMobject:
        """An anchor around the plot of the panel at `index`.

        Example:
            self.play(Circumscribe(panels.panel(1)))
        """
        index = checked_index(self, "panel", index, len(self.runs))
        return self.anchor(lambda: self._enlarged_box(index, self.layout.plots[index]))

    def _place(self, index: int, row: int) -> np.ndarray:
        inputs = self.runs[index].data.x
        return self.axes[index](inputs[checked_index(self, "row", row, len(inputs))])

    def _enlarged_box(self, index: int, box: Box) -> Box:
        return Box.around(self.layout.enlarge(index, self.enlarged, box.corners))

    def _panel_pen(self, pen: Pen, index: int) -> Pen:
        """A pen that enlarges and fades one panel."""
        zoom = self.layout.zoom(self.enlarged)
        if zoom > 1:
            plot = self.layout.plots[index]
            pen = pen.zoomed(zoom, (plot.x, plot.y), self.layout.middle(index, self.enlarged))
        arrival = (self.arrived * (len(self.runs) + ARRIVING_AT_ONCE) - index) / ARRIVING_AT_ONCE
        return pen.faded(_between(arrival, (0, 1)) * self.emphasis[index])

    def draw_still(self, pen: Pen) -> None:
        self._draw_key(pen)
        if self.layout.above:
            for index, label in enumerate(self.labels[: len(self.runs)]):
                self._draw_label(self._panel_pen(pen, index), index, label)

    def _draw_key(self, pen: Pen) -> None:
        """Above the first panel, whose corner it follows as that is enlarged."""
        layout = self.layout
        first = layout.plots[0]
        growth = layout.zoom(self.enlarged) - 1
        x, _ = layout.middle(0, self.enlarged)
        left = min(first.left, self.box.right - self.key.used)
        left += x - first.x - growth * first.width / 2
        top = layout.top - self.key.height - KEY_GAP
        top -= growth * (first.height / 2 + layout.above)
        self.key.draw(pen, max(left, 0), top, self.misses)

    def _draw_label(self, pen: Pen, index: int, label: Writing) -> None:
        layout = self.layout
        plot = layout.plots[index]
        plain_colour = self.theme.text if layout.few else self.theme.muted
        write = partial(
            pen.text, label, plot.x, colour=self.colours[index] if self.colours else plain_colour, align=0.5
        )
        if layout.wraps:
            width = layout.pitch - WRAPPED_LABEL_GAP
            write(plot.top - WRAPPED_LABEL_RISE, SMALLEST, valign=1, weight=MEDIUM, wrap=width)
        elif layout.few:
            write(plot.top - LARGE_LABEL_RISE, LARGE_LABEL_SIZE, weight=MEDIUM, fit=layout.pitch - LABEL_GAP)
        else:
            write(plot.top - SMALL_LABEL_RISE, SMALLEST, fit=layout.pitch - LABEL_GAP)

    def draw(self, pen: Pen) -> None:
        for index, run in enumerate(self.runs):
            ink = self._panel_pen(pen, index)
            if not ink.visible:
                continue
            if run.diverged is not None and self.clock.step > run.steps:
                self._draw_divergence(ink, index, run)
            else:
                self._draw_plane(ink, index, run)
            self._draw_outcome(ink, index, run)

    def _draw_divergence(self, pen: Pen, index: int, run: Run) -> None:
        plot = self.layout.plots[index]
        pen.fill(plot.corners, self.theme.panel)
        if plot.width >= LEAST_LABELLED:
            key = "diverged_at" if plot.width > LEAST_FOR_A_SENTENCE else "diverged"
            note = self.words.label(key, step=run.diverged)
            pen.text(note, plot.x, plot.y, SMALLEST, self.theme.wrong, align=0.5, fit=plot.width)

    def _draw_plane(self, pen: Pen, index: int, run: Run) -> None:
        axes = self.axes[index]
        plot = axes.box
        snapshot = self.clock.snapshot(run)
        if self.field < 1:
            pen.fill(plot.corners, self.theme.panel)
        field = visible_field(snapshot, pen, plot)
        field.draw(pen.faded(self.field), axes)
        if self.rings_misses:
            self.scatters[index].draw_misses(pen.faded(self.misses), self.places[index], snapshot)
        self.scatters[index].draw(pen, self.places[index])
        # Over the points, which in a small panel would hide it.
        field.draw_boundary(pen.faded(self.boundary), axes, _between(plot.width / SIDE_IN_BOUNDARIES, BOUNDARY_WIDTHS))
        if self.scored:
            self._draw_scores(pen.faded(self.field), plot, run)

    def _draw_scores(self, pen: Pen, plot: Box, run: Run) -> None:
        metrics = self.clock.metrics(run)
        if len(run.data.held_out):
            scores = {"on_training": metrics.accuracy, "on_test": metrics.test_accuracy}
        else:
            scores = {"right": metrics.accuracy}
        widest = pen.measure(list("100%"), SCORE_SIZE, MEDIUM)
        for line, (name, accuracy) in enumerate(scores.items()):
            label = self.words.label(name)
            x = plot.x + (widest - pen.measure(label, SMALLEST) - SCORES_GAP) / 2
            y = plot.bottom + SCORE_BASELINE + line * SCORE_LINE
            pen.text(list(percent(accuracy)), x, y, SCORE_SIZE, align=1, valign=1, weight=MEDIUM)
            pen.text(label, x + SCORES_GAP, y, SMALLEST, self.theme.muted, valign=1)

    def _draw_outcome(self, pen: Pen, index: int, run: Run) -> None:
        """A tick or a cross where those are fair, and otherwise the accuracy."""
        plot = self.layout.plots[index]
        if self.outcomes.fair or run.diverged is not None:
            self._draw_tick_or_cross(pen, index, run)
        elif self.stuck and not self.scored and plot.width >= LEAST_NUMBERED:
            self._draw_accuracy(pen.faded(self.stuck), plot, self.outcomes.accuracy[index])

    def _draw_tick_or_cross(self, pen: Pen, index: int, run: Run) -> None:
        passed = self.outcomes.passed[index]
        opacity = self.solved if passed else self.stuck
        too_early = passed and self.clock.step < self.passing_since[run]
        if too_early or not opacity:
            return
        plot = self.layout.plots[index]
        radius = _between(plot.width / SIDE_IN_BADGES, BADGE_RADII)
        inset = BADGE_INSET * radius
        draw = partial(draw_badge, x=plot.right - inset, y=plot.top + inset, radius=radius, solved=passed)
        pen.faded(opacity).cached(self._badge_strokes, index, draw)

    def _draw_accuracy(self, pen: Pen, plot: Box, accuracy: float) -> None:
        digits: list[Writing] = list(percent(accuracy))
        across, down = CHIP_PADDING
        width = pen.measure(digits, SMALLEST, MEDIUM) + across
        chip = Box(plot.right - width, plot.top, width, SMALLEST + down)
        pen.fill(chip.corners, self.theme.background)
        pen.text(digits, chip.x, chip.y, SMALLEST, align=0.5, weight=MEDIUM)
