"""The lift scene's story where the third input was measured: the points rise, and a plane trains among them."""

from collections.abc import Iterator

from xorjax.geometry.orbit import Orbit
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.direction import DIMMED
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.lift.gain import gain_facts, gain_of
from xorjax.views.by_scene.lift.line_beat import line_beat
from xorjax.views.by_scene.lift.measured_cast import MeasuredCast
from xorjax.views.planes.input_space import BARE
from xorjax.views.spaces.measured_data import first_two

TILTED = Orbit(azimuth=-20, elevation=30)
RISEN = Orbit(azimuth=-30, elevation=20)
CASE = "measured"  # the variant of a beat's words


class MeasuredStory:
    """The beats of the lift scene `stage`, for a run on three inputs."""

    def __init__(self, stage: Storyboard) -> None:
        self.stage = stage
        self.run = stage.run
        self.line = stage.train_beside(data=first_two(self.run.data), scale=True)
        self.cast = MeasuredCast(stage, self.line)
        space = self.cast.space
        self.ends_with_plane = space.has_plane(self.run.final)
        self.edge_on = space.edge_on(near=RISEN.azimuth)
        self.askance = space.askance(near=self.edge_on.azimuth) if self.ends_with_plane else RISEN

    def beats(self) -> Iterator[Beat]:
        """In order."""
        self.stage.show(self.cast.flat)
        yield line_beat(self.stage, self.cast.flat, CASE)
        yield self._lift()
        yield self._add_plane()
        if self.run.steps:
            yield self._train()
        if self.ends_with_plane:
            yield self._look_along_the_plane()
        yield self._result()

    def _lift(self) -> Beat:
        stage = self.stage
        cast = self.cast
        space = cast.space
        clearing = [stage.follow(cast.clock), cast.flat.resize(cast.square_axes), cast.flat.to(1, **BARE)]
        clearing.append(cast.flat.to(0.4, trimmings=0))  # its ticks would crowd as it narrows
        swapping = stage.swap(cast.flat, space, run_time=0.3)
        missing = [view for view in (space, *cast.around_space) if view not in stage.on_stage]
        return stage.beat(
            f"lift.{CASE}",
            clearing,
            swapping,
            Cue("tilt"),
            [space.turn(TILTED, run_time=2.4), *stage.show(*missing, run_time=2.4)],
            *self._follow_one_point(),
            Cue("rest"),
            [space.turn(RISEN, run_time=3, lift=1, dots=1), *stage.hide(cast.reading)],
            space.to(0.6, posts=0, ringed=0, measured=0),
            hold=0.8,
        )

    def _follow_one_point(self) -> list[Move | Cue]:
        stage = self.stage
        space = self.cast.space
        reading = self.cast.reading
        if self.cast.is_poster or not space.is_shown.all():
            return []
        return [
            Cue("point"),
            space.to(1.2, ringed=1, tagged=1, dots=DIMMED),
            Cue("numbers"),
            stage.show(reading, run_time=0.8),
            space.to(0.6, tagged=0),
            Cue("height"),
            stage.fly((reading.term(1), space.height_of(0)), run_time=1.1, reveals=False),
            space.to(1.6, risen=1, measured=lambda _: 1),
        ]

    def _add_plane(self) -> Beat:
        stage = self.stage
        cast = self.cast
        return stage.beat(
            stage.words.variant("plane", CASE) if cast.space.has_plane(self.run.at(0)) else "plane.absent",
            stage.show(cast.equation),
            Cue("features"),
            stage.fly((cast.definition.symbol(), cast.equation.height_term())),
            Cue("plane"),
            cast.space.to(1.4, plane=1),
            Cue("sides"),
            [cast.space.to(1.2, misses=1), cast.key.to(1.2, misses=1)],
        )

    def _train(self) -> Beat:
        key = self.stage.training_key(self.run, usual=self.stage.words.variant("train", CASE))
        return self.stage.beat(key, [self.cast.clock.play(8), self.cast.space.turn(self.askance, run_time=8)], hold=0.8)

    def _look_along_the_plane(self) -> Beat:
        turning = self.cast.space.turn(self.edge_on, run_time=3, perspective=0, stalks=0)
        return self.stage.beat(f"edge-on.{self._sorting()}", Cue("look"), turning, hold=2.4)

    def _sorting(self) -> str:
        if (self.run.final.credit == 1).all():
            return "clean"
        verdict = self.stage.judge(self.run)
        return "mixed" if verdict.guesses or verdict.lopsided else "nearly"

    def _result(self) -> Beat:
        stage = self.stage
        moves = (
            [self.cast.space.turn(self.askance, run_time=2.4, perspective=1, stalks=1)] if self.ends_with_plane else []
        )
        gain = gain_of(stage.judge(self.run), stage.judge(self.line))
        if gain is None:
            return stage.verdict().with_moves(moves)
        comparing = [*moves, *stage.show(self.cast.inset, run_time=1.2)]
        return stage.beat(f"result.{CASE}.{gain}", comparing, hold=3, **gain_facts(self.run, self.line, stage.words))
