"""Labelled axes around a 3D view. Labels fade from edge to edge as the camera turns, and never jump."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.orbit import HEIGHT
from xorjax.geometry.ticks import ticks
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.tween import ease
from xorjax.views.spaces.shot import Lens, Shot
from xorjax.words.text import Text

FLOOR = -HEIGHT - 0.06
NAME = 30


class Axis(NamedTuple):
    name: Text
    span: Sequence[float]  # the values at the two faces of the world's box
    least_spacing: float = 0

    def marks(self) -> list[tuple[float, str]]:
        """Ticks, placed from -1 to 1. Long numbers get fewer."""
        low, high = map(float, self.span)
        found = ticks(low, high, 5, self.least_spacing)
        if any(len(label) > 4 for _, label in found):
            found = found[len(found) > 2 :: 2]
        return [(2 * (value - low) / (high - low) - 1, label) for value, label in found]


def draw_floor_axes(pen: Pen, lens: Lens, axes: Sequence[Axis]) -> None:
    muted = pen.theme.muted
    right, _, towards = lens.orbit._replace(elevation=0).basis[:, :2].tolist()
    down = ease((lens.orbit.elevation - 55) / 30)
    for along, side in itertools.product((0, 1), (-1, 1)):
        facing = side * towards[1 - along]
        # From above, the left edge is labelled as in a flat chart, although it does not face the camera.
        shown = max(ease((facing - 0.1) / 0.08), down * ease((-side * right[1 - along] - 0.7) / 0.2))
        if not shown:
            continue
        ends = np.full((2, 3), FLOOR)
        ends[:, along], ends[:, 1 - along] = (-1, 1), side
        start, end = lens(ends)[:, :2]
        length = np.hypot(*(end - start))
        ink = pen.faded(shown * ease((length - 130) / 30))
        if not ink.visible:
            continue
        outward = np.array([start[1] - end[1], end[0] - start[0]]) / length
        outward *= np.sign(outward @ ((start + end) / 2 - lens(np.array([0, 0, FLOOR]))[:2] + (0, 1e-3)))
        align, valign = (0.5 - 0.5 * np.clip(1.4 * outward, -1, 1)).tolist()
        numbers, widest = ink.faded(ease((length - 290) / 20)), 0.0
        for place, label in axes[along].marks():
            if abs(place) < 0.8:
                x, y = (start + (place + 1) / 2 * (end - start) + 13 * outward).tolist()
                widest = max(widest, numbers.text(label, x, y, SMALLEST, muted, align=align, valign=valign).width)
        aside = ease((length - 260) / 30)  # the name steps back before the numbers fade in
        x, y = (start + end) / 2 + outward * (14 + aside * (34 + abs(outward[0]) * (widest - 10)))
        room = 420 if abs(outward[0]) < 0.1 else 0  # along a slanting edge, a long name would run into the numbers
        name = axes[along].name if ink.measure(axes[along].name, NAME) < room else axes[along].name[:1]
        ink.text(name, x, y, NAME, muted, align=align, valign=valign)


def draw_upright_axis(shot: Shot, pen: Pen, axis: Axis) -> None:
    """At whichever corner is leftmost."""
    lens, muted = shot.lens, pen.theme.muted
    corners = np.array(list(itertools.product((-1, 1), (-1, 1))))
    leftness = -corners @ lens.basis[0, :2]
    first, second = np.argsort(-leftness)[:2]
    ink = pen.faded(ease((leftness[first] - leftness[second]) / 0.15) * ease((62 - lens.orbit.elevation) / 20))
    if not ink.visible:
        return
    post = np.array([[*corners[first], FLOOR], [*corners[first], HEIGHT]])
    shot.curves([post], muted, 2, 0.7 * ink.alpha / shot.pen.alpha)
    (x, top, _), rise = lens(post[1]).tolist(), float(lens.matrix[2, 1])
    ink.text(axis.name, x, top - 26, NAME, muted, align=0.5, valign=1, fit=max(2 * x + 60, 60))
    for place, label in axis.marks():
        y = top + (place - 1) * HEIGHT * rise
        edge = ink.faded(ease((1.02 - abs(place)) / 0.02))
        edge.line([(x - 7, y), (x, y)], muted, 1.5)
        edge.text(label, x - 14, y, SMALLEST, muted, align=1)
