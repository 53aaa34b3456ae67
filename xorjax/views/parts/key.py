"""Lays out and draws a picture's key. What it lists is in `key_entries`."""

import math
import re
from collections.abc import Sequence

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.sampling import MOST_SHOWN
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import CAP_HEIGHT, SMALLEST, Typeset, typeset
from xorjax.recipe.theme import Colour
from xorjax.views.parts.font_weights import REGULAR
from xorjax.views.parts.key_entries import Entry, end_with_ties, point_entries, ring_entries, room_for_remarks
from xorjax.views.parts.shading_scale import scales_for
from xorjax.words import Words
from xorjax.words.text import Text, plain, whole

MOST_ROWS = 5
MOST_WRAPPED_ROWS = 8  # past this height, labels are cut short after all
UNBROKEN = re.compile("[^ \\-\u2e80-\ud7ff]+")  # what no line breaks within. Chinese and Japanese break anywhere.

# In design pixels.
ROW = 36
CAPITALS = CAP_HEIGHT * SMALLEST  # their height
ROW_MIDDLE = 14  # from a row's top
ENTRY_GAP = 28  # between entries
MARK = 30  # the room that a mark takes before its label
MARK_MIDDLE = 11
LINE_ROOM = 44  # the room that a sample of a line takes before its label
LINE_START = 3
LINE_END = 33
COUNT_GAP = 8


