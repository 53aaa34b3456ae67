"""The views of the backprop scene, each in its place, and the moves that write a line of arithmetic."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from manim import Animation

from xorjax.geometry import layout
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.stage.anchor import Anchor
from xorjax.stage.tween import Tween, late, steady, window
from xorjax.story.beat import Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import ChainRule, Clock, InputSpace, LossChart, Readouts, View
from xorjax.views.by_scene.backprop import backward_lines, forward_lines
from xorjax.views.by_scene.backprop.loss_curves import LossCurves
from xorjax.views.by_scene.backprop.sketch import Sketch
from xorjax.views.by_scene.backprop.stepping_network import SteppingNetwork
from xorjax.views.by_scene.backprop.stepping_plane import SteppingPlane
from xorjax.views.charts.worked_network import ARRIVING
from xorjax.views.parts.worked_columns import Kind
from xorjax.views.planes.input_space import BARE
from xorjax.views.text.working import Piece, Working

CLEARING = 0.4  # seconds in which a line gives way to the next
CLOSE_UP = 2.4  # how many times as large a unit gets

# In design pixels.
WIDE_LINE = 180  # the height of the room for arithmetic
SQUARE_LINES = 230
PORTRAIT_LINES = 400
COLUMN = 470
SKETCH_HEIGHT = 200
CHART_HEIGHT = 400
SLIM_COLUMN = 290  # in a square frame


def landing(share: float) -> float:
    """From 0 to 1 as a flight's `share` of its time comes to an end, for what it lands as."""
    return window(*ARRIVING, share)


