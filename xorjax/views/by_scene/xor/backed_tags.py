"""Tags that can be read while a line moves under them."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.views.parts.plate import draw_backing
from xorjax.views.planes.formula_tags import FormulaTags


class BackedTags(FormulaTags):
    """FormulaTags, with its arguments, each on a backing that comes and goes with its first term."""

    def draw(self, pen: Pen) -> None:
        boxes = self._boxes()
        for row, line in enumerate(self.lines):
            first = self.index_of(row, 0)
            corners = [corner for box in boxes[first : first + len(line)] for corner in box.corners]
            draw_backing(pen.faded(self.shown[first]), Box.around(np.array(corners)))
        super().draw(pen)
