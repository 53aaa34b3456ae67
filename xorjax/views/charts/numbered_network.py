"""How each number of a worked network is written, and how to point at it."""

from collections.abc import Callable
from typing import Any

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.views.charts.laned_network import LANE_INDENT, TEXT_GAP, Edge, LanedNetwork
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.places import written_box
from xorjax.views.parts.worked_columns import Kind

NAME_RISE = 22  # design pixels


class NumberedNetwork(LanedNetwork):
    """The base of WorkedNetwork, which has the same arguments and does the drawing."""

    lit = Share(0, "how much the path from one weight to the loss stands out")

    # Parts to point at. Columns count from the left, and places from the top.

    def node(self, column: int, place: int = 0) -> Anchor:
        """An anchor around the node at `place` down `column`."""
        column, place = self._checked(column, place)
        return self.anchor(lambda: self.layout.nodes[column][place])

    def value(self, column: int, place: int = 0) -> Anchor:
        """An anchor around the number in the node at `place` down `column`."""
        return self._around(self._write_value, *self._checked(column, place))

    def gradient(self, column: int, place: int = 0) -> Anchor:
        """An anchor around the gradient under the node at `place` down `column`."""
        return self._around(self._write_gradient, *self._checked(column, place))

    def slope(self, place: int = 0) -> Anchor:
        """An anchor around the activation's slope at the hidden unit at `place`."""
        _, place = self._checked(self.column_of(Kind.SUM), place)
        return self._around(self._write_slope, place)

    def weight(self, edge: Edge) -> Anchor:
        """An anchor around the weight on `edge`, which is one of `edges`."""
        return self._around(self._write_weight, edge)

    def weight_gradient(self, edge: Edge) -> Anchor:
        """An anchor around the gradient of the weight on `edge`."""
        return self._around(self._write_weight_gradient, edge)

    def label(self) -> Anchor:
        """An anchor around the point's label."""
        return self._around(self._write_label)

    def _checked(self, column: int, place: int) -> tuple[int, int]:
        column = checked_index(self, "column", column, len(self.columns))
        return column, checked_index(self, "node", place, len(self.columns[column].nodes))

    def _around(self, write: Callable[..., Box], *which: Any) -> Anchor:
        def draw(pen: Pen) -> Box:
            return write(pen, *which)

        box = written_box(self, draw)
        return self.anchor(lambda: box, draw)

    # Writing

    def _lit_colour(self, edge: Edge) -> Colour:
        colour = self.colour_of(edge)
        return mix(colour, self.theme.accent, self.lit) if edge is self.followed else colour

    def _write_value(self, pen: Pen, column: int, place: int) -> Box:
        node = self.columns[column].nodes[place]
        box = self.layout.nodes[column][place]
        return pen.text(node.value, box.x, box.y, self.size, node.colour, align=0.5)

    def _write_gradient(self, pen: Pen, column: int, place: int) -> Box:
        return self.write_under(pen, column, place, self.columns[column].nodes[place].gradient, self.theme.gradient)

    def _write_slope(self, pen: Pen, place: int) -> Box:
        column = self.column_of(Kind.SUM)
        node = self.columns[column].nodes[place]
        start = self.layout.nodes[column][place]
        x = (start.right + self.layout.nodes[column + 1][place].left) / 2
        text = "×" + self.written(self.example.slopes[node.unit])
        return pen.text(text, x, start.top - NAME_RISE, self._small_type, node.colour, align=0.5)

    def _write_weight(self, pen: Pen, edge: Edge) -> Box:
        if edge.weight:
            return self.write_on_lane(pen, edge, self.written(self.weight_of(edge)))
        layer = self.example.layers[self.columns[edge.column].layer or 0]
        return self.write_on_lane(pen, edge, self.words.label("more_terms", count=layer.unlisted))

    def _write_weight_gradient(self, pen: Pen, edge: Edge) -> Box:
        return self.write_note(pen, edge, self.written(self.entry(self.example.gradients, edge)), self.theme.gradient)

    def _write_label(self, pen: Pen) -> Box:
        name, value, colour = self.wanted
        return self.write_under(pen, len(self.columns) - 1, 0, (name, f" = {value}"), colour)

    def write_on_lane(self, pen: Pen, edge: Edge, text: Writing) -> Box:
        """With `pen`, write `text` where `edge` has its weight."""
        lane = edge.lane.inset(left=LANE_INDENT)
        right = lane.right if self._is_roomy(edge.column) else lane.x
        colour = self._lit_colour(edge) if edge.weight else self.theme.muted
        size = self._type_on_lanes(edge.column)
        return pen.text(text, right, lane.y - TEXT_GAP, size, colour, align=1, valign=1)

    def write_note(self, pen: Pen, edge: Edge, text: str, colour: Colour | None = None) -> Box:
        """With `pen`, write `text` in `colour` as the second number of `edge`: under its weight, or else beside it."""
        lane = edge.lane
        size = self._type_on_lanes(edge.column)
        if self._is_roomy(edge.column):
            return pen.text(text, lane.right, lane.y + TEXT_GAP, size, colour, align=1, valign=0)
        return pen.text(text, lane.right, lane.y - TEXT_GAP, size, colour, align=1, valign=1)

    def write_under(self, pen: Pen, column: int, place: int, text: Writing, colour: Colour) -> Box:
        """With `pen`, write `text` in `colour` under the node at `place` down `column`."""
        box = self.layout.nodes[column][place]
        return pen.text(text, box.x, box.bottom + 1.5 * TEXT_GAP, self._small_type, colour, align=0.5, valign=0)
