"""A small network's tiles and lines, drawn so that units which are the same can all be seen."""

from dataclasses import replace
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part, length_of, points_along
from xorjax.model.flow import flow_of
from xorjax.paint.pen import LABEL, Pen
from xorjax.recipe.theme import Theme
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.mixer import Mixer
from xorjax.stage.tween import Tween, ease, fade_in, steady
from xorjax.story.direction import STAGGER
from xorjax.views.charts.network_diagram import NetworkDiagram
from xorjax.views.charts.network_layout import NODE_RADIUS, NetworkLayout
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.plate import draw_backing
from xorjax.views.planes.units import UnitPlane, unit_lines
from xorjax.words.text import decimal

PINK_UNIT = 2  # the theme's colour for this unit is too like the gradient's
HEAVIEST = 2.0  # the weight of the thickest edge: the same for every run, so that one can take over from another
GRADIENT_PLACES = 3
LANDING = 0.08  # the share of the flights' time in which a line takes over from its copy
ARRIVING = (0.75, 1)  # the stretch of the gradient's way in which its number comes

# In design pixels.
LINE_WIDTH = 4
BRAID_WIDTH = 9
BRAID_DASH = 26
SPARK_RADIUS = 9
TAG_HEIGHT = 34
TAG_DROP = 2  # from a tile to a number under it
TAG_GAP = 12  # between a tile and a number beside it
ROOM_BESIDE = 110  # from the inputs to the tiles, in which a number fits


def _without_pink(theme: Theme) -> Theme:
    return replace(theme, units=theme.units[:PINK_UNIT] + theme.units[PINK_UNIT + 1 :])


def _has_room_beside(tile: Box) -> bool:
    return tile.left - 2 * NODE_RADIUS >= ROOM_BESIDE


class TwinNetwork(NetworkDiagram):
    """The gradient runs back to each tile. Its size for the weights that lead in is then written by the tile.

    Its `clock`, `box` and `attributes` are those of a NetworkDiagram.
    """

    returned = Share(1, "how far back the gradient has come")

    def __init__(self, clock: Mixer, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.theme = _without_pink(self.theme)
        self.units = [list(range(len(self.units[0])))]  # in order, since none matters more than another
        self._heaviest = HEAVIEST

    def _lay_out(self, room: Box, counts: list[int]) -> NetworkLayout:
        usual = NetworkLayout(room, counts)
        if _has_room_beside(usual.tiles[0][0]):
            return usual
        return NetworkLayout(room, counts, under_tiles=TAG_HEIGHT)  # for the last tile's number

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        arrived = fade_in(*ARRIVING, self.returned)
        sizes = np.linalg.norm(flow_of(self.clock.unmixed()).gradients[0], axis=0)
        for unit, tile in enumerate(self.layout.tiles[0]):
            if self.returned:
                self._draw_sparks(pen.faded(1 - arrived), unit)
            self._write_size(pen.faded(arrived), tile, sizes[unit])

    def _draw_sparks(self, pen: Pen, unit: int) -> None:
        for output in self.outputs:
            way = self.layout.edge(1, unit, output)[::-1]
            passed = first_part(way, min(self.returned / ARRIVING[0], 1))
            pen.line(passed, self.theme.gradient, BRAID_WIDTH)
            pen.dot(passed[-1], SPARK_RADIUS, self.theme.gradient)

    def _write_size(self, pen: Pen, tile: Box, size: float) -> None:
        digits = [*decimal(size, GRADIENT_PLACES)]
        tag = self._tag_box(tile, pen.measure(digits))
        draw_backing(pen, tag)
        pen.text(digits, tag.x, tag.y, LABEL, self.theme.gradient, align=0.5, weight=MEDIUM)

    def _tag_box(self, tile: Box, width: float) -> Box:
        """Beside the tile, at the corner that its edges keep away from. In a narrow diagram, under it."""
        if not _has_room_beside(tile):
            return Box.centred(tile.x, tile.bottom + TAG_HEIGHT / 2 + TAG_DROP, width, TAG_HEIGHT)
        top = tile.top if tile.y < self.box.y else tile.bottom - TAG_HEIGHT
        return Box(tile.left - TAG_GAP - width, top, width, TAG_HEIGHT)


class TwinPlane(UnitPlane):
    """Each unit's line. While they lie on each other they are braided, so that each has its turn on top.

    Its `clock`, `box` and `attributes` are those of a UnitPlane.
    """

    braided = Share(1, "how strongly the braid shows")

    def __init__(self, clock: Mixer, box: Box, **attributes: Any) -> None:
        super().__init__(clock, range(clock.run.model.hidden[0]), box, fills=True, **attributes)
        self.theme = _without_pink(self.theme)

    def under(self, unit: int) -> Anchor:
        """An anchor around the part of the plane that a tile shows, where a copy turns into the line of `unit`."""
        square = Box.around(self.axes(self.data.extent.T))
        return self.anchor(lambda: square, lambda pen: self._draw_unit(pen.within(self.axes.box), unit))

    def land(self, run_time: float) -> Tween:
        """Each line shows as its copy lands, during flights that take `run_time` seconds in all."""
        landings = np.linspace(1 - STAGGER, 1, len(self.units))
        return Tween(self, run_time, steady, lines=lambda share: ease(1 + (share - landings) / LANDING))

    def draw_under(self, pen: Pen) -> None:
        for unit, strength in enumerate(self.lines):
            self._draw_unit(pen.faded(strength), unit)
        for unit, strength in enumerate(self.lines):
            self._draw_braid(pen.faded(strength * self.braided), unit)

    def _draw_unit(self, pen: Pen, unit: int) -> None:
        pen.lines(unit_lines(self.axes, self.clock.unmixed(), unit), self.theme.unit(unit), LINE_WIDTH)

    def _draw_braid(self, pen: Pen, unit: int) -> None:
        for line in unit_lines(self.axes, self.clock.unmixed(), unit):
            starts = np.arange(unit * BRAID_DASH, length_of(line), len(self.units) * BRAID_DASH)
            dashes = points_along(line, np.column_stack([starts, starts + BRAID_DASH - BRAID_WIDTH]))
            pen.lines(list(dashes), self.theme.unit(unit), BRAID_WIDTH)
