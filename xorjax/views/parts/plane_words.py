"""What the axes and the key say of the plane on which data is drawn."""

from collections.abc import Sequence

from xorjax.data.dataset import Dataset
from xorjax.data.plane import Blend, Meaning, OneInput
from xorjax.story.facts import class_name
from xorjax.views.parts.notation import input_name
from xorjax.words import Words
from xorjax.words.language import list_mark
from xorjax.words.text import Math, Text, short

MOST_SLICES_NAMED = 2  # further inputs, whose values the key lists


def axis_names(data: Dataset, words: Words, *, is_shared: bool = False) -> list[Text]:
    """The names of the axes of `data` in these `words`, across and up. If it `is_shared`, they suit any model."""
    if data.inputs <= 2:
        return [input_name(data, index) for index in (0, 1)]
    plane = data.plane.shared() if is_shared else data.plane
    return [_axis_name(meaning, data, words) for meaning in plane.meanings]


def is_symbol(name: Text) -> bool:
    """Whether an axis's `name` is a bare symbol, such as x₁."""
    return len(name) == 1 and isinstance(name[0], Math)


def _axis_name(meaning: Meaning, data: Dataset, words: Words) -> Text:
    if isinstance(meaning, OneInput):
        return input_name(data, meaning.input)
    if isinstance(meaning, Blend):
        return words.label("axis_blend", name=input_name(data, meaning.heaviest))
    name = class_name(data.classes[meaning.of], words)
    if len(meaning.against) == 1:
        return words.label("axis_lead", name=name, other=class_name(data.classes[meaning.against[0]], words))
    return words.label("axis_lead_over_two" if meaning.against else "axis_score", name=name)


def plane_note(datasets: Sequence[Dataset], words: Words) -> Text:
    """What a key says in these `words` of pictures of `datasets`, if they have more inputs than a picture has axes."""
    data = max(datasets, key=lambda data: data.inputs)
    if data.inputs <= 2:
        return ()
    if data.is_sliced:
        return _slice_note(data, words)
    is_one_plane = all(other.inputs > 2 and other.plane is data.plane for other in datasets)
    return words.label("flat_view" if is_one_plane else "flat_views", inputs=data.inputs)


def _slice_note(data: Dataset, words: Words) -> Text:
    """Where the inputs beyond the first two are held."""
    unseen = range(2, data.inputs)
    named = unseen if len(unseen) <= MOST_SLICES_NAMED else sorted(data.slice_at)[:MOST_SLICES_NAMED]
    if not named:
        return words.label("slice_medians", count=len(unseen))
    place: Text = ()
    for index in named:
        separator = f"{list_mark()} " if place else ""
        place += (separator, *input_name(data, index), f" = {short(data.plane.origin[index])}")
    rest = len(unseen) - len(named)
    return words.label("slice_and_more", place=place, count=rest) if rest else words.label("slice", place=place)
