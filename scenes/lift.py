"""One more feature lifts the points, and a flat plane separates them."""

from collections.abc import Iterator, Sequence

from xorjax.geometry.orbit import Orbit
from xorjax.model.optimum import linear_optimum
from xorjax.model.picture import classes_in_view, has_boundary
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.slots import SMALL_PLANE
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, FeatureSpace, InputSpace, Table
from xorjax.views.parts.notation import notation
from xorjax.words.text import percent

TOP = Orbit(azimuth=0, elevation=90)
TILTED = Orbit(azimuth=-20, elevation=27)
CIRCLED = Orbit(azimuth=-37, elevation=18)
RAISED = Orbit(azimuth=-17, elevation=25)
CLOSE = 0.03  # losses within this share of each other are about the same


class Lift(Storyboard):
    """A line tries first. Then the points rise, a plane trains, and the camera looks along it."""

    name = "lift"

    def story(self) -> Iterator[Beat]:
        run = self.run
        clock = Clock(run)
        # A third feature of 0 makes this a line, and reuses the program compiled for the main run.
        line = self.train_beside(features="x1,x2,0")
        table_slot = Table.slot(clock)
        room = self.layout(
            [SMALL_PLANE, Equation.slot(run.model, SMALL_PLANE.width)],
            [table_slot._replace(extra=True)] if table_slot else [],
            FeatureSpace.SLOT,
        )
        flat = InputSpace(Clock(line), room["plane"], field=0, boundary=0, misses=0)
        plane = InputSpace(clock, room["plane"], field=0, boundary=0, misses=0)
        equation = Equation(clock, room["equation"], align=0.5)
        tables = [Table(clock, room["table"], features=0)] if table_slot else []
        space = FeatureSpace(clock, room["space"], **TOP._asdict(), lift=0, field=0, misses=0, plane=0, cut=0)
        space.match(plane, plane.axes.box)
        self.facts["feature"] = notation(run.model.features[-1])

        self.show(flat, *tables)
        yield from self._try_a_line(flat)
        yield self.beat(
            f"lift.{self._kind_of_lift(space, tables)}",
            [self.follow(clock), flat.to(0.6, field=0, boundary=0, misses=0), *self.show(space)],
            space.turn(TILTED, run_time=1.8),
            [space.to(2.6, lift=1), *(table.to(1.2, features=1) for table in tables), *self.swap(flat, plane)],
        )
        yield self.beat(
            self._first_plane(),
            space.to(1.2, plane=1),
            [space.to(field=1, cut=1, misses=1), plane.to(field=1, boundary=1, misses=1), *self.show(equation)],
        )
        if run.steps:
            yield self.beat(self.training_key(run), [clock.play(8), space.turn(CIRCLED, run_time=8)], hold=0.8)
        worth = self._feature_worth(line)
        if worth:
            yield self.beat(f"result.{worth}", hold=2, before=percent(line.accuracy[-1]))
        else:
            yield self.verdict()
        yield from self._look_around(space)

    def _try_a_line(self, flat: InputSpace) -> Iterator[Beat]:
        if self.run.settings.get("data") == "xor-noisy" and self.run.data.noisy:
            flat.dots = 0
            yield self.beat("clouds", flat.to(1.4, dots=1))
        yield self.beat(
            f"flat.{self._line_ending(flat.run)}",
            [self.follow(flat.clock), flat.to(0.6, field=1, boundary=1, misses=1)],
            flat.clock.play(2.6),
            accuracy=percent(flat.run.accuracy[-1]),
        )

    def _look_around(self, space: FeatureSpace) -> Iterator[Beat]:
        final = self.run.final
        if has_boundary(final):
            yield self.beat("cut", space.turn(RAISED, run_time=1.4), space.to(2.4, shadow=1), hold=1.6)
            edge_on = space.cutting_plane(final).edge_on(near=CIRCLED.azimuth)
            turning = space.turn(edge_on, run_time=2.6, sheet=0.25, cut=0, shadow=0)
            yield self.beat(f"edge-on.{self._sorting()}", turning, hold=2.2)
        yield self.beat("top", space.turn(TOP, run_time=3, sheet=1, cut=1, plane=0), hold=2.4)

    def _line_ending(self, line: Run) -> str:
        if line.solved:
            return "works"
        if not has_boundary(line.final):
            return "absent"
        return "fails" if self.judge(line).at_optimum else "trained"

    def _kind_of_lift(self, space: FeatureSpace, tables: Sequence[Table]) -> str:
        if not space.bends:
            return "flat"
        return "table" if tables else "bends"

    def _first_plane(self) -> str:
        start = self.run.at(0)
        if has_boundary(start):
            return "plane"
        has_weights = start.flat[:-1].any()  # the bias alone makes no plane
        return "plane.misses" if classes_in_view(start) and has_weights else "plane.absent"

    def _sorting(self) -> str:
        if (self.run.final.credit == 1).all():
            return "clean"
        return "nearly" if self.run.solved else "mixed"

    def _feature_worth(self, line: Run) -> str | None:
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
