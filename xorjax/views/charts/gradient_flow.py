"""A deep network, with the gradient on its way back and its size under each layer."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.flow import dead_count, flow_of, idle_weights, measured_rows
from xorjax.model.needs import PLANE, SOME_HIDDEN, require
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease, window
from xorjax.views.charts.deep_diagram import MOST_TILES, DeepDiagram
from xorjax.views.charts.layer_bars import LayerBars, decades_for
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import visible_field
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import checked_index, place_among
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import written_anchor
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.points import Points
from xorjax.words.text import Text, percent

NETWORK_SHARE = 0.55  # of the height
MAKING_WAY = (0, 0.7)  # the stretch of `scale_shown` in which the network moves up, before the axes come
MOMENTS = 12  # of the run, by which the scale is set
MOST_POINTS = 300  # on the output's picture

# In design pixels.
BETWEEN = 16  # the network and the bars
NOTE_HEIGHT = 36
NUMBER_SIZE = 44
NUMBER_DROP = 30  # from the output's picture to the middle of the number under it
COUNT_RISE = 72  # likewise, to the one over it
NAME_DROP = 38  # and from a number to its name
BOUNDARY_WIDTH = 3


class GradientFlow(LiveView):
    """Each hidden unit is a tile of its output over the plane, and the output is the model's own picture.

    An edge is as bright as its weight's gradient. Under each layer, a bar gives the length of the gradient of all the
    weights that lead into it, on a logarithmic scale. A ReLU unit that is off at every training point is dark.

    Args:
        clock: Holds the training step to show, of a network.
        box: Its size and its place from the frame's centre, in design pixels.
        decades: The powers of ten at the bottom and the top of the scale. By default, those that hold the run.
        against: A network with as many layers, whose sizes are marked across the bars under its activation's name.
        **attributes: First values of its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        clock = Clock(xorjax.train(data="moons", hidden=[8] * 6, activation="sigmoid"))
        flow = GradientFlow(clock, returned=0)
        self.play(flow.to(4, returned=1))
        self.play(clock.play(6))
    """

    SIZE = (1728, 790)
    SLOT = Slot("layers", *SIZE)

    built = Share(1, "how much of the network there is, from the inputs on")
    output_shown = Share(1, "how strongly the output's picture shows")
    returned = Share(1, "how far back the gradient has come, from the output")
    scale_shown = Share(1, "how far the network has made way for the bars' axes")
    factors = Share(1, "how strongly the factors between the bars show")
    compared = Share(1, "how strongly the marks of the network that it is set against show")
    counted = Share(0, "how far the dead units are crossed out, cut off and counted")

    def __init__(
        self,
        clock: Clock,
        box: Box | None = None,
        *,
        decades: tuple[int, int] | None = None,
        against: Snapshot | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        require((PLANE, SOME_HIDDEN), self.model, "GradientFlow")
        if against and len(against.model.hidden) != len(self.model.hidden):
            raise InputError("GradientFlow can be set only against a network with as many layers")
        self.against = against
        self._is_partial = max(self.model.hidden) > MOST_TILES
        self._last_diagram = LastResult[DeepDiagram]()
        decades = decades or decades_for([flow_of(moment).sizes for moment in self.run.landmarks(MOMENTS)])
        lower = self.box.inset(top=round(NETWORK_SHARE * self.box.height) + BETWEEN)
        self.bars = LayerBars(lower, self.diagram.places, decades, self.words)
        self._marked_levels = self.bars.levels(flow_of(against).sizes) if against else np.zeros(1)
        self._scatter = Points(self.data, self.theme, self.diagram.output.width, MOST_POINTS)
        self._strokes: dict[Hashable, Any] = {}

    @property
    def diagram(self) -> DeepDiagram:
        """The network's layout. It has the whole height until it makes way for the bars."""
        return self._last_diagram(self.scale_shown, self._lay_out)

    def _lay_out(self) -> DeepDiagram:
        height = round(np.interp(self.scale_shown, MAKING_WAY, (1, NETWORK_SHARE)) * self.box.height)
        room = self.box._replace(height=height).inset(top=NOTE_HEIGHT if self._is_partial else 0)
        return DeepDiagram(room, self.model)

    @property
    def snapshot(self) -> Snapshot:
        """The network as it is now."""
        return self.clock.snapshot(self.run)

    def unit(self, index: int, layer: int = -1) -> Anchor:
        """An anchor around the tile of the unit at `index` in a hidden `layer`. Both are counted from 0."""
        layer = checked_index(self, "hidden layer", layer, len(self.model.hidden))
        index = place_among(self, "unit", index, self.model.hidden[layer], range(len(self.diagram.tiles[layer])))
        return self.anchor(lambda: self.diagram.tiles[layer][index])

    def size(self, layer: int) -> Anchor:
        """An anchor around the number over the bar of a `layer`, from 0 for the first to -1 for the output's."""
        layer = checked_index(self, "layer", layer, len(self.diagram.places))

        def write(pen: Pen) -> Box:
            return self.bars.write_size(pen, layer, flow_of(self.snapshot).sizes[layer], self._number_levels()[layer])

        return written_anchor(self, write)

    def output(self) -> Anchor:
        """An anchor around the output's picture."""
        return self.anchor(lambda: self.diagram.output)

    def count(self) -> Anchor:
        """An anchor around the count of dead units."""
        return written_anchor(self, self._write_count)

    def draw_still(self, pen: Pen) -> None:
        self.bars.draw_lanes(pen.faded(self._axes_shown), self.diagram.tops)
        self.diagram.draw_inputs(pen)
        label = self.words.label
        if self._is_partial:
            note = label("some_hidden_units", shown=sum(map(len, self.diagram.tiles)), units=sum(self.model.hidden))
            pen.text(note, self.box.x, LABEL / 2, LABEL, self.theme.muted, align=0.5, fit=self.box.width)
        rows = len(measured_rows(self.model))
        is_sample = rows < self.data.in_training.sum()
        heading = label("sampled_gradient" if is_sample else "gradient_size", points=rows)
        self.bars.draw_axes(pen.faded(self._axes_shown), heading)

    @property
    def _axes_shown(self) -> float:
        return window(MAKING_WAY[1], 1, self.scale_shown)

    def _crossed(self) -> np.ndarray:
        """For each layer, how much of its edges the gradient has come back over."""
        count = len(self.diagram.places)
        return (self.returned * count - np.arange(count)[::-1]).clip(0, 1)

    def _bar_levels(self) -> np.ndarray:
        return self.bars.levels(flow_of(self.snapshot).sizes) * ease(self._crossed())

    def _number_levels(self) -> np.ndarray:
        """A number stands on its bar, or on the mark if that is higher."""
        levels = self._bar_levels()
        return levels + self.compared * np.maximum(self._marked_levels - levels, 0)

    def draw(self, pen: Pen) -> None:
        for layer, crossed in enumerate(self._crossed()):
            grown = np.clip(self.built * len(self.diagram.places) - layer, 0, 1)
            draw = partial(self._draw_layer, layer=layer, grown=grown, crossed=crossed * grown)
            pen.cached(self._strokes, layer, draw, state=(self.snapshot, self.diagram, grown, crossed, self.counted))
        self._draw_output(pen.faded(self.output_shown))
        self._draw_bars(pen.faded(self._axes_shown))

    def _draw_bars(self, pen: Pen) -> None:
        sizes = flow_of(self.snapshot).sizes
        arrived = ease(self._crossed())
        self.bars.draw_bars(pen, self._bar_levels())
        if self.against:
            name = self.words.name_of(self.against.model.activation)
            self.bars.draw_marks(pen.faded(self.compared), self._marked_levels, name)
        for layer, level in enumerate(self._number_levels()):
            self.bars.write_size(pen.faded(arrived[layer]), layer, sizes[layer], level)
        self.bars.draw_factors(pen.faded(self.factors), sizes, arrived)

    def _draw_layer(self, pen: Pen, layer: int, grown: float, crossed: float) -> None:
        """The edges into a layer, and its tiles."""
        levels = self.bars.levels(abs(flow_of(self.snapshot).gradients[layer]))
        idle = idle_weights(self.snapshot, layer)
        self.diagram.draw_edges(pen.faded(1 - self.counted), layer, levels, idle, grown=grown, crossed=crossed)
        self.diagram.draw_edges(pen, layer, levels, ~idle, grown=grown, crossed=crossed)
        if layer < len(self.diagram.tiles):
            for unit in range(len(self.diagram.tiles[layer])):
                self.diagram.draw_tile(pen.faded(ease(grown)), self.snapshot, layer, unit, self.counted)

    def _draw_output(self, pen: Pen) -> None:
        """The model's picture, with its accuracy under it and the count of dead units over it."""
        box = self.diagram.output
        axes = Axes(box, self.data.extent)
        field = visible_field(self.snapshot, pen, box)
        field.draw(pen.within(box), axes)
        field.draw_boundary(pen, axes, BOUNDARY_WIDTH)
        places = axes(self._scatter.coordinates)
        self._scatter.draw_tiles(pen, places, self.snapshot)
        self._scatter.draw(pen, places)
        pen.line(box.corners, self.theme.rule, width=1.5, closed=True)
        if self.data.inputs > 2:
            strip = box.inset(top=box.height - NOTE_HEIGHT)
            draw_plate(pen, strip)
            note = self.words.label("one_slice" if self.data.is_sliced else "one_view")
            pen.text(note, strip.x, strip.y, SMALLEST, self.theme.muted, align=0.5, fit=strip.width)

        accuracy = percent(self.clock.metrics(self.run).accuracy)
        self._write_number(pen, accuracy, self.words.label("right"), box.bottom + NUMBER_DROP)
        self._write_count(pen.faded(self.counted))

    def _write_count(self, pen: Pen) -> Box:
        name = self.words.label("dead_of", units=sum(self.model.hidden))
        return self._write_number(pen, str(dead_count(self.snapshot)), name, self.diagram.output.top - COUNT_RISE)

    def _write_number(self, pen: Pen, number: str, name: Text, y: float) -> Box:
        box = self.diagram.output
        pen.text(name, box.x, y + NAME_DROP, SMALLEST, self.theme.muted, align=0.5, fit=box.width)
        return pen.text([*number], box.x, y, NUMBER_SIZE, align=0.5, weight=MEDIUM)
