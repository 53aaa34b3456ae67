"""Panels in a frame of any shape."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from xorjax.geometry.box import Box

# In design pixels.
GAP = 64  # between columns
STACK_GAP = 28  # between rows, and between the panels of a column
LEAST_HEIGHT = 60  # of a panel
LEAST_SIDE = 8  # of a square in a grid

# The most that a panel's height may be stretched by.
STRETCH = 1.3
SQUARE_STRETCH = 1.08

TALLEST_LONE_PANEL = 1.4  # against its width
SQUARE_CLAIM = 1.3  # what a square's width counts for, when two columns share a row
MOST_FOR_COMPANIONS = 0.4  # of the room, beside or under the subject
FULL_ROWS_BONUS = 1.08  # a grid with no short row is worth a little size


class Slot(NamedTuple):
    """Room for one panel.

    Args:
        name: The panel's name.
        width: The width that it would like in a 16:9 frame, in design pixels.
        height: The height, likewise.
        square: It keeps its proportions, so it has no use for more room in one direction.
        strip: It keeps its height.
        wide: A square frame gives it a row of its own.
        extra: A square frame, which has the least room, leaves it out.
    """

    name: str
    width: float
    height: float
    square: bool = False
    strip: bool = False
    wide: bool = False
    extra: bool = False


Column = Sequence[Slot]


def arrange(columns: Sequence[Column], room: Box) -> dict[str, Box]:
    """Each slot's box in `room`, by name. `columns` stand side by side, or in rows where that leaves them larger."""
    rows = max(_ways_to_break(columns), key=lambda way: _scale(way, room))
    wanted = [max(map(_height, row)) for row in rows]
    caps = [_tallest(row, room.width) for row in rows]
    heights = _share(room.height - _row_gaps(rows), wanted, caps)
    boxes: dict[str, Box] = {}
    top = room.y - (sum(heights) + _row_gaps(rows)) / 2
    for row, height in zip(rows, heights):
        boxes |= _fill_row(row, Box(room.left, top, room.width, height))
        top += height + STACK_GAP
    return boxes


def around(subject: str, beside: Column, under: Column, room: Box, *, is_wide: bool) -> dict[str, Box]:
    """Boxes in which one panel takes all of `room` that its companions can spare.

    Args:
        subject: That panel's name.
        beside: Companions that stand in a column at its right, as wide as they ask. In a frame that is not wide,
            they go under it.
        under: Companions that get a row each at the bottom, as high as they ask.
        room: What they all fill.
        is_wide: Whether the frame is much wider than it is high.
    """
    boxes = {}
    for slot in reversed(under):
        boxes[slot.name] = room.inset(top=room.height - slot.height)
        room = room.inset(bottom=slot.height + STACK_GAP)
    if beside and is_wide:
        width = round(min(_width(beside), MOST_FOR_COMPANIONS * room.width))
        boxes |= _fill_row([beside], room.inset(left=room.width - width))
        room = room.inset(right=width + GAP)
    elif beside:
        most = MOST_FOR_COMPANIONS * room.height
        columns = [beside] if _height(beside) <= most else [[slot] for slot in beside]
        height = round(min(max(map(_height, columns)), most))
        boxes |= _fill_row(columns, room.inset(top=room.height - height))
        room = room.inset(bottom=height + STACK_GAP)
    return boxes | {subject: room}


def _ways_to_break(columns: Sequence[Column]) -> list[list[Sequence[Column]]]:
    """Every way to break `columns` into rows, in order."""
    ways = []
    for breaks in itertools.product((False, True), repeat=len(columns) - 1):
        edges = [0, *(index for index, broken in enumerate(breaks, 1) if broken), len(columns)]
        ways.append([columns[start:end] for start, end in itertools.pairwise(edges)])
    return ways


def _width(column: Column) -> float:
    return max(slot.width for slot in column)


def _claim(column: Column, paired: bool) -> float:
    """Its share of a row's width. Of two columns, a square gives way last, since it loses height too."""
    return _width(column) * (SQUARE_CLAIM if paired and any(slot.square for slot in column) else 1)


def _height(column: Column) -> float:
    return sum(slot.height for slot in column) + STACK_GAP * (len(column) - 1)


