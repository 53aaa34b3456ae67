"""Several runs on one clock: labelled panels and a shared chart. Many scenes tell a story around this.

    trio = side_by_side(self, runs, labels)
    trio.panels.enlarged = 1               # they fill the frame until `make_room` brings the chart
    plane = LargePanel(trio.panels, 0)     # one of them, as large as the frame
    self.show(plane)
    yield self.beat("all", shrink_panel(self, plane, trio.panels))
    yield self.beat("train", trio.make_room(self), trio.reveal(), trio.clock.play(7))
    yield self.beat("result", trio.judge(), grow_panel(self, trio.panels, plane, trio.chart))

`xorjax.views.panels.large` has `LargePanel` and its two moves. To light the point of row 3 in the second panel, set
`panels.focus_panel = 1` and play `panels.to(focus=3)`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.features import Feature, parse_features
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.recipe.variation import display_value
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.story.storyboard import Storyboard
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.panels.large import LargePanel, grow_panel, shrink_panel
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.live import FEW_RUNS
from xorjax.views.parts.notation import notation
from xorjax.words import Words
from xorjax.words.text import Text, short

FAINT_CURVES = (0.3, 0.09)  # the opacity of a few others and of many, while one is picked out
CHART_COMING = 1.6  # seconds
MAKING_ROOM = 1.1
MOST_FEATURES_LISTED = 5
MOST_INPUTS_NAMED = 9  # a label is written without the data, so it allows for x1 to x9

Panels = TypeVar("Panels", bound=Multiples)


class SideBySide(NamedTuple):
    """What `side_by_side` makes, with the moves that scenes share."""

    clock: Clock
    panels: Multiples
    chart: LossChart

    def reveal(self) -> Tween:
        """Show what each model predicts."""
        return self.panels.to(0.8, field=1, boundary=1, misses=1)

    def judge(self) -> Tween:
        """Show the ticks and crosses."""
        return self.panels.to(0.6, solved=1, stuck=1)

    def make_room(self, board: Storyboard) -> list[Animation]:
        """Bring the chart onto `board`, beside panels that were `enlarged` without it."""
        if board.is_left_out(self.chart.place):
            return []
        return [*board.show(self.chart, run_time=CHART_COMING), self.panels.to(MAKING_ROOM, enlarged=0)]

    def large(self, index: int) -> LargePanel:
        """The panel at `index` as a plane in the room of them all. It is clear of a chart beside or under them."""
        place = self.panels.place
        chart = self.chart.place
        grid = self.panels.grid.box
        if self.panels.grid is self.panels.wide_grid:  # one of the two is left out
            return LargePanel(self.panels, index)
        if chart.left >= place.left + grid.right:
            return LargePanel(self.panels, index, place._replace(width=grid.right))
        if chart.top >= place.top + grid.bottom:
            return LargePanel(self.panels, index, place._replace(height=grid.bottom))
        return LargePanel(self.panels, index)

    def grow(self, board: Storyboard, plane: LargePanel, run_time: float = 1.6) -> list[Animation]:
        """One panel grows into `plane` on `board`, in `run_time` seconds. Its curve is lit, if the chart stays."""
        count = len(self.clock.runs)
        few, many = FAINT_CURVES
        emphasis = np.where(np.arange(count) == plane.index, 1, few if count <= FEW_RUNS else many)
        picking = self.chart.to(0.8, emphasis=emphasis)
        return [*grow_panel(board, self.panels, plane, *self._covered_by(plane), run_time=run_time), picking]

    def shrink(self, board: Storyboard, plane: LargePanel) -> list[Animation]:
        """Undo `grow`, with the same `board` and `plane`."""
        return [*shrink_panel(board, plane, self.panels, *self._covered_by(plane)), self.chart.to(0.8, emphasis=1)]

    def _covered_by(self, plane: LargePanel) -> list[LossChart]:
        return [self.chart] if plane.place.meets(self.chart.place) else []

    @property
    def views(self) -> tuple[Multiples, LossChart]:
        return self.panels, self.chart


def side_by_side(
    board: Storyboard,
    runs: Sequence[Run],
    labels: Sequence[Writing],
    order: Sequence[int] = range(FEW_RUNS),
    kind: type[Multiples] = Multiples,
    **chart_options: Any,
) -> SideBySide:
    """Lay out a panel for each run, and their chart. The panels start bare: `reveal` and `judge` fill them in.

    Args:
        board: The scene that they are for.
        runs: Those to compare.
        labels: A heading for each.
        order: Each run's place among the theme's colours.
        kind: `Multiples`, or a subclass.
        **chart_options: For the LossChart.
    """
    clock = Clock(*runs)
    colours = [board.look.theme.unit(place) for place in order[: len(runs)]]
    panels, chart_box = charted_panels(
        board, clock, labels, kind, colours=colours, scored=True, field=0, boundary=0, misses=0
    )
    return SideBySide(clock, panels, LossChart(clock, chart_box, colours=colours, **chart_options))


def charted_panels(
    board: Storyboard,
    clock: Clock,
    labels: Sequence[Writing],
    kind: type[Panels] = Multiples,  # type: ignore[assignment]
    **options: Any,
) -> tuple[Panels, Box]:
    """Panels that fill the frame but for a box for their chart, and that box. Either fills it if the other is left out.

    Args:
        board: The scene, whose panels `runs` and `loss` these are.
        clock: Holds the runs.
        labels: A heading for each.
        kind: `Multiples`, or a subclass.
        **options: For that.
    """
    is_crowded = len(clock.runs) > FEW_RUNS
    box = board.layout_around(Slot("runs", *Multiples.SIZE))["runs"]
    chart_box = board.layout_around(LossChart.SLOT._replace(extra=is_crowded))["loss"]
    is_shared = not board.is_left_out(box) and not board.is_left_out(chart_box)
    panels = kind(clock, labels, box, fills=True, charted=is_shared, **options)
    return panels, panels.chart_box if is_shared else chart_box


def setting_label(option: str, value: Any, words: Words) -> Text:
    """One `value` of a varied `option` as a heading, in the language of `words`."""
    if option == "hidden":
        return _layers_label(value, words)
    if option == "features" and "poly" not in value.lower():
        features = parse_features(value, MOST_INPUTS_NAMED)
        if len(features) <= MOST_FEATURES_LISTED:
            return _listed(features)
    if option in ("activation", "optimizer") and isinstance(value, str):
        return words.name_of(value)
    shown = display_value(value)
    if option in ("data", "features", "loss"):
        return (str(shown),)
    name = words.label(f"option_{option}") if option in ("lr", "l1", "l2") else option.replace("_", " ")
    return words.label("setting", option=name, value=short(shown) if isinstance(shown, float) else str(shown))


def _layers_label(widths: tuple[int, ...], words: Words) -> Text:
    key = {(): "no_layer", (1,): "one_unit"}.get(widths, "width")
    return words.label(key, units=" + ".join(map(str, widths)))


def _listed(features: Sequence[Feature]) -> Text:
    first, *others = map(notation, features)
    listed: Text = (first,)
    for written in others:
        listed += (", ", written)
    return listed
