"""The data's plane, with one point's score written beside it."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.followed import Followed
from xorjax.views.planes.input_space import HALO_RADIUS, InputSpace
from xorjax.words.text import Math, decimal

SCORE = Math("z = med", "z = ")

# In design pixels.
REMARK_SIZE = 26
SCORE_SIZE = 56
TAG_HEIGHT = 124
TAG_GAP = 20  # from the point's halo
PADDING = 18
REMARK_DROP = 30  # from the tag's top to the middle of each line
SCORE_DROP = 80


class FollowedPlane(InputSpace):
    """An InputSpace that fills its box, and can tag a point with its score.

    Args:
        clock: Holds the weights to show.
        box: Its size and its place from the frame's centre, in design pixels.
        row: That of the point in the data.
        **attributes: First values for its declared attributes.
    """

    tagged = Share(0, "how much the point's score shows")

    def __init__(self, clock: Clock, box: Box, row: int, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, focus=row, **attributes)
        self.followed = Followed(clock, row)
        self.remark = self.words.label("score")
        self.tag = self._tag_box(row)

    def _tag_box(self, row: int) -> Box:
        """At the side of the point that has more room."""
        plot = self.axes.box
        x, y = self._place(row)
        gap = HALO_RADIUS * self.scatter.radius + TAG_GAP
        widest = max(self.pen.measure(self.remark, REMARK_SIZE), self.pen.measure([SCORE, *"−0.00"], SCORE_SIZE))
        width = min(widest + 2 * PADDING, plot.width / 2 - gap)
        top = min(max(y - TAG_HEIGHT / 2, plot.top), plot.bottom - TAG_HEIGHT)
        # Outwards if it fits, since fewer points lie there.
        fits_left = x - gap - width >= plot.left
        fits_right = x + gap + width <= plot.right
        goes_left = fits_left and (x < plot.x or not fits_right)
        return Box(x - gap - width if goes_left else x + gap, top, width, TAG_HEIGHT)

    def score(self) -> Anchor:
        """An anchor around the score in the tag."""

        def locate() -> Box:
            width = self.pen.measure(self._score(), SCORE_SIZE)
            return Box(self.tag.left + PADDING, self.tag.top + SCORE_DROP - SCORE_SIZE / 2, width, SCORE_SIZE)

        return self.anchor(locate, self._draw_score)

    def _score(self) -> list[Writing]:
        return [SCORE, *decimal(self.followed.score)]

    def _draw_score(self, pen: Pen) -> None:
        pen.text(self._score(), self.tag.left + PADDING, self.tag.top + SCORE_DROP, SCORE_SIZE, self.theme.accent)

    def draw_over(self, pen: Pen) -> None:
        ink = pen.faded(self.tagged)
        tag = self.tag
        ink.fill(tag.corners, self.theme.background)
        room = tag.width - 2 * PADDING + 1  # a pixel more, so that rounding does not cut it short
        ink.text(self.remark, tag.left + PADDING, tag.top + REMARK_DROP, REMARK_SIZE, self.theme.muted, fit=room)
        self._draw_score(ink)
