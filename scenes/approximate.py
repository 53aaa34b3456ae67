"""Enough simple pieces add up to any curve."""

from collections.abc import Iterator

from xorjax.data.builtin import wave
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, CurveFits
from xorjax.words.text import decimal

WIDTHS, EXAMPLE = (2, 4, 8, 32), 2


class Approximate(Storyboard):
    name = "approximate"

    def story(self) -> Iterator[Beat]:
        data = wave()
        runs = [self.train(data=data, loss="squared", hidden=width) for width in WIDTHS]
        clock, labels = Clock(*runs), [self.words.label("width", units=width) for width in WIDTHS]
        example, room = Clock(runs[EXAMPLE]), self.layout(CurveFits.SLOT)["curves"]
        example.step = example.last
        one, fits = (
            CurveFits(example, [labels[EXAMPLE]], room, pieces=0, total=0, counted=0, dimmed=0),
            CurveFits(clock, labels, room),
        )
        narrow, *_, wide = (run.loss[-1] ** 0.5 for run in runs)
        self.facts |= {"narrow": decimal(narrow, 3), "wide": decimal(wide, 3), "few": WIDTHS[0], "many": WIDTHS[-1]}

        self.show(one)
        yield self.beat("target", self.annotate(example.run, clock=example), hold=3)
        yield self.beat("pieces", one.to(1.2, pieces=1), hold=3)
        yield self.beat("sum", one.to(1.2, total=1, dimmed=1), one.count(8), hold=1.5)
        yield self.beat(self.training_key(*runs), *self.cut(fits, runs=runs, clock=clock), clock.play(10), hold=0.8)
        yield self.beat("result.closer" if wide < narrow / 2 else "result.plain", hold=2.5)
        yield self.beat("theorem", hold=4)
        yield self.beat("catch", hold=3)
