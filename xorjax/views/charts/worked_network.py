"""A network with every number of one point on it: values on the way forward, and gradients on the way back."""

from functools import cached_property

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.lanes import pill
from xorjax.geometry.polyline import first_part
from xorjax.model.activations import ACTIVATIONS
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import window
from xorjax.views.charts.laned_network import KEY_HEIGHT, TEXT_GAP, Edge
from xorjax.views.charts.numbered_network import NAME_RISE, NumberedNetwork
from xorjax.views.parts.activation_icon import activation_icon
from xorjax.views.parts.easing import clipped, entering, in_turn, leaving
from xorjax.views.parts.flow_key import Flow, draw_arrow_back, draw_flow_key
from xorjax.views.parts.signals import draw_signal
from xorjax.views.parts.worked_columns import Kind, followed_symbol
from xorjax.words import SYMBOLS

DIMMED = 0.38  # the opacity of what is off the lit path
NODE_TINT = 0.14
EDGE_OPACITY = 0.6
GLOW_OPACITY = 0.05
ARRIVING = (0.82, 1)  # the stretch of a signal's way in which its node's number comes
ONE_OF_MANY = 0.3  # how long one weight's number takes to come, against the wait from the first to the last
PASSING = (0.5, 0.75)  # and that in which it leaves a product on its lane
SLOPING = (0.1, 0.6)  # and that in which it brings an activation's slope

# In design pixels.
BADGE_RADIUS = 15
LEAST_ICON = 90  # the shortest link with room for the activation's graph
LINK_WIDTH = 3
THINNEST = 1.5
THICKEST = 5.5
REST_DASH = (2, 8)
GLOW_WIDTHS = (11, 17, 24)
WAY_BACK = 130  # how far from a hidden unit the arrow to its gradient starts


