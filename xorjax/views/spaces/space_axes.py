"""Labelled axes around a 3D view. Labels fade from edge to edge as the camera turns, and never jump."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT
from xorjax.geometry.ticks import ticks
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import CAP_HEIGHT, SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.tween import fade_in
from xorjax.views.parts.axes import Ticks
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.shot import Shot
from xorjax.words.text import Text

MOST_TICKS = 5
LONG_NUMBER = 4  # characters
CLEAR_OF_CORNERS = 0.8  # the middle share of an edge that may have numbers
SHORT_REMARK = re.compile(r"\([^()]{1,18}\)|\b[01] = ")
SYMBOL_PLACE = 0.95  # along an edge, from -1 to 1

# In design pixels.
NAME_SIZE = 30
NAME_GAP = 14
NUMBER_GAP = 13
NUMBERS_HEIGHT = 34
CROWDED = (5, 8)  # the gaps between two numbers over which one of them fades
TICK_LENGTH = 7
WIDEST_NAME = 420
NAME_WRAP = 270  # for one that is spelt out
SPELT_OUT_SIZE = 28
OVER_TIP = 26
OVERHANG = 30  # how far the upright axis's name may reach out of the view
# How long an edge must look before it gets its name, and its numbers.
LENGTH_FOR_NAME = 130
LENGTH_FOR_NUMBERS = 290
LENGTH_FOR_DENSE_NUMBERS = 160
ROOM_AHEAD = 30  # it makes room for them when it is this much shorter


class Axis(NamedTuple):
    """One axis of a 3D view."""

    name: Text
    span: Sequence[float]  # the values at the two faces of the world's box
    least_spacing: float = 0  # between ticks
    colour: Colour | None = None  # of an upright axis's name, if it is not the usual
    lowest: float = -math.inf  # the place, from -1 to 1, below which it has no ticks
    own_marks: Sequence[tuple[float, str]] = ()  # in place of the usual `marks`, for a scale that is not even
    is_dense: bool = False  # whether even a short edge has numbers, of which every other gives way when they crowd
    is_spelt_out: bool = False  # whether its whole name shows even on a slanting edge, in lines of its own
    numbered: float = CLEAR_OF_CORNERS  # the middle share of a floor's edge that may have numbers

    def marks(self) -> list[tuple[float, str]]:
        """Each tick's place, from -1 to 1, and its label. Long numbers get every other tick."""
        if self.own_marks:
            return list(self.own_marks)
        low, high = map(float, self.span)
        found = ticks(low, high, MOST_TICKS, self.least_spacing)
        if any(len(label) > LONG_NUMBER for _, label in found):
            found = found[1::2] if len(found) > 2 else found[:1]
        return [(place, label) for place, label in placed_ticks(found, low, high) if place >= self.lowest]

    def rules(self) -> np.ndarray:
        """The values at which a grid's lines cross it: at every tick, and halfway between them."""
        low, high = map(float, self.span)
        values = [value for value, _ in ticks(low, high, MOST_TICKS, self.least_spacing)]
        if len(values) < 2:
            return np.array(values)
        halves = values[0] + (values[1] - values[0]) / 2 * np.arange(-1, 2 * len(values))
        return halves[(low < halves) & (halves < high)]


def placed_ticks(marks: Ticks, low: float, high: float) -> Ticks:
    """`marks` with each value turned into its place, from -1 to 1, on an axis from `low` to `high`."""
    return [(2 * (value - low) / (high - low) - 1, label) for value, label in marks]


def _along(lens: Lens, ends: np.ndarray, places: ArrayLike) -> np.ndarray:
    """Where `lens` shows `places`, one or several from -1 to 1, between two `ends` in the world."""
    start, end = ends
    return lens(start + np.multiply.outer(np.add(places, 1) / 2, end - start))[..., :2]


