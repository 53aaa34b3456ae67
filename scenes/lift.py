"""One more feature lifts the points, and a flat plane separates them."""

from collections.abc import Iterator

from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import Orbit
from xorjax.model.optimum import linear_optimum
from xorjax.model.picture import classes_in_view, has_boundary
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, FeatureSpace, InputSpace, Table
from xorjax.views.parts.notation import notation
from xorjax.words.text import percent

TOP, TILTED, CIRCLED, RAISED = Orbit(0, 90), Orbit(-20, 27), Orbit(-37, 18), Orbit(-17, 25)
CLOSE = 0.03  # losses within this share of each other are about the same


class Lift(Storyboard):
    name = "lift"

    def story(self) -> Iterator[Beat]:
        run = self.run
        # A third feature of 0 makes this a line, and reuses the program compiled for the main run.
        line = self.train_beside(features="x1,x2,0")
        clock, line_clock = Clock(run), Clock(line)
        table = Table.slot(clock)
        room = self.layout(
            [Slot("plane", 680, 720, square=True), Equation.slot(run.model, 680)],
            [table and table._replace(extra=True)],
            FeatureSpace.SLOT,
        )
        flat = InputSpace(line_clock, room["plane"], field=0, boundary=0, misses=0)
        plane = InputSpace(clock, room["plane"], field=0, boundary=0, misses=0)
        equation = Equation(clock, room["equation"], align=0.5)
        tables = [Table(clock, room["table"], features=0)] if table else []
        space = FeatureSpace(clock, room["space"], **TOP._asdict(), lift=0, field=0, misses=0, plane=0, cut=0)
        space.match(plane, plane.axes.box)
        self.facts["feature"] = notation(run.model.features[2])

        self.show(flat, *tables)
        if run.settings.get("data") == "xor-noisy" and run.data.noisy:
            flat.dots = 0
            yield self.beat("clouds", flat.to(1.4, dots=1))
        yield self.beat(
            f"flat.{self.line_ending(line)}",
            [self.follow(line_clock), flat.to(0.6, field=1, boundary=1, misses=1)],
            line_clock.play(2.6),
            accuracy=percent(line.accuracy[-1]),
        )
        yield self.beat(
            "lift.flat" if not space.bends else "lift.table" if tables else "lift.bends",
            [self.follow(clock), flat.to(0.6, field=0, boundary=0, misses=0), *self.show(space)],
            space.turn(TILTED, 1.8),
            [space.to(2.6, lift=1), *(each.to(1.2, features=1) for each in tables), *self.swap(flat, plane)],
        )
        yield self.beat(
            self.first_plane(),
            space.to(1.2, plane=1),
            [space.to(field=1, cut=1, misses=1), plane.to(field=1, boundary=1, misses=1), *self.show(equation)],
        )
        if run.steps:
            yield self.beat(self.training_key(run), [clock.play(8), space.turn(CIRCLED, 8)], hold=0.8)
        if worth := self.feature_worth(line):
            yield self.beat(f"result.{worth}", hold=2, before=percent(line.accuracy[-1]))
        else:
            yield self.verdict()
        if has_boundary(run.final):
            yield self.beat("cut", space.turn(RAISED, 1.4), space.to(2.4, shadow=1), hold=1.6)
            edge_on = space.cutting_plane(run.final).edge_on(near=CIRCLED.azimuth)
            sorting = "clean" if (run.final.credit == 1).all() else "nearly" if run.solved else "mixed"
            yield self.beat(f"edge-on.{sorting}", space.turn(edge_on, 2.6, sheet=0.25, cut=0, shadow=0), hold=2.2)
        yield self.beat("top", space.turn(TOP, 3, sheet=1, cut=1, plane=0), hold=2.4)

    def line_ending(self, line: Run) -> str:
        if line.solved:
            return "works"
        if not has_boundary(line.final):
            return "absent"
        return "fails" if self.judge(line).at_optimum else "trained"

    def first_plane(self) -> str:
        start = self.run.at(0)
        if has_boundary(start):
            return "plane"
        return "plane.misses" if classes_in_view(start) and start.flat[:-1].any() else "plane.absent"

    def feature_worth(self, line: Run) -> str | None:
        """What the third feature can do at best, so that it is not blamed for the settings.

        None where this run is no fair sample of that, or has solved it as far as the noise allows.
        """
        run = self.run
        verdict = self.judge(run)
        if not run.steps or verdict.perfect:
            return None
        if verdict.separable:
            return "short"
        best = linear_optimum(run.model)
        best_line = linear_optimum(line.model)
        if run.solved or verdict.separable is None or not (best and best_line):
            return None
        if run.loss[-1] > (1 + CLOSE) * best.loss:
            return None
        return "no-help" if best.loss > (1 - CLOSE) * best_line.loss else "some-help"
