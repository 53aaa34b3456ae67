"""The loss is a surface over the weights, and training rolls down it."""

from collections.abc import Iterator
from typing import Any

from xorjax.model.descent_step import Rule
from xorjax.model.run import Run
from xorjax.recipe.variation import Vary
from xorjax.story.beat import Beat, Cue
from xorjax.story.facts import describe, facts
from xorjax.story.storyboard import FINAL_HOLD, Storyboard
from xorjax.views.by_scene.descent import findings
from xorjax.views.by_scene.descent.cast import Cast
from xorjax.views.panels.side_by_side import setting_label
from xorjax.views.spaces.loss_surface import TOP, height_name
from xorjax.words.text import Text, decimal, short

CLOSE_UP = 1.7


class Descent(Storyboard):
    """A model is a point, and its loss a height. One run is followed step by step, or several race each other."""

    name = "descent"

    def story(self) -> Iterator[Beat]:
        self.runs, self.labels = self._entrants()
        self.cast = Cast(self, self.runs, self.labels)
        self.slice = self.cast.surface.slice
        self.heading.subtitle = describe(self.runs, self.words)
        self.facts |= facts(self.runs[0]) | {"count": len(self.runs), "height": height_name(self.runs[0], self.words)}
        is_alone = len(self.runs) == 1
        has_steps = self.cast.clock.last > 0

        if is_alone:
            yield self._point()
            yield self._height()
        else:
            yield self._start()
        if is_alone and has_steps:
            yield self._gradient()
            yield self._step()
        if has_steps:
            yield self._train(start=1 if is_alone else 0)
        if self.cast.surface.needs_a_warning:
            yield self._slice()
        yield self._contours()
        if has_steps:
            yield from map(self._path, range(len(self.runs)))
        yield self._result()

    def _entrants(self) -> tuple[list[Run], list[Text]]:
        """The runs and their names. One that diverges is no error here, since it is seen to fly off."""
        variation = self.recipe.variation
        if not variation.vary and not variation.seeds:
            return [self.recipe.run or self.attempt()], []
        option, values = variation.vary or Vary("seed", tuple(self.recipe.seeds))
        runs = [self.attempt(**{option: value}) for value in values]
        labels = [self._name_of(option, value) for value in values]
        rates = [run.settings.get("lr") for run in runs]
        if option != "lr" and len(set(rates)) > 1:
            labels = [
                self.words.label("with_rate", setting=label, rate=short(rate)) if rate else label
                for label, rate in zip(labels, rates)
            ]
        return runs, labels

    def _name_of(self, option: str, value: Any) -> Text:
        """A batch that takes in every point is called that, since its size alone would not say so."""
        points = int(self.recipe.model.data.in_training.sum())
        if option == "batch_size" and value and value >= points:
            return self.words.label("whole_batch", points=points)
        return setting_label(option, value, self.words)

    def _point(self) -> Beat:
        """A boundary gives its weights, which become a point. Moving the point moves the boundary."""
        cast = self.cast
        self.show(cast.plane, cast.readouts)
        drawing = cast.plane.to(1.6, boundary=1, field=1)
        pointing = self.point_at(cast.readouts.weights(), run_time=1)
        changing = [*self.release(), *self.show(cast.surface, run_time=1.6)]
        if cast.plane is not cast.inset:
            changing += self.reshape(cast.plane, cast.inset, run_time=1.6)
        return self.beat(
            findings.opening_key(self.slice),
            drawing,
            Cue("weights"),
            pointing,
            Cue("point"),
            changing,
            self.fly((cast.readouts.weights(), cast.surface.ball()), run_time=1.4),
            cast.surface.to(0.7, guides=1),
            Cue("move"),
            cast.visit("across", 1.8),
            cast.visit("along", 1.8),
            cast.visit("start", 1.8),
            hold=0.6,
            bias=decimal(self.slice.origin[-1]),
            parameters=self.slice.model.parameters,
        )

    def _height(self) -> Beat:
        """The loss lifts that point, then many others, and then all of them."""
        cast = self.cast
        surface = cast.surface
        return self.beat(
            "height.penalised" if any(self.slice.penalties) else "height.plain",
            [cast.sway(1, 2, guides=0), cast.readouts.to(measured=1)],
            Cue("height"),
            [*self.fly((cast.readouts.loss(), surface.loss_tag()), run_time=1), surface.to(tagged=1)],
            surface.to(1.2, raised=1),
            Cue("better"),
            cast.visit("low", 2),
            cast.visit("start", 1.6),
            Cue("every"),
            [surface.to(2.4, planted=1), surface.to(0.5, tagged=0)],
            Cue("surface"),
            surface.to(2, lift=1),
            cast.sway(0, 1.8, posts=0),
            hold=0.6,
        )

    def _gradient(self) -> Beat:
        surface = self.cast.surface
        if surface.first.rule == Rule.NONE:
            return self.beat("gradient.none", self.point_at(surface.ball(), run_time=1), self.release())
        is_whole = self.slice.is_exact and self.slice.has_own_axes
        return self.beat(
            "gradient.exact" if is_whole else "gradient.sliced",
            self.push_in(surface.ball(), CLOSE_UP, run_time=1.6),
            Cue("level"),
            surface.to(1.2, level=1 if is_whole else 0),
            Cue("gradient"),
            surface.to(1.8, uphill=1),
            Cue("back"),
            self.pull_back(1.6),
            hold=0.8,
        )

    def _step(self) -> Beat:
        """The gradient is turned round and scaled, and the ball follows it."""
        cast = self.cast
        surface = cast.surface
        step = surface.first
        moving = [cast.clock.go(1, 1.8), self.follow(cast.clock)]
        losses = findings.of_step(self.runs[0], self.slice)
        if step.rule != Rule.PLAIN:
            turning = (Cue("against"), surface.to(1.6, turned=1), Cue("rate"), surface.to(1.6, scaled=1))
            return self.beat(f"step.{step.rule}", surface.to(level=0), *turning, Cue("move"), moving, **losses)
        formula = cast.formula
        return self.beat(
            "step.plain",
            [surface.to(1, headroom=formula.HEIGHT, level=0), *self.show(formula)],
            [formula.to(shown=formula.told_up_to("start")), *self.fly((surface.ball(), formula.symbol("start")))],
            Cue("against"),
            [
                surface.to(1.8, turned=1),
                formula.to(1.8, shown=formula.told_up_to("gradient")),
                *self.fly((surface.gradient_tag(), formula.symbol("gradient")), run_time=1.8),
            ],
            Cue("rate"),
            [surface.to(1.8, scaled=1), formula.to(shown=formula.told_up_to("rate"))],
            Cue("move"),
            [*moving, formula.to(shown=formula.told_up_to("result"))],
            Cue("loss"),
            self.point_at(cast.readouts.loss(), run_time=1),
            rate=short(step.rate),
            **losses,
        )

    def _start(self) -> Beat:
        """Each run's name flies to its ball."""
        cast = self.cast
        count = len(self.runs)
        cast.open_on_the_surface()
        journeys = [(cast.names.label(index), cast.surface.ball(index)) for index in range(count)]
        is_shared = all((run.weights[0] == self.runs[0].weights[0]).all() for run in self.runs)
        return self.beat(
            "start.same" if is_shared else "start.own",
            [cast.sway(0, 1.4), self.follow(cast.clock)],
            Cue("balls"),
            [*self.fly(*journeys, run_time=2), cast.inset.to(2, lines=1)],
            hold=0.8,
        )

    def _train(self, start: int) -> Beat:
        cast = self.cast
        clearing = []
        if start:
            others = [view for view in self.on_stage if view not in (cast.surface, cast.inset, cast.readouts)]
            clearing = [*self.release(), *(self.hide(*others) if others else []), cast.surface.to(headroom=0, arrows=0)]
        key = "train.alone" if start else "train.together"
        return self.beat(
            self.training_key(*self.runs, usual=key),
            clearing,
            cast.clock.play(8 if start else 6.5, start=start),
            hold=0.8,
        )

    def _slice(self) -> Beat:
        """Back to where a ball is furthest from the surface."""
        cast = self.cast
        index, miss = cast.surface.largest_miss
        key, values = findings.of_miss(miss, self.slice)
        return self.beat(
            key,
            [cast.clock.play(2, start=cast.clock.last, end=miss.step), cast.sway(1, 2)],
            Cue("miss"),
            self.push_in(cast.surface.ball(index), CLOSE_UP, run_time=1.2),
            cast.surface.to(1.2, confessed=1),
            Cue("slice"),
            self.pull_back(1.2),
            **values,
        )

    def _contours(self) -> Beat:
        cast = self.cast
        rising = [cast.surface.turn(TOP, 2.6), cast.clock.go(cast.clock.last, 2.6)]
        untagging = [cast.surface.to(0.4, confessed=0)] if cast.surface.needs_a_warning else []
        if len(self.runs) > 1:
            return self.beat("contours.together", untagging, rising, hold=0.8)
        return self.beat("contours.alone", untagging, rising, Cue("downhill"), cast.surface.to(3, slopes=1))

    def _path(self, index: int) -> Beat:
        """One run goes its way again, while the others are dimmed."""
        cast = self.cast
        key, values = findings.of_path(self.runs[index], self.slice, self.words)
        rewinding = [cast.clock.play(0.7, start=cast.clock.last, end=0), cast.surface.to(0.7, slopes=0)]
        return self.beat(
            key,
            [*rewinding, *cast.emphasise(index)],
            cast.clock.play(3.4),
            hold=0.8,
            who=self.words.label("named", name=self.labels[index]) if self.labels else self.words.label("lone"),
            **values,
        )

    def _result(self) -> Beat:
        """The surface stands up again, with every path on it."""
        cast = self.cast
        is_long = self.recipe.output.voice and len(self.runs) == 1  # a verdict takes longer to say than to read
        standing = [cast.sway(0, 7 if is_long else 2.6, slopes=0), *cast.emphasise(None)]
        if len(self.runs) == 1 and self.runs[0].diverged is None:
            return self.verdict(self.runs[0]).with_moves(standing)
        key, values = findings.of_race(self.slice, self.labels)
        return self.beat(key, standing, hold=FINAL_HOLD, **values)
