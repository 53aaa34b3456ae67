"""The plane on which a truth table becomes four points, and a line is tried on them."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.half_planes import intersection
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.views.by_scene.xor.sweep import FURTHEST, LINE_WIDTH, Swept
from xorjax.views.parts.badge import draw_badge
from xorjax.views.parts.notation import digits
from xorjax.views.planes.formula_tags import tag_size
from xorjax.views.planes.ruled_plane import RuledPlane
from xorjax.words.text import Math, decimal

SOCKET_EDGE = 3  # design pixels
LABEL_OFFSET = 0.7  # from the line of equal score, in multiples of the type's size
LABEL_FADE = 0.5  # that line's label fades over its last stretch of room, likewise
RING_APPROACH = 3  # from so many of its own radii further out

# In radii of a point.
SOCKET_RADIUS = 1.5
TICK_RADIUS = 0.95
TICK_OFFSET = 2.8  # away from the boundary, so that it is on the side that it approves


class GatePlane(RuledPlane, Swept):
    """A handful of points under a linear model. It takes InputSpace's arguments."""

    sockets = Share(0, "how much the dashed rings show that wait for the points")
    ticked = Number(0, "how many of the points have been checked: those that are right get a tick", low=0)

    def tick(self, row: int) -> Anchor:
        """An anchor around the tick of this `row` of the data."""
        return self.anchor(lambda: self._tick_box(row), lambda pen: self._draw_tick(pen, row))

    def draw_under(self, pen: Pen) -> None:
        if self.coloured_to < FURTHEST:
            self._cover_high_scores(pen)
        super().draw_under(pen)
        if self.probing:
            self._draw_level(pen.faded(self.probing))

    def _cover_high_scores(self, pen: Pen) -> None:
        *weights, bias = self.clock.snapshot(self.run).flat
        beyond_the_edges = np.add(self.axes.extent, (-1, 1))
        region = intersection(beyond_the_edges, np.array([weights]), np.array([bias - self.coloured_to]))
        pen.fill(self.axes(region), self.theme.panel)

    def _draw_level(self, pen: Pen) -> None:
        """With its score, on the higher side of where it comes nearest to the middle."""
        *weights, bias = self.clock.snapshot(self.run).flat
        extent = self.axes.extent
        corners = np.stack(np.meshgrid(*extent), -1)
        lines = zero_lines(corners @ weights + bias - self.level, extent)
        if not lines:
            return
        pen.lines([self.axes(line) for line in lines], self.theme.text, LINE_WIDTH)
        middle = extent.mean(1)
        steepness = np.hypot(*weights)
        uphill = np.array(weights) / steepness
        nearest = middle + uphill * (self.level - middle @ weights - bias) / steepness
        size = tag_size(self.axes.box)
        x, y = self.axes(nearest) + LABEL_OFFSET * size * uphill * (1, -1)
        score = decimal(self.level, 1) if self.level else "0"
        label = [Math("z = med", "z = "), *digits(score)]
        room = self._room_around(Box(x, y - size / 2, pen.measure(label, size), size))
        pen.faded(min(room / (LABEL_FADE * size), 1)).text(label, x, y, size)

    def _room_around(self, label: Box) -> float:
        """How far `label` is from the plot's sides, and from the rows of points, beyond which their tags stand."""
        plot = self.axes.box
        rows = Box.around(self.places).grown(-self.scatter.radius)
        return min(label.left - plot.left, plot.right - label.right, label.top - rows.top, rows.bottom - label.bottom)

    def _draw_points(self, pen: Pen) -> None:
        """One by one, so that each can be missing until it has flown in."""
        scatter = self.scatter
        socket = Mark(CIRCLE, SOCKET_RADIUS * scatter.radius, None, self.theme.muted, SOCKET_EDGE, dashed=True)
        pen.faded(self.sockets).marks(self.places, [socket])
        self._draw_misses(pen.faded(self.misses))
        for row, place in enumerate(self.places):
            pen.faded(self.dots).marks([place], [scatter.marks[self.data.y[row]]])
            self._draw_tick(pen.faded(self.ticked - row), row)

    def _draw_misses(self, pen: Pen) -> None:
        """The rings close in on their points as they come."""
        ring = self.scatter.rings[0]
        closing = ring._replace(radius=ring.radius * (1 + RING_APPROACH * (1 - self.misses)))
        pen.marks(self.places[self.clock.snapshot(self.run).credit < 1], [closing])

    def _tick_box(self, row: int) -> Box:
        radius = self.scatter.radius
        uphill = self.clock.snapshot(self.run).flat[:2] * (1, -1)  # on the screen
        homewards = uphill if self.data.y[row] else -uphill
        x, y = self.places[row] + TICK_OFFSET * radius * homewards / np.hypot(*homewards)
        return Box.around_point(x, y, TICK_RADIUS * radius)

    def _draw_tick(self, pen: Pen, row: int) -> None:
        if self.clock.snapshot(self.run).credit[row] == 1:
            box = self._tick_box(row)
            draw_badge(pen, box.x, box.y, box.width / 2, solved=True)
