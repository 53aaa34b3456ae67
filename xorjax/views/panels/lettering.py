"""The words around a panel: its label and its live scores. All sizes are in design pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import CAP_HEIGHT, SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.tween import window
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.words.text import Text, percent

LARGE_LABEL_SIZE = 32
SCORE_SIZE = 28

LABEL_LEADING = 1.4  # the room for a line of a label, in sizes of its type
LABEL_RISE = 0.36  # from the plot to a label's baseline, likewise
ANNOUNCED_WIDTH = 0.86  # of its plot
MOST_ANNOUNCED_GROWTH = 2.6
LABEL_GAP = 8  # the least between two labels
WRAPPED_LABEL_ROOM = 72
NUMBER_GAP = 8  # between a number and its name
SCORES_GAP = 24  # between two scores, and between them and a label
SCORE_LINE = 32
UNDER_SCORES = 8
SCORES_GONE = 0.5  # the share of a move, about its middle, for which scores that change sides are unseen


class Trim(NamedTuple):
    """How the words stand around a plot.

    Args:
        width: The most that they may take.
        label_size: That of the label's type, or 0 if there is no label.
        wraps: Whether the label takes two lines.
        score_lines: How many lines the scores take under the plot. With none, any scores stand beside the label.
    """

    width: float
    label_size: float
    wraps: bool = False
    score_lines: int = 0

    @property
    def above(self) -> float:
        """The room that they take above the plot."""
        return WRAPPED_LABEL_ROOM if self.wraps else round(LABEL_LEADING * self.label_size)

    @property
    def below(self) -> float:
        """The room that they take under the plot."""
        return self.score_lines * SCORE_LINE + UNDER_SCORES if self.score_lines else 0


class Place(NamedTuple):
    """Where a panel and its words are.

    Args:
        plot: Its picture.
        baselines: (x, y) of the middle of its label, and then of the left end of each score.
        trim: How its label is set.
        label_size: The size at which its label is seen, which differs from the trim's on the way to another place.
        scores_shown: The opacity of its scores.
    """

    plot: Box
    baselines: np.ndarray
    trim: Trim
    label_size: float
    scores_shown: float = 1

    def towards(self, other: "Place", across: float, down: float) -> "Place":
        """The place that is the share `across` of the way to `other` sideways, and the share `down` vertically."""
        sideways = self.plot.towards(other.plot, across)
        upright = self.plot.towards(other.plot, down)
        plot = Box(sideways.left, upright.top, sideways.width, upright.height)
        baselines = self.baselines + (across, down) * (other.baselines - self.baselines)
        trim = other.trim if across > 0.5 or not self.label_size else self.trim
        label_size = self.label_size + across * (other.label_size - self.label_size)
        scores_shown = min(self.scores_shown, other.scores_shown)
        if self.trim.score_lines != other.trim.score_lines:  # they fade, since their way would cross the plot
            share = (across + down) / 2
            nearer = other if share > 0.5 else self
            baselines[1:] = nearer.scores_around(plot)
            scores_shown *= window(SCORES_GONE, 1, abs(2 * share - 1))
        return Place(plot, baselines, trim, label_size, scores_shown)

    def scores_around(self, plot: Box) -> np.ndarray:
        """The baselines of its scores, carried along with the edge that they stand at to another `plot`."""
        if self.trim.score_lines:
            return np.add(self.baselines[1:], (plot.x - self.plot.x, plot.bottom - self.plot.bottom))
        return np.add(self.baselines[1:], (plot.left - self.plot.left, plot.top - self.plot.top))

    def moved(self, across: float, down: float) -> "Place":
        """The same, so far `across` and `down`."""
        plot = self.plot._replace(left=self.plot.left + across, top=self.plot.top + down)
        return self._replace(plot=plot, baselines=np.add(self.baselines, (across, down)))


class Lettering:
    """Places and writes the words of a set of panels, all in one way.

    Args:
        pen: Measures them.
        labels: One for each panel, or none.
        score_names: What each of a panel's scores is called.
    """

    def __init__(self, pen: Pen, labels: Sequence[Writing], score_names: Sequence[Text]) -> None:
        self.pen = pen
        self.labels = labels
        self.score_names = score_names
        self.number_width = pen.measure(list("100%"), SCORE_SIZE, MEDIUM)
        self.score_widths = [self.number_width + NUMBER_GAP + pen.measure(name, SMALLEST) for name in score_names]
        self.scores_width = sum(self.score_widths) + SCORES_GAP * max(len(score_names) - 1, 0)

    def line_width(self, label_size: float) -> float:
        """What the widest label takes in type of `label_size`, which may be 0, with the scores beside it."""
        if not label_size:
            return self.scores_width
        scores = SCORES_GAP + self.scores_width if self.score_names else 0
        return self.widest_label(label_size) + scores

    def widest_label(self, size: float) -> float:
        """The width of the widest label, in type of this `size`."""
        return max((self.pen.measure(label, size, MEDIUM) for label in self.labels), default=0)

    def trim(self, width: float, label_size: float) -> Trim:
        """The lowest trim that keeps within `width`, for labels of up to `label_size`, which may be 0."""
        if not self.labels:
            label_size = 0
        if label_size and self.line_width(label_size) <= width - LABEL_GAP:
            return Trim(width, label_size)
        score_lines = len(self.score_names)
        if self.scores_width <= width:
            score_lines = min(score_lines, 1)
        if label_size > SMALLEST and self.widest_label(SMALLEST) > width - LABEL_GAP:
            return Trim(width, SMALLEST, wraps=True, score_lines=score_lines)
        return Trim(width, label_size, score_lines=score_lines)

    def place(self, index: int, plot: Box, trim: Trim, clear_of: Box | None = None) -> Place:
        """The place of the panel at `index`, with words in this `trim` around its `plot`, or `clear_of` its axes."""
        around = clear_of or plot
        label_x = plot.x
        label_y = around.top - LABEL_RISE * max(trim.label_size, SMALLEST)
        offsets = np.cumsum([0, *np.add(self.score_widths, SCORES_GAP)])[:-1]
        if not self.score_names:
            scores = []
        elif trim.score_lines == 0:
            label_width = self.pen.measure(self.labels[index], trim.label_size, MEDIUM)
            left = plot.x - max(plot.width, self.line_width(trim.label_size)) / 2
            label_x = left + label_width / 2
            scores = [(left + label_width + SCORES_GAP + offset, label_y) for offset in offsets]
        elif trim.score_lines == 1:
            scores = [(plot.x - self.scores_width / 2 + offset, around.bottom + SCORE_LINE) for offset in offsets]
        else:
            left = plot.x - max(self.score_widths) / 2
            scores = [(left, around.bottom + SCORE_LINE * (line + 1)) for line in range(trim.score_lines)]
        return Place(plot, np.array([(label_x, label_y), *scores]), trim, trim.label_size)

    def announced(self, place: Place, share: float) -> Place:
        """`place` with its label this `share` of the way to standing large in the middle of its plot."""
        plot = place.plot
        if not share:
            return place
        fitting = ANNOUNCED_WIDTH * plot.width / min(self.widest_label(place.label_size), place.trim.width)
        size = place.label_size * min(max(fitting, 1), MOST_ANNOUNCED_GROWTH)
        middle = np.array([(plot.x, plot.y + CAP_HEIGHT * size / 2), *place.baselines[1:]])
        return place.towards(place._replace(baselines=middle, label_size=size), share, share)

    def draw_label(self, pen: Pen, index: int, place: Place, colour: Colour) -> None:
        """Write the label at `index` in its `place`, with `pen` and in this `colour`."""
        trim = place.trim
        if index >= len(self.labels) or not place.label_size or not trim.label_size:
            return
        x, y = place.baselines[0].tolist()
        if place.label_size != trim.label_size:
            pen = pen.zoomed(place.label_size / trim.label_size, (x, y), (x, y))
        room = trim.width - LABEL_GAP
        label = self.labels[index]
        if trim.wraps:
            pen.text(label, x, y, trim.label_size, colour, align=0.5, valign=1, weight=MEDIUM, wrap=room)
        else:
            pen.text(label, x, y, trim.label_size, colour, align=0.5, valign=1, weight=MEDIUM, fit=room)

    def draw_scores(self, pen: Pen, place: Place, accuracies: Sequence[float]) -> None:
        """Write these `accuracies`, from 0 to 1, in their `place` with `pen`."""
        pen = pen.faded(place.scores_shown)
        for name, accuracy, (left, y) in zip(self.score_names, accuracies, place.baselines[1:].tolist()):
            x = left + self.number_width
            pen.text(list(percent(accuracy)), x, y, SCORE_SIZE, align=1, valign=1, weight=MEDIUM)
            pen.text(name, x + NUMBER_GAP, y, SMALLEST, pen.theme.muted, valign=1)
