"""The input plane: the model's field and boundary under the data's points."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.marks import Mark
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.parts.field import field_of
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.points import Points
from xorjax.words.text import Text, short


class InputSpace(LiveView):
    """`dots`, `field`, `boundary` and `misses`, each from 0 to 1, say how much of that part is shown."""

    SIZE = (750, 790)
    SLOT = Slot("plane", *SIZE, square=True)

    dots = Share(1, "how much of the points shows")
    field = Share(1, "how much of the field shows")
    boundary = Share(1, "how much of the boundary shows")
    misses = Share(1, "how much the rings show")
    focus = Number(-1, "the row to light up, or -1 for none", low=-1)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        pen, extent = self.pen, self.data.extent
        self.names = [input_name(self.data, index) for index in (0, 1)]
        self.named = any(len(name) > 1 for name in self.names)  # long names need lines of their own
        whole = self.data.whole_ticks
        self.up = spaced_ticks(pen, extent[1], self.box.height - 200, across=False, least_spacing=whole)
        left = max(tick_width(pen, self.up), 46)
        self.key = Key.of(
            [self.run], pen, self.words, self.box.width - left, self._slice() if self.data.inputs > 2 else ()
        )
        room = self.box.inset(left, self.key.height + 6 + 44 * self.named, 0, BELOW + 6 + 40 * self.named)
        self.axes = Axes(room.square(), extent)
        self.key_left = min(self.axes.box.left, self.box.right - self.key.used)
        self.across = spaced_ticks(pen, extent[0], self.axes.box.width, across=True, least_spacing=whole)
        self.scatter = Points(self.data, self.theme, self.axes.box.width)
        self.places = self.axes(self.scatter.x)

    def _slice(self) -> Text:
        if self.data.inputs > 4:
            return self.words.label("slice_medians", count=self.data.inputs - 2)
        place: Text = ()
        for index in range(2, self.data.inputs):
            place += (", " if place else "", *input_name(self.data, index), f" = {short(self.data.medians[index])}")
        return self.words.label("slice", place=place)

    def draw(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot()
        if self.field < 1:
            pen.fill(self.axes.box.corners, self.theme.panel)
        field = field_of(snapshot, pen, self.axes.box.width)
        field.draw(pen.faded(self.field), self.axes)
        self.draw_under(pen.within(self.axes.box))
        field.draw_boundary(pen.faded(self.boundary), self.axes)
        self._draw_focus(pen)
        self.scatter.draw_misses(pen.faded(self.misses), self.places, snapshot)
        self.scatter.draw(pen, self.places, self.dots)
        self.draw_over(pen)

    def _draw_focus(self, pen: Pen) -> None:
        """A halo that fades from one row's point to the next."""
        if (row := round(self.focus)) >= 0:
            ink = pen.faded(self.lit * (1 - 2 * abs(self.focus - row)))
            place = self.axes(self.data.x[row])
            accent = self.theme.accent
            ink.faded(0.22).dot(place, 2.4 * self.scatter.radius, accent)
            ink.marks([place], [Mark(0, 2.4 * self.scatter.radius, None, accent, 3)])

    def draw_over(self, pen: Pen) -> None:
        """For subclasses: whatever lies on top."""

    def draw_under(self, pen: Pen) -> None:
        """For subclasses: whatever lies on the field and under the boundary."""

    def draw_still(self, pen: Pen) -> None:
        plot = self.axes.box
        self.key.draw(pen, self.key_left, plot.top - self.key.height - 6 - 44 * self.named, self.misses)
        if self.named:
            pen.text(self.names[1], plot.left, plot.top - 26, LABEL, fit=plot.width)
            pen.text(self.names[0], plot.x, plot.bottom + BELOW + 24, LABEL, align=0.5, fit=plot.width)
            self.axes.draw_ticks(pen, self.across, self.up, self.box.right + 30)
        else:
            self.axes.draw_symbols(pen, self.names, self.across, self.up)