def draw_floor_axes(pen: Pen, lens: Lens, axes: Sequence[Axis], floor: float) -> None:
    """With `pen`, write the first two of `axes` along the edges that face `lens`, of a floor at the height `floor`."""
    right, _, towards = lens.orbit._replace(elevation=0).basis[:, :2].tolist()
    from_above = fade_in(55, 85, lens.orbit.elevation)
    for along, side in itertools.product((0, 1), (-1, 1)):
        across = 1 - along
        in_front = fade_in(0.1, 0.18, side * towards[across] - lens.convergence / 2)
        # From above, the left edge is labelled as in a flat chart, although it does not face the camera.
        at_left = fade_in(0.7, 0.9, -side * right[across])
        # From the level, a place across the picture tells one input only if the other runs straight away from us.
        readable = max(fade_in(1, 7, abs(lens.orbit.elevation)), fade_in(0.996, 0.999, abs(right[along])))
        shown = readable * max(in_front, from_above * at_left)
        if shown:
            ends = np.full((2, 3), floor)
            ends[:, along] = (-1, 1)
            ends[:, across] = side
            _label_edge(pen, lens, ends, axes[along], shown)


def outward_from(lens: Lens, ends: np.ndarray) -> np.ndarray:
    """The direction in the picture of `lens` that leads away from the floor, square to its edge between two `ends`."""
    start, end = lens(ends)[:, :2]
    outward = np.array([start[1] - end[1], end[0] - start[0]]) / (np.hypot(*(end - start)) or 1)
    centre = lens(ends[0] * (0, 0, 1))[:2]
    from_centre = _along(lens, ends, 0) - centre + (0, 1e-3)  # downwards, if the floor is seen edge-on
    return outward * np.sign(outward @ from_centre)


def _label_edge(pen: Pen, lens: Lens, ends: np.ndarray, axis: Axis, shown: float) -> None:
    start, end = lens(ends)[:, :2]
    length = np.hypot(*(end - start))
    ink = pen.faded(shown * fade_in(0, 30, length - LENGTH_FOR_NAME))
    if not ink.visible:
        return
    muted = pen.theme.muted
    middle = _along(lens, ends, 0)
    outward = outward_from(lens, ends)
    sideways = abs(outward[0])
    align, valign = (0.5 - 0.5 * np.clip(1.4 * outward, -1, 1)).tolist()  # so that text grows away from the edge

    to_spare = length - (LENGTH_FOR_DENSE_NUMBERS if axis.is_dense else LENGTH_FOR_NUMBERS)
    numbers = ink.faded(fade_in(0, 20, to_spare))
    widest = 0.0
    marks = [(place, label) for place, label in axis.marks() if abs(place) < axis.numbered]
    spots = _along(lens, ends, [place for place, _ in marks]) + NUMBER_GAP * outward
    labels = [label for _, label in marks]
    strengths = _thinned(pen, labels, spots) if axis.is_dense else [1.0] * len(labels)
    for (x, y), label, strength in zip(spots.tolist(), labels, strengths):
        written = numbers.faded(strength).text(label, x, y, SMALLEST, muted, align=align, valign=valign)
        widest = max(widest, written.width)

    numbers_room = room_for_numbers(widest, outward)
    numbers_room *= fade_in(0, 30, to_spare + ROOM_AHEAD)
    if axis.is_spelt_out:
        _write_name(ink, axis, name_box(pen, axis, outward, numbers_room).shifted(*middle))
        return
    beside = middle
    if len(axis.name) == 1:  # from the top a bare symbol stands as in a flat chart: at the end, among the numbers
        beside = _along(lens, ends, SYMBOL_PLACE * fade_in(55, 77, lens.orbit.elevation))
        numbers_room *= 1 - fade_in(72, 84, lens.orbit.elevation)
    x, y = beside + outward * (NAME_GAP + numbers_room)
    # Along a slanting edge, more than the symbol would run into the numbers.
    fits = sideways < 0.1 and ink.measure(axis.name, NAME_SIZE) < WIDEST_NAME
    ink.text(axis.name if fits else axis.name[:1], x, y, NAME_SIZE, muted, align=align, valign=valign)


def room_for_numbers(widest: float, outward: np.ndarray) -> float:
    """How far numbers up to `widest` reach from an edge, in its `outward` direction, in design pixels."""
    return NUMBERS_HEIGHT + abs(outward[0]) * (widest - 10)


