"""A decision boundary moves as the model trains."""

from collections.abc import Iterator
from enum import IntEnum

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.convergence import overfits
from xorjax.model.response import Quantity
from xorjax.stage.tween import Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, InputCurve, InputSpace, LossChart, Readouts, View
from xorjax.views.by_scene.boundary.gathering import Gathering
from xorjax.views.by_scene.boundary.learning_curve import LearningCurve
from xorjax.views.by_scene.boundary.learning_plane import LearningPlane
from xorjax.views.by_scene.boundary.softmax_bars import SoftmaxBars
from xorjax.views.by_scene.boundary.softmax_example import SoftmaxExample, telling_example
from xorjax.views.text.columns import columns_to_explain
from xorjax.words.text import Text, percent, short

FIRST_STEPS = 0.2  # of the playback: these are slower, and show the pulls
SHORT_EQUATION = 2  # features: with more, it gets a row of its own

# In seconds.
FIRST_STEPS_TIME = 3
TRAINING_TIME = 9
GATHERING_TIME = 2

# In design pixels.
READOUT_ROW = 106
COLUMN = 430
SLIM_COLUMN = 250  # in a square frame
COLUMN_OF_FOUR = 380  # the same, for four readouts in two rows
CHART_HEIGHT = 420
SMALL_PLANE = Slot("plane", 700, 720, extra=True)


class Movers(IntEnum):
    """The points that are said to move the boundary, as the words number them."""

    NONE = 0
    WRONG = 1
    ALL = 2


