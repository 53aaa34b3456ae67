"""A ring and a tag that follow one point through a picture."""

from collections.abc import Callable
from functools import partial

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.views.by_scene.warp.journey import Journey, Station
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.points import Points
from xorjax.views.planes.grid_plane import GridPlane
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.views.spaces.moving_plane import MovingPlane
from xorjax.words.language import list_mark
from xorjax.words.text import Math

OPENING = Math('"(" thin', "(")
CLOSING = Math('thin ")"', ")")
SIDES = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]  # of the point, the best first

# In design pixels.
RING_RADIUS = 19
RING_WIDTH = 4
TAG_SIZE = 40
TAG_HEIGHT = 52
TAG_PADDING = 10
TAG_GAPS = (38, 84, 130)  # from the point
LEADER_WIDTH = 2


class Following(LiveView):
    """To be put before a picture among a view's bases. Set its `journey` before it is drawn."""

    journey: Journey
    scatter: Points
    carried: Callable[[np.ndarray], np.ndarray]

    ringed = Share(0, "how strongly the point is ringed")
    tagged = Share(0, "how strongly its coordinates show beside it")

    def coordinates(self, stage: int) -> list[Anchor]:
        """An anchor around each number in the point's tag, for when the picture is at this `stage`."""
        station = self.journey.stations[stage]

        def locate(index: int) -> Box:
            return self._boxes(station)[index]

        numbers = range(1, 2 * station.shown, 2)  # after the bracket, or a comma
        return [self.anchor(partial(locate, index), partial(self._write, station, [index])) for index in numbers]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.ringed:
            self._draw_ring(pen.faded(self.ringed))
        if self.tagged:
            self._draw_tag(pen.faded(self.tagged))

    def _draw_ring(self, ink: Pen) -> None:
        row = self.journey.row
        [point] = self.carried(self.data.x[[row]])
        self.scatter.draw_one(ink, row, point)  # bright, even behind a sheet
        radius = max(RING_RADIUS, self.scatter.radius + 2 * RING_WIDTH)
        ink.marks([point], [Mark(CIRCLE, radius, None, self.theme.accent, RING_WIDTH)])

    def _draw_tag(self, ink: Pen) -> None:
        station = self.journey.stations[round(getattr(self, "stage", 0))]
        boxes = self._boxes(station)
        plate = Box.enclosing(boxes).inset(left=-TAG_PADDING, right=-TAG_PADDING)
        [point] = self.carried(self.data.x[[self.journey.row]])
        reach = np.clip(point, plate.corners.min(0), plate.corners.max(0)) - point
        rim = point + reach * RING_RADIUS / max(np.hypot(*reach), RING_RADIUS)
        ink.line([rim, point + reach], self.theme.accent, LEADER_WIDTH)
        draw_plate(ink, plate)
        self._write(station, list(range(len(boxes))), ink)

    def _pieces(self, station: Station) -> list[tuple[Math, Colour]]:
        """Those of "(1.20, −0.35)"."""
        muted = self.theme.muted
        between = Math(f'thin "{list_mark()}" med', f"{list_mark()} ")
        listed = [piece for entry in station.entries(self.theme) for piece in (entry, (between, muted))]
        return [(OPENING, muted), *listed[:-1], (CLOSING, muted)]

    def _boxes(self, station: Station) -> list[Box]:
        widths = [self.pen.measure(piece, TAG_SIZE) for piece, _ in self._pieces(station)]
        return self._clearest_place(sum(widths)).parts(widths)

    def _write(self, station: Station, indices: list[int], pen: Pen) -> None:
        placed = list(zip(self._pieces(station), self._boxes(station)))
        for index in indices:
            (piece, colour), box = placed[index]
            pen.text(piece, box.left, box.y, TAG_SIZE, colour)

    def _tag_room(self) -> Box:
        """What the tag keeps within, so that it is clear of the labels."""
        return self.main_area

    def _clearest_place(self, width: float) -> Box:
        """Of the places beside the point for a tag of this `width`, the one that hides fewest points."""
        [point] = self.carried(self.data.x[[self.journey.row]])
        others = self.carried(self.scatter.x)
        half = np.array([width / 2 + TAG_PADDING, TAG_HEIGHT / 2])
        room = self._tag_room()
        beside = np.vstack([point + np.array(SIDES) * (half + gap) for gap in TAG_GAPS])
        centres = np.clip(beside, room.corners.min(0) + half, room.corners.max(0) - half)
        hidden = (abs(others - centres[:, None]) < half + TAG_PADDING).all(2).sum(1)
        hides_its_own = (abs(point - centres) < half + RING_RADIUS).all(1)
        x, y = centres[np.lexsort([hidden, hides_its_own])[0]]
        return Box.centred(x, y, width, TAG_HEIGHT)


class FollowedGridPlane(Following, ResizingPlane, GridPlane):
    """The input plane, with one point followed."""

    def carried(self, points: np.ndarray) -> np.ndarray:
        """Where `points` are drawn, in design pixels."""
        return self.axes(points)


class FollowedMovingPlane(Following, MovingPlane):
    """The flat picture of every stage, with one point followed."""
