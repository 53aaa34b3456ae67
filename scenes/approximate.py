"""Enough simple pieces add up to any curve."""

from collections.abc import Iterator

from xorjax.data.builtin import wave
from xorjax.stage.beat import Beat
from xorjax.stage.storyboard import Storyboard
from xorjax.views import Clock, CurveFits
from xorjax.words.text import decimal

WIDTHS = (2, 4, 8, 32)


class Approximate(Storyboard):
    name = "approximate"

    def story(self) -> Iterator[Beat]:
        data = wave()
        runs = [self.train(data=data, loss="squared", hidden=width) for width in WIDTHS]
        clock, labels = Clock(*runs), [self.words.label("width", units=width) for width in WIDTHS]
        fits = CurveFits(clock, labels, self.layout(CurveFits.SLOT)["curves"], pieces=0, total=0)
        narrow, *_, wide = (run.loss[-1] ** 0.5 for run in runs)
        self.facts |= {"narrow": decimal(narrow, 3), "wide": decimal(wide, 3), "few": WIDTHS[0], "many": WIDTHS[-1]}

        self.show(fits)
        yield self.beat("target", self.annotate(*runs, clock=clock), hold=3)
        yield self.beat("pieces", fits.to(1.2, pieces=1), fits.to(1.2, total=1), hold=2)
        yield self.beat("train", clock.play(11), hold=0.8)
        yield self.beat("result.closer" if wide < narrow / 2 else "result.plain", hold=2.5)
        yield self.beat("sum", fits.to(1, counted=0), fits.to(7, counted=1))
        yield self.beat("theorem", fits.to(pieces=0.3), hold=4)
        yield self.beat("catch", hold=3)
