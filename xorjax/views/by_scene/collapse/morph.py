"""A line of algebra whose pieces slide, part and merge as it goes from one form to the next."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.words.text import Text

FADING = 0.45  # the share of a change in which a piece comes or goes
MERGED_SCALE = 0.35  # of a piece, as it goes into another
UNDER_THE_LINE = 1.4  # where a heading starts, against the type's size

# In design pixels.
HEADING_SIZE = LABEL + 4
HEADING_ROOM = 56


class Piece(Protocol):
    """Something that stands on the line."""

    def width(self, pen: Pen, size: float) -> float:
        """As `pen` would draw it with type of this `size`."""

    def draw(self, pen: Pen, x: float, y: float, size: float) -> None:
        """With `pen`, centred on `x` and `y`, with type of this `size`."""


class Script(NamedTuple):
    """The forms that a line takes.

    Args:
        forms: In order, each the names of its pieces from the left.
        kin: For a piece, those that it may go into or come out of, in a form that lacks it.
        hoppers: The pieces that pass others, and so go under them.
        hop: How far under the line they go, against the type's size.
        gap: Between two pieces, likewise.
        reach: How far pieces reach above and below the line, likewise.
    """

    forms: Sequence[Sequence[str]]
    kin: Mapping[str, Sequence[str]]
    hoppers: Sequence[str] = ()
    hop: float = 1.1
    gap: float = 0
    reach: float = 0.7


class Morph(View):
    """Its `form` runs through the script's forms, by their indices.

    Args:
        pieces: By name.
        script: Where they stand in each form.
        box: Its size and its place from the frame's centre, in design pixels.
        size: The largest type to use, in design pixels. It shrinks until every form fits.
        headings: The words for each form, if there are any.
        headings_under: Whether those stand under the line, and not over it.
        **attributes: First values of its declared attributes.
    """

    form = Number(0, "the index of its form", low=0)

    def __init__(
        self,
        pieces: Mapping[str, Piece],
        script: Script,
        box: Box,
        *,
        size: int,
        headings: Sequence[Text] = (),
        headings_under: bool = False,
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self.pieces = pieces
        self.script = script
        self.headings = headings
        self.headings_under = headings_under
        self.size = size
        widest = max(sum(self._widths(form)) for form in script.forms)
        height = self.box.height - (2 * HEADING_ROOM if headings else 0)
        self.size = int(np.clip(min(size * self.box.width / widest, height / 2 / script.reach), SMALLEST, size))
        self.places = [self._places(form) for form in script.forms]

    def _widths(self, form: Sequence[str]) -> list[float]:
        return [self.pieces[name].width(self.pen, self.size) + self.script.gap * self.size for name in form]

    def _places(self, form: Sequence[str]) -> dict[str, float]:
        """The x of the middle of each piece."""
        widths = np.array(self._widths(form))
        middles = self.box.x - widths.sum() / 2 + widths.cumsum() - widths / 2
        return dict(zip(form, middles.tolist()))

    @property
    def main_area(self) -> Box:
        return Box.centred(self.box.x, self.box.y, self.box.width, 2 * self.script.reach * self.size)

    def piece(self, name: str, height: float) -> Anchor:
        """An anchor around the piece with this `name`, in the nearest form that has it, of a `height` in type sizes."""

        def locate() -> Box:
            having = [index for index, places in enumerate(self.places) if name in places]
            x = self.places[min(having, key=lambda index: abs(index - self.form))][name]
            return Box.centred(x, self.box.y, self.pieces[name].width(self.pen, self.size), height * self.size)

        return self.anchor(locate, lambda pen: self.pieces[name].draw(pen, locate().x, self.box.y, self.size))

    def draw(self, pen: Pen) -> None:
        index = min(int(self.form), len(self.places) - 1)
        share = self.form - index
        before = self.places[index]
        after = self.places[index + 1] if share else before
        for name in before | after:
            if name in before and name in after:
                self._slide(pen, name, before[name], after[name], share, is_passing=_passes(name, before, after))
            elif name in before:
                self._leave(pen, name, before[name], after, share)
            else:
                self._leave(pen, name, after[name], before, 1 - share)
        if self.headings:
            self._draw_heading(pen)

    def _slide(self, pen: Pen, name: str, start: float, end: float, share: float, *, is_passing: bool) -> None:
        hop = self.script.hop * self.size if is_passing and name in self.script.hoppers else 0
        y = self.box.y + hop * math.sqrt(math.sin(math.pi * share))
        self.pieces[name].draw(pen, start + share * (end - start), y, self.size)

    def _leave(self, pen: Pen, name: str, start: float, others: Mapping[str, float], share: float) -> None:
        """A piece goes from `start` into its kin among the `others`, or else fades. Coming is the reverse."""
        y = self.box.y
        draw = partial(self.pieces[name].draw, y=y, size=self.size)
        end = next((others[kin] for kin in self.script.kin.get(name, ()) if kin in others), None)
        if end is None:
            draw(pen.faded(1 - window(0, FADING, share)), start)
            return
        scale = 1 + share * (MERGED_SCALE - 1)
        ink = pen.faded(1 - window(1 - FADING, 1, share))
        draw(ink.zoomed(scale, (start, y), (start + share * (end - start), y)), start)

    def _draw_heading(self, pen: Pen) -> None:
        index = min(int(self.form), len(self.headings) - 1)
        changes = len(set(self.headings[index : index + 2])) > 1
        ink = pen.faded(abs(1 - 2 * (self.form - index)) if changes else 1)
        y = self.main_area.top - HEADING_ROOM / 2
        if self.headings_under:
            y = self.box.y + UNDER_THE_LINE * self.size + HEADING_ROOM / 2
        ink.text(
            self.headings[round(self.form)],
            self.box.x,
            y,
            HEADING_SIZE,
            self.theme.muted,
            align=0.5,
            fit=self.box.width,
        )


def _passes(name: str, before: Mapping[str, float], after: Mapping[str, float]) -> bool:
    """Whether the piece with this `name` changes sides with another."""
    return any((before[other] < before[name]) != (after[other] < after[name]) for other in before.keys() & after)
