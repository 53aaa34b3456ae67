"""Adding every product works in two dimensions, and nowhere near a real image."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from xorjax.model.marking import held_out_accuracy
from xorjax.stage.tween import late, window
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.panels import AT_ONCE
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.polynomial.cast import Counts, Degrees, Sample
from xorjax.views.by_scene.polynomial.pyramids import columns
from xorjax.views.panels.insets import PANELS_COMING
from xorjax.words.text import percent

MODEST = 3
WILD = 10
DEGREES = {"one": 1, "two": 2, "three": MODEST, "ten": WILD}  # by the cue for each
LEVEL = 0.025  # accuracies closer than this are about level
FEW = 30  # training points, in the small sample
EARLY_STEPS = 60  # these get time of their own on screen
OVERFIT = 0.04  # training accuracy this far above the held-out one is a clear overfit
INPUTS = {"two": 2, "hundred": 100, "small_image": 28 * 28, "photo": 224 * 224 * 3}
ROOM_FOR_MORE = 1.7  # how far the last pyramid is pulled back from, while the class guesses


class Polynomial(Storyboard):
    """Four degrees on plenty of points, two on a few, and then the number of columns for larger inputs."""

    name = "polynomial"

    def story(self) -> Iterator[Beat]:
        penalty = 1 / self.recipe.model.data.in_training.sum()  # scikit-learn's default, C = 1
        self.runs = {degree: self.train(features=f"poly({degree})", l2=penalty) for degree in DEGREES.values()}
        self.cast = Degrees(self, self.runs)
        yield self._columns()
        yield self._train()
        yield self._result()
        yield from self._few_points()
        yield from self._many_inputs()

    def _columns(self) -> Beat:
        """The plane's two axes are the first columns. Each further row comes out of the one above."""
        cast = self.cast
        pyramid = cast.pyramid
        self.show(cast.opening.set(dots=0.3))
        return self.beat(
            "degrees",
            [self.annotate(*self.runs.values(), clock=cast.clock), cast.opening.to(2, dots=1)],
            Cue("all"),
            [*self.show(pyramid, run_time=1.2), *self.become(cast.opening, cast.small_plane)],
            self.fly(*((cast.small_plane.axis(index), pyramid.tile(1, index)) for index in (0, 1))),
            Cue("two"),
            pyramid.to(0.9, rows=2 + 1),
            Cue("three"),
            pyramid.to(0.9, rows=MODEST + 1),
            Cue("ten"),
            pyramid.to(2.6, rows=WILD + 1),
            hold=1.6,
        )

    def _train(self) -> Beat:
        cast = self.cast
        four = cast.four
        key = self.training_key(*self.runs.values())
        if self.is_left_out(four.panels.place):
            return self.beat(key, [*self.hide(cast.pyramid), *self.show(four.chart)], cast.clock.play(8))
        first = cast.planes[1]
        return self.beat(
            key,
            cast.pyramid.to(0.7, rows=2),
            [
                *self.show(*cast.insets.values(), run_time=1.2),
                *self.become(cast.small_plane, first),
                *self.become(cast.pyramid, cast.small_pyramid),
            ],
            Cue("hollow"),
            first.to(0.7, singled=1),
            *self._a_degree_at_a_time(),
            self._into_the_grid(),
            hold=0.4,
        )

    def _a_degree_at_a_time(self) -> Iterator[Move | Cue]:
        """Each trains large beside its columns, and then shrinks into its place and uncovers the next."""
        cast = self.cast
        for before, (cue, degree) in zip([None, *DEGREES.values()], DEGREES.items()):
            yield Cue(cue)
            if before:
                yield self._next_degree(before, degree)
            drawing = cast.planes[degree].to(0.5, headed=1, singled=0, field=1, boundary=1, misses=1)
            yield [drawing, cast.clock.play(1.7)]

    def _next_degree(self, before: int, degree: int) -> Move:
        """The plane that is uncovered has no name until the pyramid has its columns."""
        cast = self.cast
        inset = cast.insets[before]
        return [
            *self.show(cast.planes[degree].set(headed=0), run_time=AT_ONCE),
            *self.shrink(cast.planes[before], inset.picture(), run_time=0.9),
            inset.to(0.9, filled=late),
            cast.small_pyramid.to(0.9, rows=degree + 1),
        ]

    def _into_the_grid(self) -> Move:
        """The last plane shrinks to its panel. The insets only fade, since their ways there would cross its own."""
        cast = self.cast
        four = cast.four
        leaving = self.hide(cast.small_pyramid, *cast.insets.values())
        coming = self.show(*four.views, run_time=1.2)
        for arrival in coming:
            arrival.rate_func = partial(window, *PANELS_COMING)
        return [*leaving, *coming, *self.shrink(cast.planes[WILD], four.panels.panel(-1))]

    def _result(self) -> Beat:
        """Each panel is lit as its accuracy is read out."""
        panels = self.cast.four.panels
        scores = {degree: held_out_accuracy(run) for degree, run in self.runs.items()}
        beats_a_line = scores[MODEST] - scores[1] > LEVEL
        levels_off = abs(scores[WILD] - scores[MODEST]) < LEVEL
        moves: list[Move | Cue] = []
        for index, cue in enumerate(DEGREES):
            moves += [Cue(cue), panels.to(1, emphasis=panels.only(index))]
        is_tie = len(set(map(percent, scores.values()))) == 1
        plain = self.words.variant("result.plain", "same") if is_tie else "result.plain"
        return self.beat(
            "result.level" if beats_a_line and levels_off else plain,
            *moves,
            Cue("level"),
            panels.to(1, emphasis=1),
            hold=1.2,
            **{f"degree_{degree}": percent(score) for degree, score in scores.items()},
        )

    def _few_points(self) -> Iterator[Beat]:
        """The last panel grows, and its points thin out."""
        data = self.recipe.model.data
        few = data.small_sample(FEW, np.random.default_rng(self.recipe.experiment.data_seed))
        # Standardised and with no penalty, nothing holds the high powers back.
        unchecked = {"data": few, "scale": True, "lr": 0.1, "steps": 4000, "seed": self.recipe.seeds[0]}
        modest = self.train_beside(features=f"poly({MODEST})", **unchecked)
        wild = self.train_beside(features=f"poly({WILD})", **unchecked)
        self.facts |= {"points": int(few.in_training.sum()), "training": percent(wild.accuracy[-1])}
        self.facts |= {"test": percent(held_out_accuracy(wild)), "modest": percent(held_out_accuracy(modest))}
        four = self.cast.four
        self.sample = sample = Sample(
            self, [modest, wild], [self.cast.headings[MODEST], self.cast.headings[WILD]], data
        )
        plane = sample.plane

        growing = [
            *self.grow(four.panels.panel(-1), plane),
            *self.show(sample.inset, sample.chart, run_time=1.2),
            *self.hide(*four.views),
        ]
        yield self.beat(
            "small",
            [*growing, self.annotate(modest, wild, clock=sample.clock)],
            Cue("few"),
            plane.to(2, thinned=1),
            Cue("grow"),
            [plane.to(0.7, field=1, boundary=1, misses=1), sample.inset.to(0.7, field=1, boundary=1)],
            sample.clock.play(1.5, end=EARLY_STEPS),
            sample.clock.play(3, start=EARLY_STEPS),
            hold=0.4,
        )
        overfits = wild.accuracy[-1] - held_out_accuracy(wild) > OVERFIT
        is_modest_better = held_out_accuracy(modest) > held_out_accuracy(wild)
        clear = "overfit.clear" if is_modest_better else self.words.variant("overfit.clear", "both")
        yield self.beat(
            clear if overfits else "overfit.lucky",
            self.point_at(plane.score("on_training"), run_time=1),
            Cue("rest"),
            [*self.release(), plane.to(1.6, returned=1, tested=1)],
            plane.to(1, singled=1),
            Cue("modest"),
            self.point_at(sample.inset.whole(), run_time=1) if overfits else [],
            Cue("gap"),
            [*self.release(), *self.point_at(plane.score("on_test"), run_time=1)],
        )

    def _many_inputs(self) -> Iterator[Beat]:
        """Two inputs make their three products. Then there is a row for each further input, and we pull back."""
        counts = Counts(self, INPUTS, self.cast.colours)
        pyramid = counts.pyramid
        sample = self.sample
        self.facts |= {"inputs": INPUTS["photo"], "columns": columns(INPUTS["photo"], degree=2)}

        arriving = self.show(pyramid, *counts.charts, run_time=1.4)
        arriving += self.fly(*((sample.plane.axis(index), pyramid.term(index + 1)) for index in (0, 1)), run_time=1.4)
        leaving = [*self.release(), *self.hide(*sample.views, run_time=1.1), self.annotate()]
        pairs = ((2, 2), (1, 2), (1, 1))  # the furthest first, so that none flies over one that has landed
        products = [(pyramid.term(last), pyramid.term(first, last)) for first, last in pairs]
        yield self.beat(
            "explode",
            [*arriving, *leaving],
            Cue("two"),
            [*self.fly(*products, run_time=1.4), *counts.reach(0, run_time=1.4)],
            Cue("grows"),
            counts.reach(1, run_time=4),
            counts.reach(2, run_time=2),
            hold=0.8,
        )
        yield self.ask("question", pyramid.to(2.4, spare=ROOM_FOR_MORE, asked=1))
        yield self.beat("answer", [*counts.reach(3, run_time=3.2), pyramid.to(0.6, asked=0)], Cue("total"), hold=2)
