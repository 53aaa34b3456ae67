"""A network laid out for one point's numbers: its nodes, a lane for each weight, and the path of the followed one."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.lanes import ColumnSize, Lanes
from xorjax.model.needs import PLANE, require
from xorjax.model.snapshot import Snapshot
from xorjax.model.telling import MOST_LANES, MOST_PLACES, telling_example
from xorjax.model.worked import Weight
from xorjax.paint.pen import Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.view import View
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.worked_columns import Kind, Node, columns_of, left_out, target_of
from xorjax.words.text import decimal

WIDEST_DIGIT = "4"

# In design pixels.
LARGEST_TYPE = 36
TYPE_STEP_DOWN = 6  # from a node's number to a weight's
BREATHING_ROOM = 0.2  # of the width: what the type shrinks to leave for curves and links
WIDE = 1400  # from this width on, there is room for a gradient beside its weight
CLOSE_LANES = 33  # the least pitch at which it is
ROOMY_LANES = 58  # and at which it goes under
KEY_HEIGHT = 40
TEXT_GAP = 8  # between a number and its line or node
LANE_INDENT = 6


class Edge(NamedTuple):
    """A weight, a bias or the remainder of a sum, on its lane.

    Args:
        column: The one that it leads into.
        node: Its place in that column.
        source: The place in the column before that it comes from, if any.
        weight: Which it is. None for a remainder.
        lane: Its level part.
        line: Its whole way.
        order: Its index among the network's edges.
    """

    column: int
    node: int
    source: int | None
    weight: Weight | None
    lane: Box
    line: np.ndarray
    order: int = 0


class LanedNetwork(View):
    """Where things are in a WorkedNetwork, which has the same arguments. It draws nothing."""

    def __init__(self, snapshot: Snapshot, box: Box | None = None, *, rows: Any = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        require([PLANE], snapshot.model, type(self).__name__)
        data = snapshot.model.data
        if rows is None:
            rows = np.flatnonzero(data.in_training)
        elif not len(rows):
            raise InputError(f"{type(self).__name__} needs at least one row")
        else:
            rows = [checked_index(self, "row", row, len(data.x)) for row in rows]
        self.rows = np.asarray(rows)
        is_wide = self.box.width >= WIDE
        lanes = min(int((self.box.height - KEY_HEIGHT) / (CLOSE_LANES if is_wide else ROOMY_LANES)), MOST_LANES)
        self.example = telling_example(snapshot, rows, lanes, MOST_PLACES if is_wide else MOST_PLACES - 1)
        self.columns = columns_of(self.example, self.theme)
        self.wanted = target_of(self.example, self.theme)
        self.left_out = left_out(self.example, self.words)
        is_corner_free = len(self.example.misses) == 1  # for the key
        self.room = self.box if is_corner_free and not self.left_out else self.box.inset(bottom=KEY_HEIGHT)
        self._lay_out()
        edges = [edge for column in range(len(self.columns)) for edge in self._edges_into(column)]
        self.edges = [edge._replace(order=order) for order, edge in enumerate(edges)]
        [self.followed] = [edge for edge in self.edges if edge.weight == self.example.weight]
        self.path = [self._place_on_path(column) for column in range(len(self.columns))]

    def _lay_out(self) -> None:
        """With the largest type that leaves the edges some room."""
        for self.size in range(LARGEST_TYPE, SMALLEST - 1, -2):
            self.layout = Lanes([self._column_size(index) for index in range(len(self.columns))], self.room)
            if self.layout.spare >= BREATHING_ROOM * self.box.width:
                return
        if self.layout.spare < 0:
            raise InputError("the network's numbers are too long for this frame; try --scale, or a wider --size")

    def _column_size(self, index: int) -> ColumnSize:
        _, nodes, layer_index = self.columns[index]
        usual = self.written(-0.88)  # so that all nodes are alike, unless a number is long
        width = max(self.pen.measure(text, self.size) for text in [usual, *(node.value for node in nodes)])
        width += self.size / 2
        if layer_index is None:
            return ColumnSize(len(nodes), width)
        layer = self.example.layers[layer_index]
        size = self._type_on_lanes(index)
        written = np.ix_([*layer.sources, layer.bias], layer.units)
        largest = max(abs(numbers[written]).max() for numbers in self._numbers_on_lanes(layer_index))
        texts: list[Writing] = [re.sub(r"\d", WIDEST_DIGIT, self.written(-largest))]
        if layer.unlisted:
            texts += [self.words.label("more_terms", count=layer.unlisted), self.written(-abs(layer.rest).max())]
        length = max(self.pen.measure(text, size) for text in texts) + TEXT_GAP
        return ColumnSize(
            len(nodes), width, self._lane_count(index), LANE_INDENT + (1 if self._is_roomy(index) else 2) * length
        )

    def _numbers_on_lanes(self, layer: int) -> list[np.ndarray]:
        """All that the lanes of `layer` need room for, each shaped like its weights."""
        worked = self.example.layers[layer]
        return [worked.weights, worked.products, self.example.gradients[layer]]

    def _lane_count(self, column: int) -> int:
        layer = self.example.layers[self.columns[column].layer or 0]
        return len(layer.sources) + 1 + (layer.unlisted > 0)

    def _room_for_a_lane(self, column: int) -> float:
        return self.room.height / (len(self.columns[column].nodes) * self._lane_count(column))

    def _is_roomy(self, column: int) -> bool:
        """Whether a lane's second number goes under its weight, and not beside it."""
        return self._room_for_a_lane(column) >= ROOMY_LANES or self.box.width < WIDE

    def _type_on_lanes(self, column: int) -> int:
        lines = 2 if self._is_roomy(column) else 1
        fitting = self._room_for_a_lane(column) / lines - TEXT_GAP
        return int(max(min(self.size - TYPE_STEP_DOWN, fitting), SMALLEST))

    @property
    def _small_type(self) -> int:
        return max(self.size - TYPE_STEP_DOWN, SMALLEST)

    def _edges_into(self, column: int) -> Iterator[Edge]:
        _, nodes, index = self.columns[column]
        if index is None:
            return
        layer = self.example.layers[index]
        for place, node in enumerate(nodes):
            lanes: list[tuple[int | None, Weight | None]] = [
                (start, Weight(index, source, node.unit)) for start, source in enumerate(layer.sources)
            ]
            if layer.unlisted:
                lanes.append((None, None))
            lanes.append((None, Weight(index, layer.bias, node.unit)))
            for lane, (start, weight) in enumerate(lanes):
                line = self.layout.edge(column, place, lane, start)
                yield Edge(column, place, start, weight, self.layout.lane(column, place, lane), line)

    def _place_on_path(self, column: int) -> int:
        kind, nodes, _ = self.columns[column]
        if kind is Kind.LOSS or (kind is Kind.INPUT and self.followed.column > 1):
            return 0
        if column < self.followed.column:
            return self.followed.source or 0
        if self.example.follows_hidden_unit and kind in (Kind.SCORE, Kind.PROBABILITY):
            return [node.unit for node in nodes].index(self.example.own_output)
        return self.followed.node

    def column_of(self, kind: Kind) -> int:
        """The index of the column of this `kind`."""
        return [column.kind for column in self.columns].index(kind)

    def node_on_path(self, column: int) -> Node:
        """The node in `column` that the path goes through."""
        return self.columns[column].nodes[self.path[column]]

    def edges_into(self, column: int, place: int) -> list[Edge]:
        """The edges into the node at `place` down `column`, from the top."""
        return [edge for edge in self.edges if (edge.column, edge.node) == (column, place)]

    def weight_of(self, edge: Edge) -> float:
        """The weight on `edge`, or 0 for a remainder."""
        return self.entry([layer.weights for layer in self.example.layers], edge)

    def entry(self, by_layer: list[np.ndarray], edge: Edge) -> float:
        """From arrays that are shaped like the weights, `by_layer`, the number for `edge`. 0 for a remainder."""
        if edge.weight is None:
            return 0
        layer, source, unit = edge.weight
        return float(by_layer[layer][source, unit])

    def product_of(self, edge: Edge) -> float:
        """What `edge` adds to its unit's sum."""
        if edge.weight is not None:
            return self.entry([layer.products for layer in self.example.layers], edge)
        _, nodes, layer = self.columns[edge.column]
        return float(self.example.layers[layer or 0].rest[nodes[edge.node].unit])

    def written(self, value: float) -> str:
        """`value` with as many decimals as the other numbers."""
        return decimal(value, self.example.places)

    def colour_of(self, edge: Edge) -> Colour:
        """The colour of the hidden unit at either end of `edge` or, with none, of its output."""
        before = self.columns[edge.column - 1]
        if edge.source is not None and before.kind is Kind.ACTIVATION:
            return before.nodes[edge.source].colour
        return self.columns[edge.column].nodes[edge.node].colour

    def is_on_path(self, column: int, place: int) -> bool:
        """Whether a change in the followed weight involves the node at `place` down `column`."""
        if column < self.followed.column:
            return (column, place) == (self.followed.column - 1, self.followed.source)
        is_own_layer = column == self.followed.column or self.columns[column].kind is Kind.ACTIVATION
        return place == self.followed.node or not is_own_layer

    def _carries_path(self, edge: Edge) -> bool:
        return edge is self.followed or (edge.column > self.followed.column and edge.source == self.followed.node)
