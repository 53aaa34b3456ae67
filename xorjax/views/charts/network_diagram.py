"""The network: a live tile for each hidden unit, and edges as thick as their weights."""

import itertools
import math
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import first_part
from xorjax.model import hidden_units
from xorjax.model.model import Model
from xorjax.model.needs import HIDDEN, PLANE, require
from xorjax.model.network import Layers
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.mixer import Mixer
from xorjax.views.charts.network_layout import NAME_WIDTH, NODE_RADIUS, NetworkLayout, Place
from xorjax.views.charts.unit_tile import draw_unit_tile
from xorjax.views.parts.easing import clipped
from xorjax.views.parts.indices import checked_index, place_among
from xorjax.views.parts.key import draw_line_entry
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.notation import notation, symbol
from xorjax.views.parts.places import written_anchor
from xorjax.views.parts.window import fineness
from xorjax.words.text import Math, decimal

MOST_TILES = {1: 8, 2: 6, 3: 5}  # in a layer, by the number of layers. Users' recordings are numbered by these.
MOST_INPUTS = 4
MOST_OUTPUTS = 4

# In design pixels.
MARGIN = 44  # for the heading above and the key below
LABEL_INDENT = 9
LABEL_RISE = 23  # from a last tile's level edges to the middle of a label
SUBSCRIPT_DEPTH = 4
LAYER_WIDTH = 200
LEAST_ROW_HEIGHT = 80
THICKEST_IN = 4  # of the edges into a hidden layer, which are many
THICKEST_OUT = 8.5
DASH = 5
DASH_GAP = 9


def weight_text(weight: float) -> str:
    """`weight` as it is written beside its unit."""
    return decimal(weight, 2 if abs(weight) < 9.99 else 1, signed=True)


