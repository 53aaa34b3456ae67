"""An input plane that gives up room to its companions, and takes it back."""

import math
from typing import Any

from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.ticks import ticks
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.views.parts.axes import Axes, Ticks, tick_width
from xorjax.views.planes.input_space import InputSpace

JUST_UNDER = 0.99  # so that rounding cannot rule out the very spacing that is asked for
LEAST_PITCH_UP = 30  # design pixels


class ResizingPlane(InputSpace):
    """An InputSpace that fills its box, and whose plot can take other axes with no fade. Its labels move with it.

    To go from one view to another of a different shape, use the stage's `reshape`.

    Args:
        clock: Holds the training step to show.
        *arguments: As for InputSpace. Its box is the most room that it will have.
        key_width: The most that its key may take, so that this fits over the narrowest plot.
        **settings: As for InputSpace.

    Example:
        self.play(plane.resize(plane.axes_in(left_half)))
        self.play(plane.resize(plane.whole_axes))
    """

    def __init__(self, clock: Clock, *arguments: Any, key_width: float = math.inf, **settings: Any) -> None:
        self._widest_key = key_width
        super().__init__(clock, *arguments, fills=True, **settings)
        self.whole_axes = self.axes
        self._whole_ticks = (self.across, self.up)
        self._fit_to_axes()

    def axes_in(self, room: Box, zoom: float = 1) -> Axes:
        """Axes with which it keeps to `room` of the frame, with its points `zoom` times as far apart as usual."""
        plot = self.whole_axes.box.inset(right=self.place.right - room.right, bottom=self.place.bottom - room.bottom)
        plot = Box(*map(round, plot))
        extent = filling_extent(self.data, plot)
        middle = extent.mean(1, keepdims=True)
        return Axes(plot, middle + (extent - middle) / zoom)

    def axes_of(self, other: InputSpace) -> Axes:
        """Axes with which it lies just where `other` does, which is within its box and need never be shown."""
        plot = other.axes.box.shifted(other.place.left - self.place.left, other.place.top - self.place.top)
        return Axes(plot, other.axes.extent)

    def resize(self, axes: Axes, run_time: float = 1) -> Tween:
        """An animation to these `axes` in `run_time` seconds, in which each point moves in a straight line."""
        return _Resizing(self, run_time, axes=axes)

    def set_axes(self, axes: Axes) -> None:
        """Take these `axes` at once."""
        if axes is not self.axes:  # setting them would have the view drawn again
            self.axes = axes
            self._fit_to_axes()

    def _fit_to_axes(self) -> None:
        self.places = self.axes(self.scatter.coordinates)
        across, up = map(_continued, self._whole_ticks, self.axes.extent)
        scale_across, scale_up = abs(self.axes.scale)
        self.across = _thinned(across, tick_width(self.pen, across) / scale_across)
        self.up = _thinned(up, LEAST_PITCH_UP / scale_up)
        self._place_key()

    def _key_width(self, room: float) -> float:
        return min(room, self._widest_key)


class _Resizing(Tween):
    """Blends a plane's axes, which a plain Tween cannot, since they are not numbers."""

    def interpolate(self, alpha: float) -> None:
        share = self.rate_func(min(alpha, 1))
        self.subject.set_axes(self.starts["axes"].towards(self.targets["axes"], share))


def _thinned(marks: Ticks, least: float) -> Ticks:
    """Every so many of `marks`, counted from 0, so that they are `least` or more apart in value."""
    if len(marks) < 2:
        return marks
    (first, _), (second, _), *_ = marks
    spacing = second - first
    stride = math.ceil(least / spacing)
    return [(value, label) for value, label in marks if round(value / spacing) % stride == 0]


def _continued(marks: Ticks, span: Any) -> Ticks:
    """Ticks as far apart as `marks`, from one end of `span` to the other."""
    low, high = span
    if len(marks) < 2:
        return [(value, label) for value, label in marks if low <= value <= high]
    (first, _), (second, _), *_ = marks
    spacing = JUST_UNDER * (second - first)
    return ticks(low, high, math.ceil((high - low) / spacing) + 1, spacing)
