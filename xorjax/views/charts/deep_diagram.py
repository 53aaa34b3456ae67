"""Where the units and edges of a deep network go, and how they are drawn."""

import itertools
from functools import lru_cache

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.spacing import squares_down
from xorjax.model.flow import dead_units
from xorjax.model.model import Model
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Theme, mix
from xorjax.views.charts.unit_tile import unit_pixels
from xorjax.views.parts.notation import symbol

MOST_TILES = 8  # in a layer
MOST_INPUTS = 4
CELLS = 24  # samples along a side of a tile
LEAST_TOP = 1e-6  # of a tile's scale, so that a unit that fires at all is seen to
TILE_SHARE = 0.56  # of the distance between two layers, at most
LAST_GAP_SAVING = 0.3  # of that distance: the edges to the output are few, and need less
OUTPUT_SHARE = 0.155  # of the width, at most
CROSS_SHARE = 0.3  # of a dead unit's tile

# An edge looks stronger, in so many steps, the further up the scale its gradient is.
STEPS = 16
CONTRAST = 1.8  # an exponent
WHOLLY_PINK = 0.3  # the strength from which an edge has no grey in it
QUIET_OPACITY = 0.3
STRONG_OPACITY = 0.95

# In design pixels.
NODE_RADIUS = 26
NODE_PITCH = 130  # at most
FIRST_COLUMN = 150  # at least, which leaves room for an axis under the inputs
LARGEST_TILE = 84
LARGEST_OUTPUT = 240
TILE_GAP = 7
TALLEST_ROW = 130
THINNEST = 1
THICKEST = 2.2
SPARK_RADII = (1.2, 8)  # at the bottom of the scale, and at its top


class DeepDiagram:
    """The inputs, a column of tiles for each hidden layer, and a square for the `output`.

    Of a wide layer it has the first few units.

    Args:
        box: Its room, in its view's design pixels.
        model: The network.
    """

    def __init__(self, box: Box, model: Model) -> None:
        self.model = model
        side = min(OUTPUT_SHARE * box.width, LARGEST_OUTPUT)
        self.output = Box.centred(box.right - side / 2, box.y, side, side).square()
        count = min(model.sizes[0], MOST_INPUTS)
        self.inputs = squares_down(box, box.left + NODE_RADIUS, count, 2 * NODE_RADIUS, NODE_PITCH)

        depth = len(model.hidden)
        first = box.left + max((self.output.left - box.left) / (depth + 1), FIRST_COLUMN)
        pitch = (self.output.left - first) / (depth - LAST_GAP_SAVING)
        counts = [min(width, MOST_TILES) for width in model.hidden]
        side = int(min((box.height + TILE_GAP) / max(counts) - TILE_GAP, TILE_SHARE * pitch, LARGEST_TILE))
        across = [round(first + layer * pitch) for layer in range(depth)]
        self.tiles = [squares_down(box, x, count, side, TALLEST_ROW) for x, count in zip(across, counts)]
        self.places = [*across, self.output.x]
        self.tops = [*(column[0].y for column in self.tiles), self.output.y]

        columns = [self.inputs, *self.tiles, [self.output]]
        self._edges = [_edges(sources, targets) for sources, targets in itertools.pairwise(columns)]

    def draw_inputs(self, pen: Pen) -> None:
        """With `pen`, draw a node for each input, and count those that there is no room for."""
        theme = pen.theme
        for number, node in enumerate(self.inputs, 1):
            pen.dot((node.x, node.y), NODE_RADIUS - 1, theme.panel, theme.muted)
            pen.text(symbol("x" if self.model.plain_inputs else "f", number), node.x, node.y - 3, align=0.5)
        if more := self.model.sizes[0] - len(self.inputs):
            last = self.inputs[-1]
            pen.text(f"+{more}", last.x, last.bottom + SMALLEST, SMALLEST, theme.muted, align=0.5)

    def draw_edges(
        self, pen: Pen, layer: int, levels: np.ndarray, chosen: np.ndarray, *, grown: float, crossed: float
    ) -> None:
        """Draw edges into a layer: grey, and then in the gradient's colour where that has passed.

        Args:
            pen: What to draw with.
            layer: Which, from 0.
            levels: How far up the scale each weight's gradient is, from 0 to 1: (inputs, outputs).
            chosen: Which of the weights to draw, likewise.
            grown: How much of each edge there is, from the left.
            crossed: How much of it the gradient has come back over, from the right.
        """
        if not pen.visible or not chosen.any():
            return
        theme = pen.theme
        if layer == len(self.tiles):  # one edge stands for those to all the outputs
            levels = levels.max(1, keepdims=True)
        starts, ends = self._edges[layer]
        rows, columns, _ = starts.shape
        drawn = np.nonzero(chosen[:rows, :columns])
        starts = starts[drawn]
        ends = ends[drawn]
        front = ends + crossed * (starts - ends)
        if grown and crossed < 1:
            quiet = np.stack([starts, starts + grown * (front - starts)], axis=1)
            pen.faded(QUIET_OPACITY).lines(list(quiet), theme.muted, THINNEST)
        if crossed:
            _draw_passed(pen, np.stack([front, ends], axis=1), levels[drawn], is_moving=crossed < 1)

    def draw_tile(self, pen: Pen, snapshot: Snapshot, layer: int, unit: int, crossed_out: float) -> None:
        """Draw a hidden unit's output over the input plane. That of a dead one is dark.

        Args:
            pen: What to draw with.
            snapshot: The network.
            layer: Which hidden layer, from 0.
            unit: Which of its units.
            crossed_out: How strongly it is marked, if it is dead.
        """
        theme = pen.theme
        box = self.tiles[layer][unit]
        if not dead_units(snapshot)[layer][unit]:
            pen.image(_pictures(snapshot, theme)[layer][unit], box, samples=True)
            pen.line(box.corners, theme.unit(0), width=1.5, closed=True)
            return
        pen.fill(box.corners, theme.background)
        pen.line(box.corners, theme.rule, width=1.5, closed=True)
        top_left, top_right, bottom_right, bottom_left = box.grown(-CROSS_SHARE * box.width).corners
        pen.faded(crossed_out).lines([(top_left, bottom_right), (top_right, bottom_left)], theme.muted, width=3)