class NetworkDiagram(LiveView):
    """The network from left to right. Of a wide layer, it shows the units that matter most at the end.

    Args:
        clock: The training step to show, of a network with one to three hidden layers.
        box: Its size and its place from the frame's centre, in design pixels.
        most_tiles: For a layer, if fewer than usual are wanted. It also shows fewer if there is no room.
        **attributes: First values of its declared attributes.

    Attributes:
        units: For each hidden layer, the indices of the units shown, from the top down.

    Example:
        network = NetworkDiagram(Mixer(xorjax.train(hidden=3)), tiles=0)
        self.play(network.to(tiles=1, emphasis=[1, 0.3, 0.3]))
    """

    clock: Mixer
    SIZE = (560, 790)

    tiles = Share(1, "how strongly each unit's picture shows")
    edges = Share(1, "how strongly the weights show")
    reach = Number(lambda view: len(view.model.hidden) + 1, "how many layers of edges have grown, from the left", low=0)
    emphasis = Numbers(lambda view: np.ones(len(view.units[-1])), "how strongly each tile of the last layer shows")

    @classmethod
    def slot(cls, model: Model) -> Slot:
        """The room that a diagram of `model` asks of a storyboard's layout."""
        width, height = cls.SIZE
        return Slot("network", width + LAYER_WIDTH * (len(model.hidden) - 1), height)

    def __init__(
        self, clock: Mixer, box: Box | None = None, *, most_tiles: int | None = None, **attributes: Any
    ) -> None:
        super().__init__(clock, box, **attributes)
        require((PLANE, HIDDEN), self.model, "NetworkDiagram")
        depth = len(self.model.hidden)
        room = self.box.inset(top=MARGIN, bottom=MARGIN)
        most = max(2, min(MOST_TILES[depth], most_tiles or math.inf, room.height // LEAST_ROW_HEIGHT))
        self.units = [hidden_units.leading(self.run.final, layer, int(most)) for layer in range(depth)]
        self.inputs = list(range(min(len(self.model.features), MOST_INPUTS)))
        self.outputs = list(range(min(self.data.outputs, MOST_OUTPUTS)))
        self._has_one_output = self.data.outputs == 1
        self.layout = self._lay_out(room, [len(shown) for shown in (self.inputs, *self.units, self.outputs)])
        first_and_last = [*self.run.at(0).layers, *self.run.at(self.run.steps).layers]
        self._heaviest = max(float(_heaviest(first_and_last)), 1.5)

    def unit(self, index: int, layer: int = -1) -> Anchor:
        """An invisible mobject that stays around a hidden unit's tile, as in `Circumscribe(network.unit(0))`.

        Args:
            index: The unit's own in its layer, from 0, so that h₁ is 0. `units` lists those that have tiles.
            layer: Which hidden layer, from 0.
        """
        layer = checked_index(self, "hidden layer", layer, len(self.units))
        place = place_among(self, "unit", index, self.model.hidden[layer], self.units[layer])
        return self.anchor(lambda: self.layout.tiles[layer][place], lambda pen: self._draw_tile(pen, layer, place))

    def unit_name(self, index: int) -> Anchor:
        """An anchor around the name of the last hidden layer's unit at `index`."""
        return self._around_label(self._write_name, index)

    def unit_weight(self, index: int) -> Anchor:
        """An anchor around the output's weight for the unit at `index` or, with several outputs, its edges' start."""
        return self._around_label(self._write_weight, index)

    def _around_label(self, write: Callable[..., Box], index: int) -> Anchor:
        place = place_among(self, "unit", index, self.model.hidden[-1], self.units[-1])
        draw = partial(write, place=place)
        return written_anchor(self, draw)

    def input(self, index: int) -> Anchor:
        """An invisible mobject that stays around the input at `index`, as in `Circumscribe(network.input(0))`."""
        place = place_among(self, "input", index, len(self.model.features), self.inputs)
        return self._around_node(*self.layout.inputs[place])

    def output(self, index: int) -> Anchor:
        """An invisible mobject that stays around the output at `index`, as in `Circumscribe(network.output(0))`."""
        place = place_among(self, "output", index, self.data.outputs, self.outputs)
        return self._around_node(*self.layout.outputs[place])

    def _around_node(self, x: float, y: float) -> Anchor:
        return self.anchor(lambda: Box.around_point(x, y, NODE_RADIUS))

    def colour(self, layer: int, place: int) -> Colour:
        """The colour of the tile at `place` down `layer`. Only the units that the output adds up have their own."""
        return self.theme.unit(place) if layer == len(self.units) - 1 else self.theme.muted

    def _lay_out(self, room: Box, counts: list[int]) -> NetworkLayout:
        return NetworkLayout(room, counts)

    def draw_still(self, pen: Pen) -> None:
        self._draw_nodes(pen)
        muted = self.theme.muted
        shown = sum(map(len, self.units))
        total = sum(self.model.hidden)
        heading = self.words.label("some_hidden_units" if shown < total else "hidden_units", shown=shown, units=total)
        middle = (self.layout.tiles[0][0].x + self.layout.tiles[-1][0].x) / 2
        middle = min(max(middle, pen.measure(heading) / 2), self.box.x)  # a long one starts at the left edge
        pen.text(heading, middle, y=14, size=LABEL, colour=muted, align=0.5, fit=self.box.width)
        ink = pen.faded(self.edges * self._grown(0))
        y = self.box.bottom - 14
        left = draw_line_entry(ink, 0, y, self.words.label("positive"), muted, width=3)
        draw_line_entry(ink, left, y, self.words.label("negative"), muted, width=3, dash=(DASH, DASH_GAP))

    def _draw_nodes(self, pen: Pen) -> None:
        theme = self.theme
        for index, (x, y) in enumerate(self.layout.inputs):
            name = notation(self.model.features[index])
            if pen.measure(name, size=28) >= 1.9 * NODE_RADIUS:
                name = symbol("f", index + 1)
            pen.dot((x, y), NODE_RADIUS - 1, theme.panel, theme.muted)
            pen.text(name, x, y - 3, size=28, align=0.5)
        self._count_unshown(pen, self.layout.inputs, self.model.sizes[0])
        pen = pen.faded(self._grown(len(self.units)))
        for index, (x, y) in enumerate(self.layout.outputs):
            pen.dot((x, y), NODE_RADIUS - 1, theme.panel, theme.muted)
            if self._has_one_output:
                pen.text(Math("z"), x, y - 3, size=30, align=0.5)
            else:
                pen.marks([(x, y)], [class_mark(theme, index, radius=13)])
        self._count_unshown(pen, self.layout.outputs, self.data.outputs)

    def _count_unshown(self, pen: Pen, places: list[Place], total: int) -> None:
        if len(places) < total:
            x, y = places[-1]
            pen.text(f"+{total - len(places)}", x, y + NODE_RADIUS + 26, SMALLEST, self.theme.muted, align=0.5)

    def watched(self) -> Hashable:
        return self.clock.step  # it shows every unit, whatever the mixer turns down

    def _grown(self, layer: int) -> float:
        """How far the edges of a layer of weights have grown, from 0 to 1."""
        return clipped(self.reach - layer)

    def draw(self, pen: Pen) -> None:
        self._draw_edges(pen.faded(self.edges))
        *earlier, last = self.units
        for layer, shown in enumerate(earlier):
            for place in range(len(shown)):
                self._draw_tile(pen, layer, place)
        for place in range(len(last)):
            ink = pen.faded(self.emphasis[place])
            self._draw_tile(ink, len(earlier), place)
            self._write_name(ink, place)
            self._write_weight(ink.faded(self.edges * self._grown(len(self.units))), place)

    def _draw_tile(self, pen: Pen, layer: int, place: int) -> None:
        theme = self.theme
        snapshot = self.clock.unmixed()
        unit = self.units[layer][place]
        dead = hidden_units.dead(snapshot, layer)[unit]
        box = self.layout.tiles[layer][place]
        colour = self.colour(layer, place)
        if self.tiles < 1 or dead:
            pen.fill(box.corners, theme.panel)
        ink = pen.faded(self.tiles)
        if dead:
            ink.text(self.words.label("dead"), box.x, box.y, SMALLEST, theme.muted, align=0.5)
        else:
            draw_unit_tile(ink, box, snapshot, layer, unit, colour)
        pen.line(box.corners, theme.rule if dead else colour, width=1.5, closed=True)

    def _write_name(self, pen: Pen, place: int) -> Box:
        box = self.layout.tiles[-1][place]
        y = box.y + self.layout.exit(0) - LABEL_RISE
        name = symbol("h", self.units[-1][place] + 1)
        return pen.text(name, box.right + LABEL_INDENT, y - SUBSCRIPT_DEPTH, LABEL, self.theme.unit(place))

    def _write_weight(self, pen: Pen, place: int) -> Box:
        """The unit's weight in the output. With several outputs there is no room, and the edges speak for them."""
        box = self.layout.tiles[-1][place]
        if not self._has_one_output:
            return Box.centred(box.right + NAME_WIDTH / 2, box.y, NAME_WIDTH, LABEL)
        weights, _ = self.clock.unmixed().layers[-1]
        digits = weight_text(weights[self.units[-1][place], 0])
        return pen.text(list(digits), box.right + LABEL_INDENT, box.y + LABEL_RISE, SMALLEST)

    def _draw_edges(self, pen: Pen) -> None:
        if not pen.visible:
            return
        layers = self.clock.unmixed().layers
        last_hidden = len(self.units) - 1
        shown = [self.inputs, *self.units, self.outputs]
        # Between the run's scale and this moment's, so that edges grow, and small starting ones still show.
        heaviest = (self._heaviest * max(0.3, _heaviest(layers))) ** 0.5
        for layer, (weights, _) in enumerate(layers):
            thickest = THICKEST_OUT if layer > last_hidden else THICKEST_IN
            for (row, source), (column, target) in itertools.product(*map(enumerate, shown[layer : layer + 2])):
                weight = float(weights[source, target])
                width = thickest * min(abs(weight) / heaviest, 1.2) ** 0.75
                alpha = 0.85 * min(0.3 + width / 2, 1)
                colour = self.theme.muted
                if layer >= last_hidden:  # it leads to or from a unit of the last layer, and looks like that
                    place = column if layer == last_hidden else row
                    alpha *= self.emphasis[place]
                    colour = self.colour(last_hidden, place)
                dash = (DASH, DASH_GAP + width) if weight < 0 else ()
                edge = first_part(self.layout.edge(layer, row, column, fineness(pen)), self._grown(layer))
                pen.faded(alpha).line(edge, colour, max(width, 1), dash)


def _heaviest(layers: Layers) -> float:
    return max(abs(weights).max() for weights, _ in layers)
