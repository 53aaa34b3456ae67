"""The output as a sum of pictures: the bias, and each unit's tile times its weight."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model import hidden_units
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.mixer import Mixer, mixed
from xorjax.views.by_scene.hidden_units.unit_pictures import draw_glow, draw_prediction
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.places import written_anchor
from xorjax.views.planes.units import unit_lines
from xorjax.views.text.unit_sum import MINUS, PLUS, signed_number, written_numbers
from xorjax.words.text import Math, percent

TIMES = Math("med times med", "×")
MOST_COLUMNS = 4
PLACES_OF_A_TIE = 3  # decimals, enough to show any score that is not one
TILE_IN_A_CELL = 0.34  # the most of its width
TYPE_IN_A_CELL = 0.6  # the most of its height

# In design pixels.
LARGEST = 56  # type
LARGEST_TILE = 190
HEAD = 84  # the line of the bias
FOOT = 64  # that of the accuracy
ACCURACY_SIZE = 48
GAP = 14
RIM = 2


class _Grid(NamedTuple):
    """A way to set out the terms."""

    cells: list[Box]
    side: int  # of a tile
    size: int  # of the type


class TileSum(LiveView):
    """The score as its bias and a weighted tile for each unit, over the accuracy of as much as the mixer counts.

    Args:
        clock: Holds how much each unit counts. The weights are those at the end of training.
        units: Those of the last hidden layer that get a tile, from 0. The others share a line.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    clock: Mixer

    emphasis = Numbers(lambda view: np.ones(len(view.units)), "how strongly each unit's term shows")
    weighted = Numbers(lambda view: np.zeros(len(view.units)), "how far each tile has turned into its unit's vote")
    rest = Share(1, "how strongly the line for the other units shows")
    scored = Share(1, "how strongly the accuracy shows")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)
        self.others = [unit for unit in range(self.model.hidden[-1]) if unit not in self.units]
        self._weights, self._bias = self.run.final.layers[-1]
        self._in_letters = False
        self._grid = self._best_grid()
        if self._grid.size < SMALLEST and self.data.outputs > 1:  # a weight for each class does not fit
            self._in_letters = True
            self._grid = self._best_grid()
        self.size = max(self._grid.size, SMALLEST)
        self._factor_width, _ = self._text_widths(self.size)

    def written_weight(self, unit: int) -> list[Writing]:
        """The output's weight for `unit`: a number, one for each class, or a letter if those do not fit."""
        return [symbol("v", unit + 1)] if self._in_letters else written_numbers(self._weights[unit])

    def _factor(self, unit: int) -> list[Writing]:
        if self.data.outputs == 1:
            return [*signed_number(self._weights[unit, 0], PLUS, MINUS), TIMES]
        return [PLUS, *self.written_weight(unit), TIMES]

    def _text_widths(self, size: int) -> tuple[float, float]:
        """The widest weight, and the widest name."""
        factors = max(self.pen.measure(self._factor(unit), size) for unit in self.units)
        return factors, max(self.pen.measure(symbol("h", unit + 1), size) for unit in self.units)

    def _best_grid(self) -> _Grid:
        room = self.box.inset(top=HEAD, bottom=FOOT)
        count = len(self.units) + (1 if self.others else 0)
        text_width = sum(self._text_widths(LARGEST)) / LARGEST

        def grid(columns: int) -> _Grid:
            rows = math.ceil(count / columns)
            height = min(room.height, rows * (LARGEST_TILE + GAP))
            cells = room._replace(height=height).cells(rows * columns, columns)
            _, _, width, pitch = cells[0]
            side = int(min(pitch - GAP, TILE_IN_A_CELL * width))
            return _Grid(cells, side, int(min(LARGEST, TYPE_IN_A_CELL * pitch, (width - side - 3 * GAP) / text_width)))

        return max(map(grid, range(1, MOST_COLUMNS + 1)), key=lambda way: (way.size >= SMALLEST, way.side * way.size))

    def _tile_box(self, unit: int) -> Box:
        cell = self._grid.cells[self.units.index(unit)]
        side = self._grid.side
        return Box(round(cell.left + self._factor_width + GAP), round(cell.y - side / 2), side, side)

    # Anchors

    def tile(self, unit: int) -> Anchor:
        """An anchor around the tile of `unit`."""
        return self.anchor(partial(self._tile_box, unit), partial(self._draw_tile, unit=unit))

    def unit_name(self, unit: int) -> Anchor:
        """An anchor around the name of `unit`."""
        write = partial(self._write_name, unit=unit)
        return written_anchor(self, write)

    # Drawing

    def draw_vote(self, pen: Pen, axes: Axes, unit: int, share: float = 1) -> None:
        """Draw with `pen`, over `axes`, what `unit` alone adds to the output at this `share` of its weight."""
        snapshot = self.run.final
        draw_prediction(pen, axes, mixed(snapshot, tuple(share * self.clock.only([unit], bias=False))))
        pen.within(axes.box).lines(unit_lines(axes, snapshot, unit), self._colour(unit), RIM)

    def draw_still(self, pen: Pen) -> None:
        self._write_bias(pen)
        for unit, emphasis in zip(self.units, self.emphasis):
            ink = pen.faded(emphasis)
            self._write_weight(ink, unit)
            self._draw_tile(ink, unit)
            self._write_name(ink, unit)
        if self.others:
            cell = self._grid.cells[len(self.units)]
            more = self.words.label("more_units", count=len(self.others))
            pen.faded(self.rest).text(more, cell.left, cell.y, self.size, self.theme.muted, fit=cell.width)

    def draw(self, pen: Pen) -> None:
        ink = pen.faded(self.scored)
        y = self._grid.cells[-1].bottom + FOOT - ACCURACY_SIZE / 2
        label = ink.text(self.words.label("accuracy"), 0, y, LABEL, self.theme.muted)
        accuracy = percent(self.clock.metrics(self.run).accuracy)
        ink.text(list(accuracy), label.right + 2 * GAP, y, ACCURACY_SIZE, weight=MEDIUM)

    def _colour(self, unit: int) -> Colour:
        return self.theme.unit(self.units.index(unit))

    def _written_bias(self) -> list[Writing]:
        """A lone bias that picks a class is not written as zero."""
        decides = hidden_units.favoured_by_bias(self.run.final) is not None
        is_slight = self.data.outputs == 1 and abs(self._bias[0]) <= hidden_units.SHOWS_AS_ZERO
        return written_numbers(self._bias, PLACES_OF_A_TIE if decides and is_slight else None)

    def _write_bias(self, pen: Pen) -> None:
        constant: list[Writing] = [Math("b")] if self._in_letters else self._written_bias()
        pen.text([Math("z = med", "z = "), *constant], 0, HEAD / 2, self.size)

    def _write_weight(self, pen: Pen, unit: int) -> None:
        tile = self._tile_box(unit)
        pen.text(self._factor(unit), tile.left - GAP, tile.y, self.size, self._colour(unit), align=1)

    def _write_name(self, pen: Pen, unit: int) -> Box:
        tile = self._tile_box(unit)
        return pen.text(symbol("h", unit + 1), tile.right + GAP, tile.y, self.size, self._colour(unit))

    def _draw_tile(self, pen: Pen, unit: int) -> None:
        axes = Axes(self._tile_box(unit), self.data.extent)
        weighted = float(self.weighted[self.units.index(unit)])
        if weighted:
            self.draw_vote(pen, axes, unit, weighted)
        draw_glow(pen.faded(1 - weighted), axes, self.run.final, unit, self._colour(unit))
        if hidden_units.dead(self.run.final)[unit]:
            pen.text(self.words.label("dead"), axes.box.x, axes.box.y, SMALLEST, self.theme.muted, align=0.5)
        pen.line(axes.box.corners, self._colour(unit), RIM, closed=True)
