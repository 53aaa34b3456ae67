"""Scores and other values as packed pixels."""

from functools import lru_cache

import numpy as np

from xorjax.model.losses import Loss
from xorjax.recipe.theme import Colour, Theme

SHADES = 256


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


def shades(standing: tuple[np.ndarray, np.ndarray], loss: Loss) -> np.ndarray:
    """Each point's place on the `ramps` of the classes, or -1 where its score is undefined."""
    winner, lead = standing
    sureness = np.tanh(lead * (0.5 if loss.gives_probability else 1.5))  # 2p - 1, for a probability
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
