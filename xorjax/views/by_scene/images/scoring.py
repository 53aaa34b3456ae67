"""A linear model's templates, laid over a picture to make its scores."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import window
from xorjax.views.by_scene.images.pair import draw_label, pair_of_tiles
from xorjax.views.charts.pictures import as_images
from xorjax.views.charts.templates import LABEL_HEIGHT, Templates, weight_images
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.pixels import draw_pixels, evened, sign_colours, signed, tinted
from xorjax.views.parts.plate import draw_plate
from xorjax.words.text import decimal

PLACES = 1  # decimals
SEE_THROUGH = 0.6  # a template's opacity while it lies over the picture
COUNTS_FOR, COUNTS_AGAINST, BIAS, SCORE = range(4)  # the lines of the working

# Against the side of a tile.
LINE_PITCH = 0.18
NUMBER_SIZE = 0.11
NAME_SIZE = 0.065
INDENT = 0.1

# In design pixels.
RING_INSET = 5  # so that a pointer keeps between the tiles
SCORE_SIZE = 44
SCORE_PLATE = (132, 58)


class ScoreParts(NamedTuple):
    """A class's score for one picture, in parts that are rounded, so that the sum is true as written."""

    counts_for: float
    counts_against: float
    bias: float

    @property
    def score(self) -> float:
        return round(sum(self), PLACES)


def products(snapshot: Snapshot, row: int) -> np.ndarray:
    """Each weight of the linear model in `snapshot` times its input from a `row` of the data: an image per output."""
    model = snapshot.model
    return weight_images(snapshot, range(model.data.outputs)) * as_images(model.encoded[:, row])


def workings(snapshot: Snapshot, row: int) -> list[ScoreParts]:
    """How each output of the linear model in `snapshot` scores a `row` of the data."""
    _, biases = snapshot.layers[0]
    parts = [(each.clip(min=0).sum(), each.clip(max=0).sum()) for each in products(snapshot, row)]
    return [ScoreParts(*(round(float(part), PLACES) for part in (*signs, bias))) for signs, bias in zip(parts, biases)]


def _multiplied(snapshot: Snapshot, row: int, share: float) -> np.ndarray:
    """Each output's image, for `signed`: a `share` of the way from its weights to their products with a `row`."""
    templates = evened(weight_images(snapshot, range(snapshot.model.data.outputs)))
    if not share:
        return templates
    return templates + share * (evened(products(snapshot, row), together=True) - templates)


