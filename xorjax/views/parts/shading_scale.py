"""The key's scale for the colours of a prediction."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.losses import Loss
from xorjax.model.model import Model
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Theme
from xorjax.story.facts import class_name
from xorjax.views.parts.shading import Leads, leads, paint, shades
from xorjax.words import Words
from xorjax.words.text import Text, short

STEPS = 64

# In design pixels.
LENGTH = 96
SHORT_LENGTH = 56
HEIGHT = 18
END_GAP = 7
NAME_GAP = 14


class ShadingScale(NamedTuple):
    """A `name`, and then a bar of this `length` between its `low` and `high` values, for a `loss` and its `outputs`."""

    name: Text
    low: Text
    high: Text
    length: float
    loss: Loss
    outputs: int

    def _bar_start(self, pen: Pen) -> float:
        name = pen.measure(self.name, SMALLEST) + NAME_GAP if self.name else 0
        return name + pen.measure(self.low, SMALLEST) + END_GAP

    def width(self, pen: Pen) -> float:
        """In design pixels, as `pen` sets it."""
        return self._bar_start(pen) + self.length + END_GAP + pen.measure(self.high, SMALLEST)

    def draw(self, pen: Pen, left: float, middle: float) -> None:
        """Draw it with `pen`, from `left`, at the height `middle`."""
        muted = pen.theme.muted
        bar = Box(round(left + self._bar_start(pen)), middle - HEIGHT / 2, self.length, HEIGHT)
        if self.name:
            pen.text(self.name, left, middle, SMALLEST, muted)
        pen.text(self.low, bar.left - END_GAP, middle, SMALLEST, muted, align=1)
        pen.image(_pixels(self.loss, self.outputs, pen.theme), bar, smooth=False)
        pen.text(self.high, bar.right + END_GAP, middle, SMALLEST, muted)


def scales_for(model: Model, words: Words) -> list[ShadingScale]:
    """The ways to write the scale of `model` in these `words`, from the fullest to the most compact."""
    loss = model.loss_function
    outputs = model.data.outputs
    low: Text
    high: Text
    if outputs > 1 and loss.gives_probability:
        names = [words.label("scale_lead"), ()]
        low, high = words.label("scale_tie"), words.label("scale_sure")
    elif outputs > 1:
        names = [words.label("scale_score_lead"), words.label("scale_lead")]
        low, high = (short(0),), (short(loss.aim),)
    elif loss.gives_probability:
        name = class_name(model.data.classes[1], words)
        names = [words.label("scale_probability", name=name), words.label("scale_p")]
        low, high = (short(0),), (short(1),)
    else:
        names = [words.label("scale_score"), words.label("scale_z")]
        low, high = (short(-loss.aim),), (short(loss.aim),)
    full, brief = names
    forms = [(full, LENGTH), (brief, LENGTH), (brief, SHORT_LENGTH)]
    return [ShadingScale(name, low, high, length, loss, outputs) for name, length in forms]


@lru_cache(maxsize=32)
def _pixels(loss: Loss, outputs: int, theme: Theme) -> np.ndarray:
    """Shaded as a field is. Two classes share a row, and more have one each, from a tie with the runner-up."""
    along = (np.arange(STEPS) + 0.5) / STEPS
    signed = 2 * along - 1 if outputs == 1 else along
    scores = 2 * np.arctanh(signed) if loss.gives_probability else loss.aim * signed  # so that probability is even
    if outputs == 1:
        return paint(shades(leads(scores[None, None]), loss), theme)
    margins, winners = np.meshgrid(scores, np.arange(outputs))
    return paint(shades(Leads(winners, margins), loss), theme)
