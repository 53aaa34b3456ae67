"""From the strokes of a frame to a figure, for print."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from xorjax.export.figure import Figure, Phrase, clipped, numbers, opacity
from xorjax.geometry.box import Box
from xorjax.paint.figure_pictures import picture_element
from xorjax.paint.figure_text import continues, in_reading_order, phrase_of
from xorjax.paint.marks import Mark, paint_mark
from xorjax.paint.pen import INVISIBLE
from xorjax.paint.strokes import Lettering, Picture, Stamps, Stroke
from xorjax.paint.svg_context import SvgContext


def to_figure(strokes: Sequence[Stroke], screen: Box, background: str) -> Figure:
    """What `strokes` show on the `screen`, over a `background` that is #rrggbb, or empty for none."""
    showing = [stroke for stroke in strokes if stroke.alpha > INVISIBLE and _has_area(_ink(stroke).overlap(screen))]
    covered, on_top = _sorted_out(showing)
    context = SvgContext()
    layers: list[Phrase | str] = []
    for is_text, run in groupby(covered, key=lambda each: isinstance(each, Phrase)):
        items: list = list(run)
        layers += items if is_text else [_shapes(items, context, screen)]
    letterings = [stroke for stroke in showing if isinstance(stroke, Lettering)]
    longest = max(letterings, key=lambda lettering: lettering.block.width, default=None)
    layers += in_reading_order(on_top, right_to_left=bool(longest and longest.block.right_to_left))
    return Figure(screen, screen, background, layers)


def _sorted_out(strokes: Sequence[Stroke]) -> tuple[list[Stroke | Phrase], list[tuple[Box, Phrase]]]:
    """What must keep its place among the `strokes`, and the phrases that nothing lies over, with their bounds."""
    runs: list[list] = []
    for before, stroke in zip([None, *strokes], strokes):
        if isinstance(before, Lettering) and isinstance(stroke, Lettering) and continues(before, stroke):
            runs[-1].append(stroke)
        else:
            runs.append([stroke])
    covered: list[Stroke | Phrase] = []
    on_top = []
    covers: list[Box] = []
    for run in reversed(runs):
        bounds = Box.enclosing(map(_ink, run))
        item = phrase_of(run) if isinstance(run[0], Lettering) else run[0]
        if isinstance(item, Phrase) and not any(_has_area(bounds.overlap(cover)) for cover in covers):
            on_top.append((bounds, item))
        else:
            covered.append(item)
            covers.append(bounds)
    return covered[::-1], on_top[::-1]


def _ink(stroke: Stroke) -> Box:
    return stroke.bounds.overlap(stroke.clip) if stroke.clip else stroke.bounds


def _has_area(box: Box) -> bool:
    return box.width > 0 and box.height > 0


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
        if not _has_area(Box(x, y, 0, 0).grown(mark.reach).overlap(screen)):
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
