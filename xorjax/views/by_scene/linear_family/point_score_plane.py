"""The data's plane, with one point's score written beside it."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.by_scene.linear_family.followed import Followed
from xorjax.views.parts.halo import HALO_RADIUS, draw_halo
from xorjax.views.parts.markers import class_mark
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.text.formula import TERM_HEIGHT
from xorjax.words.text import Math, decimal

SCORE = Math("z = med", "z = ")

# In design pixels.
LEAST_RADIUS = 11  # of the followed point, however many others there are
REMARK_SIZE = 26
SCORE_SIZE = 56
TAG_HEIGHT = 124
TAG_GAP = 20  # from the point's halo
PADDING = 18
REMARK_DROP = 30  # from the tag's top to the middle of each line
SCORE_DROP = 80


class PointScorePlane(InputSpace):
    """An InputSpace that fills its box, and lights one point, which it can tag with its score.

    Args:
        clock: Holds the weights to show.
        box: Its size and its place from the frame's centre, in design pixels.
        row: That of the point in the data.
        **attributes: First values for its declared attributes.
    """

    tagged = Share(0, "how much the point's score shows")

    def __init__(self, clock: Clock, box: Box, row: int, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, misses=0, **attributes)
        self.followed = Followed(clock, row)
        self.remark = self.words.label("score")
        self.radius = max(self.scatter.radius, LEAST_RADIUS)
        self.tag = self._tag_box(row)

    def _tag_box(self, row: int) -> Box:
        """On the side of the point where it hides the fewest others."""
        plot = self.axes.box
        x, y = self._place(row)
        halo = Box.around_point(x, y, HALO_RADIUS * self.radius)
        widest = max(self.pen.measure(self.remark, REMARK_SIZE), self.pen.measure([SCORE, *"−0.00"], SCORE_SIZE))
        width = min(widest + 2 * PADDING, plot.width)
        across = (halo.width + width) / 2 + TAG_GAP
        down = (halo.height + TAG_HEIGHT) / 2 + TAG_GAP
        room = plot.inset(width / 2, TAG_HEIGHT / 2, width / 2, TAG_HEIGHT / 2)
        middles = np.add((x, y), [(across, 0), (-across, 0), (0, -down), (0, down)])
        inside = middles.clip((room.left, room.top), (room.right, room.bottom))

        def harm(tag: Box) -> tuple[float, int]:
            over_the_halo = tag.overlap(halo)
            reach = np.array([tag.width, tag.height]) / 2 + self.scatter.radius + TAG_GAP
            hidden = (abs(self.places - (tag.x, tag.y)) < reach).all(1)
            return over_the_halo.width * over_the_halo.height, hidden.sum()

        return min((Box.centred(x, y, width, TAG_HEIGHT) for x, y in inside), key=harm)

    def score(self) -> Anchor:
        """An anchor around the score in the tag."""

        def locate() -> Box:
            width = self.pen.measure(self._score(), SCORE_SIZE)
            height = TERM_HEIGHT * SCORE_SIZE  # as a formula's term has, so that the two coincide in flight
            return Box(self.tag.left + PADDING, self.tag.top + SCORE_DROP - height / 2, width, height)

        return self.anchor(locate, self._draw_score)

    def _score(self) -> list[Writing]:
        return [SCORE, *decimal(self.followed.score)]

    def _draw_score(self, pen: Pen) -> None:
        pen.text(self._score(), self.tag.left + PADDING, self.tag.top + SCORE_DROP, SCORE_SIZE, self.theme.accent)

    def draw_over(self, pen: Pen) -> None:
        self._draw_followed(pen.faded(self.lit))
        self._draw_tag(pen.faded(self.tagged))

    def _draw_followed(self, pen: Pen) -> None:
        row = self.followed.row
        place = self._place(row)
        draw_halo(pen, place, HALO_RADIUS * self.radius)
        pen.marks([place], [class_mark(self.theme, self.data.y[row], self.radius)])

    def _draw_tag(self, pen: Pen) -> None:
        tag = self.tag
        pen.fill(tag.corners, self.theme.background)
        room = tag.width - 2 * PADDING + 1  # a pixel more, so that rounding does not cut it short
        pen.text(self.remark, tag.left + PADDING, tag.top + REMARK_DROP, REMARK_SIZE, self.theme.muted, fit=room)
        self._draw_score(pen)