class WorkedNetwork(NumberedNetwork):
    """One point goes through a model from left to right, and its loss's gradient comes back.

    The numbers add up as they are rounded. Of a large model it shows a part, and says what it leaves out.

    Args:
        snapshot: The model, as in `run.at(0)`.
        box: Its size and its place from the frame's centre, in design pixels.
        rows: The rows of the data among which it picks a telling point. By default, all the training points.
        **attributes: First values of its declared attributes.

    Attributes:
        example: The numbers, with the point's `row` and the `weight` whose path is lit.
        columns: From the inputs to the loss, each with its `nodes`.
        path: For each column, the place of the node that is on that path.

    Example:
        network = WorkedNetwork(run.at(0), rows=[2], forward=0, back=0, blamed=0)
        self.play(network.to(4, forward=len(network.columns)))
        self.play(network.to(4, back=len(network.columns), lit=1))
    """

    SIZE = (1720, 580)

    grown = Share(1, "how much of it has been drawn, from the left")
    forward = Number(lambda view: len(view.columns), "how many columns have their values, from the left", low=0)
    ahead = Number(0, "the same along the path, where that is further", low=0)
    summing = Number(0, "the column in which the sum on the path is being worked out", low=0)
    singled = Share(0, "how much that sum's terms stand out")
    products = Share(0, "how strongly each input times its weight shows")
    back = Number(lambda view: len(view.columns), "how many columns the gradient has reached, from the right", low=0)
    sloped = Share(0, "how much the activations' slopes show, ahead of the gradient")
    blamed = Share(1, "how many of the weights have their gradients, from the right")
    found = Share(0, "how strongly the path's own weight has its gradient, ahead of the others")

    @cached_property
    def _outlines(self) -> list[list[np.ndarray]]:
        return [[pill(box) for box in column] for column in self.layout.nodes]

    @cached_property
    def _heaviest(self) -> float:
        return max(abs(self.weight_of(edge)) for edge in self.edges) or 1

    # How far things have come, each from 0 to 1

    def _reached(self, column: int, place: int) -> float:
        is_ahead = place == self.path[column]
        return clipped((max(self.forward, self.ahead) if is_ahead else self.forward) - column)

    def _returned(self, column: int) -> float:
        return clipped(self.back - (len(self.columns) - 1 - column))

    def _drawn(self, column: int) -> float:
        return clipped(self.grown * len(self.columns) - column)

    def _blamed(self, edge: Edge) -> float:
        come = float(in_turn(self.blamed, len(self.edges), ONE_OF_MANY)[-1 - edge.order])
        return max(come, self.found) if edge is self.followed else come

    def _emphasis(self, is_on_path: bool, *, is_summed: bool = False) -> float:
        dimming = max(0 if is_on_path else self.lit, 0 if is_summed else self.singled)
        return 1 - (1 - DIMMED) * dimming

    def _is_summing(self, column: int, place: int) -> bool:
        return column == round(self.summing) and place == self.path[column]

    # Drawing

    def draw(self, pen: Pen) -> None:
        for draw in (self._draw_edge, self._draw_lane):
            for edge in sorted(self.edges, key=self._carries_path):
                is_summed = self._is_summing(edge.column, edge.node)
                draw(pen.faded(self._emphasis(self._carries_path(edge), is_summed=is_summed)), edge)
        for column, (_, nodes, layer) in enumerate(self.columns):
            if column and layer is None:
                for place in range(len(self.columns[column - 1].nodes)):
                    self._draw_link(pen.faded(self._emphasis(self.is_on_path(column - 1, place))), column, place)
            for place in range(len(nodes)):
                is_summed = self._is_summing(column, place) or column == round(self.summing) - 1
                emphasis = self._emphasis(self.is_on_path(column, place), is_summed=is_summed)
                self._draw_node(pen.faded(self._drawn(column) * emphasis), column, place)
        at_last = pen.faded(self._drawn(len(self.columns) - 1))
        self._draw_label(at_last)
        draw_flow_key(at_last, self._flows(), self.left_out, self.box.width, self.box.bottom - KEY_HEIGHT / 3)

    def _draw_edge(self, pen: Pen, edge: Edge) -> None:
        drawn = self._drawn(edge.column)
        lit = self.lit if self._carries_path(edge) else 0
        colour = self._lit_colour(edge)
        width = THINNEST + (THICKEST - THINNEST) * max(abs(self.weight_of(edge)) / self._heaviest, lit)
        for glow in GLOW_WIDTHS if lit else ():
            pen.faded(GLOW_OPACITY * lit).line(first_part(edge.line, drawn), colour, glow)
        ink = pen.faded(EDGE_OPACITY + (1 - EDGE_OPACITY) * lit)
        ink.line(first_part(edge.line, drawn), colour, width, () if edge.weight else REST_DASH)

        reached = self._reached(edge.column, edge.node)
        draw_signal(pen, edge.line, reached, self.theme.text)
        if edge.source is not None and edge.column > 1:
            draw_signal(pen, edge.line[::-1], self._returned(edge.column - 1), self.theme.gradient)

    def _draw_lane(self, pen: Pen, edge: Edge) -> None:
        """What is written on an edge."""
        pen = pen.faded(window(*PASSING, self._drawn(edge.column)))
        self._draw_badge(pen, edge)
        self._draw_weight(pen, edge)
        passed = window(*PASSING, self._reached(edge.column, edge.node))
        if edge.weight is None:
            self._draw_remainder(pen.faded(passed), edge)
            return
        if edge.source is not None:
            self.write_note(pen.faded(passed * self.products), edge, self._product(edge))
        self._draw_weight_gradient(pen.faded(self._blamed(edge)), edge)

    def _draw_remainder(self, pen: Pen, edge: Edge) -> None:
        self.write_note(pen, edge, self._product(edge))

    def _product(self, edge: Edge) -> str:
        return self.written(self.product_of(edge))

    def _draw_badge(self, pen: Pen, edge: Edge) -> None:
        """A bias has its symbol at the start of its lane, and so has the followed weight while it is lit."""
        if edge.weight and edge.source is None:
            name = SYMBOLS["b"]
        elif edge is self.followed:
            name = followed_symbol(self.example)
            pen = pen.faded(self.lit)
        else:
            return
        colour = self._lit_colour(edge)
        x = edge.lane.left - BADGE_RADIUS
        pen.dot((x, edge.lane.y), BADGE_RADIUS, self.theme.background, colour, THINNEST)
        rise = 0 if name == SYMBOLS["b"] else 2  # a letter with no ascender
        pen.text(name, x, edge.lane.y - rise, SMALLEST, colour, align=0.5)

    def _draw_weight(self, pen: Pen, edge: Edge) -> None:
        self._write_weight(pen, edge)

    def _draw_weight_gradient(self, pen: Pen, edge: Edge) -> None:
        self._write_weight_gradient(pen, edge)

    def _draw_link(self, pen: Pen, column: int, place: int) -> None:
        """From the node at `place` of the column before. Where there is room, a function's graph stands for it."""
        kind, nodes, _ = self.columns[column]
        line = self.layout.link(column, place)
        target = min(place, len(nodes) - 1)
        reached = self._reached(column, target)
        drawn = self._drawn(column)
        start = self.layout.nodes[column - 1][place]
        room = Box(start.right, start.top, self.layout.nodes[column][target].left - start.right, start.height)
        node = self.columns[column - 1].nodes[place]
        function = self._function_into(column)
        if function in ACTIVATIONS and room.width >= LEAST_ICON:
            total = self.example.layers[self.columns[column - 1].layer or 0].sums[node.unit]
            icon = activation_icon(room, function, float(total))
            icon.draw_graph(pen.faded(drawn), node.colour)
            icon.draw_dot(pen.faded(self._marked()), reached, self._sloped(column))
        else:
            pen.faded(EDGE_OPACITY).line(first_part(line, drawn), node.colour, LINK_WIDTH)
            draw_signal(pen, line, reached, self.theme.text)
        draw_signal(pen, line[::-1], self._returned(column - 1), self.theme.gradient)
        if kind is not Kind.LOSS:
            self._draw_over_link(pen.faded(drawn), column, place, room)

    def _function_into(self, column: int) -> str:
        """The name of what turns the column before into this one."""
        kind = self.columns[column].kind
        if kind is Kind.ACTIVATION:
            return self.example.model.activation
        if kind is Kind.PROBABILITY:
            return "sigmoid" if len(self.example.misses) == 1 else "softmax_function"
        return ""

    def _sloped(self, column: int) -> float:
        """How far the slope of the activation that leads into `column` has come."""
        if self.columns[column].kind is not Kind.ACTIVATION:
            return 0
        return max(self.sloped, window(*SLOPING, self._returned(column - 1)))

    def _marked(self) -> float:
        """How strongly the point's place on each function's graph shows."""
        return 1

    def _draw_over_link(self, pen: Pen, column: int, place: int, room: Box) -> None:
        """The function's name, which gives way to its slope."""
        sloped = self._sloped(column)
        name = self.words.name_of(self._function_into(column))
        if self.pen.measure(name, SMALLEST) <= room.width + self.layout.nodes[column][place].width / 2:
            ink = pen.faded(leaving(sloped))
            ink.text(name, room.x, room.top - NAME_RISE, SMALLEST, self.theme.muted, align=0.5)
        if sloped:
            self._write_slope(pen.faded(entering(sloped)), place)

    def _draw_node(self, pen: Pen, column: int, place: int) -> None:
        node = self.columns[column].nodes[place]
        outline = self._outlines[column][place]
        pen.fill(outline, mix(self.theme.background, node.colour, NODE_TINT))
        pen.line(outline, node.colour, LINK_WIDTH, closed=True)
        self._draw_value(pen.faded(window(*ARRIVING, self._reached(column, place))), column, place)
        self._draw_name(pen, column, place)
        if node.gradient:
            self._draw_gradient(pen.faded(window(*ARRIVING, self._returned(column))), column, place)

    def _draw_value(self, pen: Pen, column: int, place: int) -> None:
        self._write_value(pen, column, place)

    def _draw_name(self, pen: Pen, column: int, place: int) -> None:
        node = self.columns[column].nodes[place]
        box = self.layout.nodes[column][place]
        pen.text(node.name, box.x, box.top - NAME_RISE - TEXT_GAP / 2, self._small_type, node.colour, align=0.5)

    def _draw_gradient(self, pen: Pen, column: int, place: int) -> None:
        """With an arrow from the right, where there is room for one."""
        written = self._write_gradient(pen, column, place)
        kind = self.columns[column].kind
        has_lone_output = len(self.example.misses) == 1
        if kind is not Kind.ACTIVATION:
            source = -1 if kind is Kind.SCORE and has_lone_output else column + 1
            draw_arrow_back(pen, written, self.layout.nodes[source][0].left)
        elif has_lone_output and place == self.path[column]:  # more would be lost among the edges
            lanes = self.layout.lane(column + 1, 0, 0).left - 2 * BADGE_RADIUS
            start = min(self.layout.nodes[column][place].right + WAY_BACK, lanes)
            draw_arrow_back(pen.faded(self.lit), written, start)

    def _draw_label(self, pen: Pen) -> None:
        self._write_label(pen.faded(window(*ARRIVING, self._reached(0, 0))))

    def _flows(self) -> list[Flow]:
        """For the key."""
        returned = clipped(self.back - 1)
        multiplied = self.products * window(*PASSING, self._reached(1, self.path[1]))
        return [
            Flow(self.words.label("product"), self.theme.text, multiplied * (1 - returned)),
            Flow(self.words.label("gradient"), self.theme.gradient, returned, goes_back=True),
        ]
