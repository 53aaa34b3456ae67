"""A beat: one idea, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from manim import Animation

from xorjax.errors import InputError
from xorjax.words.text import Line, plain

WORDS_A_SECOND = 3.4
NOTICING = 0.8  # seconds before the class starts to read a new caption

Move = Animation | Sequence[Animation]  # several in a sequence play together


@dataclass(frozen=True)
class Cue:
    """Among a beat's moves, it holds back the next until the narration reaches a mark.

        self.beat("fold", first, Cue("corner"), second, caption="Now watch the {@corner}corner rise.")

    Args:
        mark: The name in `{@name}`, which stands just before a word. If the words have no such mark, nothing waits.
    """

    mark: str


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
        cues: The share of the narration that a move waits for, by the move's index.
    """

    name: str
    line: Line
    moves: Sequence[Sequence[Animation]]
    hold: float
    question: bool = False
    empty: bool = False
    cues: Mapping[int, float] = field(default_factory=dict)

    def with_moves(self, *moves: Move | Cue) -> "Beat":
        """The same words with other `moves`, as for a verdict, which has none of its own."""
        groups, cues = sort_out(moves, self.line.marks)
        return replace(self, moves=groups, cues=cues)

    @property
    def lengths(self) -> list[float]:
        """The seconds that each move takes."""
        return [max(animation.run_time for animation in move) for move in self.moves]

    @property
    def motion(self) -> float:
        """The seconds that its moves take."""
        return sum(self.lengths)

    @property
    def seconds(self) -> float:
        """Its natural length: long enough to play and to read."""
        reading = NOTICING + len(plain(self.line.caption).split()) / WORDS_A_SECOND
        return max(self.motion + self.hold, reading)


def sort_out(moves: Sequence[Move | Cue], marks: Mapping[str, float]) -> tuple[list[list[Animation]], dict[int, float]]:
    """A beat's `moves` and `cues`, from what its author wrote.

    Args:
        moves: Moves and cues, in order. Empty moves are dropped, and so is a cue with no move after it.
        marks: The share of the narration that comes before each mark.
    """
    groups: list[list[Animation]] = []
    cues = {}
    for move in moves:
        if isinstance(move, Cue):
            if move.mark in marks:
                cues[len(groups)] = marks[move.mark]
            continue
        group = [move] if isinstance(move, Animation) else list(move)
        if any(isinstance(animation, Cue) for animation in group):
            raise InputError("a Cue goes between a beat's moves, not in a list of animations that play together")
        if group:
            groups.append(group)
    cues.pop(len(groups), None)
    return groups, cues