def _draw_passed(pen: Pen, edges: np.ndarray, levels: np.ndarray, *, is_moving: bool) -> None:
    """Edges of one strength share a stroke. While the gradient moves, a spark leads each."""
    theme = pen.theme
    steps = np.rint(STEPS * levels**CONTRAST).astype(int)
    for step in np.unique(steps).tolist():
        strength = step / STEPS
        ink = pen.faded(QUIET_OPACITY + strength * (STRONG_OPACITY - QUIET_OPACITY))
        colour = mix(theme.muted, theme.gradient, min(strength / WHOLLY_PINK, 1))
        ink.lines(list(edges[steps == step]), colour, THINNEST + strength * (THICKEST - THINNEST))
    if is_moving:
        pen.marks(edges[:, 0], _sparks(theme), steps, levels > 0)


@lru_cache(maxsize=4)
def _pictures(snapshot: Snapshot, theme: Theme) -> list[list[np.ndarray]]:
    """The pixels of each tile, by layer and unit. An unbounded unit is brightened, to tell it from a dead one."""
    bounds = snapshot.model.activation_function.bounds

    def picture(values: np.ndarray) -> np.ndarray:
        low, high = bounds or (min(values.min(), 0), max(values.max(), LEAST_TOP))
        shares = ((values - low) / (high - low)).clip(0, 1)
        return unit_pixels(shares if bounds else np.sqrt(shares), (0, 1), theme, theme.unit(0))

    return [list(map(picture, np.nan_to_num(layer[:MOST_TILES]))) for layer in snapshot.on_grid(CELLS)[1:-1]]


@lru_cache(maxsize=4)
def _sparks(theme: Theme) -> list[Mark]:
    """What runs back along an edge, for each step of strength."""
    return [Mark(CIRCLE, radius, theme.gradient, theme.gradient, 0) for radius in np.linspace(*SPARK_RADII, STEPS + 1)]


def _edges(sources: list[Box], targets: list[Box]) -> list[np.ndarray]:
    """Where the edge from each source to each target starts, and where it ends: both (sources, targets, 2)."""
    starts = np.array([(box.right, box.y) for box in sources])
    ends = np.array([(box.left, box.y) for box in targets])
    return list(np.broadcast_arrays(starts[:, None], ends[None]))
