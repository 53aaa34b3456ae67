"""The key to points along one input."""

from collections.abc import Sequence

from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.views.parts.key import Key
from xorjax.views.parts.key_entries import Entry, class_entries, ring_entries, room_for_remarks
from xorjax.views.parts.rug import Rug
from xorjax.words import Words
from xorjax.words.text import Text


def rug_key(run: Run, rug: Rug, pen: Pen, words: Words, width: float, remarks: Sequence[Text]) -> Key:
    """The key to the `rug` of `run`. Its `pen`, `words`, `width` and `remarks` are as for `Key.of`."""
    data = run.data
    entries = class_entries(data, pen.theme, words)
    if rug.shown < len(data.y):
        entries.append(Entry(None, words.label("sample", shown=rug.shown, points=len(data.y))))
    if rug.numbers:
        entries.append(Entry(None, words.label("bars" if rug.is_crowded else "piles")))
    has_ties = bool((run.final.credit[rug.rows] % 1).any())
    entries += ring_entries(pen.theme, words, has_ties=has_ties)
    entries.append(room_for_remarks(pen, remarks))
    return Key(pen, entries, width)
