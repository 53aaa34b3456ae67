"""The key that names the classes and the marks."""

from collections.abc import Sequence
from typing import NamedTuple

from xorjax.model.run import Run
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.story.facts import class_name
from xorjax.views.parts.points import MOST_SHOWN, class_mark, miss_marks, sampled_rows
from xorjax.words import Words
from xorjax.words.text import Text

ROW, MARK, LINE, GAP, MOST_ROWS = 36, 30, 44, 28, 5


class Entry(NamedTuple):
    mark: Mark | None
    label: Text
    about_misses: bool = False


class Key:
    """Entries in rows no wider than `width`."""

    def __init__(self, pen: Pen, entries: Sequence[Entry], width: float) -> None:
        self.width = width
        # Long names are cut short before the key may crowd out its picture.
        for self.entry_width in (width, width / 2 - GAP, width / 3 - GAP):
            self._flow(pen, entries)
            if self.height <= MOST_ROWS * ROW:
                break

    def _flow(self, pen: Pen, entries: Sequence[Entry]) -> None:
        self.placed: list[tuple[Entry, float, float]] = []
        x = y = self.used = 0.0
        for entry in entries:
            needed = min(
                MARK * bool(entry.mark) + pen.measure(entry.label, SMALLEST),
                self.entry_width if entry.mark else self.width,
            )
            if x + needed > self.width:
                x, y = 0, y + ROW
            self.placed.append((entry, x, y))
            x, self.used = x + needed + GAP, max(self.used, x + needed)
        self.height = y + ROW if entries else 0

    @classmethod
    def of(
        cls,
        runs: Sequence[Run],
        pen: Pen,
        words: Words,
        width: float,
        note: Text = (),
        misses: bool = True,
        most: int = MOST_SHOWN,
    ) -> "Key":
        data, theme = max((run.data for run in runs), key=lambda data: len(data.classes)), pen.theme
        entries = [
            Entry(class_mark(theme, index, 9), class_name(name, words)) for index, name in enumerate(data.classes)
        ]
        if len(data.held_out):
            entries.append(Entry(Mark(0, 7.5, None, theme.muted, 2.8), words.label("held_out")))
        if len(shown := sampled_rows(data, most)) < len(data.y):
            entries.append(Entry(None, words.label("sample", shown=len(shown), points=len(data.y))))
        if note:
            entries.append(Entry(None, note))
        if misses:  # last, since they are often hidden at first
            wrong, undecided = (ring._replace(edge_width=2.5) for ring in miss_marks(theme, 5.5))
            entries.append(Entry(wrong, words.label("wrong"), True))
            if any(((run.final.credit > 0) & (run.final.credit < 1)).any() for run in runs[:20]):
                entries.append(Entry(undecided, words.label("undecided"), True))
        return cls(pen, entries, width)

    def draw(self, pen: Pen, left: float, top: float, misses: float = 1) -> None:
        for entry, x, y in self.placed:
            ink = pen.faded(misses) if entry.about_misses else pen
            middle = top + y + 14
            indent = MARK * bool(entry.mark)
            if entry.mark:
                ink.marks([(left + x + 11, middle)], [entry.mark])
            ink.text(
                entry.label,
                left + x + indent,
                middle,
                SMALLEST,
                pen.theme.muted,
                fit=(self.entry_width if entry.mark else self.width) - indent + 1,
            )


def draw_line_entry(
    pen: Pen, left: float, y: float, label: Text, colour: Colour, width: float, dash: Sequence[float] = ()
) -> float:
    """A sample of a line and its name. Returns where the next entry starts."""
    pen.line([(left + 3, y), (left + 33, y)], colour, width, dash)
    return pen.text(label, left + LINE, y, SMALLEST, pen.theme.muted).right + GAP
