"""On real images nobody can write the features down, so the network has to learn them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xorjax.core.run_cache import cached_fit
from xorjax.data.images import GARMENTS, shifted
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, LossChart, Pictures, Templates
from xorjax.views.charts.pictures import square
from xorjax.words.text import percent, short

SHIFT = 3


def has_learned(run: Run) -> bool:
    """Whether training has changed the weights by more than the noise that they started as."""
    return bool(np.linalg.norm(run.weights[-1] - run.weights[0]) > np.linalg.norm(run.weights[0]))


class Images(Storyboard):
    name = "images"

    def story(self) -> Iterator[Beat]:
        experiment, model, label = self.recipe.experiment, self.recipe.model, self.words.label
        data, fashion = model.data, model.data.classes == GARMENTS
        names = [label(f"garment_{index}") if fashion else name for index, name in enumerate(data.classes)]
        present, rows = np.unique(data.y, return_index=True)
        examples, whole = square(data.x[rows]), Slot("pictures", 1728, 770)
        gallery = Pictures(
            examples,
            [names[each] for each in present],
            self.layout(whole)["pictures"],
            credit=label("credit") if fashion else "",
        )
        gallery.shown = 1
        self.facts |= {"images": len(data.y), "pixels": data.inputs, "classes": len(data.classes), "shift": SHIFT}

        self.show(gallery)
        yield self.beat("data", gallery.to(2, shown=len(examples)), hold=2.5)
        image = examples[(examples > 0).sum((1, 2)).argmax()]
        changed = shifted(image, SHIFT) != image
        trio = Pictures(
            np.array([image, image, changed]),
            [label("original"), label("moved", shift=SHIFT), label("changed")],
            self.layout(whole)["pictures"],
            accented=[2],
        )
        trio.shown = 1

        def sliding(share: float) -> np.ndarray:
            return np.array([image, shifted(image, round(share * SHIFT)), changed])

        yield self.ask("question", *self.cut(trio), trio.to(shown=2), trio.to(1.2, images=sliding))
        yield self.beat("pixels", trio.to(shown=3), hold=3.5, changed=int(changed.sum()))
        if not self.wants("templates", "units", "train", "result"):
            return

        flat = cached_fit(self.trainer, replace(experiment, hidden=()), model.without_hidden_layers())
        deep = cached_fit(self.trainer, experiment, model)
        alone, clock = Clock(flat), Clock(flat, deep)
        heading, classes = label("templates", parameters=flat.model.parameters), names[-data.outputs :]
        large = Templates(
            alone, flat, heading, self.layout(whole._replace(name="templates"))["templates"], labels=classes
        )
        across = Slot("templates", 1728, 250) if self.landscape else Slot("templates", 1000, 620)
        room = self.layout(across, Slot("units", 1000, 490), Slot("accuracy", 660, 490, extra=True))
        templates = Templates(clock, flat, heading, room["templates"], labels=classes)
        width = model.hidden[0]
        units = Templates(clock, deep, label("units", units=width, parameters=model.parameters), room["units"], index=1)
        chart = LossChart(clock, room["accuracy"], measure="test_percent", readout=True)
        before, after = (float(run.metrics[-1, 3]) for run in (flat, deep))
        self.facts |= {"units": width, "flat": percent(before), "deep": percent(after), "steps": deep.steps}
        self.facts["times"] = short(float(f"{model.parameters / flat.model.parameters:.2g}"))

        yield self.beat("templates.noise", *self.cut(large, runs=[flat], clock=alone), hold=3)
        yield self.beat("templates.learned" if has_learned(flat) else "templates.faint", alone.play(5), hold=2)
        yield self.beat(
            "units",
            *self.cut(templates, units, chart, runs=[flat, deep], clock=clock),
            hold=3,
            shown=len(units.columns),
        )
        yield self.beat(self.training_key(deep, about_units=True), clock.play(9), hold=1)
        yield self.beat(
            "result.gain" if percent(after) != percent(before) and after > before else "result.none", hold=4
        )
