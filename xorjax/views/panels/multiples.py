"""Small multiples: a little input plane for each run of a clock."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.model import marking
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.views.panels.arrangement import Opening, spread, zoomed
from xorjax.views.panels.layout import Grid, grid_and_chart, largest_grid
from xorjax.views.panels.lettering import LARGE_LABEL_SIZE, Lettering, Place
from xorjax.views.panels.panel import Panel, badge_box, between, boundary_width, short_side
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import Field, filling_field, visible_field
from xorjax.views.parts.indices import checked_index, run_index
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import FEW_RUNS, LiveView
from xorjax.views.parts.places import coordinates, from_scene
from xorjax.views.parts.points import HANDFUL, MOST_SHOWN

DIMMED = 0.35  # the opacity of the panels that `only` leaves out
ARRIVING_AT_ONCE = 3
MOST_RINGED_PANELS = 25  # where each has just a handful of points
FEWEST_POINTS = 30  # in a panel's sample
ROOM_FOR_A_POINT = 600  # square pixels; any denser, and the points would hide the boundary

# In design pixels.
KEY_GAP = 4
SMALL_PANEL = 440

# Stretches of the growth of one panel.
WORDS_GOING = (0, 0.25)  # the key, and the words of the others
OTHERS_GOING = (0.35, 0.95)


class Multiples(LiveView):
    """A small input plane for each run of a clock, under one key.

    Args:
        clock: Holds the runs, and the training step to show.
        labels: A heading for each panel, or none at all.
        box: Its size and its place from the frame's centre, in design pixels.
        colours: One for each label.
        scored: Whether each panel shows its live accuracy.
        fills: Whether the panels take the shape of their cells, as `InputSpace` does. If not, they are square.
        charted: Whether the panels leave a part of `box` free, which is then `chart_box`.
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
    enlarged = Share(0, "how far the panels have spread over the chart's room, or a single row over the whole width")
    emphasis = Numbers(lambda view: np.ones(len(view.runs)), "each panel's opacity")
    focus = Number(-1, "the row of a point to light up, or -1 for none", low=-1)
    focus_panel = Number(-1, "the index of the panel in which that point is lit, or -1 for all", low=-1)

    # Set by `grow_panel` and `shrink_panel`.
    opening: Opening | None = None
    opened = 0.0

    def __init__(
        self,
        clock: Clock,
        labels: Sequence[Writing],
        box: Box | None = None,
        *,
        colours: Sequence[Colour] | None = None,
        scored: bool = False,
        fills: bool = False,
        charted: bool = False,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        self.labels = labels
        self.colours = colours
        self.scored = scored
        self.fills = fills

        count = len(self.runs)
        self.rings_misses = count <= FEW_RUNS or (count <= MOST_RINGED_PANELS and len(self.data.y) <= HANDFUL)
        most_points = self._most_points()
        self.key = self._key(most_points)
        self.lettering = Lettering(self.pen, labels, [self.words.label(name) for name in self._score_names()])
        self._lay_out(charted)
        self.outcomes = marking.mark(self.runs)
        self.panels = [Panel(run, clock, self.outcomes, index, most_points) for index, run in enumerate(self.runs)]

    def _most_points(self) -> int:
        """How many points a panel has room for, as a round number."""
        room = self.box.width * self.box.height / len(self.runs)
        return int(between(round(room / ROOM_FOR_A_POINT, -1), (FEWEST_POINTS, MOST_SHOWN)))

    def _key(self, most_points: int) -> Key:
        unseen = max(run.data.inputs for run in self.runs) - 2
        note = self.words.label("slice_medians", count=unseen) if unseen else ()
        return Key.of(self.runs, self.pen, self.words, self.box.width, note, self.rings_misses, most_points)

    def _score_names(self) -> list[str]:
        if not self.scored:
            return []
        return ["on_training", "on_test"] if any(len(run.data.held_out) for run in self.runs) else ["right"]

    def _lay_out(self, charted: bool) -> None:
        room = self.box.inset(top=self.key.height + KEY_GAP)
        count = len(self.runs)
        self.grid = self.wide_grid = largest_grid(room, count, self.lettering, self.fills)
        if charted:
            self.grid, chart = grid_and_chart(room, count, self.lettering, self.fills)
            self.chart_box = Box(*np.add(chart, (self.place.left, self.place.top, 0, 0)).round().tolist())
        elif self.grid.rows == 1 and not self.fills:
            any_height = Box.centred(room.x, room.y, room.width, room.height + room.width)
            self.wide_grid = Grid(any_height, count, count, self.lettering, fills=False)

    def only(self, index: int) -> np.ndarray:
        """The `emphasis` that dims all panels but the one at `index`, as in `panels.to(emphasis=panels.only(2))`."""
        return np.where(np.arange(len(self.runs)) == index, 1, DIMMED)

    def show_just_the_first(self) -> None:
        """Set `arrived` so that only the first panel has come in."""
        self.arrived = ARRIVING_AT_ONCE / (len(self.runs) + ARRIVING_AT_ONCE)

    # Places

    def places(self) -> list[Place]:
        """Where each panel is now."""
        places = spread(self.grid, self.wide_grid, self.enlarged)
        return zoomed(places, self.opening, self.opened) if self.opening and self.opened else places

    def _axes(self, index: int, plot: Box | None = None) -> Axes:
        return self.panels[index].axes(plot or self.places()[index].plot, 1 if self.fills else self.opened)

    def c2p(self, x: ArrayLike, y: ArrayLike, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at `x` and `y`, in the data's units, on the panel of this `run`.

        Example:
            self.add(Dot(panels.c2p(0.5, 0.5, run=1)))
        """
        return self.to_scene(self._axes(run_index(self, run, self.runs))(coordinates(self, x, y)))

    def p2c(self, point: Any, run: Run | int = 0) -> np.ndarray:
        """The x and y of a `point` of the scene, on the panel of this `run`.

        Example:
            x, y = panels.p2c(dot.get_center(), run=1)
        """
        return self._axes(run_index(self, run, self.runs)).inverse(from_scene(self, point))

    def point(self, row: int, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at which this `row` of the data lies, on the panel of this `run`.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, panels.point(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        return self.to_scene(self._axes(index)(self._inputs(index, row)))

    def mark(self, row: int, run: Run | int = 0) -> Anchor:
        """An anchor around the marker of this `row` of the data, on the panel of this `run`.

        Example:
            self.play(Circumscribe(panels.mark(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        inputs = self._inputs(index, row)

        def locate() -> Box:
            axes = self._axes(index)
            return self.panels[index].scatter(self.theme, axes.box).marker_box(row, axes(inputs))

        return self.anchor(locate)

    def panel(self, index: int) -> Anchor:
        """An anchor around the plot of the panel at `index`.

        Example:
            self.play(Circumscribe(panels.panel(1)))
        """
        index = checked_index(self, "panel", index, len(self.runs))
        return self.anchor(lambda: self.places()[index].plot)

    def badge(self, index: int) -> Anchor:
        """An anchor around the tick or the cross of the panel at `index`.

        Example:
            self.play(Circumscribe(panels.badge(1)))
        """
        index = checked_index(self, "panel", index, len(self.runs))
        return self.anchor(lambda: badge_box(self.places()[index].plot))

    def _inputs(self, index: int, row: int) -> np.ndarray:
        inputs = self.runs[index].data.x
        return inputs[checked_index(self, "row", row, len(inputs))]

    # Drawing

    def _is_pushed_away(self, index: int) -> bool:
        return bool(self.opened) and self.opening is not None and index != self.opening.panel

    def _opacity(self, index: int, going: tuple[float, float]) -> float:
        """Of a part of the panel at `index`, which fades over the stretch `going` of another panel's growth."""
        arrival = (self.arrived * (len(self.runs) + ARRIVING_AT_ONCE) - index) / ARRIVING_AT_ONCE
        opacity = between(arrival, (0, 1)) * self.emphasis[index]
        if self._is_pushed_away(index):
            return opacity * (1 - window(*going, self.opened))
        return opacity + (1 - opacity) * self.opened

    def _pen_for_words(self, pen: Pen, index: int) -> Pen:
        ink = pen.faded(self._opacity(index, WORDS_GOING))
        return ink.within(self.box) if self._is_pushed_away(index) else ink

    def draw_still(self, pen: Pen) -> None:
        corner = self.grid.box.towards(self.wide_grid.box, self.enlarged)
        left = max(min(corner.left, self.box.right - self.key.used), 0)
        top = corner.top - self.key.height - KEY_GAP
        self.key.draw(pen.faded(1 - window(*WORDS_GOING, self.opened)), left, top, self.misses)
        for index, place in enumerate(self.places()):
            self.draw_label(self._pen_for_words(pen, index), index, place)

    def draw_label(self, pen: Pen, index: int, place: Place) -> None:
        """Write the label of the panel at `index` in its `place`, with `pen`."""
        is_small = len(self.runs) > FEW_RUNS and place.label_size < (SMALLEST + LARGE_LABEL_SIZE) / 2
        plain_colour = self.theme.muted if is_small else self.theme.text
        self.lettering.draw_label(pen, index, place, self.colours[index] if self.colours else plain_colour)

    def draw(self, pen: Pen) -> None:
        for index, (panel, place) in enumerate(zip(self.panels, self.places())):
            ink = pen.faded(self._opacity(index, OTHERS_GOING))
            if not ink.visible:
                continue
            if self._is_pushed_away(index):
                self._draw_within_box(ink, index, place.plot)
            else:
                self._draw_panel(ink, index, place.plot)
            if self.scored and not panel.has_diverged:
                words_ink = self._pen_for_words(pen, index).faded(self.field)
                self.lettering.draw_scores(words_ink, place, panel.accuracies())

    def _draw_within_box(self, pen: Pen, index: int, plot: Box) -> None:
        """A panel on its way out keeps clear of the title and the caption."""
        seen = plot.overlap(self.box)
        if not seen.width or not seen.height:
            return
        whole = pen.aside()
        self._draw_panel(whole, index, plot)
        clip = pen.within(self.box).clip
        assert clip is not None
        pen.strokes += [replace(stroke, clip=clip.overlap(stroke.clip or clip)) for stroke in whole.strokes]

    def _draw_panel(self, pen: Pen, index: int, plot: Box) -> None:
        panel = self.panels[index]
        if panel.has_diverged:
            panel.draw_divergence(pen, plot, self.words)
        else:
            self._draw_plane(pen, index, self._axes(index, plot))
        panel.draw_outcome(pen, plot, self.solved, self.stuck, scored=self.scored)

    def _draw_plane(self, pen: Pen, index: int, axes: Axes) -> None:
        panel = self.panels[index]
        plot = axes.box
        grown = 0 if self._is_pushed_away(index) else self.opened
        scatter = panel.scatter(self.theme, plot, grown)
        places = axes(scatter.x)
        if self.field < 1:
            pen.fill(plot.corners, self.theme.panel)
        field = self._field(pen, index, axes)
        field.draw(pen.within(plot).faded(self.field), axes)
        draw_boundary = partial(field.draw_boundary, pen.faded(self.boundary), axes, boundary_width(plot))
        is_small = short_side(plot) < SMALL_PANEL
        if not is_small:
            draw_boundary()
        self._draw_focus(pen, index, axes)
        rings = self.misses if self.rings_misses else grown * self.misses
        scatter.draw_misses(pen.faded(rings), places, self.clock.snapshot(panel.run))
        scatter.draw(pen, places)
        if is_small:  # or the points would hide it
            draw_boundary()

    def _field(self, pen: Pen, index: int, axes: Axes) -> Field:
        snapshot = self.clock.snapshot(self.runs[index])
        if not self.fills and not self.opened:
            return visible_field(snapshot, pen, axes.box)
        if self._is_pushed_away(index):  # it is soon gone, so it keeps the few samples that it had
            density = pen.density * self.grid.height / axes.box.height
            pen = Pen(self.theme, (density, 0, 0, density, 0, 0), density=density)
        return filling_field(snapshot, pen, axes)

    def _draw_focus(self, pen: Pen, index: int, axes: Axes) -> None:
        """A halo that fades from one row's point to the next."""
        row = round(self.focus)
        if row >= 0 and round(self.focus_panel) in (-1, index):
            row = checked_index(self, "row", row, len(self.runs[index].data.x))
            nearness = 1 - 2 * abs(self.focus - row)
            self.panels[index].draw_halo(pen.faded(self.lit * nearness), axes, row)