class LaidTemplate(LiveView):
    """A picture beside one template, which slides over it. The sum of their products is worked out in its place.

    Args:
        clock: The training step to show.
        row: The picture's, in the data.
        output: The template's index.
        name: That of its class.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes, and `run` for the linear model's.
    """

    dealt = Share(1, "the share of the template's weights that show, in reading order")
    laid = Share(0, "how far it has slid over the picture")
    multiplied = Share(0, "how far each weight has turned into its product with the pixel under it")
    worked = Share(0, "how strongly the names in the working show")
    totalled = Share(0, "how strongly the bias and the score show")

    def __init__(self, clock: Clock, row: int, output: int, name: Writing, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.row = row
        self.output = output
        self.class_name = name
        self.picture, self.beside = pair_of_tiles(self.box)
        self._pixels = tinted(as_images(self.data.x[row]), self.theme, self.theme.text)

    @property
    def main_area(self) -> Box:
        return self.beside

    def product(self) -> Anchor:
        """An anchor around the picture, whose copy is the image of the products."""
        return self.anchor(lambda: self.picture, lambda pen: self._draw_values(pen, self._values(), self.picture))

    def sums(self) -> list[tuple[Anchor, Anchor]]:
        """Two journeys: of the products above zero into their sum, and of those below zero into theirs."""
        return [
            (
                self.anchor(lambda: self.picture, partial(self._draw_one_sign, sign)),
                self.anchor(partial(self._number_box, line), partial(self._write_number, line)),
            )
            for line, sign in [(COUNTS_FOR, 1), (COUNTS_AGAINST, -1)]
        ]

    def _values(self) -> np.ndarray:
        return _multiplied(self.clock.snapshot(self.run), self.row, self.multiplied)[self.output]

    def _draw_values(self, pen: Pen, values: np.ndarray, tile: Box) -> None:
        draw_pixels(pen, signed(values, self.theme), tile)

    def _draw_one_sign(self, sign: int, pen: Pen) -> None:
        values = self._values()
        pixels = np.where(sign * values > 0, signed(values, self.theme), np.uint32(0))
        pen.image(pixels, self.picture, opaque=False, smooth=False)

    def draw(self, pen: Pen) -> None:
        label = self.words.label
        draw_pixels(pen, self._pixels, self.picture)
        values = self._values()
        values[np.arange(values.size).reshape(values.shape) >= self.dealt * values.size] = 0
        veiled = self.laid * (1 - self.multiplied)
        tile = self.beside.towards(self.picture, self.laid)
        self._draw_values(pen.faded(1 - veiled * (1 - SEE_THROUGH)), values, tile)

        apart = pen.faded(1 - window(0, 0.4, self.laid))
        draw_label(apart, label("original"), self.picture)
        draw_label(apart, label("weights", name=self.class_name), self.beside)
        draw_label(pen.faded(self.multiplied), label("products"), self.picture)
        if self.worked:
            self._draw_working(pen.faded(self.worked))

    def _line(self, line: int) -> Box:
        side = self.beside.width
        y = self.beside.y + LINE_PITCH * side * (line - SCORE / 2)
        return Box.centred(self.beside.x, y, side * (1 - 2 * INDENT), LINE_PITCH * side)

    def _number_box(self, line: int) -> Box:
        box = self._line(line)
        return box.inset(left=box.width - self.pen.measure(self._number(line), self._size(NUMBER_SIZE)))

    def _size(self, share: float) -> int:
        return round(share * self.beside.width)

    def _number(self, line: int) -> str:
        working = workings(self.clock.snapshot(self.run), self.row)[self.output]
        return decimal([*working, working.score][line], PLACES, signed=True)

    def _write_number(self, line: int, pen: Pen) -> None:
        box = self._line(line)
        colour = [*sign_colours(self.theme), self.theme.muted, self.theme.text][line]
        pen.text(self._number(line), box.right, box.y, self._size(NUMBER_SIZE), colour, align=1)

    def _draw_working(self, pen: Pen) -> None:
        for line, name in enumerate(["counts_for", "counts_against", "bias", "score"]):
            ink = pen if line < BIAS else pen.faded(self.totalled)
            box = self._line(line)
            ink.text(self.words.label(name), box.left, box.y, self._size(NAME_SIZE), fit=box.width / 2)
            self._write_number(line, ink)
        pen.faded(self.totalled).line(self._line(SCORE).corners[:2], self.theme.muted)


class ScoredTemplates(Templates):
    """A linear model's templates, which can all be laid over one picture and show their scores.

    Args:
        clock: The training step to show.
        run: The linear model's.
        heading: The line above the images.
        box: Its size and its place from the frame's centre, in design pixels.
        labels: One below each image.
        row: The picture's, in the data.
        **attributes: First values of its declared attributes.
    """

    multiplied = Share(0, "how far each weight has turned into its product with the picture's pixel")
    scored = Share(0, "the share of the scores that show")

    def __init__(
        self, clock: Clock, run: Run, heading: Writing, box: Box, labels: Sequence[Writing], row: int, **attributes: Any
    ) -> None:
        super().__init__(clock, run, heading, box, labels=labels, **attributes)
        self.row = row

    def winner(self) -> Anchor:
        """An anchor around the template that gives the picture the highest score after training."""
        tile = self.tiles[int(self.run.final.scores(self.data.x[self.row]).argmax())]
        return self.anchor(lambda: tile.inset(bottom=-LABEL_HEIGHT).grown(-RING_INSET))

    def values(self) -> np.ndarray:
        return _multiplied(self.clock.snapshot(self.run), self.row, self.multiplied)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if not self.scored:
            return
        width, height = SCORE_PLATE
        for place, (working, tile) in enumerate(zip(workings(self.clock.snapshot(self.run), self.row), self.tiles)):
            ink = pen.faded(self.scored * len(self.tiles) - place)
            plate = Box(tile.x - width / 2, tile.bottom - height, width, height)
            draw_plate(ink, plate)
            ink.text(
                decimal(working.score, PLACES, signed=True), plate.x, plate.y, SCORE_SIZE, align=0.5, weight=MEDIUM
            )
