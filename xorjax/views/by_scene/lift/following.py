"""Points that go ahead of the rest into the third dimension: ringed, on posts, and with their numbers."""

from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.views.by_scene.lift.examples import Example
from xorjax.views.by_scene.lift.working import number
from xorjax.views.parts.notation import upright
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.rounding import written
from xorjax.views.spaces.hugging import Margin
from xorjax.views.spaces.orbiting import Orbiting
from xorjax.views.spaces.shot import Shot
from xorjax.words.language import list_mark
from xorjax.words.text import Math

# In design pixels.
AROUND_EXAMPLE = Margin(above=90)
POST_WIDTH = 5
FOOT_RADIUS = 5
RING_GAP = 8
RING_WIDTH = 4
TAG_SIZE = 36
TAG_HEIGHT = 48
TAG_PADDING = 8
TAG_RISE = 46  # from the top of the ring to the middle of the tag


class Following(Orbiting):
    """Goes before a 3D view among the bases of a class, which writes `_post`."""

    examples: Sequence[Example]
    rows: list[int]  # theirs in the data
    is_shown: np.ndarray  # whether each is within --xlim and --ylim

    posts = Share(1, "how strongly the examples' posts show")
    risen = Numbers(lambda view: np.zeros(len(view.examples)), "how far each example has gone ahead of the rest")
    ringed = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example is ringed")
    tagged = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example's inputs show")
    measured = Numbers(lambda view: np.zeros(len(view.examples)), "how strongly each example's height shows")

    def _post(self, index: int) -> np.ndarray:
        """The foot and the top of an example's post, in the world."""
        raise NotImplementedError

    # Anchors

    def input_of(self, index: int, which: int) -> Anchor:
        """An anchor around the input `which`, from 0, in the tag of the example at `index`."""
        piece = 1 + 2 * which  # after the bracket, or the comma

        def locate() -> Box:
            return self._tag(index)[piece][1]

        return self.anchor(locate, lambda pen: self._write(pen, *self._tag(index)[piece]))

    def height_of(self, index: int) -> Anchor:
        """An anchor around the height that is written beside the example at `index`."""
        return self.anchor(lambda: self._height_box(index), lambda pen: self._write_height(pen, index))

    # Drawing

    def _draw_posts(self, shot: Shot) -> None:
        posts = [self._post(index) for index in np.flatnonzero(self.risen * self.is_shown).tolist()]
        shot.curves(posts, self.theme.accent, POST_WIDTH, alpha=self.posts)
        for foot, _ in posts:
            shot.pen.faded(self.posts).dot(shot.lens(foot[None])[0, :2], FOOT_RADIUS, self.theme.accent)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for index in np.flatnonzero((self.ringed + self.tagged + self.measured) * self.is_shown).tolist():
            marker = self.mark(self.rows[index]).part
            box = marker.locate()
            marker.draw_copy(pen.faded(self.ringed[index]), box.x, box.y, box.height)  # bright, if the rest are dim
            ring = Mark(CIRCLE, self._ring_radius, None, self.theme.accent, RING_WIDTH)
            pen.faded(self.ringed[index]).marks([self._top(index)], [ring])
            self._draw_tag(pen.faded(self.tagged[index]), index)
            ink = pen.faded(self.measured[index])
            self._draw_plate(ink, self._height_box(index))
            self._write_height(ink, index)

    @property
    def _ring_radius(self) -> float:
        return self.scatter.radius * 1.3 + RING_GAP

    def _top(self, index: int) -> np.ndarray:
        return self.lens(self._post(index))[1, :2]

    def _above(self, index: int, width: float) -> Box:
        x, y = self._top(index)
        return Box.centred(x, y - self._ring_radius - TAG_RISE + TAG_PADDING, width, TAG_HEIGHT)

    def _tag(self, index: int) -> list[tuple[Math, Box]]:
        """The pieces of "(1.2, 1.3)", each with its box."""
        # A comma parts the two, so neither has its thousands grouped.
        first, second = (upright(written(value, grouped=False)) for value in self.examples[index].inputs)
        pieces = [Math('"("', "("), first, Math(f'"{list_mark()}" med', f"{list_mark()} "), second, Math('")"', ")")]
        widths = [self.pen.measure(piece, TAG_SIZE) for piece in pieces]
        return list(zip(pieces, self._above(index, sum(widths)).parts(widths)))

    def _draw_tag(self, pen: Pen, index: int) -> None:
        tag = self._tag(index)
        self._draw_plate(pen, self._above(index, sum(box.width for _, box in tag)))
        for piece, box in tag:
            self._write(pen, piece, box)

    def _draw_plate(self, pen: Pen, box: Box) -> None:
        plate = box.inset(left=-TAG_PADDING, right=-TAG_PADDING)
        draw_plate(pen, plate)

    def _write(self, pen: Pen, piece: Math, box: Box) -> None:
        pen.text(piece, box.left, box.y, TAG_SIZE)

    def _height_box(self, index: int) -> Box:
        return self._above(index, self.pen.measure(number(self.examples[index].height), TAG_SIZE))

    def _write_height(self, pen: Pen, index: int) -> None:
        box = self._height_box(index)
        pen.text(number(self.examples[index].height), box.left, box.y, TAG_SIZE, self.theme.accent)
