"""One more feature lifts the points, and a flat plane separates them."""

from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.geometry.orbit import Orbit
from xorjax.model.optimum import linear_optimum
from xorjax.model.picture import classes_in_view, has_bent_boundary, has_boundary
from xorjax.model.run import Run
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.direction import DIMMED
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.lift.cast import TOP, Cast
from xorjax.views.by_scene.lift.gain import CLOSE, is_far_more_accurate
from xorjax.views.by_scene.lift.line_beat import line_beat
from xorjax.views.by_scene.lift.measured_story import MeasuredStory
from xorjax.views.parts.notation import notation
from xorjax.views.planes.input_space import BARE
from xorjax.words.text import Text, percent

TILTED = Orbit(azimuth=-16, elevation=36)
BENT = Orbit(azimuth=-20, elevation=22)
CIRCLED = Orbit(azimuth=-34, elevation=24)
RAISED = Orbit(azimuth=-40, elevation=33)  # from here, even the far points are seen on their own side of the cut
LOWERED = Orbit(azimuth=-27, elevation=20)  # and from here, the floor under the sheet
SEE_THROUGH = 0.25  # the sheet's opacity while what is behind it matters
FAINT = 0.12  # and while only the plane and a few points do
FIRST_DOTS = 0.3  # the share of the clouds that the first frame has
ALL_ROWS = 2.8  # seconds for each of the steps in working out a row, summed over a table's rows


