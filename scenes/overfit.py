"""A network learns its noise, and three remedies are tried on the same held-out points."""

from collections.abc import Iterator

from xorjax.model.overfitting import Example, held_out_loss
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import describe, facts
from xorjax.story.panels import AT_ONCE
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.overfit.cast import Cast
from xorjax.views.by_scene.overfit.trials import Trials
from xorjax.views.panels.large import shrink_panel
from xorjax.views.parts.notation import PENALTY
from xorjax.words.text import decimal, short

FAINT = 0.3  # the opacity of the points that are not the subject
HALF_LIT = 0.5  # of the held-out points that are right, beside the wrong ones
VICTIM = 1  # of the two followed points


class Overfit(Storyboard):
    """Tendrils, and what one costs. Then stopping early, a penalty and more data, and the four side by side."""

    name = "overfit"

    def story(self) -> Iterator[Beat]:
        self.trials = trials = Trials(self)
        self.cast = Cast(self, trials)
        self.heading.subtitle = describe([trials.plain], self.words)
        self.facts |= facts(trials.plain) | {
            "available": trials.counts[-1],
            "plain": decimal(held_out_loss(trials.plain)),
            "lowest": decimal(held_out_loss(trials.stopped)),
            "trained": decimal(trials.plain.loss[-1]),
            "stop": trials.stopped.steps,
            "symbol": PENALTY,
        }
        yield self._data()
        yield self._train()
        if trials.example and self.cast.plane in self.on_stage:
            yield from self._example(trials.example)
        yield self._result()
        yield from self._stop()
        yield from self._penalty()
        yield from self._more_data()
        yield self._compare()

    def _data(self) -> Beat:
        """All the training points thin out to a few, and the held-out ones come."""
        cast = self.cast
        self.show(cast.plane.set(held_out=0))
        return self.beat(
            self.trials.opening,
            cast.plane.change_to(cast.clock, 2.4),
            Cue("hollow"),
            cast.plane.to(1.8, held_out=1),
            hold=0.8,
        )

    def _train(self) -> Beat:
        """As far as the lowest held-out loss, and then on."""
        cast = self.cast
        plain = self.trials.plain
        stop = self.trials.stopped.steps
        course = self.trials.training
        playing: list[Move | Cue] = [cast.clock.play(8)]
        if course == self.trials.detour:
            is_late_still = (self.recipe.output.step or 0) > stop  # which gets the later page of the caption
            falling: Move = [] if is_late_still else cast.clock.play(3.2, end=stop)
            playing = [falling, Cue("on"), cast.clock.play(5.4, start=stop)]
        making_room = [cast.plane.resize(cast.beside_chart), cast.plane.to(1, held_out=FAINT), self.follow(cast.clock)]
        return self.beat(
            self.training_key(plain, usual=f"train.{course}"),
            [*making_room, *self.show(cast.losses, cast.chart, run_time=1.3), cast.plane.to(1.3, field=1, boundary=1)],
            *playing,
            hold=0.7,
        )

    def _example(self, example: Example) -> Iterator[Beat]:
        """The late steps again, close up: first for a training point, and then for its held-out neighbour."""
        cast = self.cast
        plane = cast.plane
        stop = self.trials.stopped.steps
        close_up = plane.close_up(cast.beside_chart, self.trials.plain.data.coordinates[list(example)])
        rewinding = [cast.clock.play(1.5, start=cast.clock.last, end=stop), cast.chart.to(0.3, ahead=1)]
        yield self.beat(
            f"stray.{self.trials.detour}",
            [plane.resize(close_up, 1.5), plane.to(1.5, tagged=[1, 0]), *rewinding],
            Cue("reach"),
            cast.clock.play(3.2, start=stop),
            hold=0.7,
        )
        yield self.beat(
            f"victim.{self.trials.detour}",
            [plane.to(1.2, tagged=1, held_out=1), cast.clock.play(1.2, start=cast.clock.last, end=stop)],
            Cue("wrong"),
            cast.clock.play(2.6, start=stop),
            Cue("adds"),
            self.fly((plane.tag(VICTIM), cast.chart.held_out_tip()), reveals=False),
            hold=0.5,
        )

    def _result(self) -> Beat:
        cast = self.cast
        result = self.trials.result
        return self.beat(
            f"result.{result}",
            [cast.plane.to(0.6, tagged=0), cast.plane.resize(cast.beside_chart, 1.3)],
            cast.chart.to(1.4, gap=1) if result == "overfit" else [],
            Cue("held"),
            cast.plane.to(1.4, held_out=HALF_LIT, misses=1),
        )

    def _stop(self) -> Iterator[Beat]:
        """Back to the mark, which the held-out points chose."""
        cast = self.cast
        stopped = self.trials.stopped
        is_early = stopped.steps < cast.clock.last
        yield self.beat(
            f"stop.{self.trials.stopping}",
            cast.chart.to(1, lowest=1, ahead=1),
            Cue("back"),
            cast.clock.play(3, start=cast.clock.last, end=stopped.steps) if is_early else [],
            hold=0.7,
        )
        yield self.beat(
            "fair" if is_early else "fair.last",
            cast.plane.to(0.8, trained=FAINT, held_out=1, misses=0),
            Cue("chose"),
            self.fly(*cast.into_the_stop(), run_time=2.2, reveals=False) if cast.plane in self.on_stage else [],
            Cue("test"),
            self.point_at(cast.losses.held_out(), run_time=1),
            hold=1,
        )

    def _penalty(self) -> Iterator[Beat]:
        """Training goes on from the plain run's end with each penalty in turn, and then goes back to the best."""
        cast = self.cast
        trials = self.trials
        chart = cast.by_penalty
        yield self.beat(
            "penalty",
            [
                *self.release(),
                cast.plane.to(1, trained=1, held_out=FAINT),
                cast.chart.to(1, lowest=0, gap=0),
                cast.clock.play(1.6, start=trials.stopped.steps),
            ],
            Cue("add"),
            [
                *self.show(cast.penalty, chart),
                *(move for journey in cast.into_the_penalty() for move in self.fly(journey, run_time=1)),
                *self.hide(cast.losses, cast.chart),
            ],
            cast.penalty.to(1, shown=1),
            hold=0.8,
        )
        turning: list[Move | Cue] = []
        for index, clock in enumerate(cast.penalised[1:], 1):
            taking_over = [cast.plane.change_to(clock, AT_ONCE), self.follow(clock)]
            turning += [Cue(f"turn{index}"), [*taking_over, chart.to(0.5, reached=index, focus=index)], clock.play(1.8)]
        turning.append(chart.to(AT_ONCE, reached=len(cast.penalised)))
        yield self.beat(f"stronger.{trials.turning_up}", *turning, hold=0.4)
        yield self._best_penalty()

    def _best_penalty(self) -> Beat:
        cast = self.cast
        best = self.trials.best_penalty
        run = self.trials.penalised[best]
        is_overdone = self.trials.penalising == "overdone"
        too_much = self.point_at(cast.by_penalty.number(len(cast.penalised) - 1)) if is_overdone else []
        rewinding: list[Move] = [self.release(0.3)]
        for index in range(len(cast.penalised) - 1, best, -1):
            clock = cast.penalised[index]
            earlier = cast.penalised[index - 1]
            rewinding.append(clock.play(1.6, start=clock.last, end=0))
            taking_over = [cast.plane.change_to(earlier, AT_ONCE), self.follow(earlier)]
            rewinding.append([*taking_over, cast.by_penalty.to(0.5, focus=index - 1)])
        return self.beat(
            f"best.{self.trials.penalising}",
            too_much,
            Cue("back"),
            *rewinding,
            self.point_at(cast.by_penalty.number(best), run_time=0.8),
            hold=0.8,
            strongest=short(self.trials.penalties[-1]),
            penalty=short(self.trials.penalties[best]),
            remedied=decimal(held_out_loss(run)),
        )

    def _more_data(self) -> Iterator[Beat]:
        """No model is shown while the points come. Each count is then trained from the start."""
        cast = self.cast
        plane = cast.plane
        chart = cast.by_count

        def training_on(index: int) -> list[Move | Cue]:
            clock = cast.grown[index]
            arriving = [plane.change_to(clock, 1.2), self.follow(clock), chart.to(1.2, reached=index, focus=index)]
            return [arriving, Cue("afresh"), [plane.to(0.3, field=1, boundary=1), clock.play(2.2)]]

        clearing = [*self.release(), *self.hide(cast.penalty, cast.by_penalty), plane.to(0.7, field=0, boundary=0)]
        yield self.beat(
            "more",
            clearing,
            [plane.change_to(cast.clock, AT_ONCE), *self.show(cast.count, chart, run_time=0.6)],
            Cue("points"),
            *training_on(1),
            hold=0.5,
            more=self.trials.counts[1],
        )
        run = self.trials.grown[-1]
        yield self.beat(
            f"all.{self.trials.growing}",
            plane.to(0.5, field=0, boundary=0),
            *training_on(2),
            Cue("loss"),
            self.point_at(chart.number(2)),
            hold=1,
            remedied=decimal(held_out_loss(run)),
        )

    def _compare(self) -> Beat:
        """The plane is the last of four. Each one's bar grows as it is lit."""
        cast = self.cast
        four = cast.comparison
        lighting: list[Move | Cue] = []
        for index in range(len(four.panels.runs)):
            growing = four.bars.to(0.8, grown=four.bars.growing([index]))
            lighting += [Cue(f"panel{index}"), [four.panels.to(0.5, emphasis=four.panels.only(index)), growing]]
        leaving = [*self.release(), cast.plane.to(0.4, held_out=1), self.annotate(self.trials.plain)]
        return self.beat(
            f"compare.{self.trials.comparing}",
            leaving,
            self.swap(cast.plane, four.plane, run_time=AT_ONCE),
            [*self.hide(cast.count, cast.by_count), *shrink_panel(self, four.plane, four.panels, four.bars)],
            *lighting,
            Cue("chosen"),
            four.panels.to(0.8, emphasis=1),
            hold=2,
            helped=self.trials.helped,
        )
