"""Where the panels of small multiples stand, and their chart. All sizes are in design pixels."""

import math
from collections.abc import Iterator
from functools import cached_property

from xorjax.geometry.box import Box
from xorjax.geometry.layout import LEAST_SIDE
from xorjax.paint.typeset import SMALLEST
from xorjax.views.panels.lettering import LARGE_LABEL_SIZE, Lettering, Place
from xorjax.views.parts.live import FEW_RUNS

LEAST_LABELLED = 96  # a smaller panel has no room for a label
GAP_UP_TO = {FEW_RUNS: 28, 16: 24, 36: 16, math.inf: 8}  # between panels, by their count
LABELLED_ROW_GAP = 0.4  # of that, where labels part the rows too

# A panel that fills its cell has a width between these, for a height of 1.
NARROWEST = 0.62
WIDEST = 1.9
FULL_ROWS_BONUS = 1.16  # a grid with no short row is worth some size
LONG_SIDE_WORTH = 0.25  # an exponent: it is mostly the short side that sets how large the points are

# The chart.
CHART_GAP = 44
CHART_SHARE = 0.29  # of the width beside the panels, or of the height under them
WIDE_CHART_SHARE = 0.34  # of the width, where the panels can spare it
HARDLY_SMALLER = 0.96  # they can if they keep this share of their merit
LEAST_CHART = (420, 300)
FLATTEST_CHART = 2.6  # its width, for a height of 1


class PanelGrid:
    """Equal panels in rows, as large as their words leave them.

    Args:
        room: What they may fill.
        count: How many there are.
        columns: How many make a full row.
        lettering: Their words.
        fills: Whether they take the shape of their cells. If not, they are square.
    """

    def __init__(self, room: Box, count: int, columns: int, lettering: Lettering, fills: bool) -> None:
        self.room = room
        self.count = count
        self.columns = columns
        self.rows = math.ceil(count / columns)
        self.lettering = lettering
        self.fills = fills
        self.gap = next(gap for most, gap in GAP_UP_TO.items() if count <= most)
        self._fit(LARGE_LABEL_SIZE if count <= FEW_RUNS else SMALLEST)
        if min(self.width, self.height) < LEAST_LABELLED:
            self._fit(label_size=0)

    def _fit(self, label_size: float) -> None:
        widest = (self.room.width + self.gap) / self.columns - self.gap
        self.trim = self.lettering.trim(widest, label_size)
        self.row_gap = round(LABELLED_ROW_GAP * self.gap) if self.trim.above else self.gap
        tallest = (self.room.height + self.row_gap) / self.rows - self.row_gap - self.trim.above - self.trim.below
        narrowest_shape, widest_shape = (NARROWEST, WIDEST) if self.fills else (1, 1)
        self.width = max(int(min(widest, widest_shape * tallest)), LEAST_SIDE)
        self.height = max(int(min(tallest, widest / narrowest_shape)), LEAST_SIDE)
        words_width = self.lettering.line_width(self.trim.label_size)
        self.cell_width = max(self.width, min(words_width, widest))

    @property
    def merit(self) -> float:
        """How large its pictures look."""
        short, long = sorted((self.width, self.height))
        bonus = FULL_ROWS_BONUS if self.count % self.columns == 0 else 1
        return short * (long / short) ** LONG_SIDE_WORTH * bonus

    @property
    def box(self) -> Box:
        """What it takes of its room."""
        across = self.columns * (self.cell_width + self.gap) - self.gap
        down = self.rows * (self.trim.above + self.height + self.trim.below + self.row_gap) - self.row_gap
        return Box.centred(self.room.x, self.room.y, across, down)

    @cached_property
    def cells(self) -> list[Box]:
        """Each panel with its words, in reading order."""
        return self.box.cells(self.count, self.columns, self.gap, self.row_gap)

    @cached_property
    def places(self) -> list[Place]:
        """Each panel's place, in reading order."""
        return [self._place(index, cell) for index, cell in enumerate(self.cells)]

    def _place(self, index: int, cell: Box) -> Place:
        plot = Box(round(cell.x - self.width / 2), round(cell.top + self.trim.above), self.width, self.height)
        return self.lettering.place(index, plot, self.trim)


def largest_grid(room: Box, count: int, lettering: Lettering, fills: bool) -> PanelGrid:
    """The grid with the best number of columns. The arguments are those of `PanelGrid`."""
    grids = [PanelGrid(room, count, columns, lettering, fills) for columns in range(1, count + 1)]
    return max(grids, key=lambda grid: grid.merit)


def grid_and_chart(room: Box, count: int, lettering: Lettering, fills: bool) -> tuple[PanelGrid, Box]:
    """The largest grid that leaves a well-shaped box for a chart, and that box. Its arguments are a `PanelGrid`'s."""
    ways = [
        _with_chart_beside(room, count, lettering, fills),
        _with_chart_under(room, count, lettering, fills),
        *_with_chart_in_last_row(room, count, lettering, fills),
    ]
    return max(ways, key=lambda way: way[0].merit)


def _with_chart_beside(room: Box, count: int, lettering: Lettering, fills: bool) -> tuple[PanelGrid, Box]:
    least_width, _ = LEAST_CHART
    width = max(CHART_SHARE * room.width, least_width, room.height / 2)
    grid = largest_grid(room.inset(right=width + CHART_GAP), count, lettering, fills)
    more_width = max(WIDE_CHART_SHARE * room.width, width)
    narrower = largest_grid(room.inset(right=more_width + CHART_GAP), count, lettering, fills)
    if narrower.merit >= HARDLY_SMALLER * grid.merit:
        grid = narrower
    grid.room = room._replace(width=grid.box.width)  # the chart gets what the panels have no use for
    return grid, room.inset(left=grid.box.width + CHART_GAP)


def _with_chart_under(room: Box, count: int, lettering: Lettering, fills: bool) -> tuple[PanelGrid, Box]:
    height = max(CHART_SHARE * room.height, room.width / FLATTEST_CHART)
    grid = largest_grid(room.inset(bottom=height + CHART_GAP / 2), count, lettering, fills)
    grid.room = room._replace(height=grid.box.height)
    return grid, room.inset(top=grid.box.height + CHART_GAP / 2)


def _with_chart_in_last_row(
    room: Box, count: int, lettering: Lettering, fills: bool
) -> Iterator[tuple[PanelGrid, Box]]:
    least_width, least_height = LEAST_CHART
    for columns in range(2, min(count, FEW_RUNS)):
        grid = PanelGrid(room, count, columns, lettering, fills)
        cells = grid.box.cells(grid.rows * columns, columns, grid.gap, grid.row_gap)
        if spare := cells[count:]:
            grid.cells = cells[:count]
            chart = Box.enclosing(spare).inset(top=grid.row_gap)
            if least_width <= chart.width <= FLATTEST_CHART * chart.height and chart.height >= least_height:
                yield grid, chart
