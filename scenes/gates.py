"""AND and OR have a line, XOR has none, and neither has its mirror image."""

import itertools
from collections.abc import Iterator

import numpy as np

from xorjax.data.builtin import gate
from xorjax.geometry.layout import Slot
from xorjax.model.verdict import Verdict
from xorjax.story.beat import Beat
from xorjax.story.slots import FULL_HEIGHT, FULL_WIDTH
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Multiples
from xorjax.views.side_by_side import side_by_side

NAMES = ("and", "or", "xor")
WALL_SLOT = Slot("runs", FULL_WIDTH, FULL_HEIGHT)
DIM = 0.4  # how strongly the solved panels show, so that the others stand out


class Gates(Storyboard):
    """Three gates train side by side, and then all 16 labellings of the four corners."""

    name = "gates"

    def story(self) -> Iterator[Beat]:
        yield from self._three_gates()
        yield from self._every_labelling()

    def _three_gates(self) -> Iterator[Beat]:
        runs = [self.train(data=name) for name in NAMES]
        gates = side_by_side(self, runs, [name.upper() for name in NAMES])
        gates.panels.enlarged = 1

        self.show(gates.panels)
        yield self.beat("gates", self.annotate(*runs, clock=gates.clock), hold=3)
        yield self.beat("loss", gates.make_room(self), gates.reveal(), hold=3)
        yield self.beat(self.training_key(*runs), gates.clock.play(7), hold=0.8)
        and_run, or_run, _ = runs
        yield self.beat("result.both" if and_run.solved and or_run.solved else "result.short", gates.judge(), hold=2.5)

    def _every_labelling(self) -> Iterator[Beat]:
        runs = [self.train(data=gate(labels)) for labels in itertools.product((0, 1), repeat=4)]
        clock = Clock(*runs)
        wall = Multiples(clock, (), self.layout(WALL_SLOT)["runs"], field=0, boundary=0, misses=0, arrived=0)
        found = len([run for run in runs if run.solved])
        separable = len([run for run in runs if Verdict(run).separable])
        self.facts |= {"count": len(runs), "found": found, "separable": separable}

        yield self.beat("labellings", *self.cut(wall, runs=runs, clock=clock), wall.to(2, arrived=1))
        yield self.ask("question")
        yield self.beat("search", wall.to(0.8, field=1, boundary=1, misses=1, solved=1), clock.play(6), hold=0.8)
        answer = "answer.all" if found == separable else "answer.short"
        failing = np.array([DIM if run.solved else 1 for run in runs])
        yield self.beat(answer, wall.to(0.8, stuck=1, emphasis=failing), hold=3)
