"""The score of a linear model whose last feature is the subject."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.look import current_look
from xorjax.story.direction import DIMMED
from xorjax.views.parts.notation import digits, notation
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, decimal, short

# In design pixels.
GAUGE_WIDTH = 10
GAUGE_GAP = 16  # after its name


class WeightedSum(Formula):
    """As in "z = 1.0 x₁ + 1.0 x₂ − 2.0 x₁x₂ − 0.5". The last feature's term has the accent's colour.

    Args:
        moment: Gives the model as it is at present.
        box: Its size and its place from the frame's centre, in design pixels.
        row: A row of the data, whose numbers then stand for the features, and whose score follows.
        places: How many decimals each weight has.
        **settings: Those of a Formula.
    """

    gauge = Share(0, "how much a bar shows, which is as long as the last feature's weight against its first size")

    def __init__(
        self, moment: Callable[[], Snapshot], box: Box, row: int | None = None, places: int = 1, **settings: Any
    ) -> None:
        self.places = places
        self.moment = moment
        self.first_weight = self._weights()[-2]
        model = moment().model
        self.gauge_name = current_look().words.label("gauge")
        accent = current_look().theme.accent
        terms = [Term(Math("z")), Term(Math("="))]
        self.weight_places: list[int] = []
        self.factor_places: list[int] = []
        for index, feature in enumerate(model.features):
            colour = accent if feature is model.features[-1] else None
            self.weight_places.append(len(terms))
            terms.append(Term(partial(self._coefficient, index), colour))
            if row is None:
                terms.append(Term(notation(feature), colour))
            else:
                value = feature(model.data.x)[row]
                terms += [Term(Math("times", "×"), colour), Term(digits(short(value)), colour)]
            self.factor_places.append(len(terms) - 1)
        self.weight_places.append(len(terms))
        terms.append(Term(partial(self._coefficient, -1)))
        self.sum_length = len(terms)
        if row is not None:
            terms += [Term(Math("=")), Term(digits(decimal(moment().data_scores[0, row], 1, signed=True)))]
        super().__init__([terms], box, **settings)

    def _weights(self) -> np.ndarray:
        """The bias comes last."""
        return np.vstack(self.moment().weights[0])[:, 0]

    def _coefficient(self, index: int) -> list[Writing]:
        text = decimal(self._weights()[index], self.places, signed=index != 0)
        if index == 0:
            return digits(text)
        return [Math(f"{text[0]} med", f"{text[0]} "), *digits(text[1:])]

    def weight(self, index: int) -> Anchor:
        """An anchor around the weight of the feature at `index`, with its sign."""
        return self.term(self.weight_places[index])

    def factor(self, index: int) -> Anchor:
        """An anchor around the feature at `index`, or around its number."""
        return self.term(self.factor_places[index])

    def result(self) -> Anchor:
        """An anchor around the score of its row."""
        return self.term(len(self.terms) - 1)

    def as_far_as(self, features: int) -> Sequence[bool]:
        """A target for `shown`: the terms of so many `features`. One more takes in the bias."""
        ends = [*self.weight_places, self.sum_length]
        return [place < ends[features] for place in range(len(self.terms))]

    def only(self, index: int) -> np.ndarray:
        """A target for `shown`, which dims all but the term of the feature at `index`."""
        places = np.arange(len(self.terms))
        return np.where((self.weight_places[index] <= places) & (places <= self.factor_places[index]), 1, DIMMED)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        ink = pen.faded(self.gauge)
        if not ink.visible:
            return
        boxes = self._boxes()
        y = self.box.bottom - SMALLEST / 2
        name = ink.text(self.gauge_name, boxes[0].left, y, SMALLEST, self.theme.accent)
        left = name.right + GAUGE_GAP
        length = boxes[-1].right - left
        share = min(abs(self._weights()[-2] / self.first_weight), 1)
        ink.line([(left, y), (left + length, y)], self.theme.rule, GAUGE_WIDTH)
        ink.line([(left, y), (left + share * length, y)], self.theme.accent, GAUGE_WIDTH)
