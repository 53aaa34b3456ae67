"""A line of algebra whose pieces slide, part and merge as it goes from one form to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.tween import Tween, steady, window
from xorjax.stage.view import View
from xorjax.words.text import Text

Places = Mapping[str, float]  # the x of the middle of each piece of a form

UNDER_THE_LINE = 1.4  # where a heading starts, against the type's size

# Stretches of a change, as shares of it. Each has the line to itself, so that no piece is written over another.
GOING = (0, 0.2)  # and the hoppers drop
SLIDING = (0.2, 0.8)
MERGING = (0.55, 0.8)  # the pieces that have shrunk together fade
COMING = (0.8, 1)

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
        products: For a piece, the one that it merges into.
        hoppers: The pieces that pass others, and so go under them.
        hop: How far under the line they go, against the type's size.
        gap: Between two pieces, likewise.
        reach: How far pieces reach above and below the line, likewise.
    """

    forms: Sequence[Sequence[str]]
    products: Mapping[str, str]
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

    def _places(self, form: Sequence[str]) -> Places:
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

    def change(self, form: int, run_time: float) -> Tween:
        """An animation to this `form` in `run_time` seconds. Its pace is steady, as each stretch has its own easing."""
        return Tween(self, run_time, steady, form=form)

    def draw(self, pen: Pen) -> None:
        index = min(int(self.form), len(self.places) - 1)
        share = self.form - index
        before = self.places[index]
        after = self.places[index + 1] if share else before
        hoppers = [name for name in self.script.hoppers if _passes(name, before, after)]
        lowered = window(*GOING, min(share, 1 - share)) if hoppers else 0
        for name in {**before, **after}:
            if name in before and name in after:
                x = before[name] + window(*SLIDING, share) * (after[name] - before[name])
                drop = lowered * self.script.hop * self.size if name in hoppers else 0
                self.pieces[name].draw(pen, x, self.box.y + drop, self.size)
            elif name in after:
                self.pieces[name].draw(pen.faded(window(*COMING, share)), after[name], self.box.y, self.size)
            else:
                self.pieces[name].draw(
                    self._leaving(pen, name, before, after, share), before[name], self.box.y, self.size
                )
        if self.headings:
            self._draw_heading(pen.faded(1 - lowered) if self.headings_under else pen)

    def _leaving(self, pen: Pen, name: str, before: Places, after: Places, share: float) -> Pen:
        """The pen for a piece that goes. Those that merge shrink as one into their product's room."""
        product = self.script.products.get(name)
        if product is None or product not in after:
            return pen.faded(1 - window(*GOING, share))
        start = self._span([other for other in before if self.script.products.get(other) == product], before)
        now = start.towards(self._span([product], after), window(*SLIDING, share))
        ink = pen.faded(1 - window(*MERGING, share))
        return ink.zoomed(now.width / start.width, (start.x, start.y), (now.x, now.y))

    def _span(self, names: Sequence[str], places: Places) -> Box:
        """The stretch of the line that the pieces with these `names` take."""
        widths = self._widths(names)
        return Box.enclosing([Box.centred(places[name], self.box.y, width, 0) for name, width in zip(names, widths)])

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


def _passes(name: str, before: Places, after: Places) -> bool:
    """Whether the piece with this `name` changes sides with another."""
    shared = before.keys() & after
    return name in shared and any((before[other] < before[name]) != (after[other] < after[name]) for other in shared)
