"""The views of the features scene, laid out for each of its shots."""

from collections.abc import Sequence

from manim import Animation

from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.features.hand_plane import DENOMINATOR, NUMERATOR, HandPlane
from xorjax.views.by_scene.features.weighted_sum import WeightedSum
from xorjax.views.panels.large import LargePanel
from xorjax.views.panels.side_by_side import side_by_side
from xorjax.views.text.table import HEADING_ROW, Table

TABLE = Slot("table", 520, 480)
FORMULA = Slot("equation", 1200, 74, strip=True)
GAUGED_FORMULA = FORMULA._replace(height=140)
SHRUNKEN_PLACES = 2  # decimals, since a penalty leaves weights that one would show as zero


class ByHand:
    """A plane beside its table, the same plane alone, and the score: as a formula, and worked out for each row.

    Args:
        board: The scene that they are for.
        run: A linear model on two inputs and a third feature, with weights that are set by hand.
    """

    def __init__(self, board: Storyboard, run: Run) -> None:
        self.clock = clock = Clock(run)
        room = board.layout_around(HandPlane.SLOT, beside=[TABLE], under=[FORMULA], is_slim=True)
        self.plane = HandPlane(clock, room["plane"], guides=0, field=0, boundary=0, misses=0)
        self.table = Table(clock, room["table"], features=0)
        self.formula = WeightedSum(clock.snapshot, room["equation"], shown=0)
        self._written = self.formula
        start = run.at(0)
        self.workings = [WeightedSum(lambda: start, room["equation"], row) for row in range(len(run.data.y))]
        for working in self.workings:
            working.set(shown=working.as_far_as(len(run.model.features) + 1))
        alone = board.layout_around(HandPlane.SLOT, under=[FORMULA])
        self.wide_plane = HandPlane(clock, alone["plane"], guides=0, field=0, boundary=0, misses=0)

    def heading(self, column: str) -> Anchor:
        """An anchor around the heading of this `column` of the table."""
        cell = self.table.cell(0, column).part.locate
        return self.table.anchor(lambda: cell()._replace(top=cell().top + HEADING_ROW * cell().height))

    def weights_into_asymptote(self, index: int) -> list[tuple[Anchor, Anchor]]:
        """The journeys of two weights into the division that places the asymptote at `index`."""
        return [
            (self.formula.weight(1 - index), self.wide_plane.operand(index, NUMERATOR)),
            (self.formula.weight(2), self.wide_plane.operand(index, DENOMINATOR)),
        ]

    def write(self, board: Storyboard, formula: WeightedSum) -> list[Animation]:
        """A move on `board`, in which `formula` takes the place of the one that is written."""
        earlier = self._written
        self._written = formula
        if self.formula not in (earlier, formula):  # two workings differ only in their numbers
            return board.swap(earlier, formula, run_time=0.5)
        return [*board.show(formula, run_time=0.5), *board.hide(earlier, run_time=0.3)]


class Penalised:
    """Runs side by side, and the first of them large, over its formula.

    Args:
        board: The scene that they are for.
        runs: Linear models that differ in their penalty.
        labels: A heading for each.
    """

    def __init__(self, board: Storyboard, runs: Sequence[Run], labels: Sequence[Writing]) -> None:
        self.both = side_by_side(board, runs, labels, heading=board.words.label("unpenalised"))
        room = board.layout_around(Slot("runs", *HandPlane.SIZE), under=[GAUGED_FORMULA])
        self.plane = LargePanel(self.both.panels, 0, room["runs"])
        self.formula = WeightedSum(self.both.clock.snapshot, room["equation"], places=SHRUNKEN_PLACES, gauge=1)
