"""What a model predicts over the plane: its colours and its boundary."""

from functools import cached_property, lru_cache

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.model.network import COLLAPSED, TIE
from xorjax.model.snapshot import Snapshot
from xorjax.stage.pen import Pen
from xorjax.stage.tween import ease
from xorjax.theme import Colour, Theme
from xorjax.views.axes import Axes

SHADES = 256
CELL = 3.4  # device pixels between the field's samples
GRID_WORK = 150_000_000  # grid points times parameters, for each frame
GRID_VALUES = 1_200_000  # grid points times units: past this, they no longer fit in the cache
CLEAR_SCORE = 0.14  # a boundary fades out as the largest score falls from this to a tie


def pack(colours: np.ndarray) -> np.ndarray:
    """RGB from 0 to 1 as opaque packed pixels."""
    rgba = np.full((*colours.shape[:-1], 4), 255, np.uint8)
    rgba[..., :3] = np.round(255 * colours)
    return rgba.view("<u4")[..., 0]


@lru_cache(maxsize=64)
def ramps(ground: Colour, colours: tuple[Colour, ...], strength: float) -> np.ndarray:
    """SHADES packed pixels from `ground` towards each colour, end to end."""
    shares = strength * np.linspace(0, 1, SHADES)[:, None]
    return pack(np.concatenate([ground + shares * np.subtract(colour, ground) for colour in colours]))


def blend(start: np.ndarray, end: np.ndarray, share: float) -> np.ndarray:
    """Between two arrays of packed pixels. A single pixel stands for a flat colour."""
    if share <= 0 or share >= 1:
        return end if share >= 1 else start if start.ndim else np.full((2, 2), start)
    first, second = (
        np.ascontiguousarray(pixels)[..., None].view(np.uint8).astype(np.uint16) for pixels in (start, end)
    )
    weight = round(256 * share)
    return ((first * (256 - weight) + second * weight) >> 8).astype(np.uint8).view("<u4")[..., 0]


def leads(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The class that wins at each point, and by how much."""
    if len(scores) == 1:
        return (scores[0] > 0).view(np.uint8), abs(scores[0])
    winner, best, second = np.zeros(scores.shape[1:], np.uint8), scores[0], np.full_like(scores[0], -np.inf)
    for index, score in enumerate(scores[1:], 1):
        winner[score > best] = index
        best, second = np.maximum(best, score), np.maximum(second, np.minimum(best, score))
    return winner, best - second


def shades(standing: tuple[np.ndarray, np.ndarray], loss: str) -> np.ndarray:
    """Each point's place on the `ramps` of the classes, or -1 where its score is undefined."""
    winner, lead = standing
    sureness = np.tanh(lead * (0.5 if loss == "cross-entropy" else 1.5))  # 2p - 1, for a probability
    undefined = np.isnan(sureness)
    sureness[undefined] = 0
    shade = (sureness * (SHADES - 0.01)).astype(np.int16) + winner.astype(np.int16) * SHADES
    shade[undefined] = -1
    return shade


def paint(shade: np.ndarray, theme: Theme, *, lit: bool = False) -> np.ndarray:
    """Packed pixels: the winning class's colour, fading to the panel's where the model is unsure.

    A sheet that is to be `lit` starts stronger, and stands out from the background even where unsure.
    """
    return _class_ramps(theme, lit).take(shade)


@lru_cache(maxsize=8)
def _class_ramps(theme: Theme, lit: bool) -> np.ndarray:
    ground, strength = (theme.sheet, 1.2 * theme.tint) if lit else (theme.panel, theme.tint)
    return np.append(ramps(ground, theme.classes, strength), pack(np.array(theme.background)))


class Field:
    """A snapshot's scores on a grid. Each part is computed once, whichever panels ask for it."""

    def __init__(self, snapshot: Snapshot, cells: int, theme: Theme) -> None:
        self.snapshot, self.cells, self.theme = snapshot, cells, theme
        self.scores = snapshot.on_grid(cells)[-1]

    @cached_property
    def leads(self) -> tuple[np.ndarray, np.ndarray]:
        return leads(self.scores)

    @cached_property
    def shades(self) -> np.ndarray:
        """With row 0 at the top, as in an image."""
        return shades(self.leads, self.snapshot.model.loss)[::-1]

    @cached_property
    def pixels(self) -> np.ndarray:
        return paint(self.shades, self.theme)

    @cached_property
    def presence(self) -> float:
        """How much of a boundary there is to draw: none at w = 0, where rounding would throw it about."""
        largest = np.fmax.reduce(self.leads[1], axis=None, initial=0)
        return float(ease((largest - COLLAPSED) / CLEAR_SCORE))

    @cached_property
    def boundary(self) -> list[np.ndarray]:
        """Polylines in the data's units."""
        if not self.presence:
            return []
        # A whole region of ties, as dead ReLUs leave, has no zero to follow. Its edge is steady.
        level = TIE if np.count_nonzero(self.leads[1] < TIE) > 0.03 * self.cells**2 else 0
        model = self.snapshot.model  # a thumbnail, or a long smooth polynomial, is right without a second look
        refined = self.cells > 48 and (bool(model.hidden) or len(model.features) < 9)
        extent, lines = model.data.extent, []
        if model.plain_inputs and not model.hidden and len(self.scores) == 1:  # a line: its corners tell it exactly
            return zero_lines(self.scores[0, :: self.cells - 1, :: self.cells - 1] - level, extent)
        for index in range(len(self.scores)):

            def exact(points: np.ndarray, index: int = index) -> np.ndarray:
                return advantage(self.snapshot.on_plane(points)[-1], index) - level

            lines += zero_lines(advantage(self.scores, index) - level, extent, exact if refined else None)
        return lines

    def draw(self, pen: Pen, axes: Axes) -> None:
        if pen.visible:
            pen.image(self.pixels, axes.box, samples=True)

    def draw_boundary(self, pen: Pen, axes: Axes, width: float = 5) -> None:
        if pen.visible:
            pen.within(axes.box).faded(self.presence).lines(
                [axes(line) for line in self.boundary], self.theme.text, width
            )


def advantage(scores: np.ndarray, index: int) -> np.ndarray:
    """Zero on the edge of one class's region."""
    return scores[0] if len(scores) == 1 else scores[index] - np.delete(scores, index, axis=0).max(0)


_field = lru_cache(maxsize=128)(Field)


def field_of(snapshot: Snapshot, pen: Pen, side: float) -> Field:
    """The field for a panel `side` design pixels wide."""
    model = snapshot.model
    affordable = max(64, min(GRID_WORK / model.parameters, GRID_VALUES / sum(model.sizes)) ** 0.5)
    return _field(snapshot, int(max(24, min(side * pen.density / CELL, 400, affordable))), pen.theme)
