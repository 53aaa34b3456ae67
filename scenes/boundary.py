"""A decision boundary moves as the model trains."""

from collections.abc import Iterator

from xorjax.model.convergence import overfits
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, InputSpace, LossChart, Readouts, View
from xorjax.words.text import percent


class Boundary(Storyboard):
    """The data, the first weights, the training, and how it ended."""

    name = "boundary"

    def story(self) -> Iterator[Beat]:
        run = self.run
        clock = Clock(run)
        equation = Equation.slot(run.model)
        room = self.layout(InputSpace.SLOT, [Readouts.SLOT, equation, LossChart.SLOT])
        plane = InputSpace(clock, room["plane"], dots=0, field=0, boundary=0, misses=0)
        progress: list[View] = [Readouts(clock, room["readouts"]), LossChart(clock, room["loss"])]
        if equation:
            progress.append(Equation(clock, room["equation"]))

        self.show(plane)
        yield self.beat("data", plane.to(1.6, dots=1), points=len(run.data.y))
        yield self.beat(
            "start.random" if run.settings.get("random_start") else "start.given",
            self.show(*progress),
            plane.to(field=1, boundary=1, misses=1),
            accuracy=percent(run.accuracy[0]),
        )
        if run.steps:
            yield self.beat(self.training_key(run), clock.play(9), hold=1)
        yield self.verdict()
        if len(run.data.held_out):
            yield self.beat("held-out.overfit" if overfits(run) else "held-out")
