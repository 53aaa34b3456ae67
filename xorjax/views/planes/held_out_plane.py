"""An input plane that tells training points from held-out ones, and can pass from one run to another."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.extents import extent_around
from xorjax.model.overfitting import point_loss
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween, steady, window
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.key import Key
from xorjax.views.parts.plane_words import plane_note
from xorjax.views.parts.plate import draw_backing
from xorjax.views.parts.points import FADE_IN, Points
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.words.text import decimal

OLD_POINTS_GOING = (0.3, 1)  # the stretch of a change of points
CLOSE_UP = 2.3  # times as large
GROWTH_WITH_ZOOM = 0.55  # an exponent: points grow more slowly than the plane
FOLLOWED_SIZE = 1.4  # times that of the other points
RING = 2.6  # around it, in their radii. Its colour says whether the point is right.

# In design pixels.
TAG_SIZE = 34
TAG_HEIGHT = 54
TAG_PADDING = 14
TAG_MARGIN = 24  # from the plot's edge
LEADER_WIDTH = 2.5
RING_EDGE = 4.5
RING_BACKING = 9


class HeldOutPlane(ResizingPlane):
    """An InputSpace that fills its box. Either kind of point can be dimmed, and one or two followed with their losses.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        followed: The rows of up to two points to follow, in the data of the run that is shown when they are tagged.
        **settings: As for InputSpace.

    Example:
        plane = HeldOutPlane(clock, followed=[3], held_out=0.3)
        self.play(plane.resize(plane.close_up(plane.axes, self.run.data.coordinates[[3]])), plane.to(tagged=1))
        self.play(clock.play(6))
    """

    trained = Share(1, "how strongly the training points show")
    held_out = Share(1, "how strongly the held-out points show")
    tagged = Numbers(lambda view: np.zeros(len(view.followed)), "how much each followed point's ring and loss show")

    def __init__(self, clock: Clock, box: Box | None = None, *, followed: Sequence[int] = (), **settings: Any) -> None:
        super().__init__(clock, box, **settings)
        if len(followed) > 2:
            raise InputError(f"HeldOutPlane follows at most two points, not {len(followed)}")
        self.followed = [checked_index(self, "row", row, len(self.data.x)) for row in followed]
        self._strokes: dict[Hashable, Any] = {}
        self._old_scatter = self.scatter
        self.changed = 1.0  # how far its points have taken the place of the old ones

    def change_to(self, clock: Clock, run_time: float = 1) -> Tween:
        """An animation to the run of another `clock`. The model changes at once, and the points over `run_time`.

        So the run should start where the one before it is, or the model be hidden. The axes stay as they are.
        """
        return _Changing(self, clock, run_time)

    def set_clock(self, clock: Clock) -> None:
        """Show the run of `clock` from now on."""
        self._old_scatter = self.scatter
        if clock.run.data is not self.data:
            note = plane_note([clock.run.data], self.words)
            key = Key.of([clock.run], self.pen, self.words, self.key.width, note)
            self.key = key.with_scale(self.pen, self.words, [clock.run])
        self.clock = clock
        self.runs = (clock.run,)
        self.run = clock.run
        self.model = clock.run.model
        self.data = clock.run.data
        self._fit_to_axes()

    def _fit_to_axes(self) -> None:
        """The points are as large as on a plain plane of this size, and larger in a close-up."""
        plot = self.axes.box
        zoom = np.ptp(self.whole_axes.extent, axis=1) / np.ptp(self.axes.extent, axis=1)
        magnified = max(zoom.min(), 1) ** GROWTH_WITH_ZOOM
        self.scatter = Points(self.data, self.theme, magnified * min(plot.width, plot.height))
        super()._fit_to_axes()

    def close_up(self, axes: Axes, points: np.ndarray) -> Axes:
        """`axes` with a closer look at some `points`, (points, 2), as a target for `resize`."""
        half = np.ptp(axes.extent, axis=1) / CLOSE_UP / 2
        middle = points.mean(0)
        return Axes(axes.box, extent_around(middle, half))

    def tag(self, index: int) -> Anchor:
        """An anchor around the loss of the followed point at `index`, as in `Circumscribe(plane.tag(0))`."""
        index = checked_index(self, "followed point", index, len(self.followed))
        return self.anchor(partial(self._tag_box, index), partial(self._write_tag, index=index))

    def _draw_points(self, pen: Pen) -> None:
        inside = pen.within(self.axes.box)
        opacities = self._opacities(self.scatter)
        if self.changed < 1 and self._old_scatter.data is not self.data:
            old = self._old_scatter
            going = inside.faded(1 - window(*OLD_POINTS_GOING, self.changed))
            old.draw_markers(going, self.axes(old.coordinates), self._opacities(old))
            opacities *= in_turn(self.changed, len(opacities), FADE_IN)
        if self.misses:  # a wrong point stands out, however faint the rest of its kind
            credit = self.scatter.credit(self.clock.snapshot(self.run))
            opacities = np.maximum(opacities, self.misses * self.dots * (credit < 1))
            self.scatter.draw_rings(inside.faded(self.misses), self.places, credit, opacities)
        for row, tagged in zip(self.followed, self.tagged):  # it is drawn again, larger
            opacities[self.scatter.rows == row] *= 1 - tagged

        def draw(ink: Pen) -> None:
            self.scatter.draw_markers(ink, self.places, opacities, lasting=True)

        inside.cached(self._strokes, "points", draw, state=(self.places.tobytes(), opacities.tobytes()))

    def _draw_tiles(self, pen: Pen, snapshot: Snapshot) -> None:
        arrived = in_turn(self.changed, len(self.places), FADE_IN)
        strengths = self._strengths(self.scatter)
        self.scatter.draw_tiles(pen.within(self.axes.box), self.places, snapshot, strengths * arrived)

    def _strengths(self, scatter: Points) -> np.ndarray:
        """How strongly each point's kind shows."""
        return np.where(scatter.data.in_training[scatter.rows], self.trained, self.held_out)

    def _opacities(self, scatter: Points) -> np.ndarray:
        strengths = self._strengths(scatter)
        return scatter.nearness * strengths * in_turn(self.dots, len(strengths), FADE_IN)

    def draw_over(self, pen: Pen) -> None:
        for index in np.flatnonzero(self.tagged).tolist():
            self._draw_followed(pen.faded(self.tagged[index]), index)

    def _draw_followed(self, pen: Pen, index: int) -> None:
        row = self.followed[index]
        place = self._place(row)
        radius = RING * self.scatter.radius
        tag = self._tag_box(index)
        end = np.array([np.clip(place[0], tag.left, tag.right), np.clip(place[1], tag.top, tag.bottom)])
        reach = end - place
        length = np.hypot(*reach)
        if length > radius:
            pen.line([place + reach * radius / length, end], self._colour(index), LEADER_WIDTH)
        is_wrong = self.clock.snapshot(self.run).credit[row] == 0
        ring = Mark(CIRCLE, radius, None, self.theme.wrong if is_wrong else self.theme.right, RING_EDGE)
        for mark in (ring._replace(edge=self.theme.background, edge_width=RING_BACKING), ring):
            pen.marks([place], [mark])
        self.scatter.draw_one(pen.zoomed(FOLLOWED_SIZE, tuple(place), tuple(place)), row, place)
        self._write_tag(pen, index)

    def _wording(self, index: int) -> list[Writing]:
        row = self.followed[index]
        name = self.words.label("training_point" if self.data.in_training[row] else "held_out_point")
        return [name, " ", *decimal(point_loss(self.clock.snapshot(self.run), row))]

    def _tag_box(self, index: int) -> Box:
        """At the plot's edge, so that it hides nothing near the points. The higher point's is at the top."""
        room = self.axes.box.grown(-TAG_MARGIN)
        places = self.axes(self.data.coordinates[self.followed])
        width = self.pen.measure(self._wording(index), TAG_SIZE) + 2 * TAG_PADDING
        left = max(min(places[index, 0] - width / 2, room.right - width), room.left)
        is_higher = index == places[:, 1].argmin()
        return Box(left, room.top if is_higher else room.bottom - TAG_HEIGHT, width, TAG_HEIGHT)

    def _write_tag(self, pen: Pen, index: int) -> None:
        box = self._tag_box(index)
        draw_backing(pen, box)
        pen.text(self._wording(index), box.x, box.y, TAG_SIZE, self._colour(index), align=0.5)

    def _colour(self, index: int) -> Colour:
        """The colour of the curve on a LossChart that the followed point at `index` counts towards."""
        return self.theme.accent if self.data.in_training[self.followed[index]] else self.theme.text


class _Changing(Tween):
    """Gives a plane its new clock as it begins."""

    def __init__(self, plane: HeldOutPlane, clock: Clock, run_time: float) -> None:
        super().__init__(plane, run_time, steady, changed=steady)
        self.clock = clock

    def begin(self) -> None:
        self.subject.set_clock(self.clock)
        super().begin()