class Lift(Storyboard):
    """A line tries first. Then the picture tilts and bends, a plane trains, and the camera comes back to the top."""

    name = "lift"

    def title(self) -> Text:
        is_measured = self.recipe.model.data.inputs == 3 and "lift.title" not in self.words.reworded
        return self.words.label("measured_title") if is_measured else super().title()

    def story(self) -> Iterator[Beat]:
        if self.run.data.inputs == 3:  # the height was measured, so there is no formula and no sheet
            yield from MeasuredStory(self).beats()
            return
        # A third feature of 0 makes this a line, and reuses the program compiled for the main run.
        line = self.train_beside(features="x1,x2,0")
        self.cast = Cast(self, line)
        self.facts["feature"] = notation(self.run.model.features[-1])

        self.show(self.cast.flat, *self.cast.tables)
        yield from self._try_a_line()
        yield self._lift()
        yield self._add_plane()
        yield from self._train(line)
        if has_boundary(self.run.final):
            yield from self._look_at_the_cut()
        yield self._return_to_the_top()

    def _try_a_line(self) -> Iterator[Beat]:
        flat = self.cast.flat
        if self.run.settings.get("data") == "xor-noisy" and self.run.data.noisy:
            flat.dots = FIRST_DOTS
            yield self.beat("clouds", flat.to(2.6, dots=1))
        yield line_beat(self, flat)

    def _lift(self) -> Beat:
        cast = self.cast
        space = cast.space
        narrowing = [cast.flat.resize(cast.square_axes)] if cast.has_space else []
        return self.beat(
            f"lift.{self._kind_of_lift()}",
            [self.follow(cast.clock), *narrowing, cast.flat.to(1, **BARE)],
            self.swap(cast.flat, space if cast.has_space else cast.plane, run_time=0.3),
            Cue("tilt"),
            self._tilt(),
            Cue("point"),
            *(self._work_out_rows() if cast.tables else self._follow_one_point()),
            Cue("sheet"),
            [space.turn(BENT, run_time=3, lift=1, dots=1), *self.hide(*cast.workings[-1:])],
            space.to(0.6, posts=1 if space.is_handful else 0, ringed=0, measured=0),
            hold=0.8,
        )

    def _tilt(self) -> list[Animation]:
        cast = self.cast
        missing = [view for view in (cast.space, *cast.around_space) if view not in self.on_stage]
        return [
            cast.space.turn(TILTED, run_time=2.4, upright=1),
            *self.show(*missing, run_time=2.4),
            *(table.to(2.4, features=1) for table in cast.tables),
        ]

    def _follow_one_point(self) -> list[Move | Cue]:
        if not self.cast.has_space or self.cast.is_poster or not self.cast.space.is_shown.all():
            return []
        space = self.cast.space
        [working] = self.cast.workings
        return [
            space.to(0.9, ringed=1, tagged=1, dots=DIMMED),
            Cue("numbers"),
            self.show(working, run_time=0.4),
            self.fly(*((space.input_of(0, which), term) for which, term in working.inputs()), run_time=1.6),
            [working.to(0.7, shown=1), space.to(0.7, tagged=0)],
            Cue("height"),
            self.fly((working.result(), space.height_of(0)), run_time=1.1, reveals=False),
            space.to(1.6, risen=1, measured=lambda _: 1),
        ]

    def _work_out_rows(self) -> list[Move]:
        """Each row's numbers go into the formula, the result goes into the new column, and its point rises."""
        space = self.cast.space
        [table] = self.cast.tables
        workings = self.cast.workings
        rows = np.arange(len(workings))
        seconds = ALL_ROWS / len(rows)
        moves: list[Move] = []
        for row, working in enumerate(workings):
            lighting = [table.to(seconds / 2, focus=row), space.to(seconds / 2, ringed=rows == row)]
            clearing = self.hide(workings[row - 1], run_time=seconds / 4) if row else []
            moves.append([*lighting, *clearing, *self.show(working, run_time=seconds / 2)])
            inputs = [(table.cell(row, which), term) for which, term in working.inputs()]
            moves.append(self.fly(*inputs, run_time=seconds))
            moves.append(working.to(seconds / 3, shown=1))
            filling = self.fly((working.result(), table.cell(row, "x3")), run_time=seconds)
            moves.append([*filling, space.to(seconds, risen=rows <= row)])
        return [*moves, table.unfocus()]

    def _add_plane(self) -> Beat:
        cast = self.cast
        making_room = [*self.hide(*cast.tables), cast.space.to(indent=0)] if cast.table_gives_way else []
        return self.beat(
            self._worded(self._first_plane()),
            [*making_room, *self.show(cast.equation)],
            Cue("features"),
            self.fly(*cast.height_into_equation()),
            Cue("plane"),
            cast.space.to(1.4, plane=1),
            Cue("sides"),
            [
                cast.space.to(1.2, field=1, cut=1, misses=1),
                cast.plane.to(1.2, field=1, boundary=1, misses=1),
                cast.key.to(1.2, misses=1),
            ],
        )

    def _train(self, line: Run) -> Iterator[Beat]:
        cast = self.cast
        space = cast.space
        if self.run.steps:
            key = self.training_key(self.run, usual="train" if cast.has_both_pictures else "train.alone")
            joining = self.show(cast.inset, run_time=0.6) if cast.has_both_pictures else []
            training = [cast.clock.play(8), space.turn(CIRCLED, run_time=8)]
            yield self.beat(self._worded(key), joining, training, hold=0.8)
        clearing = self.hide(cast.inset)
        ending = self.verdict()
        if self.judge(self.run).ending == "perfect":
            ending = self.beat(self._worded("result.perfect"), hold=2)
        if worth := self._feature_worth(line):
            ending = self.beat(f"result.{worth}", hold=2, before=percent(line.accuracy[-1]))
        yield ending.with_moves([*clearing, self._show_the_sides()])

    def _show_the_sides(self) -> Animation:
        """Clouds are seen on the sheet's colours. A handful is seen over and under the plane itself."""
        space = self.cast.space
        if not space.is_handful or not has_boundary(self.run.final):
            return space.turn(RAISED, run_time=3)
        return space.turn(space.along_the_plane(near=CIRCLED.azimuth), run_time=2.6, sheet=FAINT, cut=0)

    def _look_at_the_cut(self) -> Iterator[Beat]:
        space = self.cast.space
        clearing_the_view = space.turn(LOWERED, run_time=1.8, sheet=0.6, plane=0.6, cut=1)
        yield self.beat("cut", clearing_the_view, Cue("drop"), space.to(2.6, shadow=1), hold=1.6)
        edge_on = space.cutting_plane(self.run.final).edge_on(near=CIRCLED.azimuth)
        turning = space.turn(edge_on, run_time=3, sheet=SEE_THROUGH, plane=1, cut=0, shadow=0)
        yield self.beat(f"edge-on.{self._sorting()}", Cue("look"), turning, hold=2)

    def _return_to_the_top(self) -> Beat:
        cast = self.cast
        rising: list[Animation] = [cast.space.turn(TOP, run_time=4, sheet=1, cut=1, plane=0)]
        landing = []
        widening = []
        if cast.has_both_pictures:
            rising += self.hide(cast.definition, cast.key, cast.equation, run_time=1.2)
            rising += self.show(*cast.tables, run_time=4) if cast.table_gives_way else []
            landing = self.swap(cast.space, cast.plane, run_time=0.4)
            widening = [cast.plane.resize(cast.plane.whole_axes, 1.8)]
        is_curved = cast.space.bends and has_bent_boundary(self.run.final, cast.last_extent)
        key = self.words.variant("top", "curved") if is_curved else "top"
        return self.beat(key, Cue("look"), rising, Cue("back"), landing, widening, hold=2)

    def _worded(self, key: str) -> str:
        """A handful of points have words of their own, since a lecture may show both cases."""
        return self.words.variant(key, "table") if self.cast.tables else key

    def _kind_of_lift(self) -> str:
        if not self.cast.space.bends:
            return "flat"
        return "table" if self.cast.tables else "bends"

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
        if best.loss <= (1 - CLOSE) * best_line.loss:
            return "some-help"
        return None if is_far_more_accurate(run, line) else "no-help"
