"""An activation's graph, with the data's own weighted sums passing through it."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.attributes import Share
from xorjax.stage.look import current_look
from xorjax.stage.tween import ease
from xorjax.views.by_scene.collapse.pieces import SUMS, graph_extent
from xorjax.views.charts.graph import Graph
from xorjax.views.parts.points import Points
from xorjax.words.text import Math

UNIT = Math("h = f(bold(w) dot bold(x) + b)", "h = f(w·x + b)")
STAGGER = 0.6  # of the rise's time, the share from the first point's start to the last one's
TRAIL_OPACITY = 0.3

# In design pixels.
FORMULA_SIZE = 64
FORMULA_INDENT = 24
FORMULA_DROP = 92  # from the top of the plot
LABEL_DROP = 26


class ActivationGraph(Graph):
    """The points start on the level axis at each unit's sum, and each rises or falls to the curve.

    Args:
        snapshot: A network with the activation.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    risen = Share(0, "how far the points have gone to the curve")

    def __init__(self, snapshot: Snapshot, box: Box, **attributes: Any) -> None:
        look = current_look()
        model = snapshot.model
        curve = model.activation_function
        names = (look.words.label("sum"), look.words.name_of(model.activation))
        super().__init__([(curve, look.theme.accent)], graph_extent(curve), names, box, **attributes)
        self.scatter = Points(model.data, self.theme, min(self.box.width, self.box.height))
        sums = network.affine(snapshot.layers[0], model.encoded[:, self.scatter.rows])
        in_view = abs(sums) <= SUMS[-1]
        self.sums = sums[in_view]
        self.outputs = curve(self.sums)
        self.which = np.broadcast_to(self.scatter.which, sums.shape)[in_view]

    def draw(self, pen: Pen) -> None:
        plot = self.axes.box
        pen.line(self.axes([(SUMS[0], 0), (SUMS[-1], 0)]), self.theme.rule)
        super().draw(pen)
        left = plot.left + FORMULA_INDENT
        room = plot.width / 2 - 2 * FORMULA_INDENT
        ink = pen.faded(self.trimmings)  # these go with its labels while it grows or shrinks
        ink.text(self.words.label("unit"), left, plot.top + LABEL_DROP, LABEL, self.theme.muted, fit=room)
        ink.text(UNIT, left, plot.top + FORMULA_DROP, FORMULA_SIZE, fit=room)

        sums = self.sums
        waits = np.interp(sums, SUMS[[0, -1]], (0, STAGGER))
        feet = self.axes(np.column_stack([sums, np.zeros_like(sums)]))
        places = self.axes(np.column_stack([sums, self.outputs * ease((self.risen - waits) / (1 - STAGGER))]))
        pen.faded(TRAIL_OPACITY).lines(list(np.stack([feet, places], axis=1)), self.theme.muted, width=1.5)
        pen.marks(places, self.scatter.marks, self.which)
