"""AND and OR have a line, XOR has none, and neither has its mirror image."""

import itertools
from collections.abc import Iterator

import numpy as np

from xorjax.data.builtin import gate
from xorjax.geometry.layout import Slot
from xorjax.model.verdict import Verdict
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Multiples
from xorjax.views.side_by_side import side_by_side


class Gates(Storyboard):
    name = "gates"

    def story(self) -> Iterator[Beat]:
        names = ("and", "or", "xor")
        runs = [self.train(data=name) for name in names]
        gates = side_by_side(self, runs, [name.upper() for name in names])

        gates.panels.enlarged = 1
        self.show(gates.panels)
        yield self.beat("gates", self.annotate(*runs, clock=gates.clock), hold=3)
        yield self.beat("loss", gates.make_room(self), gates.reveal(), hold=3)
        yield self.beat(self.training_key(*runs), gates.clock.play(7), hold=0.8)
        yield self.beat("result.both" if runs[0].solved and runs[1].solved else "result.short", gates.judge(), hold=2.5)

        every = [self.train(data=gate(labels)) for labels in itertools.product((0, 1), repeat=4)]
        clock, found = Clock(*every), sum(run.solved for run in every)
        wall = Multiples(
            clock, (), self.layout(Slot("runs", 1728, 770))["runs"], field=0, boundary=0, misses=0, arrived=0
        )
        separable = sum(bool(Verdict(run).separable) for run in every)
        self.facts |= {"count": len(every), "found": found, "separable": separable}
        yield self.beat("labellings", *self.cut(wall, runs=every, clock=clock), wall.to(2, arrived=1))
        yield self.ask("question")
        yield self.beat("search", wall.to(0.8, field=1, boundary=1, misses=1, solved=1), clock.play(6), hold=0.8)
        failing = np.array([0.4 if run.solved else 1 for run in every])
        yield self.beat(
            "answer.all" if found == separable else "answer.short", wall.to(0.8, stuck=1, emphasis=failing), hold=3
        )
