"""Lines along which a model is equally sure, each with a label that says how sure."""

from typing import NamedTuple

import numpy as np
from scipy.special import logit, logsumexp

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.polyline import first_part, resample
from xorjax.paint.pen import Pen
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import Field, advantage
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.stack_numbers import gaps_between
from xorjax.words import Words
from xorjax.words.text import Text, percent, short

CHANCES = (0.9, 0.999)  # of the class that is predicted
LEADS = (0.5, 1)  # of its score, where that gives no chance
MOST_SAMPLES = 400
LINE_OPACITY = 0.6

# In design pixels.
LINE_WIDTH = 2.2
SIZE = 28
LABEL_HEIGHT = 40
PADDING = 10
DOT = 5
STRIDE = 12  # between the places that are tried for a label
ENOUGH_ROOM = 40  # around a label


class Level(NamedTuple):
    """The lines for one degree of sureness, in design pixels."""

    lines: list[np.ndarray]
    label: Text


class Label(NamedTuple):
    """Words on a plate, which touches their line at a dot."""

    text: Text
    box: Box
    dot: np.ndarray


def levels(field: Field, axes: Axes, words: Words) -> list[Level]:
    """Those that `field` reaches in `axes`, named in the `words` of the boundary scene."""
    scores = field.scores
    if len(scores) == 1:
        scores = np.stack([np.zeros_like(scores[0]), scores[0]])
    classes = range(len(scores))
    if field.snapshot.model.loss_function.gives_probability:
        leads = [scores[index] - logsumexp(np.delete(scores, index, axis=0), axis=0) for index in classes]
        named = {logit(chance): words.label("sure", chance=percent(chance)) for chance in CHANCES}
    else:
        leads = [advantage(scores, index) for index in classes]
        named = {lead: words.label("ahead", lead=short(lead)) for lead in LEADS}
    found = [
        Level([axes(line) for lead in leads for line in zero_lines(lead - height, field.extent)], label)
        for height, label in named.items()
    ]
    return [level for level in found if level.lines]


class Sureness:
    """The lines of one field, with their labels where they hide least.

    Args:
        field: What the model predicts.
        axes: Its plot.
        inked: What the labels should not hide, as `Points.inked` gives it.
        pen: Measures the labels.
        words: Those of the boundary scene.
    """

    def __init__(self, field: Field, axes: Axes, inked: np.ndarray, pen: Pen, words: Words) -> None:
        self.plot = axes.box
        self.levels = levels(field, axes, words)
        self.inked = inked
        self.labels: list[Label] = []
        obstacles = np.vstack([inked[:, :2], _sampled([axes(line) for line in field.boundary])])
        lines = _sampled([line for level in self.levels for line in level.lines])
        for level in self.levels:
            if label := self._label(level, pen, obstacles, lines):
                self.labels.append(label)

    def _label(self, level: Level, pen: Pen, obstacles: np.ndarray, lines: np.ndarray) -> Label | None:
        """One corner is on the line. It keeps clear of the `obstacles` first, and lies on few of the `lines`."""
        half = np.array([pen.measure(level.label, SIZE) / 2 + PADDING, LABEL_HEIGHT / 2])
        along = _sampled(level.lines)
        dots = np.repeat(along, 4, axis=0)
        middles = dots + half * np.tile([(1, 1), (1, -1), (-1, 1), (-1, -1)], (len(along), 1))
        room = self.plot.grown(-PADDING)
        is_inside = (abs(middles - (room.x, room.y)) + half < (room.width / 2, room.height / 2)).all(1)
        for label in self.labels:
            _, _, *size = label.box
            is_inside &= _clearance(middles, half + np.divide(size, 2), np.array([(label.box.x, label.box.y)])) > 0
        if not is_inside.any():
            return None
        dots = dots[is_inside]
        middles = middles[is_inside]
        merit = np.minimum(_clearance(middles, half, obstacles), ENOUGH_ROOM)
        merit += np.minimum(_clearance(middles, half, lines), 0)
        plates = np.hstack([middles, np.broadcast_to(half, middles.shape)])
        hidden = (gaps_between(plates, self.inked) < 0).sum(1)
        best = np.lexsort((-merit, hidden))[0]
        return Label(level.label, Box.centred(*middles[best], *2 * half), dots[best])

    def draw_lines(self, pen: Pen, traced: float) -> None:
        """Draw the share `traced` of each line's length, with `pen`."""
        lines = [first_part(line, traced) for level in self.levels for line in level.lines]
        pen.faded(LINE_OPACITY).lines(lines, pen.theme.text, LINE_WIDTH)

    def draw_labels(self, pen: Pen) -> None:
        """Draw the labels with `pen`."""
        for text, box, dot in self.labels:
            draw_plate(pen, box)
            pen.text(text, box.x, box.y, SIZE, align=0.5)
            pen.dot(dot, DOT, pen.theme.text)


def _sampled(lines: list[np.ndarray]) -> np.ndarray:
    """Points along `lines`, and never so many that comparing them all would be slow."""
    points = np.vstack([np.zeros((0, 2)), *(resample(line, STRIDE) for line in lines)])
    return points[:: 1 + len(points) // MOST_SAMPLES]


def _clearance(middles: np.ndarray, half: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How far each box, given by its middle and `half` its size, is from the nearest of `points`: below 0 if on it."""
    return (abs(middles[:, None] - points) - half).max(2).min(1)
