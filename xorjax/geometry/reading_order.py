"""The order in which things on a page are read."""

import math
from collections.abc import Sequence
from typing import TypeVar

from xorjax.geometry.box import Box

Item = TypeVar("Item")


def in_reading_order(placed: Sequence[tuple[Box, Item]], right_to_left: bool) -> list[Item]:
    """Items, each `placed` in a box: row by row, and each row column by column, perhaps from `right_to_left`.

    Those that no empty strip parts keep their order.
    """
    parts = _parted(placed, [(box.top, box.bottom) for box, _ in placed])
    if len(parts) < 2:
        parts = _parted(placed, [(box.left, box.right) for box, _ in placed])
        if right_to_left:
            parts.reverse()
    if len(parts) < 2:
        return [item for _, item in placed]
    return [item for part in parts for item in in_reading_order(part, right_to_left)]


def _parted(items: Sequence[Item], spans: Sequence[tuple[float, float]]) -> list[list[Item]]:
    """`items`, split wherever their `spans` leave a gap."""
    parts: list[list[int]] = []
    reached = -math.inf
    for index, (start, end) in sorted(enumerate(spans), key=lambda each: each[1]):
        if start >= reached:
            parts.append([])
        parts[-1].append(index)
        reached = max(reached, end)
    return [[items[index] for index in sorted(part)] for part in parts]
