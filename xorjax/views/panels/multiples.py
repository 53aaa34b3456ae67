"""Small multiples: a little input plane for each run of a clock."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from xorjax.data.sampling import HANDFUL, MOST_SHOWN
from xorjax.geometry.box import Box
from xorjax.model import marking
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease, window
from xorjax.views.panels.lettering import LARGE_LABEL_SIZE, Lettering, Place
from xorjax.views.panels.panel import Panel, between, short_side
from xorjax.views.panels.wall import Wall
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import Field, visible_field
from xorjax.views.parts.halo import focus_strength
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import FEW_RUNS
from xorjax.views.parts.plane_words import plane_note
from xorjax.views.parts.points import Points

DIMMED = 0.35  # the opacity of the panels that `only` leaves out
BEHIND_A_LABEL = 0.3  # and of those whose labels are announced
ANNOUNCING_LAG = 0.5  # the share of that move from the first label's start to the last's
ARRIVING_AT_ONCE = 3
MOST_RINGED_PANELS = 25  # where each has just a handful of points
FEWEST_POINTS = 30  # in a panel's sample
ROOM_FOR_A_POINT = 600  # square pixels; any denser, and the points would hide the boundary

# In design pixels.
KEY_GAP = 4
BADGE_OVERHANG = 8
SMALL_PANEL = 440

# Stretches of the growth of one panel.
WORDS_GOING = (0, 0.25)  # the key, and the words of the others
OTHERS_GOING = (0.35, 0.95)


class Multiples(Wall):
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

    arrived = Share(1, "how far the panels have come in, one by one")
    field = Share(1, "how much the colours of the prediction show")
    boundary = Share(1, "how much the boundaries show")
    misses = Share(1, "how much the rings around wrong points show")
    solved = Share(0, "how much the ticks show")
    stuck = Share(0, "how much the crosses show, or each run's accuracy where classes overlap too much for those")
    announced = Share(0, "how far the labels have come forward, one by one, to stand large over their dimmed panels")
    emphasis = Numbers(lambda view: np.ones(len(view.runs)), "each panel's opacity")
    focus = Number(-1, "the row of a point to light up, or -1 for none", low=-1)
    focus_panel = Number(-1, "the index of the panel in which that point is lit, or -1 for all", low=-1)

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
        self.key = self._key(most_points).with_scale(self.pen, self.words, self.runs)
        self.lettering = Lettering(self.pen, labels, [self.words.label(name) for name in self._score_names()])
        self._lay_out(self.box.inset(top=self.key.height + KEY_GAP), charted)
        self.outcomes = marking.mark(self.runs)
        self.panels = [Panel(run, clock, self.outcomes, index, most_points) for index, run in enumerate(self.runs)]

    def _most_points(self) -> int:
        """How many points a panel has room for, as a round number."""
        room = self.box.width * self.box.height / len(self.runs)
        return int(between(round(room / ROOM_FOR_A_POINT, -1), (FEWEST_POINTS, MOST_SHOWN)))

    def _key(self, most_points: int) -> Key:
        note = plane_note([run.data for run in self.runs], self.words)
        return Key.of(self.runs, self.pen, self.words, self.box.width, note, self.rings_misses, most_points)

    def _score_names(self) -> list[str]:
        if not self.scored:
            return []
        return ["on_training", "on_test"] if any(len(run.data.held_out) for run in self.runs) else ["right"]

    @property
    def shows_labels(self) -> bool:
        """Whether there are labels, and the panels are large enough for them."""
        return bool(self.grid.trim.label_size)

    def only(self, index: int) -> np.ndarray:
        """The `emphasis` that dims all panels but the one at `index`, as in `panels.to(emphasis=panels.only(2))`."""
        return np.where(np.arange(len(self.runs)) == index, 1, DIMMED)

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
        return ink.within(self._room) if self._is_pushed_away(index) else ink

    @property
    def _room(self) -> Box:
        """What panels on their way out keep within, clear of the title, the caption and any chart that stays."""
        taken = self.grid.box.towards(self.wide_grid.box, self.enlarged).grown(BADGE_OVERHANG)
        return Box.enclosing([taken, self.opening.box]) if self.opening else taken

    def _announcement(self, index: int) -> float:
        """How far the label at `index` has come forward."""
        start = ANNOUNCING_LAG * index / len(self.runs)
        return window(start, start + 1 - ANNOUNCING_LAG, self.announced) if self.shows_labels else 0

    def _pen_for_key(self, pen: Pen) -> Pen:
        return pen.faded(1 - window(*WORDS_GOING, self.opened))

    @property
    def _key_corner(self) -> tuple[float, float]:
        corner = self.grid.box.towards(self.wide_grid.box, self.enlarged)
        return max(min(corner.left, self.box.right - self.key.used), 0), corner.top - self.key.height - KEY_GAP

    def _count_tiles(self, pen: Pen) -> None:
        """In all the panels together."""
        count = 0
        for panel, place in zip(self.panels, self.places()):
            if not panel.has_diverged:
                count += panel.scatter(self.theme, place.plot).count_tiles(self.clock.snapshot(panel.run))
        self.key.draw_tile_count(pen, *self._key_corner, count)

    def draw_still(self, pen: Pen) -> None:
        self.key.draw(self._pen_for_key(pen), *self._key_corner, self.misses)
        self.key.draw_scale(self._pen_for_key(pen).faded(self.field), *self._key_corner)
        for index, place in enumerate(self.places()):
            ink = self._pen_for_words(pen, index)
            if ink.visible and not self.announced:
                self.draw_label(ink, index, place)

    def draw_label(self, pen: Pen, index: int, place: Place) -> None:
        """Write the label of the panel at `index` in its `place`, with `pen`."""
        largeness = ease((place.label_size - SMALLEST) / (LARGE_LABEL_SIZE - SMALLEST))
        plain_colour = self.theme.text
        if len(self.runs) > FEW_RUNS:
            plain_colour = mix(self.theme.muted, plain_colour, largeness)
        self.lettering.draw_label(pen, index, place, self.colours[index] if self.colours else plain_colour)

    def draw(self, pen: Pen) -> None:
        if self.key.has_tiles and (ink := self._pen_for_key(pen).faded(self.field)).visible:
            self._count_tiles(ink)
        for index, (panel, place) in enumerate(zip(self.panels, self.places())):
            announcement = self._announcement(index)
            ink = pen.faded(self._opacity(index, OTHERS_GOING) * (1 - (1 - BEHIND_A_LABEL) * announcement))
            if not ink.visible:
                continue
            if self._is_pushed_away(index):
                self._draw_within_room(ink, index, place.plot)
            else:
                self._draw_panel(ink, index, place.plot)
            if self.scored and not panel.has_diverged:
                words_ink = self._pen_for_words(pen, index).faded(self.field)
                self.lettering.draw_scores(words_ink, place, panel.accuracies())
            if self.announced:
                self.draw_label(self._pen_for_words(pen, index), index, self.lettering.announced(place, announcement))

    def _draw_within_room(self, pen: Pen, index: int, plot: Box) -> None:
        if not plot.meets(self._room):
            return
        whole = pen.aside()
        self._draw_panel(whole, index, plot)
        clip = pen.within(self._room).clip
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
        places = axes(scatter.coordinates)
        if self.field < 1:
            pen.fill(plot.corners, self.theme.panel)
        field = self._field(pen, index, axes)
        field.draw(pen.within(plot).faded(self.field), axes)
        scatter.draw_tiles(pen.faded(self.field), places, self.clock.snapshot(panel.run))
        draw_boundary = partial(panel.draw_boundary, pen.faded(self.boundary), field, axes, cased=scatter.is_dense)
        is_on_top = short_side(plot) < SMALL_PANEL or scatter.is_dense
        if not is_on_top:
            draw_boundary()
        self._draw_focus(pen, index, axes)
        rings = self.misses if self.rings_misses else grown * self.misses
        scatter.draw_beyond(pen, axes, self.clock.snapshot(panel.run), rings)
        scatter.draw_misses(pen.faded(rings), places, self.clock.snapshot(panel.run))
        self._draw_points(pen, index, scatter, places)
        if is_on_top:  # or the points would hide it
            draw_boundary()

    def _draw_points(self, pen: Pen, index: int, scatter: Points, places: np.ndarray) -> None:
        scatter.draw(pen, places)

    def _field(self, pen: Pen, index: int, axes: Axes) -> Field:
        panel = self.panels[index]
        if self.opening and self._is_pushed_away(index):  # it is soon gone, so one coarse field does for all the way
            return panel.coarse_field(pen, self.grid.places[index].plot, self.opening.place.plot)
        if not self.fills and not self.opened:
            return visible_field(self.clock.snapshot(panel.run), pen, axes.box)
        return panel.field(pen, axes)

    def _draw_focus(self, pen: Pen, index: int, axes: Axes) -> None:
        """A halo that fades from one row's point to the next."""
        row = round(self.focus)
        if row >= 0 and round(self.focus_panel) in (-1, index):
            row = checked_index(self, "row", row, len(self.runs[index].data.x))
            ink = pen.faded(self.lit * focus_strength(self.focus))
            self.panels[index].draw_halo(ink, axes, row)
