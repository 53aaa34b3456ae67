"""Enough simple pieces add up to any curve."""

from collections.abc import Iterator

from xorjax.data.builtin import wave
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, CurveFits
from xorjax.words.text import decimal

WIDTHS = (2, 4, 8, 32)
EXAMPLE = WIDTHS.index(8)  # the network that is taken apart


class Approximate(Storyboard):
    """One network's pieces add up to a wave, and then four widths train on it."""

    name = "approximate"

    def story(self) -> Iterator[Beat]:
        data = wave()
        runs = [self.train(data=data, loss="squared", hidden=width) for width in WIDTHS]
        labels = [self.words.label("width", units=width) for width in WIDTHS]
        room = self.layout(CurveFits.SLOT)["curves"]
        clock = Clock(*runs)
        fits = CurveFits(clock, labels, room)
        trained = Clock(runs[EXAMPLE])
        trained.step = trained.last
        example = CurveFits(trained, [labels[EXAMPLE]], room, pieces=0, total=0, counted=0, dimmed=0)
        narrow_error = runs[0].loss[-1] ** 0.5
        wide_error = runs[-1].loss[-1] ** 0.5
        self.facts |= {"narrow": decimal(narrow_error, 3), "wide": decimal(wide_error, 3)}
        self.facts |= {"few": WIDTHS[0], "many": WIDTHS[-1]}

        self.show(example)
        yield self.beat("target", self.annotate(trained.run, clock=trained), hold=3)
        yield self.beat("pieces", example.to(1.2, pieces=1), hold=3)
        yield self.beat("sum", example.to(1.2, total=1, dimmed=1), example.count(run_time=8), hold=1.5)
        yield self.beat(self.training_key(*runs), *self.cut(fits, runs=runs, clock=clock), clock.play(10), hold=0.8)
        yield self.beat("result.closer" if wide_error < narrow_error / 2 else "result.plain", hold=2.5)
        yield self.beat("theorem", hold=4)
        yield self.beat("catch", hold=3)