def unbroken(name: Text) -> Text:
    """`name` with its short remarks in brackets, such as units, kept on one line."""

    def joined_up(remark: re.Match[str]) -> str:
        return remark[0].replace(" ", "\N{NO-BREAK SPACE}")

    return tuple(SHORT_REMARK.sub(joined_up, span) if isinstance(span, str) else span for span in name)


def name_size(pen: Pen, axis: Axis) -> Box:
    """What `pen` needs to spell out the name of `axis`, around the origin."""
    return pen.faded(0).text(axis.name, 0, 0, SPELT_OUT_SIZE, align=0.5, wrap=NAME_WRAP)


def name_box(pen: Pen, axis: Axis, outward: np.ndarray, numbers_room: float) -> Box:
    """Where `pen` spells out the name of `axis`, from its edge's middle: `outward`, and clear of the `numbers_room`."""
    box = name_size(pen, axis)
    to_nearest_corner = abs(outward) @ (box.width, box.height) / 2
    return box.shifted(*(outward * (NAME_GAP + numbers_room + to_nearest_corner)))


def _write_name(pen: Pen, axis: Axis, box: Box) -> None:
    pen.text(axis.name, box.x, box.y, SPELT_OUT_SIZE, axis.colour or pen.theme.muted, align=0.5, wrap=NAME_WRAP)


def _thinned(pen: Pen, labels: Sequence[str], spots: np.ndarray) -> list[float]:
    """How strongly each of the `labels` at these `spots` shows. A zero is among those that stay."""
    if len(labels) < 2:
        return [1.0] * len(labels)
    size = (max(pen.measure(label, SMALLEST) for label in labels), CAP_HEIGHT * SMALLEST)
    gap = (abs(np.diff(spots, axis=0)) - size).max(1).min()
    kept = labels.index("0") if "0" in labels else 0
    return [fade_in(*CROWDED, gap) if (index - kept) % 2 else 1.0 for index in range(len(labels))]


def draw_upright_axis(shot: Shot, pen: Pen, axis: Axis, floor: float) -> None:
    """With `pen`, draw `axis` up from the height `floor`, at whichever corner is leftmost in `shot`."""
    lens = shot.lens
    if not lens.scale:
        return
    muted = pen.theme.muted
    corners = np.array(list(itertools.product((-1, 1), (-1, 1))))
    leftness = -lens(np.pad(corners, ((0, 0), (0, 1))))[:, 0] / lens.scale
    leftmost, runner_up = np.argsort(-leftness)[:2]
    clearly_leftmost = fade_in(0, 0.07, leftness[leftmost] - leftness[runner_up])
    from_the_side = fade_in(62, 42, lens.orbit.elevation)
    ink = pen.faded(clearly_leftmost * from_the_side)
    if not ink.visible:
        return

    foot = [*corners[leftmost], floor]
    tip = [*corners[leftmost], HEIGHT]
    shot.curves([np.array([foot, tip])], muted, width=2, alpha=0.7 * ink.alpha / shot.pen.alpha)
    x, top, _ = lens(np.array(tip)).tolist()
    room = 2 * (max(x, 0) + OVERHANG)
    if axis.is_spelt_out:
        box = name_size(pen, axis)
        _write_name(ink, axis, box.shifted(x, top - OVER_TIP - box.height / 2))
    else:
        ink.text(axis.name, x, top - OVER_TIP, NAME_SIZE, axis.colour or muted, align=0.5, valign=1, fit=room)
    ends = np.array([[*corners[leftmost], -HEIGHT], tip])
    marks = axis.marks()
    for (x, y), (place, label) in zip(_along(lens, ends, [place for place, _ in marks]).tolist(), marks):
        tick = ink.faded(fade_in(1.02, 1, abs(place)))  # as it slides off the end
        tick.line([(x - TICK_LENGTH, y), (x, y)], muted, width=1.5)
        tick.text(label, x - 2 * TICK_LENGTH, y, SMALLEST, muted, align=1)