class Key:
    """Entries in rows. `used` is the width of the longest row, and `height` that of them all.

    Args:
        pen: Measures the labels.
        entries: In reading order.
        width: The most that a row may take, in design pixels.
    """

    def __init__(self, pen: Pen, entries: Sequence[Entry], width: float) -> None:
        self.width = width
        # Long labels wrap, in columns if that is lower. They are cut only before the key would crowd out its picture.
        columns = (width, width / 2 - ENTRY_GAP, width / 3 - ENTRY_GAP)
        for wraps, most_rows in ((True, MOST_ROWS), (True, MOST_WRAPPED_ROWS), (False, MOST_ROWS)):
            for entry_width in columns:
                self.wraps = wraps
                self.entry_width = entry_width
                self._flow(pen, entries)
                is_whole = entry_width == width or not any(self._is_cut(pen, entry) for entry in entries)
                if self.height <= most_rows * ROW and (is_whole or not wraps):
                    return

    def _room_for(self, entry: Entry) -> float:
        return self.entry_width if entry.mark else self.width

    def _wrapped(self, pen: Pen, entry: Entry) -> Typeset | None:
        """Its label on several lines, if it needs them and its words fit."""
        room = self._label_room(pen, entry)
        if not self.wraps or entry.scale or room <= 0 or pen.measure(entry.label, SMALLEST) <= room:
            return None
        block = typeset(entry.label, SMALLEST, REGULAR, pen.theme.font, room)
        fits = all(pen.measure(word, SMALLEST) <= block.width for word in UNBROKEN.findall(plain(entry.label)))
        return block if fits else None

    def _is_cut(self, pen: Pen, entry: Entry) -> bool:
        is_long = not entry.scale and pen.measure(entry.label, SMALLEST) > self._label_room(pen, entry)
        return is_long and not self._wrapped(pen, entry)

    def _size(self, pen: Pen, entry: Entry) -> tuple[float, float]:
        """The width and the height that `entry` takes."""
        if entry.scale:
            return entry.scale.width(pen), ROW
        block = self._wrapped(pen, entry)
        label = block.width if block else pen.measure(entry.label, SMALLEST)
        width = min(_indent(entry) + label + _count_room(pen, entry), self._room_for(entry))
        return width, ROW + (math.ceil(block.height - CAPITALS) if block else 0)

    def _flow(self, pen: Pen, entries: Sequence[Entry]) -> None:
        self.placed: list[tuple[Entry, float, float]] = []
        self.used = 0.0
        self.height = 0.0
        x = 0.0
        y = 0.0
        for entry in entries:
            needed, height = self._size(pen, entry)
            if x + needed > self.width:
                x = 0
                y = self.height
            self.placed.append((entry, x, y))
            self.used = max(self.used, x + needed)
            self.height = max(self.height, y + height)
            x = x + needed + ENTRY_GAP

    def with_scale(self, pen: Pen, words: Words, runs: Sequence[Run], *, may_grow: bool = False) -> "Key":
        """The same key with room for `draw_scale`: the fullest scale that adds no height, if there is one.

        Args:
            pen: Measures the labels.
            words: Gives them.
            runs: Those whose fields are shown. There is no scale unless it is true of them all.
            may_grow: Whether a scale that has no room may take a row of its own.
        """
        scales, *others = (scales_for(run.model, words) for run in runs)
        shared = [scale for scale in scales if all(scale in own for own in others) and scale.width(pen) <= self.width]
        entries = [entry for entry, _, _ in self.placed]
        early = [entry for entry in entries if not (entry.about_misses or entry.passing)]  # the rest come in later
        later = entries[len(early) :]
        keys = [Key(pen, [*early, Entry(None, (), scale=scale), *later], self.width) for scale in shared]
        as_low = [key for key in keys if key.height <= self.height and key.entry_width == self.entry_width]
        return next(iter(as_low + keys if may_grow else as_low), self)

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
        remarks: Sequence[Text] = (),
        in_space: Dataset | None = None,
    ) -> "Key":
        """The key to pictures of the data's points.

        Args:
            runs: Those that the pictures show.
            pen: Measures the labels, and gives the theme.
            words: Gives the labels.
            width: The most that a row may take, in design pixels.
            note: A remark to put after the classes.
            misses: Whether to explain the rings.
            most: How many points a picture shows, so that the key can say if they are a sample.
            remarks: Those to keep room for at the end, where `draw_remark` shows one at a time.
            in_space: The data as a picture with an axis for each of three inputs frames it. That needs no tiles.
        """
        entries = point_entries(runs, pen.theme, words, note, most, in_space)
        if misses:  # last, since they are often hidden at first
            entries += ring_entries(pen.theme, words, has_ties=end_with_ties(runs))
        if remarks:
            entries.append(room_for_remarks(pen, remarks))
        return cls(pen, entries, width)

    def draw(self, pen: Pen, left: float, top: float, misses: float = 1) -> None:
        """Draw it with `pen` from the corner `left`, `top`. The entries for the rings have the opacity `misses`."""
        for entry, x, y in self.placed:
            if entry.passing or entry.counted or entry.scale:
                continue
            self._draw_entry(pen.faded(misses) if entry.about_misses else pen, entry, left + x, top + y)

    def _draw_entry(self, pen: Pen, entry: Entry, left: float, top: float) -> None:
        middle = top + ROW_MIDDLE
        if entry.mark:
            pen.marks([(left + MARK_MIDDLE, middle)], [entry.mark])
        if entry.icon:
            entry.icon(pen, left + MARK_MIDDLE, middle)
        self._write(pen, entry, left, middle)

    def _write(self, pen: Pen, entry: Entry, left: float, middle: float) -> None:
        """Its label, whose first line is at the height `middle`."""
        start = left + _indent(entry)
        room = self._label_room(pen, entry)
        if self._wrapped(pen, entry):
            pen.text(entry.label, start, middle - CAPITALS / 2, SMALLEST, pen.theme.muted, valign=0, wrap=room)
        else:
            pen.text(entry.label, start, middle, SMALLEST, pen.theme.muted, fit=room)

    def draw_scale(self, pen: Pen, left: float, top: float) -> None:
        """Draw any scale for the shading with `pen`, for a key that is drawn from `left`, `top`."""
        for entry, x, y in self.placed:
            if entry.scale and pen.visible:
                entry.scale.draw(pen, left + x, top + y + ROW_MIDDLE)

    def _label_room(self, pen: Pen, entry: Entry) -> float:
        """With a pixel more, so that rounding cuts no label short."""
        return self._room_for(entry) - _indent(entry) - _count_room(pen, entry) + 1

    @property
    def has_tiles(self) -> bool:
        """Whether it keeps room for `draw_tile_count`."""
        return any(entry.counted for entry, _, _ in self.placed)

    def draw_tile_count(self, pen: Pen, left: float, top: float, count: int) -> None:
        """Explain the tiles and give their `count` with `pen`, for a key that is drawn from `left`, `top`."""
        for entry, x, y in self.placed:
            if entry.counted:
                self._draw_entry(pen, entry, left + x, top + y)
                width, height = self._size(pen, entry)
                start = left + x + width - _count_room(pen, entry) + COUNT_GAP
                pen.text(list(whole(count)), start, top + y + height - ROW + ROW_MIDDLE, SMALLEST)

    def draw_remark(self, pen: Pen, left: float, top: float, remark: Text) -> np.ndarray:
        """Write a `remark` of its own with `pen`, for a key that is drawn from the corner `left`, `top`.

        Returns:
            The two ends of the room before it, for a sample of what it names.
        """
        entry, x, y = self.placed[-1]
        middle = top + y + ROW_MIDDLE
        self._write(pen, entry._replace(label=remark), left + x, middle)
        return np.array([(left + x + LINE_START, middle), (left + x + LINE_END, middle)])


def _indent(entry: Entry) -> float:
    """The room before its label."""
    if entry.passing:
        return LINE_ROOM
    return MARK if entry.mark or entry.icon else 0


def _count_room(pen: Pen, entry: Entry) -> float:
    return COUNT_GAP + pen.measure(whole(entry.counted), SMALLEST) if entry.counted else 0


def draw_line_entry(
    pen: Pen, left: float, y: float, label: Text, colour: Colour, width: float, dash: Sequence[float] = ()
) -> float:
    """Draw a sample of a line and its name, and return the x at which the next entry starts.

    Args:
        pen: What to draw with.
        left: Where the entry starts, in design pixels.
        y: Its middle.
        label: The line's name.
        colour: The line's colour.
        width: Its thickness.
        dash: The lengths of its dashes and gaps.
    """
    pen.line([(left + LINE_START, y), (left + LINE_END, y)], colour, width, dash)
    return pen.text(label, left + LINE_ROOM, y, SMALLEST, pen.theme.muted).right + ENTRY_GAP
