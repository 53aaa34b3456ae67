"""On real images nobody can write the features down, so the network has to learn them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from xorjax.core.run_cache import cached_fit
from xorjax.data.images import GARMENTS, shifted
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.story.beat import Beat
from xorjax.story.slots import FULL_HEIGHT, FULL_WIDTH
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, LossChart, Pictures, Templates
from xorjax.views.charts.pictures import as_images
from xorjax.words.text import percent, short

SHIFT = 3  # pixels
PICTURES_SLOT = Slot("pictures", FULL_WIDTH, FULL_HEIGHT)
TEMPLATES_ALONE = Slot("templates", FULL_WIDTH, FULL_HEIGHT)
TEMPLATES_IN_A_ROW = Slot("templates", FULL_WIDTH, 250)
UNITS_SLOT = Slot("units", 1000, 490)
TEMPLATES_IN_A_BLOCK = Slot("templates", UNITS_SLOT.width, 620)
ACCURACY_SLOT = Slot("accuracy", 660, UNITS_SLOT.height, extra=True)


def has_learned(run: Run) -> bool:
    """Whether training has changed the weights of `run` by more than the noise that they started as."""
    return bool(np.linalg.norm(run.weights[-1] - run.weights[0]) > np.linalg.norm(run.weights[0]))


class Images(Storyboard):
    """An image of each class, what a small shift does to one, and then a linear model against a network."""

    name = "images"

    def story(self) -> Iterator[Beat]:
        data = self.recipe.model.data
        names: Sequence[Writing] = data.classes
        credit: Writing = ""
        if data.classes == GARMENTS:
            names = [self.words.label(f"garment_{index}") for index in range(len(GARMENTS))]
            credit = self.words.label("credit")
        present, first_rows = np.unique(data.y, return_index=True)
        examples = as_images(data.x[first_rows])
        room = self.layout(PICTURES_SLOT)
        gallery = Pictures(examples, [names[each] for each in present], room["pictures"], credit=credit, shown=1)
        self.facts |= {"images": len(data.y), "pixels": data.inputs, "classes": len(data.classes), "shift": SHIFT}

        self.show(gallery)
        yield self.beat("data", gallery.to(2, shown=len(examples)), hold=2.5)
        yield from self._shift(max(examples, key=lambda image: np.count_nonzero(image > 0)))
        if self.wants("templates", "units", "train", "result"):
            yield from self._two_models(names[-data.outputs :])  # two classes share one output: the second's

    def _shift(self, image: np.ndarray) -> Iterator[Beat]:
        label = self.words.label
        changed = shifted(image, SHIFT) != image

        def sliding(share: float) -> np.ndarray:
            return np.array([image, shifted(image, round(share * SHIFT)), changed])

        labels = [label("original"), label("moved", shift=SHIFT), label("changed")]
        trio = Pictures(sliding(0), labels, self.layout(PICTURES_SLOT)["pictures"], accented=[2], shown=1)

        yield self.ask("question", *self.cut(trio), trio.to(shown=2), trio.to(1.2, images=sliding))
        yield self.beat("pixels", trio.to(shown=3), hold=3.5, changed=int(changed.sum()))

    def _two_models(self, output_names: Sequence[Writing]) -> Iterator[Beat]:
        experiment = self.recipe.experiment
        model = self.recipe.model
        label = self.words.label
        flat = cached_fit(self.trainer, replace(experiment, hidden=()), model.without_hidden_layers())
        deep = cached_fit(self.trainer, experiment, model)
        assert flat.test_accuracy is not None and deep.test_accuracy is not None, "the scene needs held-out images"
        before = float(flat.test_accuracy[-1])
        after = float(deep.test_accuracy[-1])
        (width,) = model.hidden
        self.facts |= {"units": width, "flat": percent(before), "deep": percent(after), "steps": deep.steps}
        self.facts["times"] = short(float(f"{model.parameters / flat.model.parameters:.2g}"))

        clock = Clock(flat)
        flat_heading = label("templates", parameters=flat.model.parameters)
        large = Templates(clock, flat, flat_heading, self.layout(TEMPLATES_ALONE)["templates"], labels=output_names)
        yield self.beat("templates.noise", *self.cut(large, runs=[flat], clock=clock), hold=3)
        yield self.beat("templates.learned" if has_learned(flat) else "templates.faint", clock.play(5), hold=2)

        clock = Clock(flat, deep)
        room = self.layout(TEMPLATES_IN_A_ROW if self.landscape else TEMPLATES_IN_A_BLOCK, UNITS_SLOT, ACCURACY_SLOT)
        templates = Templates(clock, flat, flat_heading, room["templates"], labels=output_names)
        units = Templates(clock, deep, label("units", units=width, parameters=model.parameters), room["units"], index=1)
        chart = LossChart(clock, room["accuracy"], measure="test_percent", readout=True)
        arriving = self.cut(templates, units, chart, runs=[flat, deep], clock=clock)
        yield self.beat("units", *arriving, hold=3, shown=len(units.columns))
        yield self.beat(self.training_key(deep, about_units=True), clock.play(9), hold=1)
        visibly_better = after > before and percent(after) != percent(before)
        yield self.beat("result.gain" if visibly_better else "result.none", hold=4)
