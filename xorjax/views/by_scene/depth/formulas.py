"""The scene's sums and name plates."""

import itertools
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.sizing import most_pieces
from xorjax.paint.pen import Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.stage.look import Look
from xorjax.views.parts.creases import crease_colour
from xorjax.views.parts.notation import upright
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, percent, whole

BOUND = Math("1 + n + (n (n - 1)) / 2", "1 + n + n(n − 1)/2")
GAP = 0.6  # between the parts of a line, in multiples of the type's size
ENTRY_TERMS = 2  # a name and a value

# In design pixels.
SUM_SIZE = 52
PLATE_SIZE = 32
ONE_LINE = 800  # the width from which a name plate has only one


class Sum(Formula):
    """The pieces that the first few lines add, as a sum down the page.

    Args:
        counts: How many pieces there are at first, and after each line.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """

    def __init__(self, counts: Sequence[int], box: Box, look: Look) -> None:
        theme = look.theme
        lines = [
            _entry(look.words.label("plane"), Math(f"std.hide(+) thin {counts[0]}", str(counts[0])), theme.text, look)
        ]
        for number, (before, after) in enumerate(itertools.pairwise(counts), 1):
            name = look.words.label("line", number=number)
            lines.append(_entry(name, Math(f"+ thin {after - before}"), crease_colour(theme, 0), look))
        lines.append([Term(Math(f"= {counts[-1]}"), theme.accent)])
        super().__init__(lines, box, size=SUM_SIZE, align=1)
        self.shown = self.up_to(0)

    def up_to(self, line: int) -> np.ndarray:
        """A value for `shown` with which the entries stand as far as that for this `line`, and so does the total."""
        shown = np.arange(len(self.terms)) < ENTRY_TERMS * (line + 1)
        shown[-1] = True
        return shown

    def added_by(self, line: int) -> Anchor:
        """The term for this `line`, from 1."""
        return self.term(ENTRY_TERMS * (line + 1) - 1)

    @property
    def total(self) -> Anchor:
        """Its last term."""
        return self.term(len(self.terms) - 1)


class Bound(Formula):
    """The most pieces that n lines can make, that number for one layer, and how many the layer does make.

    Args:
        units: How many the layer has.
        count: Its pieces.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """

    def __init__(self, units: int, count: int, box: Box, look: Look) -> None:
        theme = look.theme
        most = upright(whole(most_pieces(units)))
        lines = [
            [Term(look.words.label("at_most"))],
            [Term(BOUND, crease_colour(theme, 0))],
            _entry(Math(f'n = {units}":"'), most, crease_colour(theme, 0), look),
            _entry(look.words.label("here"), upright(whole(count)), theme.accent, look),
        ]
        super().__init__(lines, box, size=SUM_SIZE)
        self.shown = self.up_to(1)

    def up_to(self, line: int) -> np.ndarray:
        """A value for `shown` with which the lines stand as far as the one at the index `line`."""
        return np.arange(len(self.terms)) < sum(map(len, self.lines[: line + 1]))

    @property
    def count(self) -> Anchor:
        """Its last term."""
        return self.term(len(self.terms) - 1)


def _entry(name: Writing, value: Math, colour: Colour, look: Look) -> list[Term]:
    return [Term(name, look.theme.muted), Term(value, colour, gap=GAP)]


def name_plate(name: str, clock: Clock, index: int, box: Box, look: Look) -> Formula:
    """A network's shape, its parameters and its live accuracy.

    Args:
        name: The key of its label.
        clock: Holds its run.
        index: Which of the clock's runs that is.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """
    run = clock.runs[index]
    words = look.words
    muted = look.theme.muted

    def accuracy() -> list[Writing]:
        return [*percent(clock.metrics(run).accuracy), " ", words.label("right")]

    title = Term(words.label(name, shape="–".join(map(str, run.model.sizes))))
    size = Term(words.label("parameters", count=run.model.parameters), muted)
    right = Term(accuracy, muted, gap=GAP)
    lines = [[title, size._replace(gap=GAP), right]] if box.width >= ONE_LINE else [[title], [size, right]]
    return Formula(lines, box, size=PLATE_SIZE, align=0)
