"""The plane of a model on x1, x2 and their product whose weights are set by hand."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers
from xorjax.stage.clock import Clock
from xorjax.views.parts.number_tags import NumberTags
from xorjax.views.planes.hyperbola_plane import EQUALS, LABEL_SIZE, HyperbolaPlane
from xorjax.words.text import decimal

# Places among the pieces of an asymptote's equation.
NUMERATOR = 3
DENOMINATOR = 5


class HandPlane(HyperbolaPlane):
    """A HyperbolaPlane that fills its box, with each point's score beside it. It takes InputSpace's arguments."""

    scores = Numbers(lambda view: np.ones(len(view.data.y)), "how much each point's score shows")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        self.tags = NumberTags(
            self, self._score, [self.scatter.marks[label].fill for label in self.run.at(0).data_classes]
        )

    def _score(self, row: int) -> list[Writing]:
        return list(decimal(self.clock.snapshot(self.run).data_scores[0, row], 1, signed=True))

    def _position(self, snapshot: Snapshot, index: int) -> list[Writing]:
        """With the division that gives it."""
        other, product = (decimal(weight, 1) for weight in snapshot.flat[[1 - index, 2]])
        return ["−", other, " / (", product, ")", EQUALS, *super()._position(snapshot, index)]

    def operand(self, index: int, place: int) -> Anchor:
        """An anchor around the piece at this `place` in the equation of the asymptote at `index`."""

        def locate() -> Box:
            whole = self.guide(index).part.locate()
            label = self._label(index)
            before = self.pen.measure(label[:place], LABEL_SIZE)
            return whole._replace(left=whole.left + before, width=self.pen.measure(label[place], LABEL_SIZE))

        return self.anchor(locate)

    def draw_over(self, pen: Pen) -> None:
        self.tags.draw(pen, self.scores)
