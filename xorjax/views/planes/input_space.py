"""The input plane: the model's field and boundary under the data's points."""

from functools import partial
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import MOST_TICKS, TICKS_BELOW, Axes, Ticks, spaced_ticks, tick_width
from xorjax.views.parts.field import Field, filling_field, visible_field
from xorjax.views.parts.halo import HALO_RADIUS, draw_halo, focus_strength
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.key import Key
from xorjax.views.parts.plane_words import axis_names, is_symbol, plane_note
from xorjax.views.parts.points import Points
from xorjax.views.planes.plane import FlatPlane
from xorjax.words.text import Text

# Values for a plane's attributes.
UNCOLOURED: dict[str, Any] = {"field": 0, "misses": 0}
BARE: dict[str, Any] = UNCOLOURED | {"boundary": 0}  # nothing of the model shows

# In design pixels.
USUAL_TRIM = 200  # about what the key and the labels take of the height
LEAST_LEFT = 46  # room for the upright axis's symbol
GAP = 6  # under the key, and under the ticks
NAME_ABOVE = 44  # the line for a column's name above the plot
NAME_RISE = 26  # from the plot to that name's middle
NAME_BELOW = 40  # the line for one under the ticks
NAME_DROP = 24  # from the ticks to that name's middle
TICK_OVERHANG = 30  # how far the last tick's label may reach out of the view