class Boundary(Storyboard):
    """The data, the first weights, the training, and how it ended."""

    name = "boundary"

    def symbols_to_explain(self) -> list[Text]:
        model = self.recipe.model
        return [] if model.hidden else columns_to_explain(model.data)  # only the equation has symbols

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.clock = Clock(run)
        room = self._room()
        self.plane = self._bare_picture(room["plane"])
        self.readouts = Readouts(self.clock, room["readouts"])
        self.chart = LossChart(self.clock, room["loss"])
        companions: list[View] = [self.readouts, self.chart]
        if "equation" in room:
            companions.append(Equation(self.clock, room["equation"]))

        self.show(self.plane)
        yield self._data()
        yield self._start(companions)
        if run.steps:
            usual = "train.curve" if isinstance(self.plane, LearningCurve) else "train"
            yield self.beat(self.training_key(run, usual=usual), *self._training(), hold=0.6)
        returning: list[Move] = []
        if example := self._softmax_example():
            beat, returning = self._softmax(example, companions)
            yield beat
        yield self._result(*returning)
        if len(run.data.held_out):
            yield self.beat(
                "held-out.overfit" if overfits(run) else "held-out",
                [*self.release(), self.plane.to(1.6, tested=1, sure=0)],
                Cue("accuracy"),
                self.point_at(self.readouts.entry("test_accuracy")),
            )

    def _room(self) -> dict[str, Box]:
        """The plane takes all that its companions can spare."""
        model = self.run.model
        readouts = Readouts.SLOT._replace(width=COLUMN, height=2 * READOUT_ROW)
        chart = Slot("loss", COLUMN, CHART_HEIGHT)
        if self.landscape and len(model.features) <= SHORT_EQUATION:
            return self.layout_around(InputSpace.SLOT, beside=[readouts, Equation.slot(model, COLUMN), chart])
        if self.square and len(model.data.held_out):
            readouts = readouts._replace(width=COLUMN_OF_FOUR)
            chart = chart._replace(width=COLUMN_OF_FOUR)
        elif self.square:
            readouts = readouts._replace(width=SLIM_COLUMN, height=3 * READOUT_ROW)
            chart = chart._replace(width=SLIM_COLUMN)
        equation = Equation.slot(model, self.body.width)
        return self.layout_around(InputSpace.SLOT, beside=[readouts, chart], under=[equation], is_slim=True)

    def _bare_picture(self, box: Box) -> LearningPlane | LearningCurve:
        """One input has a curve over it, where more have a plane."""
        if self.run.data.inputs == 1:
            return LearningCurve(self.clock, box, dots=0, field=0, boundary=0, misses=0, raised=0, curve=0, gaps=0)
        return LearningPlane(self.clock, box, dots=0, field=0, boundary=0, misses=0)

    def _data(self) -> Beat:
        """The points come in. From a line, they go on to the heights that the model should give them."""
        plane = self.plane
        data = self.run.data
        if isinstance(plane, LearningPlane):
            return self.beat("data", plane.to(3.2, dots=1), points=len(data.y))
        return self.beat(
            f"data.{plane.quantity}" if data.outputs == 1 else f"data.each-{plane.quantity}",
            plane.to(2.8, dots=1),
            Cue("heights"),
            plane.to(2.4, raised=1),
            points=len(data.y),
            first=class_name(data.classes[0], self.words),
            second=class_name(data.classes[1], self.words),
            low=short(plane.levels.low),
            high=short(plane.levels.high),
        )

    def _start(self, companions: list[View]) -> Beat:
        """The first guess, its mistakes, the loss that they make, and their pull."""
        run = self.run
        is_pulled = bool(run.steps) and self.plane in self.on_stage and self.plane.is_pulled()
        pulling: list[Move | Cue] = [Cue("pull"), self.plane.to(1.8, reach=1)] if is_pulled else []
        if isinstance(self.plane, LearningCurve):
            return self._first_curve(self.plane, companions, pulling)
        return self.beat(
            "start.random" if run.settings.get("random_start") else "start.given",
            self.plane.to(1.2, boundary=1),
            Cue("colour"),
            self.plane.to(1.6, field=1),
            Cue("accuracy"),
            [*self.show(*companions), self.plane.to(1, misses=1)],
            Cue("each"),
            self.plane.to(2, losses=1, misses=0),
            Cue("together"),
            *self._gathering(),
            *pulling,
            accuracy=percent(run.accuracy[0]),
            averaged=int(run.model.loss_function.measures_fit),
            pulled=self._moving_points() if is_pulled else Movers.NONE,
        )

    def _first_curve(self, plane: LearningCurve, companions: list[View], pulling: list[Move | Cue]) -> Beat:
        """The same over one input, where a point's miss is its distance from the curve."""
        run = self.run
        return self.beat(
            "start.curve" if run.data.outputs == 1 else "start.curves",
            plane.to(1.8, curve=1),
            Cue("colour"),
            plane.to(1.6, field=1, boundary=1),
            Cue("accuracy"),
            [*self.show(*companions), plane.to(1, misses=1)],
            Cue("each"),
            plane.to(1.6, gaps=1),
            Cue("loss"),
            plane.to(1.6, losses=1, misses=0),
            Cue("together"),
            *self._gathering(),
            *pulling,
            accuracy=percent(run.accuracy[0]),
            random=int(bool(run.settings.get("random_start"))),
            middle=plane.up[1][1],
            averaged=int(plane.quantity is not Quantity.SCORE),
            pulled=Movers.NONE if not pulling else Movers.WRONG if plane.quantity is Quantity.SCORE else Movers.ALL,
        )

    def _moving_points(self) -> Movers:
        """A probability can always be surer, so right points push too, and can outweigh the pulls that are drawn."""
        return Movers.ALL if self.run.model.loss_function.gives_probability else Movers.WRONG

    def _softmax_example(self) -> SoftmaxExample | None:
        run = self.run
        has_softmax = run.data.outputs > 1 and run.model.loss_function.gives_probability
        panels = self.recipe.output.panels
        if not has_softmax or not self.wants_extra("softmax") or (panels and "softmax" not in panels):
            return None
        shown = self.plane.rug if isinstance(self.plane, LearningCurve) else self.plane.scatter
        return telling_example(run.final, shown.rows)

    def _softmax(self, example: SoftmaxExample, companions: list[View]) -> tuple[Beat, list[Move]]:
        """One point's scores turn into probabilities. With the moves that bring the large plane back."""
        room = self.layout(SMALL_PLANE, SoftmaxBars.SLOT)
        bars = SoftmaxBars(example, room["softmax"])
        plane: InputCurve | InputSpace
        if isinstance(self.plane, LearningCurve):
            plane = InputCurve(self.clock, room["plane"], gaps=0, focus=example.row)
            turn = self.become
        else:
            plane = InputSpace(self.clock, room["plane"], fills=True, focus=example.row)
            turn = self.reshape
        self.plane.set(focus=example.row, lit=0)
        beat = self.beat(
            "softmax",
            [*self.hide(*companions), self.plane.to(0.8, lit=1)],
            [*self.show(bars, run_time=1.2), *turn(self.plane, plane)],
            self.fly(*[(plane.mark(example.row), bars.marker(index)) for index in range(len(example.scores))]),
            Tween(bars, 1.2, steady, reached=1),
            Cue("power"),
            Tween(bars, 1.8, steady, reached=2),
            Cue("divide"),
            bars.to(0.7, summed=1),
            Tween(bars, 1.8, steady, reached=3),
            Cue("winner"),
            self.point_at(bars.answer()),
            shifted=int(example.shift != 0),
            winner=class_name(self.run.data.classes[example.winner], self.words),
        )
        leaving = [*self.release(), *self.hide(bars), self.plane.to(0.5, lit=0)]
        return beat, [leaving, turn(plane, self.plane), self.show(*companions)]

    def _result(self, *first: Move) -> Beat:
        """After some moves that come `first`, how sure it has become, and the loss if a voice names it."""
        verdict = self.verdict()
        is_named = self.is_spoken(verdict, "loss") and "loss" in self.readouts.cells
        pointing = self.point_at(self.readouts.entry("loss"), run_time=1) if is_named else []
        return verdict.with_moves(*first, self.plane.to(2.8, sure=1), Cue("loss"), pointing)

    def _gathering(self) -> list[Move]:
        """Copies of the points' losses fly into the one number, and that into the head of the curve."""
        number = self.readouts.value("loss" if "loss" in self.readouts.cells else "mistakes")
        stops = [stop for stop in (number, self.chart.tip()) if stop.part.view in self.on_stage]
        moves: list[Move] = []
        if stops and self.plane in self.on_stage:
            copies = Gathering(self.design_frame, self.plane, stops[0])
            self.add(copies)
            appearing = self.fly((copies, stops[0]), run_time=GATHERING_TIME)  # in its place, since they are no panel
            moves.append([Tween(copies, GATHERING_TIME, steady, flown=1), *appearing])
        onwards = self.fly((stops[0], stops[1]), run_time=1) if len(stops) > 1 else []
        return [*moves, [*onwards, self.plane.to(1, losses=0, misses=1)]]

    def _training(self) -> list[Move | Cue]:
        """The first steps follow the pulls, which then fade."""
        clock = self.clock
        letting_go = self.plane.to(0.6, pulls=0)
        first = int(clock.pace.step_at(FIRST_STEPS))
        if not first:
            return [[clock.play(TRAINING_TIME), letting_go]]
        rest = clock.play(TRAINING_TIME - FIRST_STEPS_TIME, start=first)
        return [clock.play(FIRST_STEPS_TIME, end=first), Cue("on"), [rest, letting_go]]
