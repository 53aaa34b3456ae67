"""The proof in one picture: the two diagonals cross."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.lines import line, segments_beyond
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, InputSpace, Note, Notes, SegmentPlane
from xorjax.words.text import Math

MIDDLE = "2 z(frac(1, 2), frac(1, 2))"
SUMS = [
    Note(Math(f"z(0, 0) + z(1, 1) = {MIDDLE} < 0", "z(0, 0) + z(1, 1) = 2z(½, ½) < 0"), classes=[0], height=1.3),
    Note(Math(f"z(0, 1) + z(1, 0) = {MIDDLE} >= 0", "z(0, 1) + z(1, 0) = 2z(½, ½) ≥ 0"), classes=[1], height=1.3),
]
BOTH = Math(f"{MIDDLE} = 2b + w_1 + w_2", "2z(½, ½) = 2b + w₁ + w₂")


class Convexity(Storyboard):
    name = "convexity"

    def story(self) -> Iterator[Beat]:
        data, rng = self.recipe.model.data, np.random.default_rng(self.recipe.seeds)
        room = self.layout(InputSpace.SLOT, Notes.SLOT)
        half = line(rng.uniform(0, 2 * np.pi), -0.2, data)
        tries = segments_beyond(half, data, rng)
        example = SegmentPlane(Clock(Run.by_hand(data, [half])), tries[:1], [1], room["plane"], dots=0, misses=0)

        # One line keeps the blue diagonal on its side, and the other the orange one.
        clock = Clock(Run.by_hand(data, line(np.linspace(0.75, 0.25, 20) * np.pi, np.linspace(0.36, -0.36, 20), data)))
        diagonals = [data.x[data.y == label] for label in (0, 1)]
        plane = SegmentPlane(clock, diagonals, [0, 1], room["plane"])
        same = Note(BOTH, self.words.label("same"), self.look.theme.accent, height=1.3)
        notes = Notes([*SUMS, same], room["notes"], shown=0)

        self.show(example)
        wandering = [example.to(1.3, segments=ends[None]) for ends in tries[1:]]
        yield self.beat("convex", example.to(1.2, drawn=np.ones(1)), *wandering)
        yield self.beat("blue", *self.cut(plane), plane.to(1.5, drawn=np.array([1, 0])), hold=2.5)
        yield self.beat("orange", clock.go(clock.last, 2), plane.to(1.5, drawn=np.ones(2)), hold=2.5)
        yield self.ask("question", plane.to(field=0, boundary=0, misses=0), plane.to(0.8, midpoint=1))
        yield self.beat("cross", plane.to(1.2, both=1), hold=3)
        yield self.beat("algebra.sums", self.show(notes), notes.to(2.5, shown=2), hold=3)
        yield self.beat("algebra.same", notes.to(shown=3), hold=3.5)
