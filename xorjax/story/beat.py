"""A beat: one idea, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from manim import Animation

from xorjax.words.text import Line, plain

WORDS_A_SECOND = 3.4
NOTICING = 0.8  # seconds before the class starts to read a new caption

Move = Animation | Sequence[Animation]  # several in a sequence play together


@dataclass(frozen=True)
class Beat:
    """What is said and what moves meanwhile. `Storyboard.beat` makes one.

    Args:
        name: What `--beats` knows it by.
        line: Its caption and its narration.
        moves: They play one after another, and the animations of each play together.
        hold: The least time to rest on the result, in seconds.
        question: Whether it asks the class something.
        empty: Whether all its panels are left out.
    """

    name: str
    line: Line
    moves: Sequence[Sequence[Animation]]
    hold: float
    question: bool = False
    empty: bool = False

    @property
    def motion(self) -> float:
        """The seconds that its moves take."""
        return sum(max(animation.run_time for animation in move) for move in self.moves)

    @property
    def seconds(self) -> float:
        """Its natural length: long enough to play and to read."""
        reading = NOTICING + len(plain(self.line.caption).split()) / WORDS_A_SECOND
        return max(self.motion + self.hold, reading)
