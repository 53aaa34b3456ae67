"""The network: a live tile for each hidden unit, and edges as thick as their weights."""

import itertools

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model import hidden_units
from xorjax.model.model import Model
from xorjax.model.needs import HIDDEN, PLANE, require
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.mixer import Mixer
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.key import draw_line_entry
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import notation, symbol
from xorjax.views.parts.points import class_mark
from xorjax.views.parts.shading import SHADES, ramps
from xorjax.views.planes.units import CELLS, unit_grids, unit_line
from xorjax.words.text import Math, decimal

MOST_TILES = (8, 6, 5)  # in a layer, for one, two and three layers
MOST_INPUTS, MOST_OUTPUTS = 4, 4
NODE, TOP, FOOT, WEIGHT = 32, 44, 44, 86
DASH = (5, 9)
_ALONG = np.linspace(0, 1, 15)
_S_CURVE = np.column_stack([_ALONG, ease(_ALONG)])


class NetworkDiagram(LiveView):
    """`tiles` and `edges` run from 0 to 1. `emphasis` holds the same for each tile of the last layer."""

    clock: Mixer
    SIZE = (560, 790)

    @classmethod
    def slot(cls, model: Model) -> Slot:
        return Slot("network", cls.SIZE[0] + 200 * (len(model.hidden) - 1), cls.SIZE[1])

    def __init__(self, clock: Mixer, box: Box | None = None, **attributes: float) -> None:
        super().__init__(clock, box)
        require((PLANE, HIDDEN), self.model, "NetworkDiagram")
        self.tiles = self.edges = 1.0
        self.configure(**attributes)
        hidden, room = self.model.hidden, self.box.inset(0, TOP, 0, FOOT)
        most = max(2, min(MOST_TILES[len(hidden) - 1], int(room.height / 80)))
        self.units = [hidden_units.leading(self.run.final, layer, most) for layer in range(len(hidden))]
        self.emphasis = np.ones(len(self.units[-1]))
        self.labelled = self.data.outputs == 1
        self.inputs = list(range(min(len(self.model.features), MOST_INPUTS)))
        self.outputs = list(range(min(self.data.outputs, MOST_OUTPUTS)))
        spare = room.width - 4 * NODE - WEIGHT
        tallest = max(map(len, self.units))
        side = int(min(170, (room.height + 12) / tallest - 12, spare / (1.75 * len(hidden) + 0.6)))
        gap = (spare - side * len(hidden)) / (len(hidden) + 1)
        self.boxes = [
            [
                Box.centred(2 * NODE + (gap + side) * (layer + 1) - side / 2, y, side, side).square()
                for y in _spread(room, len(shown), side)
            ]
            for layer, shown in enumerate(self.units)
        ]
        self.sources = [(float(NODE), y) for y in _spread(room, len(self.inputs), 2 * NODE)]
        self.targets = [(room.right - NODE, y) for y in _spread(room, len(self.outputs), 2 * NODE)]
        heaviest = max(abs(weights).max() for step in (0, self.run.steps) for weights, _ in self.run.at(step).layers)
        self.thickest, self.heaviest = 8.5 if len(hidden) == 1 else 5, max(float(heaviest), 1.5)

    def colour(self, layer: int, place: int) -> Colour:
        """Only the units that the output adds up have colours of their own."""
        return self.theme.unit(place) if layer == len(self.units) - 1 else self.theme.muted

    def draw_still(self, pen: Pen) -> None:
        theme, words, hidden = self.theme, self.words, self.model.hidden
        for index, (x, y) in zip(self.inputs, self.sources):
            name = notation(self.model.features[index])
            pen.dot((x, y), NODE - 1, theme.panel, theme.muted)
            pen.text(name if pen.measure(name, 28) < 1.9 * NODE else symbol("f", index + 1), x, y - 3, 28, align=0.5)
        for index, (x, y) in zip(self.outputs, self.targets):
            pen.dot((x, y), NODE - 1, theme.panel, theme.muted)
            if self.labelled:
                pen.text(Math("z"), x, y - 3, 30, align=0.5)
            else:
                pen.marks([(x, y)], [class_mark(theme, index, 13)])
        for (x, y), total, shown in [
            (self.sources[-1], self.model.sizes[0], self.inputs),
            (self.targets[-1], self.data.outputs, self.outputs),
        ]:
            if len(shown) < total:
                pen.text(f"+{total - len(shown)}", x, y + NODE + 26, SMALLEST, theme.muted, align=0.5)
        count, total = sum(map(len, self.units)), sum(hidden)
        heading = words.label("some_hidden_units" if count < total else "hidden_units", shown=count, units=total)
        middle = (self.boxes[0][0].x + self.boxes[-1][0].x) / 2
        pen.text(heading, middle, 14, LABEL, theme.muted, align=0.5, fit=2 * middle)
        left, y, ink = 0.0, self.box.bottom - 14, pen.faded(self.edges)
        for label, dash in (("positive", ()), ("negative", DASH)):
            left = draw_line_entry(ink, left, y, words.label(label), theme.muted, 3, dash)

    def draw(self, pen: Pen) -> None:
        self._draw_edges(pen.faded(self.edges))
        snapshot = self.clock.unmixed()
        for layer, (shown, boxes) in enumerate(zip(self.units, self.boxes)):
            dead, last = hidden_units.dead(snapshot, layer), layer == len(self.units) - 1
            for place, (unit, box) in enumerate(zip(shown, boxes)):
                ink = pen.faded(self.emphasis[place] if last else 1)
                self._draw_tile(ink, layer, place, box, dead[unit])
                if last:
                    ink.text(
                        symbol("h", unit + 1),
                        box.right + 10,
                        box.y - min(0.36 * box.height, 38),
                        SMALLEST,
                        self.colour(layer, place),
                    )
                if last and self.labelled:
                    weight = decimal(
                        value := snapshot.layers[-1][0][unit, 0], 2 if abs(value) < 9.99 else 1, signed=True
                    )
                    ink.faded(self.edges).text(list(weight), box.right + 8, box.y + 10 * (box.height < 100), SMALLEST)

    def _draw_tile(self, pen: Pen, layer: int, place: int, box: Box, dead: bool) -> None:
        theme, colour, unit = self.theme, self.colour(layer, place), self.units[layer][place]
        if self.tiles < 1 or dead:
            pen.fill(box.corners, theme.panel)
        ink = pen.faded(self.tiles)
        if dead:
            ink.text(self.words.label("dead"), box.x, box.y, SMALLEST, theme.muted, align=0.5)
        else:
            values = np.nan_to_num(unit_grids(self.clock.unmixed(), CELLS)[layer][1][unit, ::-1])
            low, high = self.model.activation_function.bounds or (min(values.min(), 0), max(values.max(), 0.5))
            shade = ((values - low) * ((SHADES - 1) / (high - low))).astype(int)
            ink.image(ramps(theme.panel, (colour,), 0.85).take(shade, mode="clip"), box, samples=True)
            axes = Axes(box, self.data.extent)
            ink.within(box).lines([axes(line) for line in unit_line(self.clock.unmixed(), layer, unit)], colour, 2.5)
        pen.line(box.corners, theme.rule if dead else colour, 1.5, closed=True)

    def _draw_edges(self, pen: Pen) -> None:
        if not pen.visible:
            return
        starts: list[list[tuple[float, float]]] = [
            [(x + NODE, y) for x, y in self.sources],
            *([(box.right, box.y) for box in boxes] for boxes in self.boxes),
        ]
        starts[-1] = [(x + WEIGHT * (1 if self.labelled else 0.6), y) for x, y in starts[-1]]
        ends: list[list[tuple[float, float]]] = [
            *([(box.left, box.y) for box in boxes] for boxes in self.boxes),
            [(x - NODE, y) for x, y in self.targets],
        ]
        indices, last = [self.inputs, *self.units, self.outputs], len(self.units)
        layers = self.clock.unmixed().layers
        # Between the run's scale and this moment's, so that edges grow, and small starting ones still show.
        heaviest = (self.heaviest * max(0.3, *(abs(weights).max() for weights, _ in layers))) ** 0.5
        for layer, (weights, _) in enumerate(layers):
            for (row, start), (column, end) in itertools.product(enumerate(starts[layer]), enumerate(ends[layer])):
                weight = float(weights[indices[layer][row], indices[layer + 1][column]])
                width = self.thickest * min(abs(weight) / heaviest, 1.2) ** 0.75
                place = row if layer == last else column
                colour = self.colour(min(layer, last - 1), place)
                alpha = 0.85 * min(0.3 + width / 2, 1) * (self.emphasis[place] if layer >= last - 1 else 1)
                curve = start + _S_CURVE * np.subtract(end, start)
                pen.faded(alpha).line(curve, colour, max(width, 1), (DASH[0], DASH[1] + width) if weight < 0 else ())


def _spread(room: Box, count: int, size: float) -> list[float]:
    """The middles of `count` things of this size, down the room and not too far apart."""
    pitch = min((room.height - size) / max(count - 1, 1), size + 110)
    return [room.y + pitch * (index - (count - 1) / 2) for index in range(count)]
