"""The worked network in small and without its numbers, as training goes on."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.lanes import pill
from xorjax.model.worked import last_weights
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.charts.worked_network import EDGE_OPACITY, NODE_TINT, WorkedNetwork
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.signals import draw_signal

SIGNAL_SCALE = 0.6

# In design pixels.
THINNEST = 1
THICKEST = 7
OUTLINE = 2


class Sketch(LiveView):
    """Its edges are as thick as their weights. Within each step, a signal goes forward and another comes back.

    Args:
        clock: Holds the training step to show.
        network: What it is a copy of.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    signals = Share(0, "how strongly the signals show")

    def __init__(self, clock: Clock, network: WorkedNetwork, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.network = network
        self.zoom = min(self.box.width / network.box.width, self.box.height / network.box.height)
        self.links = [
            (column, network.layout.link(column, place), node.colour)
            for column in range(1, len(network.columns))
            if network.columns[column].layer is None
            for place, node in enumerate(network.columns[column - 1].nodes)
        ]
        self.heaviest = max(
            abs(layer).max() for moment in (0, self.run.steps) for layer in last_weights(self.run.at(moment))
        )

    @property
    def main_area(self) -> Box:
        whole = self.network.box
        return Box.centred(self.box.x, self.box.y, self.zoom * whole.width, self.zoom * whole.height)

    def _placed(self, line: np.ndarray) -> np.ndarray:
        return self.zoom * line + (self.main_area.left, self.main_area.top)

    def draw(self, pen: Pen) -> None:
        network = self.network
        weights = last_weights(self.clock.snapshot(self.run))
        faint = pen.faded(EDGE_OPACITY)
        for edge in network.edges:
            share = abs(network.entry(weights, edge)) / (self.heaviest or 1)
            faint.line(
                self._placed(edge.line), network.colour_of(edge), THINNEST + (THICKEST - THINNEST) * min(share, 1)
            )
        for _, line, colour in self.links:
            faint.line(self._placed(line), colour, OUTLINE)
        for column, boxes in zip(network.columns, network.layout.nodes):
            for node, box in zip(column.nodes, boxes):
                outline = self._placed(pill(box))
                pen.fill(outline, mix(self.theme.background, node.colour, NODE_TINT))
                pen.line(outline, node.colour, OUTLINE, closed=True)
        if self.signals:
            self._draw_signals(pen.faded(self.signals).zoomed(SIGNAL_SCALE, (0, 0), (0, 0)))

    def _draw_signals(self, pen: Pen) -> None:
        gaps = len(self.network.columns) - 1
        gone = 2 * gaps * (self.clock.step % 1)  # there and back
        ways = [(edge.column, edge.line) for edge in self.network.edges]
        for column, line in ways + [(column, line) for column, line, _ in self.links]:
            way = self._placed(line) / SIGNAL_SCALE
            draw_signal(pen, way, gone - (column - 1), self.theme.text)
            draw_signal(pen, way[::-1], gone - (2 * gaps - column), self.theme.gradient)
