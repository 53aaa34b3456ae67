"""From the strokes of a frame to a figure, for print."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, cast

import numpy as np

from xorjax.export.figure import Figure, Phrase, clipped, numbers, opacity
from xorjax.geometry.box import Box
from xorjax.geometry.reading_order import in_reading_order
from xorjax.paint.figure_pictures import picture_element
from xorjax.paint.figure_text import continues, phrase_of
from xorjax.paint.marks import Mark, paint_mark
from xorjax.paint.pen import INVISIBLE
from xorjax.paint.strokes import Lettering, Picture, Stamps, Stroke
from xorjax.paint.svg_context import SvgContext
from xorjax.words.direction import is_right_to_left


class _Words(NamedTuple):
    """A phrase, where it lies, and the index of the drawing that it belongs to."""

    phrase: Phrase
    bounds: Box
    drawing: int


def to_figure(drawings: Sequence[Sequence[Stroke]], screen: Box, background: str) -> Figure:
    """What a frame shows.

    Args:
        drawings: The strokes of each thing in it, from the bottom up. The text of each is read together.
        screen: The frame.
        background: As #rrggbb, or empty for none.
    """
    items: list[Stroke | _Words] = []
    for index, strokes in enumerate(drawings):
        items += _with_phrases([stroke for stroke in strokes if _shows(stroke, screen)], index)
    covered, on_top = _sorted_out(items)
    context = SvgContext()
    layers: list[Phrase | str] = []
    for are_shapes, run in groupby(covered, key=lambda item: isinstance(item, Stroke)):
        if are_shapes:
            layers.append(_shapes(cast(list[Stroke], list(run)), context, screen))
        else:
            layers += [words.phrase for words in cast(list[_Words], list(run))]
    return Figure(screen, screen, background, [*layers, *_as_read(on_top)])


def _shows(stroke: Stroke, screen: Box) -> bool:
    return stroke.alpha > INVISIBLE and _ink(stroke).meets(screen)


def _with_phrases(strokes: Sequence[Stroke], drawing: int) -> list[Stroke | _Words]:
    """The `strokes` of one `drawing`, with phrases in place of their lettering."""
    runs: list[Stroke | list[Lettering]] = []
    for stroke in strokes:
        latest = runs[-1] if runs else None
        if not isinstance(stroke, Lettering):
            runs.append(stroke)
        elif isinstance(latest, list) and continues(latest[-1], stroke):
            latest.append(stroke)
        else:
            runs.append([stroke])
    return [
        _Words(phrase_of(run), Box.enclosing(map(_ink, run)), drawing) if isinstance(run, list) else run for run in runs
    ]


def _sorted_out(items: Sequence[Stroke | _Words]) -> tuple[list[Stroke | _Words], list[_Words]]:
    """The `items` that must keep their places, and the words that nothing lies over, which can go in any order."""
    covered: list[Stroke | _Words] = []
    on_top = []
    for item in reversed(items):
        if isinstance(item, _Words) and not any(item.bounds.meets(over.bounds) for over in covered):
            on_top.append(item)
        else:
            covered.append(item)
    return covered[::-1], on_top[::-1]


def _as_read(all_words: Sequence[_Words]) -> list[Phrase]:
    """Panel by panel, and within each line by line. The longest phrase, such as a caption, sets the direction."""
    texts = [piece.plain for words in all_words for piece in words.phrase.pieces]
    right_to_left = is_right_to_left((max(texts, key=len, default=""),))
    panels = []
    for _, group in groupby(all_words, key=lambda words: words.drawing):
        placed = [(words.bounds, words.phrase) for words in group]
        panels.append((Box.enclosing(box for box, _ in placed), in_reading_order(placed, right_to_left)))
    return [phrase for panel in in_reading_order(panels, right_to_left) for phrase in panel]


def _ink(stroke: Stroke) -> Box:
    return stroke.bounds.overlap(stroke.clip) if stroke.clip else stroke.bounds


def _shapes(strokes: Sequence[Stroke], context: SvgContext, screen: Box) -> str:
    """SVG elements that rely on no others."""
    context.names.clear()
    groups = []
    for clip, run in groupby(strokes, key=lambda stroke: stroke.clip):
        elements = "".join(_elements(stroke, context, screen) for stroke in run)
        groups.append(clipped(elements, clip, context.new_name()))
    return "".join(groups)


def _elements(stroke: Stroke, context: SvgContext, screen: Box) -> str:
    if isinstance(stroke, Picture):
        return picture_element(stroke, screen)
    if isinstance(stroke, Stamps):
        return _marks(stroke, context, screen)
    context.save()
    stroke.paint(context)
    context.restore()
    return context.take()


def _marks(stamps: Stamps, context: SvgContext, screen: Box) -> str:
    """Each kind of mark is defined once, and used at each of its points."""
    elements = []
    for x, y, which, alpha in np.frombuffer(stamps.places).reshape(-1, 4).tolist():
        mark = stamps.marks[int(which)]
        if not Box.around_point(x, y, mark.reach).meets(screen):
            continue
        if mark not in context.names:
            elements.append(_define(mark, context))
        place = f'x="{numbers(x)}" y="{numbers(y)}"'
        elements.append(f'<use xlink:href="#{context.names[mark]}" {place}{opacity(alpha * stamps.alpha)}/>')
    return "".join(elements)


def _define(mark: Mark, context: SvgContext) -> str:
    context.save()
    paint_mark(context, mark, curved=True)
    context.restore()
    context.names[mark] = context.new_name()
    return f'<defs><g id="{context.names[mark]}">{context.take()}</g></defs>'
