"""The input plane of a few points around the origin, whose pulls can be laid tip to tail."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.notation import ALL_WEIGHTS
from xorjax.views.parts.number_tags import NARROW, NumberTags
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.pull_plane import errors, pulls
from xorjax.words.text import Math, decimal

DIM = 0.3  # the opacity of the points, while the chain is the subject
RAIL_OPACITY = 0.6
LANDMARKS = 40  # moments of the run at which the arrows are kept in view
SLIDING_AT_ONCE = 1.5  # arrows
MOST_TICKS = 12  # every whole number in view, so that none comes or goes in a close-up
LEAST_SLENDERNESS = 12  # an arrow's length in widths: a short one is thinner, so that it keeps a shaft
FALL = 4  # times its size, from which the last point drops

# In the data's units.
REACH = 2.05  # from the origin: the longest pull ends at 2
POINTS_ROOM = 0.55  # around the points in a close-up
ARROWS_ROOM = 0.25  # and around the arrows
RINGS_ROOM = 0.35  # the least around a point
TAGS_ROOM = 0.8  # likewise, where its tag stands above or below it
TIPS_ROOM = 0.06  # and around the tip of its pull

# In design pixels.
PULL_WIDTH = 8
RAIL_WIDTH = 2.5
RAIL_DASH = (8, 10)
ORIGIN_RADIUS = 7
BEAD_RADIUS = 14
NAME_SIZE = 40
NAME_GAP = 16
CLEAR_OF_A_PULL = 40
NAMED_FROM = 40  # an arrow's name fades in from this length, and is whole at twice that


def chain_order(snapshot: Snapshot) -> np.ndarray:
    """The rows of the data of `snapshot`, in an order that lays their pulls in an open loop.

    Of two opposite pulls the longer comes first, so that the loop winds inwards and never crosses itself.
    The one that points most nearly along the sum comes second, so that the sum lies on none of them.
    """
    data = snapshot.model.data
    directions = data.targets[0][:, None] * data.x
    along_sum = directions @ pulls(snapshot).sum(0)
    across, up = directions.T
    loop = np.argsort(np.arctan2(up, across) % (2 * np.pi))
    before, leading, after, *rest = np.roll(loop, 1 - along_sum[loop].argmax())
    if along_sum[before] < along_sum[after]:
        return np.array([after, leading, before, *rest])
    return np.array([before, leading, after, *rest])


def chain(snapshot: Snapshot, order: np.ndarray) -> np.ndarray:
    """The joints of the pulls on `snapshot`, laid tip to tail from the origin in this `order`. The last is the sum."""
    return np.vstack([(0, 0), pulls(snapshot)[order].cumsum(0)])


class ChainPlane(InputSpace):
    """An InputSpace that fills its box, with each point's pull. Animate its `extent` to look closer.

    Its `clock`, `box` and `attributes` are as for InputSpace.
    """

    arrows = Numbers(lambda view: np.zeros(len(view.data.y)), "how far each point's pull has grown")
    rails = Numbers(lambda view: np.zeros(len(view.data.y)), "how far a line has run from the origin to each point")
    errors = Numbers(lambda view: np.zeros(len(view.data.y)), "how much each point's error shows")
    chances = Numbers(lambda view: np.zeros(len(view.data.y)), "how much each point's probability shows")
    chained = Share(0, "how far the pulls have slid tip to tail")
    summed = Share(0, "how far the arrow of their sum has grown")
    weighted = Share(0, "how far the arrow of the weights has grown")
    traced = Share(0, "how far a bead has run along the chain")
    dropped = Share(1, "how far the last point has dropped into the picture")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        start = self.run.at(0)
        self.order = chain_order(start)  # kept all through the run, so that no arrow jumps
        self.free_side = _free_side(chain(start, self.order))
        self.error_tags = NumberTags(self, self.error, inwards=CLEAR_OF_A_PULL)
        self.chance_tags = NumberTags(self, self._chance)

    def _axes_in(self, room: Box) -> Axes:
        plot = super()._axes_in(room).box
        return Axes(plot, _around(np.zeros((1, 2)), REACH, plot))

    @property
    def extent(self) -> np.ndarray:
        """The lowest and highest value in view, across and up."""
        return self.axes.extent

    @extent.setter
    def extent(self, extent: np.ndarray) -> None:
        plot = self.axes.box
        self.axes = Axes(plot, extent)
        self.places = self.axes(self.scatter.x)
        self.across = spaced_ticks(self.pen, extent[0], plot.width, across=True, least_spacing=1, most=MOST_TICKS)
        self.up = spaced_ticks(self.pen, extent[1], plot.height, across=False, least_spacing=1, most=MOST_TICKS)

    def _is_narrow(self) -> bool:
        """Whether the tags stand above and below their points."""
        plot = self.axes.box
        return plot.width < NARROW * plot.height

    def around_points(self) -> np.ndarray:
        """The `extent` that the points fill."""
        return _around(self.data.x, POINTS_ROOM if self._is_narrow() else RINGS_ROOM, self.axes.box)

    def around_pull(self, row: int) -> np.ndarray:
        """The `extent` that holds the origin, the point in this `row` and its first pull."""
        point = self.data.x[row]
        tip = point + pulls(self.run.at(0))[row]
        return _around(np.array([(0, 0), point, tip]), POINTS_ROOM, self.axes.box)

    def around_pulls(self) -> np.ndarray:
        """The least `extent` that holds all the points and their first pulls."""
        room = TAGS_ROOM if self._is_narrow() else RINGS_ROOM
        points = Box.around(self.data.x).grown(room).corners
        tips = Box.around(self.data.x + pulls(self.run.at(0))).grown(TIPS_ROOM).corners
        return _around(np.vstack([points, tips]), 0, self.axes.box)

    def around_chain(self, step: int) -> np.ndarray:
        """The `extent` that the chain fills at this `step`."""
        return _around(chain(self.run.at(step), self.order), ARROWS_ROOM, self.axes.box)

    def around_training(self) -> np.ndarray:
        """The `extent` that holds the points, the chain and the weights all through the run."""
        moments = self.run.landmarks(LANDMARKS)
        weights = np.clip([moment.flat[:2] for moment in moments], -REACH, REACH)
        chains = [chain(moment, self.order) for moment in moments]
        arrows = Box.around(np.vstack([*chains, weights])).grown(ARROWS_ROOM).corners
        points = Box.around(self.data.x).grown(RINGS_ROOM).corners
        return _around(np.vstack([arrows, points]), 0, self.axes.box)

    def only(self, row: int) -> np.ndarray:
        """A share for each point: 1 for the one in this `row`, and 0 for the others."""
        return np.eye(len(self.data.y))[row]

    def error(self, row: int) -> list[Writing]:
        """The error of the point in this `row` at present, digit by digit."""
        return list(decimal(errors(self.clock.snapshot(self.run))[row], signed=True))

    def _chance(self, row: int) -> list[Writing]:
        [[_, chance]] = self.clock.snapshot(self.run).predict_proba(self.data.x[row])
        return [Math("p = med", "p = "), *decimal(chance)]

    def weights_tip(self) -> Anchor:
        """An empty anchor where the arrow of the weights ends, or leaves the plot."""

        def locate() -> Box:
            x, y = self.axes(self.clock.snapshot(self.run).flat[:2].clip(*self.extent.T))
            return Box.around_point(x, y, BEAD_RADIUS)

        return self.anchor(locate, lambda pen: None)

    def _draw_points(self, pen: Pen) -> None:
        dimming = self.chained * (1 - self.chances.max())
        ink = pen.within(self.axes.box).faded(1 - (1 - DIM) * dimming)
        if self.dropped == 1:
            super()._draw_points(ink)
            return
        scatter = self.scatter
        is_landed = 1 - self.only(-1)
        scatter.draw_misses(ink.faded(self.misses), self.places, self.clock.snapshot(self.run), is_landed)
        ink.marks(self.places, scatter.marks, scatter.which, is_landed)
        place = self.places[-1]
        falling = ink.zoomed(FALL - (FALL - 1) * self.dropped, place, place)
        scatter.draw_one(falling.faded(self.dropped), scatter.rows[-1], place)

    def draw_under(self, pen: Pen) -> None:
        origin = self.axes((0, 0))
        for point, share in zip(self.data.x, self.rails):
            ink = pen.faded(RAIL_OPACITY * share)
            ink.line([origin, self.axes(share * point)], self.theme.text, RAIL_WIDTH, RAIL_DASH)

    def draw_over(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot(self.run)
        theme = self.theme
        ink = pen.within(self.axes.box)
        joints = chain(snapshot, self.order)
        self.error_tags.draw(ink, self.errors)
        self.chance_tags.draw(ink, self.chances)
        self._draw_pulls(ink, snapshot, joints)
        self._draw_vector(ink, snapshot.flat[:2], self.weighted, ALL_WEIGHTS, theme.text)
        self._draw_vector(ink, joints[-1], self.summed, self.words.label("pull_sum"), theme.accent)
        ink.faded(max(self.chained, self.rails.max())).dot(self.axes((0, 0)), ORIGIN_RADIUS, theme.text)
        self._draw_bead(ink, joints)

    def _draw_pulls(self, pen: Pen, snapshot: Snapshot, joints: np.ndarray) -> None:
        """They slide from their points into the chain, one after another."""
        each = pulls(snapshot)
        under_way = self.chained * (len(each) - 1 + SLIDING_AT_ONCE)
        for link, row in enumerate(self.order):
            point = self.data.x[row]
            tail = point + ease((under_way - link) / SLIDING_AT_ONCE) * (joints[link] - point)
            tip = tail + self.arrows[row] * each[row]
            colour = self.scatter.marks[self.data.y[row]].fill or self.theme.text
            _draw_arrow(pen, self.axes(tail), self.axes(tip), colour)

    def _draw_vector(self, pen: Pen, vector: np.ndarray, grown: float, name: Writing, colour: Colour) -> None:
        """An arrow from the origin. Its name stands beside its middle."""
        origin = self.axes((0, 0))
        tip = self.axes(grown * vector)
        _draw_arrow(pen, origin, tip, colour)
        length = float(np.hypot(*(tip - origin)))
        if length <= NAMED_FROM:
            return
        across, down = (tip - origin) / length
        sideways = self.free_side * np.array([down, -across])
        half_size = np.array([pen.measure(name, NAME_SIZE), NAME_SIZE]) / 2
        in_view = min(length, self.axes.scale[0] * REACH)
        x, y = origin + in_view / 2 * np.array([across, down]) + (NAME_GAP + half_size @ abs(sideways)) * sideways
        pen.faded(length / NAMED_FROM - 1).text(name, x, y, NAME_SIZE, colour, align=0.5)

    def _draw_bead(self, pen: Pen, joints: np.ndarray) -> None:
        along = self.traced * (len(joints) - 1)
        place = [np.interp(along, range(len(joints)), axis) for axis in joints.T]
        presence = self.chained * min(along, 1) * (1 - self.chances.max())
        pen.faded(presence).dot(self.axes(place), BEAD_RADIUS, self.theme.accent)


def _draw_arrow(pen: Pen, tail: np.ndarray, tip: np.ndarray, colour: Colour) -> None:
    length = float(np.hypot(*(tip - tail)))
    pen.arrow(tail, tip, colour, min(PULL_WIDTH, length / LEAST_SLENDERNESS))


def _free_side(joints: np.ndarray) -> int:
    """1 if a chain with these `joints` lies mostly to the right of its sum, so that the left is free, or else −1."""
    across, up = joints[-1]
    return 1 if joints.mean(0) @ (up, -across) >= 0 else -1


def _around(points: np.ndarray, room: float, plot: Box) -> np.ndarray:
    """The least extent in the shape of `plot` that holds `points`, with this much `room` around them."""
    needed = Box.around(points).grown(room)
    sides = np.array([plot.width, plot.height])
    half = sides * ((needed.width, needed.height) / sides).max() / 2
    middle = np.array([needed.x, needed.y])
    return np.column_stack([middle - half, middle + half])
