"""Where the parts of a network lie when each has a number on it.

Every weight gets a level lane of its own, just before its unit, so that no edge crosses a number.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box

CURVE_POINTS = 20
LINK_SHARE = 0.58  # of the spare width, what a link gets against a layer of weights
LAST_LINK_SHARE = 0.2  # the same for the last, which has nothing on it
GATHERING_SHARE = 0.36  # of a layer's curves, the part after its lanes

# In design pixels.
LEAST_LINK = 20
LEAST_CURVES = 64
WIDEST_LINK = 170
NODE_LABELS = 86  # the room for a name over a node and a gradient under it
LOWEST_NODE = 44
WIDEST_LANE_PITCH = 130


class ColumnSize(NamedTuple):
    """What a column of nodes needs.

    Args:
        nodes: How many it has.
        width: That of each.
        lanes: How many lead into each. With none, a node is linked straight to the column before.
        lane_length: That of their level part.
    """

    nodes: int
    width: float
    lanes: int = 0
    lane_length: float = 0


class Lanes:
    """Columns of nodes, spread over a box from left to right.

    Args:
        columns: What each needs.
        box: The room for them all.

    Attributes:
        nodes: For each column, its nodes' boxes from the top down.
        spare: The width that is left over once each gap has its least. It is negative if they do not fit.
    """

    def __init__(self, columns: Sequence[ColumnSize], box: Box) -> None:
        self.columns = columns
        self.box = box
        least = np.array([each.lane_length + LEAST_CURVES if each.lanes else LEAST_LINK for each in columns[1:]])
        self.spare = box.width - sum(each.width for each in columns) - least.sum()
        has_lanes = np.array([each.lanes > 0 for each in columns[1:]])
        shares = np.where(has_lanes, 1, LINK_SHARE)
        shares[-1] = LAST_LINK_SHARE
        gaps = np.where(has_lanes, least, np.minimum(least + self.spare * shares / shares.sum(), WIDEST_LINK))
        gaps += has_lanes * (self.spare + least.sum() - gaps.sum()) / has_lanes.sum()

        pitch = box.height / max(each.nodes for each in columns)
        height = max(min(pitch - NODE_LABELS, *(each.width for each in columns)), LOWEST_NODE)
        self.nodes: list[list[Box]] = []
        left = box.left
        for column, gap in zip(columns, [*gaps, 0]):
            middles = box.top + box.height * (np.arange(column.nodes) + 0.5) / column.nodes
            self.nodes.append([Box(left, y - height / 2, column.width, height) for y in middles.tolist()])
            left += column.width + gap

    def lane_pitch(self, column: int) -> float:
        """The distance between two lanes into `column`."""
        size = self.columns[column]
        return min(self.box.height / (size.nodes * size.lanes), WIDEST_LANE_PITCH)

    def lane(self, column: int, node: int, lane: int) -> Box:
        """The level part of one `lane` into a `node` of `column`, as a box with no height."""
        size = self.columns[column]
        target = self.nodes[column][node]
        curves = target.left - self.nodes[column - 1][0].right - size.lane_length
        y = target.y + self.lane_pitch(column) * (lane - (size.lanes - 1) / 2)
        return Box(target.left - GATHERING_SHARE * curves - size.lane_length, y, size.lane_length, 0)

    def edge(self, column: int, node: int, lane: int, source: int | None) -> np.ndarray:
        """The whole way along a lane.

        Args:
            column: The one that it leads into.
            node: Which of that column's.
            lane: Which of that node's.
            source: The node of the column before that it comes from. Without one, it starts at its level part.
        """
        level = self.lane(column, node, lane)
        target = self.nodes[column][node]
        gathering = _curve((level.right, level.y), (target.left, target.y))
        if source is None:
            return np.vstack([(level.left, level.y), gathering])
        start = self.nodes[column - 1][source]
        return np.vstack([_curve((start.right, start.y), (level.left, level.y)), gathering])

    def link(self, column: int, source: int) -> np.ndarray:
        """The way into a `column` with no lanes, from the node at `source` of the column before."""
        start = self.nodes[column - 1][source]
        targets = self.nodes[column]
        end = targets[min(source, len(targets) - 1)]
        return _curve((start.right, start.y), (end.left, end.y))


def _curve(start: tuple[float, float], end: tuple[float, float]) -> np.ndarray:
    """An S-shaped curve that is level at both ends."""
    along = np.linspace(0, 1, CURVE_POINTS if start[1] != end[1] else 2)
    shares = np.column_stack([along, (1 - np.cos(np.pi * along)) / 2])
    return start + shares * np.subtract(end, start)


def pill(box: Box) -> np.ndarray:
    """The outline of `box` with round ends. A square's is a circle."""
    radius = min(box.width, box.height) / 2
    angles = np.linspace(-np.pi / 2, np.pi / 2, 2 * CURVE_POINTS)
    right_end = radius * np.column_stack([np.cos(angles), np.sin(angles)]) + (box.width / 2 - radius, 0)
    return np.vstack([right_end, -right_end]) + np.array([box.x, box.y])
