"""The worked network, as one weight is nudged and as all of them take their step."""

from functools import cached_property
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.nudge import nudge
from xorjax.model.run import Run
from xorjax.model.worked_step import WorkedStep
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Share
from xorjax.stage.tween import window
from xorjax.views.charts.laned_network import TEXT_GAP, Edge
from xorjax.views.charts.numbered_network import NAME_RISE
from xorjax.views.charts.worked_network import ARRIVING, ONE_OF_MANY, WorkedNetwork
from xorjax.views.parts.easing import entering, in_turn, leaving
from xorjax.views.parts.flow_key import Flow
from xorjax.views.parts.signals import draw_signal
from xorjax.words.text import decimal, short

ROLL = 22  # design pixels that a number moves, as another takes its place


class SteppingNetwork(WorkedNetwork):
    """It has the numbers of the run's first `step`, and of a `nudge` unless the gradient is 0.

    Args:
        run: Whose start it shows.
        rows: The points that the first step goes by.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    nudging = Share(0, "how far the gradients have made way for what a nudge changes")
    rippled = Share(0, "how far the nudge has come on its way to the loss")
    averaged = Share(0, "how far the point's numbers have gone, and the mean gradients taken the place of its own")
    own_step = Share(0, "how far the followed weight has changed")
    stepped = Share(0, "how many of the others have")

    def __init__(self, run: Run, rows: np.ndarray, box: Box, **attributes: Any) -> None:
        self._run = run
        super().__init__(run.at(0), box, rows=rows, **attributes)
        self.nudge = nudge(self.example) if self.example.gradient else None

    @cached_property
    def step(self) -> WorkedStep:
        """The numbers of the run's first update."""
        return WorkedStep(self._run, self.example, self.rows)

    def _numbers_on_lanes(self, layer: int) -> list[np.ndarray]:
        after = [self.step.after[layer]] if self._run.steps else []
        return [*super()._numbers_on_lanes(layer), self.step.means[layer], *after]

    def _flows(self) -> list[Flow]:
        """The second number on a lane is a product, a gradient, a nudge and a mean gradient in turn."""
        label = self.words.label
        theme = self.theme
        shown = self._unnudged * self._of_the_point
        return [
            *(flow._replace(strength=shown * flow.strength) for flow in super()._flows()),
            Flow(label("change"), theme.accent, entering(self.nudging)),
            Flow(label("mean"), theme.gradient, entering(self.averaged), goes_back=True),
        ]

    def another_edge(self) -> Edge:
        """That of the last weight, besides the followed one, which has an input and a gradient that is not 0."""
        weights = [edge for edge in self.edges if edge.source is not None]
        return max(
            reversed(weights),
            key=lambda edge: edge is not self.followed and bool(self.entry(self.example.gradients, edge)),
        )

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.nudging:
            self._draw_ripple(pen.faded(entering(self.nudging)))

    def _draw_ripple(self, pen: Pen) -> None:
        """What the nudge adds to each number on the path."""
        assert self.nudge
        accent = self.theme.accent
        self.write_note(pen, self.followed, f"+{short(self.nudge.size)}", accent)
        first = self.followed.column
        for column in range(first, len(self.columns)):
            come = self.rippled * (len(self.columns) - first) - (column - first)
            for way in self._ways_into(column):
                draw_signal(pen, way, come, accent)
            for place in self._nudged_places(column):
                self._write_change(pen.faded(window(*ARRIVING, come)), column, place)

    def _nudged_places(self, column: int) -> list[int]:
        return [place for place in range(len(self.columns[column].nodes)) if self.is_on_path(column, place)]

    def _ways_into(self, column: int) -> list[np.ndarray]:
        if self.columns[column].layer is None:
            return [self.layout.link(column, place) for place in self._nudged_places(column - 1)]
        return [edge.line for edge in self.edges if edge.column == column and self._carries_path(edge)]

    def _write_change(self, pen: Pen, column: int, place: int) -> None:
        assert self.nudge
        is_loss = column == len(self.columns) - 1
        unit = self.columns[column].nodes[place].unit
        change = self.nudge.measured if is_loss else self.nudge.changes[column - 1][unit]
        text = decimal(change, self.nudge.places, signed=True)
        box = self.layout.nodes[column][place]
        size = SMALLEST if self._is_tight else self._small_type
        y = box.top - NAME_RISE if self._has_change_above(column) else box.bottom + NAME_RISE + TEXT_GAP / 2
        width = self.pen.measure(text, size)
        pen.text(text, min(box.x, self.box.right - width / 2), y, size, self.theme.accent, align=0.5)

    @property
    def _is_tight(self) -> bool:
        """Whether the changes under two linked nodes would touch."""
        assert self.nudge
        last, loss = (column[0] for column in self.layout.nodes[-2:])
        widest = self.pen.measure(decimal(-0.8, self.nudge.places), self._small_type)
        return loss.right - last.x < 1.5 * widest + TEXT_GAP

    def _has_change_above(self, column: int) -> bool:
        return self._is_tight and (len(self.columns) - column) % 2 == 0

    @property
    def _unnudged(self) -> float:
        return leaving(self.nudging)

    @property
    def _of_the_point(self) -> float:
        """How strongly the one point's numbers show."""
        return leaving(self.averaged)

    def _draw_name(self, pen: Pen, column: int, place: int) -> None:
        gives_way = self.nudging and self.is_on_path(column, place) and self._has_change_above(column)
        super()._draw_name(pen.faded(self._unnudged) if gives_way else pen, column, place)

    def _draw_value(self, pen: Pen, column: int, place: int) -> None:
        super()._draw_value(pen.faded(self._of_the_point), column, place)

    def _draw_gradient(self, pen: Pen, column: int, place: int) -> None:
        super()._draw_gradient(pen.faded(self._unnudged).faded(self._of_the_point), column, place)

    def _draw_label(self, pen: Pen) -> None:
        super()._draw_label(pen.faded(self._unnudged).faded(self._of_the_point))

    def _draw_over_link(self, pen: Pen, column: int, place: int, room: Box) -> None:
        super()._draw_over_link(pen.faded(self._unnudged), column, place, room)

    def _draw_remainder(self, pen: Pen, edge: Edge) -> None:
        super()._draw_remainder(pen.faded(self._of_the_point), edge)

    def _sloped(self, column: int) -> float:
        return super()._sloped(column) * self._of_the_point

    def _marked(self) -> float:
        return self._of_the_point

    def _draw_weight_gradient(self, pen: Pen, edge: Edge) -> None:
        super()._draw_weight_gradient(pen.faded(self._unnudged).faded(self._of_the_point), edge)
        if self.averaged:
            mean = self.written(self.entry(self.step.means, edge))
            self.write_note(pen.faded(entering(self.averaged)), edge, mean, self.theme.gradient)

    def _draw_weight(self, pen: Pen, edge: Edge) -> None:
        """The old number rolls away, and the new one rolls in: upwards if it is the larger."""
        if not (edge.weight and self.own_step):
            super()._draw_weight(pen, edge)
            return
        others = in_turn(self.stepped, len(self.edges), ONE_OF_MANY)
        share = self.own_step if edge is self.followed else float(others[edge.order])
        before = self.weight_of(edge)
        after = self.entry(self.step.after, edge)
        if before == after:
            share = 1
        up = ROLL * np.sign(after - before)
        going = pen.zoomed(1, (0, 0), (0, -up * share)).faded(leaving(share))
        coming = pen.zoomed(1, (0, 0), (0, up * (1 - share))).faded(entering(share))
        self.write_on_lane(going, edge, self.written(before))
        self.write_on_lane(coming, edge, self.written(after))