class Cast:
    """The `network` is the subject, over the one `line` of arithmetic that is being written.

    The scene starts on the `opening` plane. The `curves` take the network's place for a while, and `for_training`
    gives the views that it ends on.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        self.stage = stage
        run = stage.run
        self.clock = Clock(run)
        height = WIDE_LINE if stage.landscape else SQUARE_LINES if stage.square else PORTRAIT_LINES
        room = layout.around("subject", [], [Slot("notes", 0, height)], stage.body, is_wide=stage.landscape)
        self._subject = room["subject"]
        self._notes = room["notes"]
        self.line: Working | None = None
        self._turn = 0

        place = stage.in_place_of(self._subject, name="network")
        self.network = SteppingNetwork(run, _first_rows(stage), place, grown=0, forward=0, back=1, blamed=0, products=1)
        self.example = self.network.example
        self.step = self.network.step

        self.opening = self.plane(**BARE)
        is_alone = stage.is_left_out(self._room_for_a_line())
        self._over_the_line = self.opening.whole_axes if is_alone else self.opening.axes_in(self._subject)

    def plane(self, **settings: float) -> SteppingPlane:
        """A new one with these `settings`, which fills the frame."""
        return SteppingPlane(self.clock, self.stage.in_place_of(self.stage.body, name="plane"), **settings)

    @cached_property
    def curves(self) -> LossCurves:
        """The points' losses against the followed weight, in the network's place."""
        return LossCurves(self.step, self.stage.in_place_of(self._subject, name="graph"))

    def for_training(self) -> tuple[SteppingPlane, Sketch, list[View]]:
        """The plane, the network in small, and the plane's other companions."""
        stage = self.stage
        sketch = Slot("network", COLUMN, SKETCH_HEIGHT)
        chart = Slot("loss", COLUMN, CHART_HEIGHT)
        if stage.landscape:
            room = stage.layout_around(InputSpace.SLOT, beside=[Readouts.SLOT._replace(width=COLUMN), sketch, chart])
        elif stage.square:
            column = [sketch._replace(width=SLIM_COLUMN), chart._replace(width=SLIM_COLUMN)]
            room = stage.layout_around(InputSpace.SLOT, beside=column, is_slim=True)
        else:
            row = [sketch._replace(height=CHART_HEIGHT), chart]
            room = stage.layout_around(InputSpace.SLOT, beside=row, under=[Readouts.SLOT])
        companions: list[View] = [LossChart(self.clock, room["loss"])]
        if "readouts" in room:
            companions.append(Readouts(self.clock, room["readouts"]))
        narrow = InputSpace(self.clock, room["plane"], fills=True)
        plane = self.plane(key_width=narrow.key.width, trail=1)
        if not stage.is_left_out(plane.place):
            plane.set_axes(plane.axes_of(narrow))
        return plane, Sketch(self.clock, self.network, room["network"]), companions

    @property
    def kind_of_update(self) -> str:
        """What the run does with the mean gradient, as the words call it."""
        run = self.stage.run
        optimizer = run.settings.get("optimizer")
        if not self.step.is_plain:
            return "scaled" if optimizer in ("adam", "rmsprop") else "other"
        if any(run.penalties):
            return "penalised"
        return "momentum" if optimizer == "momentum" else "plain"

    # The line of arithmetic. Each move takes `run_time` seconds.

    def make_room_for(self, pieces: Sequence[Piece], run_time: float) -> list[Animation]:
        """The plane makes way for the first line, of these `pieces`, which has nothing written yet."""
        line = Working(pieces, self._room_for_a_line(), reached=0)
        return [*self._put_up(line), self.opening.resize(self._over_the_line, run_time)]

    def begin(self, pieces: Sequence[Piece], run_time: float) -> list[Animation]:
        """A new line of these `pieces` takes the place of the last, and its first turn comes."""
        return self._replace_line(Working(pieces, self._room_for_a_line(), reached=0), run_time)

    def begin_chain(self, run_time: float) -> list[Animation]:
        """As `begin`, for the chain rule."""
        return self._replace_line(ChainRule(self.network, self._room_for_a_line(), reached=0, symbols=0), run_time)

    def _room_for_a_line(self) -> Box:
        return self.stage.in_place_of(self._notes, name="notes")

    def _put_up(self, line: Working) -> list[Animation]:
        self.line = line
        self._turn = 0
        return self.stage.show(line, run_time=CLEARING)

    def _replace_line(self, line: Working, run_time: float) -> list[Animation]:
        old = self.line
        showing = self._put_up(line)
        writing = self.go_on(run_time)  # while the old line, which pieces may come from, is still on stage
        return [*showing, *writing, *(self.stage.hide(old, run_time=CLEARING) if old else [])]

    def go_on(self, run_time: float) -> list[Animation]:
        """The next turn of the line comes, with its copies flying in."""
        assert self.line
        journeys = self.line.journeys(self._turn)
        self._turn += 1
        flights = self.stage.fly(*journeys, run_time=run_time, reveals=not isinstance(self.line, ChainRule))
        return [*flights, Tween(self.line, run_time, steady, reached=self._turn)]

    def clear(self) -> list[Animation]:
        """The line goes."""
        old = self.line
        self.line = None
        return self.stage.hide(old) if old else []

    @property
    def result(self) -> Anchor:
        """The line's last number."""
        assert self.line
        return self.line.term(-1)

    def hand_over(self, target: Anchor, run_time: float = 1.1) -> list[Animation]:
        """A copy of the line's result flies to `target`, where the network is about to show it."""
        return self.stage.fly((self.result, target), run_time=run_time, reveals=False)

    def enter_the_point(self, run_time: float) -> list[Animation]:
        """The point's numbers fly from the line into the network, and land together."""
        assert self.line
        network = self.network
        numbers = [term for turn in range(self.line.turns) for _, term in self.line.journeys(turn)]
        targets = [*(network.value(0, place) for place in range(len(numbers) - 1)), network.label()]
        flights = [self.stage.fly(journey, run_time=run_time, reveals=False) for journey in zip(numbers, targets)]
        return [*chain(*flights), self.forward_to(0, run_time)]

    # The network

    def plane_into_network(self, run_time: float) -> list[Animation]:
        """The plane shrinks, and is cropped to a square, as it goes into the first input."""
        plot = self._over_the_line.box
        entering = self.stage.show(self.network, run_time=CLEARING)
        self.opening.set_axes(self._over_the_line)  # as it will be by then: `shrink` notes now where it sets out from
        shrinking = self.stage.shrink(self.opening, self.network.node(0), run_time)
        self.opening.set_axes(self.opening.whole_axes)
        cropping = self.opening.to(run_time, breadth=min(plot.height / plot.width, 1))
        return [
            *entering,
            *shrinking,
            cropping,
            Tween(self.network, run_time, late, grown=1 / len(self.network.columns)),
        ]

    def close_up(self, run_time: float) -> list[Animation]:
        """The line goes, and the camera moves in on the sum and the activation of the hidden unit on the path."""
        network = self.network
        column = network.column_of(Kind.SUM)
        box = Box.enclosing(nodes[network.path[column]] for nodes in network.layout.nodes[column : column + 2])
        return [*self.clear(), *self.stage.push_in(network.anchor(lambda: box), CLOSE_UP, run_time)]

    def add_up(self, column: int) -> Iterator[Move | Cue]:
        """One sum in `column` is worked out. Outputs have no activation to wait for, so the others follow at once."""
        network = self.network
        singling = [Tween(network, CLEARING, summing=lambda _: column), network.to(CLEARING, singled=1)]
        yield [*self.begin(forward_lines.weighted_sum(network, column), 1.9), *singling]
        yield Cue("products")
        yield self.go_on(1)
        yield Cue("total")
        yield self.go_on(0.6)
        yield [
            *self.put_in(column, ahead=network.columns[column].kind is Kind.SUM),
            Tween(network, 1.2, late, singled=0),
        ]

    def put_in(self, column: int, *, ahead: bool = False) -> list[Animation]:
        """The line's result flies to its node in `column` as the signals get there: if `ahead`, only the path's."""
        node = self.network.value(column, self.network.path[column])
        return [*self.hand_over(node, 1.2), self.forward_to(column, 1.2, ahead=ahead)]

    def send_back(self, line: backward_lines.Line, kind: Kind) -> Iterator[Move]:
        """A gradient is worked out in a `line`, and flies to its node of this `kind` as the signals get there."""
        network = self.network
        column = network.column_of(kind)
        yield self.begin(line(network), 1.2)
        yield self.go_on(0.7)
        yield [*self.hand_over(network.gradient(column, network.path[column]), 1.3), self.back_to(column, 1.3)]

    def forward_to(self, column: int, run_time: float, *, ahead: bool = False) -> Animation:
        """The values come as far as `column`: all of them or, if `ahead`, those on the path."""
        reach = column % len(self.network.columns) + 1
        return Tween(self.network, run_time, steady, **{"ahead" if ahead else "forward": reach})

    def back_to(self, column: int, run_time: float) -> Animation:
        """The gradient comes back as far as `column`."""
        return Tween(self.network, run_time, steady, back=len(self.network.columns) - column)


def _first_rows(stage: Storyboard) -> np.ndarray:
    """The points that the run's first step goes by. A saved run's batches are not known, so all stand for them."""
    rows = np.flatnonzero(stage.run.data.in_training)
    size = stage.run.settings.get("batch_size")
    if not size or size >= len(rows) or stage.recipe.run is not None:
        return rows
    return np.sort(rows[stage.trainer.first_visits(stage.run.settings["seed"], len(rows), size)])
