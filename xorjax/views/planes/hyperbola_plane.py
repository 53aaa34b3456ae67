"""The input plane with the asymptotes of a model on x1, x2 and their product."""

from functools import partial
from typing import Any

from xorjax.geometry.box import Box
from xorjax.model.needs import LIFTED, require
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.places import written_anchor
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import Math, decimal

EQUALS = Math("med = med", " = ")

# In design pixels.
WIDTH = 3
DASH = (10, 10)
LABEL_SIZE = 34
BESIDE_UPRIGHT = 16
FROM_END = 34  # of the upright one
BESIDE_LEVEL = 34
FROM_SIDE = 14


def asymptotes(snapshot: Snapshot) -> tuple[float, float]:
    """Of a `snapshot` on x1, x2 and x1 * x2: the x1 of the upright one, and the x2 of the level one."""
    weights, _ = snapshot.weights[0]
    first, second, product = weights[:, 0].tolist()
    return -second / product, -first / product


class HyperbolaPlane(InputSpace):
    """The input plane of a linear model on x1, x2 and x1 * x2, with its asymptotes. It takes InputSpace's arguments.

    Example:
        plane = HyperbolaPlane(clock, guides=0)
        self.play(plane.to(guides=1))
    """

    guides = Share(1, "how much the asymptotes show")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(LIFTED, self.model, "HyperbolaPlane")

    @property
    def _has_asymptotes(self) -> bool:
        """With no weight on the product, as at a start from zero, the boundary is a line."""
        return bool(self.clock.snapshot(self.run).flat[2])

    def guide(self, index: int) -> Anchor:
        """An anchor around the equation of the upright asymptote or, for an `index` of 1, of the level one."""
        write = partial(self._write_guide, index=index)
        return written_anchor(self, write)

    def draw_under(self, pen: Pen) -> None:
        if not self._has_asymptotes:
            return
        plot = self.axes.box
        ink = pen.faded(self.guides)
        x, y = self.axes(asymptotes(self.clock.snapshot(self.run)))
        upright = [(x, plot.top), (x, plot.top + self.guides * plot.height)]
        level = [(plot.left, y), (plot.left + self.guides * plot.width, y)]
        ink.lines([upright, level], self.theme.accent, WIDTH, dash=DASH)
        for index in (0, 1):
            self._write_guide(ink, index)

    def _write_guide(self, pen: Pen, index: int) -> Box:
        """On the wider side of the upright asymptote, so that it does not run through the writing."""
        plot = self.axes.box
        if not self._has_asymptotes:
            return Box(plot.x, plot.y, 0, 0)
        x, y = self.axes(asymptotes(self.clock.snapshot(self.run)))
        label = self._label(index)
        width = pen.measure(label, LABEL_SIZE)
        leftmost = plot.left + FROM_SIDE
        rightmost = plot.right - FROM_SIDE - width
        if x < plot.x:
            places = [(x + BESIDE_UPRIGHT, plot.top + FROM_END), (rightmost, y - BESIDE_LEVEL)]
        else:
            places = [(x - BESIDE_UPRIGHT - width, plot.bottom - FROM_END), (leftmost, y + BESIDE_LEVEL)]
        left, middle = places[index]
        return pen.text(label, max(min(left, rightmost), leftmost), middle, LABEL_SIZE, self.theme.accent)

    def _label(self, index: int) -> list[Writing]:
        return [symbol("x", index + 1), EQUALS, *self._position(self.clock.snapshot(self.run), index)]

    def _position(self, snapshot: Snapshot, index: int) -> list[Writing]:
        """Where an asymptote lies, as it is written."""
        return list(decimal(asymptotes(snapshot)[index]))
