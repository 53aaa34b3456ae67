"""Panels in a frame of any shape."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from xorjax.geometry.box import Box

GAP, STACK_GAP = 64, 28


class Slot(NamedTuple):
    """Room for one panel, with the size that it would like in a 16:9 frame."""

    name: str
    width: float
    height: float
    square: bool = False  # it keeps its proportions, so it has no use for more room in one direction
    strip: bool = False  # it keeps its height
    wide: bool = False  # a square frame gives it a row of its own
    extra: bool = False  # a square frame, which has the least room, leaves it out


Column = Sequence[Slot]


def arrange(columns: Sequence[Column], room: Box) -> dict[str, Box]:
    """Columns of stacked slots side by side, broken into rows where that leaves them larger."""
    ways = []
    for breaks in itertools.product((False, True), repeat=len(columns) - 1):
        edges = [0, *(index for index, broken in enumerate(breaks, 1) if broken), len(columns)]
        ways.append([columns[start:end] for start, end in itertools.pairwise(edges)])
    rows = max(ways, key=lambda way: _scale(way, room))
    wanted = [max(map(_height, row)) for row in rows]
    caps = [_tallest(row, room.width) for row in rows]
    heights = _share(room.height - _row_gaps(rows), wanted, caps)
    boxes: dict[str, Box] = {}
    top = room.y - (sum(heights) + _row_gaps(rows)) / 2
    for row, height in zip(rows, heights):
        boxes |= _fill_row(row, Box(room.left, top, room.width, height))
        top += height + STACK_GAP
    return boxes


def _width(column: Column) -> float:
    return max(slot.width for slot in column)


def _claim(column: Column, paired: bool) -> float:
    """Its share of a row's width. Of two columns, a square gives way last, since it loses height too."""
    return _width(column) * (1.3 if paired and any(slot.square for slot in column) else 1)


def _height(column: Column) -> float:
    return sum(slot.height for slot in column) + STACK_GAP * (len(column) - 1)


def _row_gaps(rows: Sequence[Sequence[Column]]) -> float:
    return STACK_GAP * (len(rows) - 1)


def _across(row: Sequence[Column], width: float) -> float:
    return (width - GAP * (len(row) - 1)) / sum(map(_width, row))


def _scale(rows: Sequence[Sequence[Column]], room: Box) -> float:
    down = (room.height - _row_gaps(rows)) / sum(max(map(_height, row)) for row in rows)
    return min(down, *(_across(row, room.width) for row in rows))


def _tallest(row: Sequence[Column], width: float) -> float:
    """Past this height, a row's panels would only be stretched."""
    if all(slot.strip for column in row for slot in column):
        return max(map(_height, row))
    if len(row) == len(row[0]) == 1 and not row[0][0].square:  # a lone panel rearranges itself
        return 1.4 * width
    rigid = all(any(slot.square for slot in column) for column in row)
    return max(map(_height, row)) * _across(row, width) * (1 if rigid else 1.3)


def _share(total: float, wanted: Sequence[float], caps: Sequence[float]) -> list[float]:
    """`total` in proportion to `wanted`, with what goes over a cap passed on to the others."""
    shares, waiting = list(caps), sorted(range(len(wanted)), key=lambda index: caps[index] / wanted[index])
    for place, index in enumerate(waiting):
        shares[index] = min(caps[index], total * wanted[index] / sum(wanted[other] for other in waiting[place:]))
        total -= shares[index]
    return shares


def _fill_row(row: Sequence[Column], room: Box) -> dict[str, Box]:
    heights = [_stack(column, room.height) for column in row]
    caps = [
        min(
            (slot.width * height / slot.height for slot, height in zip(column, tall) if slot.square), default=room.width
        )
        for column, tall in zip(row, heights)
    ]
    gaps = GAP * (len(row) - 1)
    widths = _share(room.width - gaps, [_claim(column, paired=len(row) == 2) for column in row], caps)
    boxes, left = {}, room.x - (sum(widths) + gaps) / 2
    for column, width, tall in zip(row, widths, heights):
        tall = [
            min(height, 1.08 * width * slot.height / slot.width) if slot.square else height
            for slot, height in zip(column, tall)
        ]
        top = room.y - (sum(tall) + STACK_GAP * (len(column) - 1)) / 2
        for slot, height in zip(column, tall):
            boxes[slot.name] = Box(round(left), round(top), int(width), int(height))
            top += height + STACK_GAP
        left += width + GAP
    return boxes


def _stack(column: Column, height: float) -> list[float]:
    spare = height - STACK_GAP * (len(column) - 1) - sum(slot.height for slot in column if slot.strip)
    flexible = sum(slot.height for slot in column if not slot.strip)
    return [slot.height if slot.strip else max(spare * slot.height / flexible, 60) for slot in column]


def best_grid(room: Box, count: int, trim: float, gap: float, row_gap: float) -> tuple[int, int]:
    """The largest side for `count` squares with `trim` more height each, and the columns that give it."""

    def side(columns: int) -> int:
        rows = -(-count // columns)
        return int(min((room.width + gap) / columns - gap, (room.height + row_gap) / rows - row_gap - trim))

    # Full rows are worth a little size.
    columns = max(
        range(1, count + 1), key=lambda columns: (side(columns) * (1.08 if count % columns == 0 else 1), -columns)
    )
    return max(side(columns), 8), columns
