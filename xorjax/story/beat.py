"""A beat: one idea, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from manim import Animation

from xorjax.words.text import Line, plain

WORDS_A_SECOND = 3.4
Move = Animation | Sequence[Animation]  # several in a sequence play together


@dataclass(frozen=True)
class Beat:
    name: str
    line: Line
    moves: Sequence[Sequence[Animation]]  # one after another
    hold: float  # the least time to rest on the result
    question: bool = False
    empty: bool = False  # all its panels are left out

    @property
    def motion(self) -> float:
        return sum(max(animation.run_time for animation in move) for move in self.moves)

    @property
    def seconds(self) -> float:
        """Its natural length: long enough to play and to read."""
        return max(self.motion + self.hold, 0.8 + len(plain(self.line.caption).split()) / WORDS_A_SECOND)
