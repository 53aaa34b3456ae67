"""A beat: one idea, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from manim import Animation

from xorjax.errors import InputError
from xorjax.words.text import Line, Text, joined, plain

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
        turns: For each of its `Cue`s, by its mark, the index of the move that follows.
    """

    name: str
    line: Line
    moves: Sequence[Sequence[Animation]]
    hold: float
    question: bool = False
    empty: bool = False
    cues: Mapping[int, float] = field(default_factory=dict)
    turns: Mapping[str, int] = field(default_factory=dict)

    def with_moves(self, *moves: Move | Cue) -> "Beat":
        """The same words with other `moves`, as for a verdict, which has none of its own."""
        groups, turns = sort_out(moves)
        marks = self.line.marks
        cues = {index: marks[mark] for mark, index in turns.items() if mark in marks and index < len(groups)}
        return replace(self, moves=groups, cues=cues, turns=turns)

    @property
    def pages(self) -> dict[int, Text]:
        """Each part of the caption, by the index of the move that it comes with. One with no cue joins the last."""
        pages: dict[int, Text] = {}
        index = 0
        for mark, text in self.line.pages:
            index = max(self.turns.get(mark, index), index)
            pages[index] = joined([*pages[index], " ", *text]) if index in pages else text
        return pages or {0: self.line.caption}

    @property
    def page_starts(self) -> dict[int, float]:
        """The second at which each of `pages` can come, once the moves before it are over and the last one is read."""
        pages = self.pages
        starts = {}
        now = 0.0
        read_at = 0.0
        for index, length in enumerate([*self.lengths, 0]):
            if index in pages:
                now = max(now, read_at)
                starts[index] = now
                read_at = now + reading_time(pages[index])
            now += length
        return starts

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
        index, start = max(self.page_starts.items())
        return start + max(sum(self.lengths[index:]) + self.hold, reading_time(self.pages[index]))


def reading_time(text: Text) -> float:
    """The seconds that a class needs for a caption with this `text`."""
    return NOTICING + len(plain(text).split()) / WORDS_A_SECOND


def sort_out(moves: Sequence[Move | Cue]) -> tuple[list[list[Animation]], dict[str, int]]:
    """From the `moves` and cues that an author wrote, a beat's `moves` and `turns`. Empty moves are dropped."""
    groups: list[list[Animation]] = []
    turns = {}
    for move in moves:
        if isinstance(move, Cue):
            turns[move.mark] = len(groups)
            continue
        group = [move] if isinstance(move, Animation) else list(move)
        if any(isinstance(animation, Cue) for animation in group):
            raise InputError("a Cue goes between a beat's moves, not in a list of animations that play together")
        if group:
            groups.append(group)
    return groups, turns
