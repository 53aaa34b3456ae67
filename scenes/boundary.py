"""A decision boundary moves as the model trains."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from xorjax.geometry.box import Box
from xorjax.geometry.layout import GAP, STACK_GAP, Slot
from xorjax.model.convergence import overfits
from xorjax.stage.tween import Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, LossChart, Readouts, View
from xorjax.views.planes.gathering import Gathering
from xorjax.views.planes.learning_plane import LearningPlane
from xorjax.words.text import percent

FIRST_STEPS = 0.2  # of the playback: these are slower, and show the pulls
SHORT_EQUATION = 2  # features: with more, it gets a row of its own
COLUMN_SHARE = 0.25  # of the width, for the plane's companions
PORTRAIT_CHART = 0.28  # of the height

# In seconds.
FIRST_STEPS_TIME = 3
TRAINING_TIME = 9
GATHERING_TIME = 2

# In design pixels.
TWO_ROWS_OF_READOUTS = 228
NARROWEST_COLUMN = 310
NARROWEST_WITH_HELD_OUT = 380


class Boundary(Storyboard):
    """The data, the first weights, the training, and how it ended."""

    name = "boundary"

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.clock = Clock(run)
        room = self._room()
        self.plane = LearningPlane(self.clock, room["plane"], dots=0, field=0, boundary=0, misses=0)
        self.readouts = Readouts(self.clock, room["readouts"])
        self.chart = LossChart(self.clock, room["loss"])
        companions: list[View] = [self.readouts, self.chart]
        if "equation" in room:
            companions.append(Equation(self.clock, room["equation"]))

        self.show(self.plane)
        yield self.beat("data", self.plane.to(2.4, dots=1), points=len(run.data.y))
        yield self._start(companions)
        if run.steps:
            yield self.beat(self.training_key(run), *self._training(), hold=1)
        yield replace(self.verdict(), moves=[[self.plane.to(1.5, contours=1)]])
        if len(run.data.held_out):
            yield self.beat(
                "held-out.overfit" if overfits(run) else "held-out",
                self._on_plane(1, tested=1, contours=0),
                Cue("accuracy"),
                self.point_at(self.readouts.entry("test_accuracy")),
            )

    def _room(self) -> dict[str, Box]:
        """The plane takes all that its companions can spare: they stand beside it or, in a tall frame, under it."""
        body = self.body
        model = self.run.model
        chosen = self.recipe.output.panels
        if (chosen and "plane" not in chosen) or not (self.landscape or self.square):
            chart = Slot("loss", body.width, PORTRAIT_CHART * body.height)
            plane = Slot("plane", body.width, body.height - chart.height)
            return self.layout([plane, Readouts.SLOT, Equation.slot(model), chart])

        narrowest = NARROWEST_WITH_HELD_OUT if len(model.data.held_out) else NARROWEST_COLUMN
        width = max(COLUMN_SHARE * body.width, narrowest)
        is_beside = self.landscape and len(model.features) <= SHORT_EQUATION
        beside = Equation.slot(model, width) if is_beside else None
        under = None if is_beside else Equation.slot(model, body.width)
        height = body.height - (under.height + STACK_GAP if under else 0)
        plane = Slot("plane", body.width - GAP - width, height)
        readouts = Readouts.SLOT._replace(width=width, height=TWO_ROWS_OF_READOUTS)
        chart = Slot("loss", width, height / 2)
        return self.layout(plane, [readouts, beside, chart], [under])

    def _on_plane(self, run_time: float, **targets: float) -> list[Tween]:
        """A move of the plane's, which takes no time if `--panels` leaves the plane out."""
        return [self.plane.to(run_time, **targets)] if self.plane in self.on_stage else []

    def _start(self, companions: list[View]) -> Beat:
        """The first guess, its mistakes, the loss that they make, and their pull."""
        run = self.run
        is_pulled = bool(run.steps) and self.plane in self.on_stage and self.plane.is_pulled()
        return self.beat(
            "start.random" if run.settings.get("random_start") else "start.given",
            self._on_plane(1.2, field=1, boundary=1),
            Cue("accuracy"),
            [*self.show(*companions), *self._on_plane(1, misses=1)],
            Cue("each"),
            self._on_plane(2, losses=1, misses=0),
            Cue("together"),
            *self._gathering(),
            Cue("pull"),
            self._on_plane(1.8, reach=1) if is_pulled else [],
            accuracy=percent(run.accuracy[0]),
            averaged=int(run.model.loss_function.measures_fit),
            pulled=int(is_pulled),
        )

    def _gathering(self) -> list[Move]:
        """Copies of the points' losses fly into the one number, and that into the head of the curve."""
        number = self.readouts.value("loss" if "loss" in self.readouts.cells else "mistakes")
        ends = [number, self.chart.tip()] if self.chart.starts_in_view else [number]
        stops = [stop for stop in ends if stop.part.view in self.on_stage]
        moves: list[Move] = []
        if stops and self.plane in self.on_stage:
            copies = Gathering(self.design_frame, self.plane, stops[0])
            self.add(copies)
            # A flight for each, since those of one flight would land one after another.
            flights = [self.fly((source, stops[0]), run_time=GATHERING_TIME) for source in self.plane.numbers()]
            moves.append([Tween(copies, GATHERING_TIME, steady, flown=1), *chain(*flights)])
        onwards = self.fly((stops[0], stops[1]), run_time=1) if len(stops) > 1 else []
        return [*moves, [*onwards, *self._on_plane(1, losses=0, misses=1)]]

    def _training(self) -> list[Move | Cue]:
        """The first steps follow the pulls, which then fade."""
        clock = self.clock
        letting_go = self._on_plane(0.6, pulls=0)
        first = int(clock.pace.step_at(FIRST_STEPS))
        if not first:
            return [[clock.play(TRAINING_TIME), *letting_go]]
        rest = clock.play(TRAINING_TIME - FIRST_STEPS_TIME, start=first)
        return [clock.play(FIRST_STEPS_TIME, end=first), Cue("on"), [rest, *letting_go]]
