"""Several runs on one clock: labelled panels and a shared chart. Many scenes tell a story around this."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.features import Feature, parse_features
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.recipe.variation import display_value
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.story.slots import FULL_WIDTH
from xorjax.story.storyboard import Storyboard
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.parts.live import FEW_RUNS
from xorjax.views.parts.notation import notation
from xorjax.views.planes.multiples import Multiples
from xorjax.words import Words
from xorjax.words.text import Text, short

MOST_IN_A_ROW = 4
FEWEST_ACROSS_A_FRAME = 3  # fewer leave room for the chart beside them
MOST_FEATURES_LISTED = 5
MOST_INPUTS_NAMED = 9  # a label is written without the data, so it allows for x1 to x9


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
        """Bring the chart onto `board`, under panels that were `enlarged` without it."""
        return [*board.show(self.chart), self.panels.to(0.7, enlarged=0)]

    @property
    def views(self) -> tuple[Multiples, LossChart]:
        return self.panels, self.chart


def side_by_side(
    board: Storyboard,
    runs: Sequence[Run],
    labels: Sequence[Writing],
    order: Sequence[int] = range(FEW_RUNS),
    **chart_options: Any,
) -> SideBySide:
    """Lay out a panel for each run, and their chart. The panels start bare: `reveal` and `judge` fill them in.

    Args:
        board: The scene that they are for.
        runs: Those to compare.
        labels: A heading for each.
        order: Each run's place among the theme's colours.
        **chart_options: For the LossChart.
    """
    clock = Clock(*runs)
    colours = [board.look.theme.unit(place) for place in order[: len(runs)]]
    room = _layout(board, len(runs))
    panels = Multiples(clock, labels, room["runs"], colours=colours, scored=True, field=0, boundary=0, misses=0)
    chart = LossChart(clock, room["loss"], colours=colours, **chart_options)
    return SideBySide(clock, panels, chart)


def _layout(board: Storyboard, count: int) -> dict[str, Box]:
    if board.square and count <= MOST_IN_A_ROW:
        return board.layout([Slot("runs", 972, 480), Slot("loss", 972, 210)])
    if not board.landscape:
        return board.layout([Slot("runs", 972, 1000), Slot("loss", 972, 420, extra=True)])
    if FEWEST_ACROSS_A_FRAME <= count <= MOST_IN_A_ROW:
        return board.layout([Slot("runs", FULL_WIDTH, 520), Slot("loss", FULL_WIDTH, 230)])
    return board.layout(Slot("runs", 1150, 760), Slot("loss", 510, 760))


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
