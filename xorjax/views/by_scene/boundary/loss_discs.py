"""Each point's own loss: a disc around it, and for a few the number too."""

from functools import cached_property, partial

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.nearest import nearest_on
from xorjax.model.blame import point_losses
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme
from xorjax.stage.anchor import Anchor
from xorjax.stage.view import View
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.words.text import loss_text

SIZES = 32  # of disc, from none to the largest
LARGEST = 2.8  # in radii of a point
OPACITY = 0.3
MOST_EXAMPLES = 4
MOST_CANDIDATES = 60  # of each kind, among which an example is sought
SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1)])  # where a number may stand

# In design pixels.
RING_EDGE = 2.5
NUMBER_SIZE = 34
NUMBER_ROOM = np.array([56, 22])  # from a number's middle to its edges


class LossDiscs:
    """The area of a disc, outside its point, is in proportion to that training point's loss.

    Args:
        snapshot: The model that judges the points.
        rows: Those of the data that are shown.
        places: Where they are, in design pixels.
        radius: That of their markers.
        plot: The room for the numbers.
        boundary: Lines that the numbers keep clear of.
        theme: Gives the colour.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        rows: np.ndarray,
        places: np.ndarray,
        radius: float,
        plot: Box,
        boundary: list[np.ndarray],
        theme: Theme,
    ) -> None:
        self.snapshot = snapshot
        self.all_places = places
        self.radius = radius
        self.plot = plot
        self.boundary = boundary
        is_trained_on = snapshot.model.data.in_training[rows]
        self.rows = rows[is_trained_on]
        self.places = places[is_trained_on]
        self.losses = point_losses(self.snapshot, self.rows)
        self.sizes = np.round(SIZES * self.losses / (self.losses.max(initial=0) or 1))
        radii = radius * np.sqrt(np.linspace(1, LARGEST**2, SIZES + 1))
        self.marks = [Mark(CIRCLE, radius, theme.accent, theme.accent, 0) for radius in radii.tolist()]

    def draw(self, pen: Pen, grown: float) -> None:
        """Draw the discs with `pen`. They swell as `grown` goes from 0 to 1."""
        sizes = np.round(grown * self.sizes)
        pen.faded(OPACITY).marks(self.places, self.marks, sizes, sizes > 0)

    @cached_property
    def examples(self) -> dict[int, Box]:
        """Where the numbers go, by their index in `rows`: for a wrong point and a right one of each class."""
        if not self.snapshot.model.loss_function.measures_fit:
            return {}
        labels = self.snapshot.model.data.y[self.rows]
        is_right = self.snapshot.credit[self.rows] == 1
        kinds = [(labels == label) & (is_right == right) for label in np.unique(labels) for right in (False, True)]
        taken = self.all_places
        examples: dict[int, Box] = {}
        for kind in [kind for kind in kinds if kind.any()][:MOST_EXAMPLES]:
            index, box = self._clearest(np.flatnonzero(kind)[:MOST_CANDIDATES], taken)
            if not any(box.meets(other) for other in examples.values()):
                examples[index] = box
                taken = np.vstack([taken, box.corners])
        return examples

    def _clearest(self, candidates: np.ndarray, taken: np.ndarray) -> tuple[int, Box]:
        """The one of `candidates` with the most room beside it, away from the places `taken`, and that room."""
        reaches = SIDES * (NUMBER_ROOM + LARGEST * self.radius)
        middles = self.places[candidates, None] + reaches
        gaps = (abs(middles[:, :, None] - taken) - NUMBER_ROOM).max(-1)
        plot = self.plot
        is_inside = (abs(middles - (plot.x, plot.y)) + NUMBER_ROOM < (plot.width / 2, plot.height / 2)).all(-1)
        clearance = np.sort(gaps)[..., 1]  # the nearest may be its own point
        if self.boundary:
            on_boundary = nearest_on(self.boundary, middles.reshape(-1, 2)).reshape(middles.shape)
            clearance = np.minimum(clearance, (abs(middles - on_boundary) - NUMBER_ROOM).max(-1))
        clearance[~is_inside] = -np.inf
        candidate, side = np.unravel_index(clearance.argmax(), clearance.shape)
        x, y = middles[candidate, side]
        return int(candidates[candidate]), Box.centred(x, y, *(2 * NUMBER_ROOM))

    def anchors(self, view: View) -> list[Anchor]:
        """An anchor around each of the numbers, in the `view` that draws them."""
        return [
            view.anchor(partial(self.examples.__getitem__, index), partial(self.write_number, index=index))
            for index in self.examples
        ]

    def draw_example(self, pen: Pen, index: int) -> None:
        """Ring the disc of one of the `examples`, by its `index`, and write its number, with `pen`."""
        disc = self.marks[int(self.sizes[index])]
        pen.marks([self.places[index]], [disc._replace(fill=None, edge_width=RING_EDGE)])
        self.write_number(pen, index)

    def write_number(self, pen: Pen, index: int) -> None:
        """Write the loss of one of the `examples`, by its `index`, with `pen`."""
        box = self.examples[index]
        digits = loss_text(self.losses[index])
        pen.text(list(digits), box.x, box.y, NUMBER_SIZE, pen.theme.accent, align=0.5, weight=MEDIUM)
