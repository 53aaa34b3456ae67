"""Several runs on one clock: labelled panels and a shared chart. Many scenes tell a story around this."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from manim import Animation

from xorjax.geometry.layout import Slot
from xorjax.model.features import parse_features
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.recipe.variation import display_value
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.story.storyboard import Storyboard
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.parts.notation import notation
from xorjax.views.planes.multiples import Multiples
from xorjax.words import Words
from xorjax.words.text import Text, short


class SideBySide(NamedTuple):
    clock: Clock
    panels: Multiples
    chart: LossChart

    def reveal(self) -> Tween:
        return self.panels.to(0.8, field=1, boundary=1, misses=1)

    def judge(self) -> Tween:
        return self.panels.to(0.6, solved=1, stuck=1)

    def make_room(self, board: Storyboard) -> list[Animation]:
        """Bring the chart in, under panels that were `enlarged` without it."""
        return [*board.show(self.chart), self.panels.to(0.7, enlarged=0)]

    @property
    def views(self) -> tuple[Multiples, LossChart]:
        return self.panels, self.chart


def side_by_side(
    board: Storyboard,
    runs: Sequence[Run],
    labels: Sequence[Writing],
    order: Sequence[int] = range(6),
    **chart_options: Any,
) -> SideBySide:
    """The panels start bare, with their fields, boundaries and marks still to come. `order` picks their colours."""
    clock, colours = Clock(*runs), list(map(board.look.theme.unit, order[: len(runs)]))
    if board.square and len(runs) <= 4:
        room = board.layout([Slot("runs", 972, 480), Slot("loss", 972, 210)])
    elif not board.landscape:
        room = board.layout([Slot("runs", 972, 1000), Slot("loss", 972, 420, extra=True)])
    elif len(runs) in (3, 4):
        room = board.layout([Slot("runs", 1728, 520), Slot("loss", 1728, 230)])
    else:
        room = board.layout(Slot("runs", 1150, 760), Slot("loss", 510, 760))
    panels = Multiples(clock, labels, room["runs"], colours=colours, scored=True, field=0, boundary=0, misses=0)
    return SideBySide(clock, panels, LossChart(clock, room["loss"], colours=colours, **chart_options))


def setting_label(option: str, value: Any, words: Words) -> Text:
    """One value of a varied option, as a heading."""
    shown = display_value(value)
    if option == "hidden":
        key = "no_layer" if not value else "one_unit" if value == (1,) else "width"
        return words.label(key, units=" + ".join(map(str, value)))
    if option == "features" and "poly" not in value.lower() and len(features := parse_features(value, 9)) <= 5:
        return tuple(span for feature in features for span in (", ", notation(feature)))[1:]
    if option in ("activation", "optimizer") and isinstance(value, str):
        return words.name_of(value)
    if option in ("data", "features", "loss"):
        return (str(shown),)
    name = words.label(f"option_{option}") if option in ("lr", "l1", "l2") else option.replace("_", " ")
    return words.label("setting", option=name, value=short(shown) if isinstance(shown, float) else str(shown))
