"""Bars that are seen to be counted: each seed has a place in its setting's column, and moves to make the bar."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.tally import Tally, wilson_interval
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.tween import ease, window
from xorjax.views.charts.bars import Bars
from xorjax.views.parts.badge import draw_badge, draw_badges
from xorjax.views.parts.easing import in_turn

SEED_SHARE = 0.44  # a seed's radius, against the side of its place
SOCKET_SHARE = 0.4  # an untried seed's, against that
ONE_JOURNEY = 1.5  # how long a seed is under way, against the wait from the first to the last
SEEDS_GOING = (0.3, 0.9)  # the stretch of a bar's growth in which it takes the place of its seeds
CHART_COMING = (0.15, 0.55)  # the stretch of the gathering in which the chart comes
DOT_OPACITY = 0.45
BELOW_LEVEL = 0.55  # how far the bars dim under the lowest one's level

# In design pixels.
DOT_RADIUS = 4  # of a seed at its accuracy
LEVEL_WIDTH = 3
LEVEL_DASH = (10, 12)


class SeedBars(Bars):
    """A bar for each setting: the share of its seeds that pass or, where that is out of reach, their median accuracy.

    Args:
        labels: One below each bar.
        tallies: How each setting's seeds ended.
        heading: The line above the chart.
        box: Its size and its place from the frame's centre, in design pixels.
        **options: As for Bars.

    Attributes:
        counts: Whether the bars are shares of the seeds.
        known: Seeds that are on screen already. By a bar's index and the seed's, its badge's box in the frame.
    """

    gathered = Share(1, "how far the known seeds have flown to their places, as the chart comes in around them")
    tried = Numbers(lambda view: np.zeros(len(view.labels)), "how many of each setting's seeds show how they ended")
    ranked = Numbers(lambda view: np.zeros(len(view.labels)), "how far each setting's seeds have moved into order")
    level = Share(0, "how far a line has run across at the height of the lowest bar")

    def __init__(
        self, labels: Sequence[Writing], tallies: Sequence[Tally], heading: Writing, box: Box, **options: Any
    ) -> None:
        counts = all(tally.within_reach for tally in tallies)
        if counts:
            heights = [float(tally.passed.mean()) for tally in tallies]
            intervals = [wilson_interval(tally.passed) for tally in tallies]
        else:
            ranges = [tally.accuracy_range for tally in tallies]
            heights = [median for _, median, _ in ranges]
            intervals = [(low, high) for low, _, high in ranges]
        super().__init__(labels, heights, heading, box, intervals=intervals, grown=0, **options)
        self.tallies = tallies
        self.counts = counts
        self.colour = self.theme.right if counts else self.theme.accent
        self.known: Mapping[tuple[int, int], Box] = {}
        self._strokes: dict[Hashable, Any] = {}

        self.seed_count = len(tallies[0].seeds)
        track = self._track(self._columns()[0])
        full_rows = [across for across in range(1, self.seed_count + 1) if self.seed_count % across == 0]
        self.across = max(full_rows, key=partial(self._side, track))
        self.radius = SEED_SHARE * self._side(track, self.across)

    def _side(self, track: Box, across: int) -> float:
        return min(track.width / across, track.height * across / self.seed_count)

    @property
    def is_clearly_rising(self) -> bool:
        """Whether the last bar's whiskers lie wholly above the first's."""
        assert self.intervals is not None
        return min(self.intervals[-1]) > max(self.intervals[0])

    def up_to(self, index: int) -> np.ndarray:
        """A target for `tried`, `ranked` or `grown` that takes in the bars as far as the one at `index`."""
        return np.where(np.arange(len(self.labels)) <= index, 1.0, 0.0)

    def column(self, index: int) -> Anchor:
        """An anchor around all the places of the setting at `index`."""
        return self.anchor(lambda: self._track(self._columns()[index]))

    def sockets(self, index: int) -> np.ndarray:
        """The places in the column at `index`, (seeds, 2), row by row from the bottom."""
        track = self._track(self._columns()[index])
        rows, columns = np.divmod(np.arange(self.seed_count), self.across)
        pitch = np.array([track.width / self.across, -track.height * self.across / self.seed_count])
        return (track.left, track.bottom) + (np.column_stack([columns, rows]) + 0.5) * pitch

    def seed_places(self, index: int) -> np.ndarray:
        """Where each seed of the setting at `index` is now. Ticks sink to the bottom, or each goes to its accuracy."""
        tally = self.tallies[index]
        starts = self.sockets(index)
        ends = starts.copy()
        if self.counts:
            ends[tally.passed] = starts[: tally.passed.sum()]
        else:
            plot = self._plot()
            accuracy = tally.test_accuracy if tally.tested else tally.accuracy
            ends[~tally.diverged, 1] = plot.bottom - plot.height * accuracy[~tally.diverged]
        return starts + in_turn(self.ranked[index], self.seed_count, ONE_JOURNEY)[:, None] * (ends - starts)

    def _begun(self, index: int) -> float:
        return float(ease(2 * self.tried[index]))

    def draw(self, pen: Pen) -> None:
        super().draw(pen.faded(window(*CHART_COMING, self.gathered)))
        if self.gathered < 1:
            self._draw_gathering(pen)

    def _draw_gathering(self, pen: Pen) -> None:
        home = self.in_frame(self.box)
        shares = in_turn(self.gathered, len(self.known), ONE_JOURNEY)
        for ((index, seed), badge), share in zip(self.known.items(), shares):
            start = badge._replace(left=badge.left - home.left, top=badge.top - home.top)
            x, y = self.sockets(index)[seed]
            box = start.towards(Box.around_point(x, y, self.radius), share)
            draw_badge(pen, box.x, box.y, box.width / 2, self.tallies[index].passed[seed])

    def _draw_bar(self, pen: Pen, index: int, column: Box) -> None:
        super()._draw_bar(pen, index, column)
        state = (self.tried[index], self.ranked[index], self.grown[index], self.gathered == 1)
        pen.cached(self._strokes, index, partial(self._draw_seeds, index=index), state=state)
        if self.level:
            self._draw_level(pen, index, column)

    def _draw_seeds(self, pen: Pen, index: int) -> None:
        tally = self.tallies[index]
        is_shown = np.arange(self.seed_count) < self.tried[index] * self.seed_count
        if self.gathered == 1:
            is_shown[[seed for bar, seed in self.known if bar == index]] = True
        places = self.seed_places(index)
        socket = Mark(CIRCLE, SOCKET_SHARE * self.radius, self.theme.rule, self.theme.rule, 0)
        pen.marks(places[~is_shown], [socket])
        failed = ~tally.passed if self.counts else tally.diverged
        draw_badges(pen.faded(1 - ease(2 * self.ranked[index])), places[is_shown & failed], self.radius, solved=False)
        ink = pen.faded(1 - window(*SEEDS_GOING, self.grown[index]))
        if self.counts:
            draw_badges(ink, places[is_shown & ~failed], self.radius, solved=True)
        else:
            radius = self.radius + self.ranked[index] * (min(DOT_RADIUS, self.radius) - self.radius)
            dot = Mark(CIRCLE, float(radius), self.theme.text, self.theme.text, 0)
            ink.faded(DOT_OPACITY).marks(places[is_shown & ~failed], [dot])

    def _draw_level(self, pen: Pen, index: int, column: Box) -> None:
        """What the bar gains on the lowest stays bright."""
        plot = self._plot()
        reached = plot.left + self.level * plot.width
        y = plot.bottom - plot.height * min(self.heights)
        under = self._bar_box(index, column).overlap(Box(plot.left, y, reached - plot.left, plot.bottom - y))
        if under.width and under.height:
            pen.faded(BELOW_LEVEL).fill(under.corners, self.theme.panel)
        if index == len(self.labels) - 1:
            pen.line([(plot.left, y), (reached, y)], self.theme.text, LEVEL_WIDTH, LEVEL_DASH)
