"""A plane that fills its box, and can draw in its edges."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes, Ticks
from xorjax.views.planes.input_space import InputSpace


class ElasticPlane(InputSpace):
    """An InputSpace that fills its box, and narrows to the plot of another with no fade. Its labels move with it.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        narrow: The plane whose plot it can narrow to. That lies within `box`, and need never be shown.
        **attributes: First values for its declared attributes.
    """

    narrowed = Share(0, "how far its plot has drawn in")

    def __init__(self, clock: Clock, box: Box, narrow: InputSpace, **attributes: Any) -> None:
        self._narrow_width = narrow.key.width
        super().__init__(clock, box, fills=True, **attributes)
        self.wide_axes = self.axes
        plot = narrow.axes.box.shifted(narrow.place.left - box.left, narrow.place.top - box.top)
        self.narrow_axes = Axes(plot, narrow.axes.extent)
        self._all_ticks = (self.across, self.up)
        self._follow_narrowing()

    def _key_width(self, room: float) -> float:
        return min(room, self._narrow_width)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "narrowed" and hasattr(self, "narrow_axes"):
            self._follow_narrowing()

    def _follow_narrowing(self) -> None:
        self.axes = self.wide_axes.towards(self.narrow_axes, self.narrowed)
        self.places = self.axes(self.scatter.x)
        self.across, self.up = map(_within, self._all_ticks, self.axes.extent)
        self._place_key()


def _within(ticks: Ticks, span: Any) -> Ticks:
    low, high = span
    return [(value, label) for value, label in ticks if low <= value <= high]
