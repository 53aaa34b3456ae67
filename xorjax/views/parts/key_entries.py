"""What a picture's key lists: the classes, the kinds of point, and the rings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xorjax.data.dataset import Dataset
from xorjax.data.sampling import over_represented, sample_of
from xorjax.model.run import Run
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme, mix
from xorjax.story.facts import class_name
from xorjax.views.parts.beyond import draw_beyond_icon
from xorjax.views.parts.crowding import has_pies, tallest_stack
from xorjax.views.parts.markers import class_mark, miss_marks
from xorjax.views.parts.points import FAR_OPACITY
from xorjax.views.parts.shading_scale import ShadingScale
from xorjax.views.parts.stacks import draw_pie_icon, draw_stack_icon
from xorjax.views.parts.tiles import SQUARE
from xorjax.words import Words
from xorjax.words.text import Text

RUNS_CHECKED_FOR_TIES = 20
STRAY_TIES = 0.02  # of the points: so few are lost among the others, and nobody would find what the key names

# In design pixels.
CLASS_RADIUS = 9
HELD_OUT_RADIUS = 7.5
HELD_OUT_EDGE = 2.8
RINGED_RADIUS = 5.5  # of the point that a ring would stand around
RING_EDGE = 2.5
TILE_RADIUS = 10
TILE_EDGE = 1.6


class Entry(NamedTuple):
    """A label, perhaps after a mark."""

    mark: Mark | None
    label: Text
    about_misses: bool = False  # whether it fades with the rings
    passing: bool = False  # whether it only keeps room, for remarks that come and go
    counted: int = 0  # the most that a live count after its label can come to
    icon: Callable[[Pen, float, float], None] | None = None  # draws what stands in place of a mark
    scale: ShadingScale | None = None  # in place of a mark and a label


def class_entries(data: Dataset, theme: Theme, words: Words) -> list[Entry]:
    """One for each class of `data`, and one for any held-out points, in this `theme` and these `words`."""
    entries = [
        Entry(class_mark(theme, index, CLASS_RADIUS), class_name(name, words))
        for index, name in enumerate(data.classes)
    ]
    if len(data.held_out):
        hollow = Mark(CIRCLE, HELD_OUT_RADIUS, None, theme.muted, HELD_OUT_EDGE)
        entries.append(Entry(hollow, words.label("held_out")))
    return entries


def point_entries(
    runs: Sequence[Run], theme: Theme, words: Words, note: Text, most: int, in_space: Dataset | None
) -> list[Entry]:
    """All that explains the points of `runs`, in this `theme`.

    `words`, `note`, `most` and `in_space` are as for `Key.of`.
    """
    datasets = [in_space] if in_space else [run.data for run in runs]
    data = max(datasets, key=lambda data: len(data.classes))
    entries = class_entries(data, theme, words)
    shown = int(sample_of(data, most).counts.sum())
    if shown < data.in_view.sum():
        entries.append(Entry(None, _sample_note(data, most, shown, words)))
    entries += _awkward_points(datasets, most, words)
    if note:
        entries.append(Entry(None, note))
    if data.is_sliced and not in_space:
        far = mix(theme.background, theme.text, FAR_OPACITY)
        entries.append(Entry(Mark(CIRCLE, HELD_OUT_RADIUS, far, far, 0), words.label("far_from_slice")))
    if any(run.data.inputs > 2 for run in runs) and not in_space:
        tile = Mark(SQUARE, TILE_RADIUS, None, theme.text, TILE_EDGE)
        entries.append(Entry(tile, words.label("tile"), counted=shown * len(runs)))
    return entries


def ring_entries(theme: Theme, words: Words, *, has_ties: bool) -> list[Entry]:
    """The ring of a wrong point and, if the picture `has_ties`, of an undecided one, in this `theme` and `words`."""
    wrong, undecided = (ring._replace(edge_width=RING_EDGE) for ring in miss_marks(theme, RINGED_RADIUS))
    entries = [Entry(wrong, words.label("wrong"), about_misses=True)]
    if has_ties:
        entries.append(Entry(undecided, words.label("undecided"), about_misses=True))
    return entries


def room_for_remarks(pen: Pen, remarks: Sequence[Text]) -> Entry:
    """An entry that only keeps room for the longest of `remarks`, as `pen` sets them."""
    return Entry(None, max(remarks, key=pen.measure), passing=True)


def end_with_ties(runs: Sequence[Run]) -> bool:
    """Whether any of `runs` leaves enough points undecided for a key to explain."""
    credits = (run.final.credit for run in runs[:RUNS_CHECKED_FOR_TIES])
    return any(((credit > 0) & (credit < 1)).mean() > STRAY_TIES for credit in credits)


def _sample_note(data: Dataset, most: int, shown: int, words: Words) -> Text:
    boosted = over_represented(data, most)
    if not boosted:
        return words.label("sample", shown=shown, points=len(data.y))
    return words.label("sample_with_rare", shown=shown, points=len(data.y), count=len(boosted))


def _awkward_points(datasets: Sequence[Dataset], most: int, words: Words) -> list[Entry]:
    """The entries for points at one place, and for those beyond the frame."""
    entries = []
    tallest = max(tallest_stack(data, most) for data in datasets)
    if tallest > 1:
        icon = draw_pie_icon if any(has_pies(data, most) for data in datasets) else draw_stack_icon
        entries.append(Entry(None, words.label("stack", count=tallest), icon=icon))
    beyond = {int((~data.in_view).sum()) for data in datasets}
    if any(beyond):
        label = words.label("beyond" if len(beyond) == 1 else "most_beyond", count=max(beyond))
        entries.append(Entry(None, label, icon=draw_beyond_icon))
    return entries
