"""On real images nobody can write the features down, so the network has to learn them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from manim import Animation

from xorjax.core.run_cache import cached_fit
from xorjax.model.marking import held_out_accuracy
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.story.beat import Beat, Cue
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.images.cast import SHIFT, ModelsCast, PicturesCast
from xorjax.views.by_scene.images.picture_wall import NUMBERS, WHOLE_WALL
from xorjax.words.text import percent, short


def has_learned(run: Run) -> bool:
    """Whether training has changed the weights of `run` by more than the noise that they started as."""
    return bool(np.linalg.norm(run.weights[-1] - run.weights[0]) > np.linalg.norm(run.weights[0]))


class Images(Storyboard):
    """One picture is numbers, and a small shift changes most of them. A linear model scores it, and then a network."""

    name = "images"

    def story(self) -> Iterator[Beat]:
        data = self.recipe.model.data
        self.pictures = PicturesCast(self)
        self.facts |= {"images": len(data.y), "pixels": data.inputs, "classes": len(data.classes), "shift": SHIFT}

        self.show(self.pictures.wall)
        yield self._pull_back_from_one_picture()
        yield from self._shift_it()
        if self.wants("templates", "units", "train", "result"):
            self.cast = ModelsCast(self, self.pictures, *self._train_both())
            yield self._deal_the_weights()
            yield self._score_the_picture()
            yield self._start_again()
            yield self.beat(self.training_key(self.cast.deep, about_units=True), self.cast.clock.play(6.5), hold=1)
            yield self._compare()

    def _pull_back_from_one_picture(self) -> Beat:
        wall = self.pictures.wall
        return self.beat(
            "data",
            wall.to(1, ruled=1),
            Cue("pixel"),
            wall.to(1.8, closeness=NUMBERS),
            Cue("numbers"),
            wall.to(2.2, panned=1),
            Cue("others"),
            [wall.to(3.6, closeness=WHOLE_WALL), wall.to(1.2, ruled=0, others=1)],
        )

    def _shift_it(self) -> Iterator[Beat]:
        wall = self.pictures.wall
        pair = self.pictures.pair
        yield self.ask(
            "question",
            [*self.grow(wall.subject(), pair), *self.hide(wall, run_time=0.8)],
            pair.to(0.9, parted=1),
            Cue("move"),
            pair.to(1.2, moved=1),
        )
        yield self.beat(
            "pixels",
            pair.to(2.2, counted=1),
            Cue("same"),
            pair.to(1.4, marked=0),
            Cue("single"),
            pair.to(1, probed=1),
            changed=int(pair.changed.sum()),
        )

    def _train_both(self) -> tuple[Run, Run]:
        """The linear model and the network."""
        experiment = self.recipe.experiment
        model = self.recipe.model
        flat = cached_fit(self.trainer, replace(experiment, hidden=()), model.without_hidden_layers())
        deep = cached_fit(self.trainer, experiment, model)
        self.facts |= {"units": model.hidden[0], "steps": deep.steps, "outputs": model.data.outputs}
        self.facts["times"] = short(float(f"{model.parameters / flat.model.parameters:.2g}"))
        return flat, deep

    def _deal_the_weights(self) -> Beat:
        cast = self.cast
        pair = self.pictures.pair
        has_both = pair in self.on_stage and not self.is_left_out(cast.laid.place)
        changing = self.swap(pair, cast.laid, run_time=0.5) if has_both else [*self.hide(pair), *self.show(cast.laid)]
        return self.beat(
            "templates.noise",
            [pair.to(0.3, tallied=0, probed=0)] if has_both else [],  # another label takes the count's place
            [*changing, self.annotate(cast.flat, clock=cast.clock)],
            Cue("weight"),
            cast.laid.to(2.4, dealt=1),
            Cue("each"),
            [*self.show(cast.templates, run_time=1.5), *self.shrink(cast.laid, cast.own_template(), run_time=1.8)],
        )

    def _score_the_picture(self) -> Beat:
        cast = self.cast
        laid = cast.laid
        templates = cast.templates
        return self.beat(
            "templates.learned" if has_learned(cast.flat) else "templates.faint",
            cast.clock.play(3.6),
            Cue("one"),
            [*self.grow(cast.own_template(), laid, run_time=1), *self.hide(templates)],
            Cue("lay"),
            laid.to(1.2, laid=1),
            laid.to(1, multiplied=1, worked=1),
            Cue("add"),
            self.fly(*laid.sums(), run_time=1.8),
            Cue("score"),
            laid.to(0.6, totalled=1),
            laid.to(1.2),  # a rest, to read it
            Cue("all"),
            self._back_among_the_templates(),
            templates.to(0.8, scored=1),
            self.point_at(templates.winner()) if cast.flat.data.outputs > 1 else [],
            templates.to(1, multiplied=0),
            hold=1,
            choice=self._choice(),
        )

    def _choice(self) -> Writing:
        """The class that the linear model gives the picture, and whether that is a mistake."""
        flat = self.cast.flat
        row = self.pictures.row
        [chosen] = flat.final.predict(flat.data.x[row])
        names = self.pictures.names
        label = flat.data.y[row]
        if chosen == label:
            return names[chosen]
        return self.words.label("mistaken", name=names[chosen], label=names[label])

    def _back_among_the_templates(self) -> list[Animation]:
        cast = self.cast
        return [
            *self.show(cast.templates, run_time=0.8),
            *self.fly((cast.laid.product(), cast.own_template()), run_time=1.1, reveals=False),
            *self.hide(cast.laid),
            cast.templates.to(0.2, multiplied=1),
        ]

    def _start_again(self) -> Beat:
        cast = self.cast
        clock = cast.clock
        return self.beat(
            "units",
            [*self.release(), cast.templates.to(0.6, scored=0)],
            Cue("again"),
            [clock.play(1.4, start=clock.last, end=0), self.annotate(cast.flat, cast.deep, clock=clock)],
            Cue("units"),
            [
                *self.show(cast.deep_card, cast.chart, run_time=1.2),
                *self.become(cast.templates, cast.flat_card),
                cast.deep_card.to(2.4, shown=1),
            ],
            shown=len(cast.deep_card.columns),
        )

    def _compare(self) -> Beat:
        cast = self.cast
        before = held_out_accuracy(cast.flat)
        after = held_out_accuracy(cast.deep)
        visibly_better = after > before and percent(after) != percent(before)
        return self.beat(
            "result.gain" if visibly_better else "result.none",
            Cue("flat"),
            self.fly((cast.chart.tip(0), cast.flat_card.accuracy())),
            Cue("deep"),
            self.fly((cast.chart.tip(1), cast.deep_card.accuracy())),
            Cue("size"),
            self.point_at(cast.flat_card.size(), cast.deep_card.size(), run_time=1.2),
            hold=2.2,
            flat=percent(before),
            deep=percent(after),
        )