def _row_gaps(rows: Sequence[Sequence[Column]]) -> float:
    return STACK_GAP * (len(rows) - 1)


def _across(row: Sequence[Column], width: float) -> float:
    """The scale at which `row` just fills `width`."""
    return (width - GAP * (len(row) - 1)) / sum(map(_width, row))


def _scale(rows: Sequence[Sequence[Column]], room: Box) -> float:
    """The largest scale at which `rows` fit in `room`."""
    down = (room.height - _row_gaps(rows)) / sum(max(map(_height, row)) for row in rows)
    return min(down, *(_across(row, room.width) for row in rows))


def _tallest(row: Sequence[Column], width: float) -> float:
    """Past this height, a row's panels would only be stretched."""
    if all(slot.strip for column in row for slot in column):
        return max(map(_height, row))
    if len(row) == len(row[0]) == 1 and not row[0][0].square:  # a lone panel rearranges itself
        return TALLEST_LONE_PANEL * width
    rigid = all(any(slot.square for slot in column) for column in row)
    return max(map(_height, row)) * _across(row, width) * (1 if rigid else STRETCH)


def _share(total: float, wanted: Sequence[float], caps: Sequence[float]) -> list[float]:
    """`total` in proportion to `wanted`, with what goes over a cap passed on to the others."""
    shares = list(caps)
    waiting = sorted(range(len(wanted)), key=lambda index: caps[index] / wanted[index])
    for place, index in enumerate(waiting):
        shares[index] = min(caps[index], total * wanted[index] / sum(wanted[other] for other in waiting[place:]))
        total -= shares[index]
    return shares


def _fill_row(row: Sequence[Column], room: Box) -> dict[str, Box]:
    stacks = [_stack(column, room.height) for column in row]
    claims = [_claim(column, paired=len(row) == 2) for column in row]
    caps = [_widest(column, heights, room.width) for column, heights in zip(row, stacks)]
    gaps = GAP * (len(row) - 1)
    widths = _share(room.width - gaps, claims, caps)
    boxes = {}
    left = room.x - (sum(widths) + gaps) / 2
    for column, width, offered in zip(row, widths, stacks):
        heights = [_height_taken(slot, width, height) for slot, height in zip(column, offered)]
        top = room.y - (sum(heights) + STACK_GAP * (len(column) - 1)) / 2
        for slot, height in zip(column, heights):
            boxes[slot.name] = Box(round(left), round(top), int(width), int(height))
            top += height + STACK_GAP
        left += width + GAP
    return boxes


def _widest(column: Column, heights: Sequence[float], otherwise: float) -> float:
    """The most width that a column's squares can use at these heights."""
    widths = [slot.width * height / slot.height for slot, height in zip(column, heights) if slot.square]
    return min(widths, default=otherwise)


def _height_taken(slot: Slot, width: float, offered: float) -> float:
    if slot.square:
        return min(offered, SQUARE_STRETCH * width * slot.height / slot.width)
    return offered


def _stack(column: Column, height: float) -> list[float]:
    """Each slot's part of `height`."""
    spare = height - STACK_GAP * (len(column) - 1) - sum(slot.height for slot in column if slot.strip)
    flexible = sum(slot.height for slot in column if not slot.strip)
    return [slot.height if slot.strip else max(spare * slot.height / flexible, LEAST_HEIGHT) for slot in column]


def best_grid(room: Box, count: int, trim: float, gap: float, row_gap: float) -> tuple[int, int]:
    """The largest side for a grid of squares, and the number of columns that gives it.

    Args:
        room: What the grid must fit in.
        count: How many squares.
        trim: The height that each needs besides, as for its label.
        gap: The space between two columns.
        row_gap: The space between two rows.
    """

    def side(columns: int) -> int:
        rows = math.ceil(count / columns)
        return int(min((room.width + gap) / columns - gap, (room.height + row_gap) / rows - row_gap - trim))

    def merit(columns: int) -> float:
        return side(columns) * (FULL_ROWS_BONUS if count % columns == 0 else 1)

    columns = max(range(1, count + 1), key=merit)  # of equals, the fewest
    return max(side(columns), LEAST_SIDE), columns