class InputSpace(FlatPlane):
    """The plane of the inputs: what the model predicts there, its boundary, the data's points and a key.

    With more than two inputs it is a plane through the data, on which the points are at `data.coordinates`.

    To draw more on it, subclass it and write `draw_under` or `draw_over`. There, `self.axes(points)` turns the
    data's units into design pixels.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        fills: Whether the plot takes the box's shape, and shows as much of the plane as that has room for. If not,
            it is square.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        plane = InputSpace(clock, field=0)
        self.play(plane.to(field=1), clock.play(6))
    """

    SIZE = (750, 790)
    SLOT = Slot("plane", *SIZE, square=True)
    KEYS_MISSES = True  # whether its key explains the rings
    KEYS_SHADING = True  # and has a scale for the colours of the prediction

    dots = Share(1, "how many of the points have come in")
    field = Share(1, "how much the colours of the prediction show")
    boundary = Share(1, "how much the boundary shows")
    contours = Share(0, "how much the lines show along which the model is equally sure")
    misses = Share(1, "how much the rings around wrong points show")
    focus = Number(-1, "the row of a point to light up, or -1 for none", low=-1)

    def __init__(self, clock: Clock, box: Box | None = None, *, fills: bool = False, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        if self.data.inputs == 1:
            raise InputError(f"{type(self).__name__} needs at least two inputs; InputCurve shows one")
        self.fills = fills
        self.names = axis_names(self.data, self.words, is_shared=len(self.runs) > 1)
        self.named = not all(map(is_symbol, self.names))  # words need lines of their own
        self._lay_out()
        self.scatter = Points(self.data, self.theme, min(self.axes.box.width, self.axes.box.height))
        self.places = self.axes(self.scatter.coordinates)

    def _lay_out(self) -> None:
        """The plot is the largest that the ticks, the key and the names leave."""
        self._lay_out_beside(self._upright_ticks(self.data.extent))
        if self.fills:  # its extent is known only once it has a shape, and may need wider ticks
            self._lay_out_beside(self._upright_ticks(self.axes.extent))
            self.up = self._upright_ticks(self.axes.extent)

    def _upright_ticks(self, extent: np.ndarray) -> Ticks:
        length = self.box.height - USUAL_TRIM
        return spaced_ticks(self.pen, extent[1], length, across=False, least_spacing=self.data.tick_steps[1])

    def _lay_out_beside(self, up: Ticks) -> None:
        self.up = up
        left = max(tick_width(self.pen, up), LEAST_LEFT)
        width = self._key_width(self.box.width - left)
        note = plane_note([self.data], self.words)
        self.key = Key.of([self.run], self.pen, self.words, width, note, self.KEYS_MISSES, remarks=self._remarks())
        if self.KEYS_SHADING:  # the usual plane has no height to spare
            is_usual = not (self.named or self.data.is_cropped)
            self.key = self.key.with_scale(self.pen, self.words, self.runs, may_grow=not is_usual)
        above = self.key.height + GAP
        below = TICKS_BELOW + GAP
        if self.named:
            above += NAME_ABOVE
            below += NAME_BELOW
        self.axes = self._axes_in(self.box.inset(left=left, top=above, bottom=below))
        plot = self.axes.box
        whole = self.data.tick_steps[0]
        most = round(MOST_TICKS * max(plot.width / plot.height, 1))
        self.across = spaced_ticks(
            self.pen, self.axes.extent[0], plot.width, across=True, least_spacing=whole, most=most
        )
        self._above_plot = above
        self._place_key()

    def _key_width(self, room: float) -> float:
        """How much of the `room` above the plot the key may take."""
        return room

    def _place_key(self) -> None:
        plot = self.axes.box
        self.key_left = min(plot.left, self.box.right - self.key.used)
        self.key_top = plot.top - self._above_plot

    def _axes_in(self, room: Box) -> Axes:
        if not self.fills:
            return Axes(room.square(), self.data.extent)
        plot = Box(round(room.left), round(room.top), max(int(room.width), 1), max(int(room.height), 1))
        return Axes(plot, filling_extent(self.data, plot))

    def _remarks(self) -> list[Text]:
        """What the key keeps room for, besides its own entries."""
        return []

    @property
    def landmark(self) -> Box | None:
        box = Box.around(self.places)
        return box if min(box.width, box.height) > self.scatter.radius else None

    def point(self, row: int) -> np.ndarray:
        """The point of the scene at which this `row` of the data lies.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, plane.point(2)))
        """
        return self.to_scene(self._place(row))

    def mark(self, row: int) -> Anchor:
        """An anchor around the marker of this `row` of the data.

        Example:
            self.play(Circumscribe(plane.mark(2)))
        """
        checked_index(self, "row", row, len(self.data.x))
        return self.anchor(
            lambda: self.scatter.marker_box(row, self._place(row)),
            lambda pen: self.scatter.draw_one(pen, row, self._place(row)),
        )

    def _place(self, row: int) -> np.ndarray:
        """At the edge, for a point beyond the frame."""
        point = self.data.coordinates[checked_index(self, "row", row, len(self.data.x))]
        return self.axes(point.clip(*self.data.extent.T))

    def draw_still(self, pen: Pen) -> None:
        self.key.draw(pen, self.key_left, self.key_top, self.misses)
        self.key.draw_scale(pen.faded(self.field), self.key_left, self.key_top)
        self.draw_axes(pen)

    def draw_axes(self, pen: Pen) -> None:
        """Write the inputs' names and ticks with `pen`."""
        if not self.named:
            self.axes.draw_symbols(pen, self.names, self.across, self.up)
            return
        plot = self.axes.box
        level_name, upright_name = self.names
        pen.text(upright_name, plot.left, plot.top - NAME_RISE, LABEL, fit=plot.width)
        pen.text(level_name, plot.x, plot.bottom + TICKS_BELOW + NAME_DROP, LABEL, align=0.5, fit=plot.width)
        self.axes.draw_ticks(pen, self.across, self.up, self.box.right + TICK_OVERHANG)

    def draw(self, pen: Pen) -> None:
        plot = self.axes.box
        if self.field < 1:
            pen.fill(plot.corners, self.theme.panel)
        field = self.field_for(pen)
        field.draw(pen.within(plot).faded(self.field), self.axes)
        field.draw_contours(pen.faded(self.contours), self.axes)
        self.draw_under(pen.within(plot))
        self._show_strays(pen.faded(max(self.field, self.boundary)), field.snapshot)
        if not self.scatter.is_dense:
            field.draw_boundary(pen.faded(self.boundary), self.axes)
        self._draw_focus(pen)
        self._draw_beyond(pen)
        self._draw_points(pen)
        if self.scatter.is_dense:
            field.draw_boundary(pen.faded(self.boundary), self.axes, cased=True)
        self.draw_over(pen)

    def field_for(self, pen: Pen) -> Field:
        """What the model predicts at present, over as much of the plot as `pen` has in the frame."""
        return self._field_of(self.clock.snapshot(self.run), pen)

    def _field_of(self, snapshot: Snapshot, pen: Pen) -> Field:
        if self.fills:
            return filling_field(snapshot, pen, self.axes)
        return visible_field(snapshot, pen, self.axes.box)

    def _show_strays(self, pen: Pen, snapshot: Snapshot) -> None:
        """Tile and count the points to which `snapshot` gives another class than the colour under them."""
        if self.data.inputs > 2 and pen.visible:
            self._draw_tiles(pen.faded(self.dots), snapshot)
            self._count_tiles(pen, snapshot)

    def _draw_tiles(self, pen: Pen, snapshot: Snapshot) -> None:
        self.scatter.draw_tiles(pen, self.places, snapshot)

    def _count_tiles(self, pen: Pen, snapshot: Snapshot) -> None:
        self.key.draw_tile_count(pen, self.key_left, self.key_top, self.scatter.count_tiles(snapshot))

    def _draw_beyond(self, pen: Pen) -> None:
        self.scatter.draw_beyond(pen.faded(self.dots), self.axes, self.clock.snapshot(self.run), self.misses)

    def _draw_points(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot(self.run)
        rings = partial(self.scatter.draw_misses, pen.faded(self.misses), self.places, snapshot)
        if not self.data.rare_classes:
            rings()
        self.scatter.draw(pen, self.places, self.dots)
        self.scatter.draw_buried(pen.faded(self.misses * (self.dots == 1)), self.places, snapshot)
        if self.data.rare_classes:  # or the common class would hide them
            rings()

    def draw_under(self, pen: Pen) -> None:
        """For subclasses: whatever lies on the field and under the boundary. This `pen` keeps inside the plot."""

    def draw_over(self, pen: Pen) -> None:
        """For subclasses: whatever lies on top, drawn with `pen`."""

    def _draw_focus(self, pen: Pen) -> None:
        """A halo that fades from one row's point to the next."""
        row = round(self.focus)
        if row < 0 or not self.data.in_view[checked_index(self, "row", row, len(self.data.x))]:
            return
        ink = pen.faded(self.lit * focus_strength(self.focus))
        draw_halo(ink, self._place(row), HALO_RADIUS * self.scatter.radius)
