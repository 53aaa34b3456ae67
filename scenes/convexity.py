"""The proof in one picture: the two diagonals cross."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.lines import line, segments_beyond
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, InputSpace, Note, Notes, SegmentPlane
from xorjax.words.text import Math

# A line that first keeps the blue diagonal on its side, and then turns to keep the orange one.
TURN_ANGLES = np.linspace(0.75, 0.25, 20) * np.pi
TURN_DISTANCES = np.linspace(0.36, -0.36, len(TURN_ANGLES))

TALL = 1.3  # lines, for a formula with fractions
MIDDLE = "2 z(frac(1, 2), frac(1, 2))"
SUMS = [
    Note(Math(f"z(0, 0) + z(1, 1) = {MIDDLE} < 0", "z(0, 0) + z(1, 1) = 2z(½, ½) < 0"), classes=[0], height=TALL),
    Note(Math(f"z(0, 1) + z(1, 0) = {MIDDLE} >= 0", "z(0, 1) + z(1, 0) = 2z(½, ½) ≥ 0"), classes=[1], height=TALL),
]
BOTH = Math(f"{MIDDLE} = 2b + w_1 + w_2", "2z(½, ½) = 2b + w₁ + w₂")


class Convexity(Storyboard):
    """A side of a line holds every segment between its points, so it cannot hold just one of XOR's diagonals."""

    name = "convexity"

    def story(self) -> Iterator[Beat]:
        room = self.layout(InputSpace.SLOT, Notes.SLOT)
        yield self._any_segment(room["plane"])
        yield from self._diagonals(room["plane"])
        yield from self._algebra(room["notes"])

    def _any_segment(self, box: Box) -> Beat:
        data = self.recipe.model.data
        rng = np.random.default_rng(self.recipe.seeds)
        weights = line(angle=rng.uniform(0, 2 * np.pi), distance=-0.2, data=data)
        segments = segments_beyond(weights, data, rng)
        plane = SegmentPlane(Clock(Run.by_hand(data, [weights])), segments[:1], [1], box, dots=0, misses=0)

        self.show(plane)
        wandering = [plane.to(1.3, segments=ends[None]) for ends in segments[1:]]
        return self.beat("convex", plane.to(1.2, drawn=np.ones(1)), *wandering)

    def _diagonals(self, box: Box) -> Iterator[Beat]:
        data = self.recipe.model.data
        clock = Clock(Run.by_hand(data, line(TURN_ANGLES, TURN_DISTANCES, data)))
        classes = [0, 1]
        diagonals = [data.x[data.y == label] for label in classes]
        plane = SegmentPlane(clock, diagonals, classes, box)

        yield self.beat("blue", *self.cut(plane), plane.to(1.5, drawn=np.array([1, 0])), hold=2.5)
        yield self.beat("orange", clock.go(clock.last, run_time=2), plane.to(1.5, drawn=np.ones(2)), hold=2.5)
        yield self.ask("question", plane.to(field=0, boundary=0, misses=0), plane.to(0.8, midpoint=1))
        yield self.beat("cross", plane.to(1.2, both=1), hold=3)

    def _algebra(self, box: Box) -> Iterator[Beat]:
        same = Note(BOTH, self.words.label("same"), self.look.theme.accent, height=TALL)
        notes = Notes([*SUMS, same], box, shown=0)

        yield self.beat("algebra.sums", self.show(notes), notes.to(2.5, shown=2), hold=3)
        yield self.beat("algebra.same", notes.to(shown=3), hold=3.5)
