"""The key to points along one input."""

from collections.abc import Sequence

from xorjax.model.run import Run
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.story.facts import class_name
from xorjax.views.parts import key
from xorjax.views.parts.key import Entry, Key
from xorjax.views.parts.markers import class_mark, miss_marks
from xorjax.views.parts.rug import Rug
from xorjax.words import Words
from xorjax.words.text import Text


def rug_key(run: Run, rug: Rug, pen: Pen, words: Words, width: float, remarks: Sequence[Text]) -> Key:
    """The key to the `rug` of `run`. Its `pen`, `words`, `width` and `remarks` are as for `Key.of`."""
    theme = pen.theme
    data = run.data
    entries = [
        Entry(class_mark(theme, index, key.CLASS_RADIUS), class_name(name, words))
        for index, name in enumerate(data.classes)
    ]
    if len(data.held_out):
        hollow = Mark(CIRCLE, key.HELD_OUT_RADIUS, None, theme.muted, key.HELD_OUT_EDGE)
        entries.append(Entry(hollow, words.label("held_out")))
    if rug.shown < len(data.y):
        entries.append(Entry(None, words.label("sample", shown=rug.shown, points=len(data.y))))
    if rug.numbers:
        entries.append(Entry(None, words.label("bars" if rug.is_crowded else "piles")))
    wrong, undecided = (ring._replace(edge_width=key.RING_EDGE) for ring in miss_marks(theme, key.RINGED_RADIUS))
    entries.append(Entry(wrong, words.label("wrong"), about_misses=True))
    if (run.final.credit[rug.rows] % 1).any():
        entries.append(Entry(undecided, words.label("undecided"), about_misses=True))
    entries.append(Entry(None, max(remarks, key=pen.measure), passing=True))
    return Key(pen, entries, width)
