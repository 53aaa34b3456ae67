"""Where the nodes, tiles and edges of a NetworkDiagram go."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.spacing import middles_down, squares_down
from xorjax.stage.tween import ease

Place = tuple[float, float]

EDGE_SEGMENTS = 14
LAST_GAP = 0.5  # before a lone output, against the others, in which edges cross

# In design pixels.
NODE_RADIUS = 32
WEIGHT_WIDTH = 80  # for the labels beside a tile of the last layer, between which its edges run level
NAME_WIDTH = 44  # the same, where there are several outputs and so only a name
EDGE_PITCH = 9  # between the edges that leave one tile for several outputs
LARGEST_TILE = 170
LEAST_GAP = 12  # down a column
WIDEST_GAP = 110


class NetworkLayout:
    """The middles of the `inputs` and the `outputs`, and a column of `tiles` for each hidden layer.

    Args:
        room: In its view's design pixels.
        counts: How many of each layer are shown, from the inputs to the outputs.
        under_tiles: The height at the foot of the room that the tiles leave free.
    """

    def __init__(self, room: Box, counts: Sequence[int], under_tiles: float = 0) -> None:
        inputs, *hidden, outputs = counts
        self.inputs = _node_places(room, NODE_RADIUS, inputs)
        self.outputs = _node_places(room, room.right - NODE_RADIUS, outputs)
        self._label_width = WEIGHT_WIDTH if outputs == 1 else NAME_WIDTH
        self.tiles = self._tiles(room.inset(bottom=under_tiles), hidden)

    def _tiles(self, room: Box, counts: Sequence[int]) -> list[list[Box]]:
        depth = len(counts)
        spare_width = room.width - 4 * NODE_RADIUS - self._label_width
        fits_down = (room.height + LEAST_GAP) / max(counts) - LEAST_GAP
        fits_across = spare_width / (1.75 * depth + 0.6)  # which leaves the edges about two thirds of a tile
        side = int(min(LARGEST_TILE, fits_down, fits_across))
        gap = (spare_width - side * depth) / (depth + (LAST_GAP if len(self.outputs) == 1 else 1))
        columns = []
        for layer, count in enumerate(counts):
            x = 2 * NODE_RADIUS + (gap + side) * (layer + 1) - side / 2
            columns.append(squares_down(room, x, count, side, side + WIDEST_GAP))
        return columns

    def exit(self, column: int) -> float:
        """How far below the middle of a last tile its edge to the output at `column` leaves."""
        return EDGE_PITCH * (column - (len(self.outputs) - 1) / 2)

    def edge(self, layer: int, row: int, column: int, fineness: int = 1) -> np.ndarray:
        """The way that one weight's edge takes.

        Args:
            layer: Of weights, from 0.
            row: The place of the node or the tile that it leaves.
            column: The place of the one that it reaches.
            fineness: How many times the usual number of segments a curve has.
        """
        if layer < len(self.tiles):
            return self._straight_edge(layer, row, column)
        source = self.tiles[-1][row]
        x, y = self.outputs[column]
        start = np.array([source.right, source.y + self.exit(column)])
        past_labels = np.add(start, (self._label_width, 0))
        return np.vstack([start, past_labels + _s_curve(fineness) * ((x - NODE_RADIUS, y) - past_labels)])

    def _straight_edge(self, layer: int, row: int, column: int) -> np.ndarray:
        """Edges into a hidden layer cross each other, and straight ones are the easiest to follow through that."""
        target = self.tiles[layer][column]
        end = np.array([target.left, target.y])
        if layer:
            source = self.tiles[layer - 1][row]
            return np.array([(source.right, source.y), end])
        outwards = end - self.inputs[row]
        return np.array([self.inputs[row] + NODE_RADIUS * outwards / np.hypot(*outwards), end])


@cache
def _s_curve(fineness: int) -> np.ndarray:
    along = np.linspace(0, 1, EDGE_SEGMENTS * fineness + 1)
    return np.column_stack([along, ease(along)])


def _node_places(room: Box, x: float, count: int) -> list[Place]:
    side = 2 * NODE_RADIUS
    return [(x, y) for y in middles_down(room, count, side, side + WIDEST_GAP)]
