"""Scores and other values as packed pixels: RGBA, a byte each, in one 32-bit number."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.model.losses import Loss
from xorjax.model.network import COLLAPSED
from xorjax.paint.colours import ramp
from xorjax.recipe.theme import Colour, Theme
from xorjax.stage.tween import ease

SHADES = 256  # in the ramp of one colour
UNDEFINED = -1  # the shade where a score is not a number: the last pixel, after all the ramps
PROBABILITY_STEEPNESS = 0.5  # tanh(z / 2) is 2p - 1
SCORE_STEEPNESS = 1.5  # a score that aims at ±1 is then nearly full in colour there
CLEAR_LEAD = 0.14  # a boundary fades out as the largest lead falls from this to a tie
LIT_STRENGTH = 1.38  # against a flat field's, since shade takes some away


class Leads(NamedTuple):
    """At each point, the class that wins and by how much."""

    winner: np.ndarray
    margin: np.ndarray


def pack(colours: np.ndarray) -> np.ndarray:
    """RGB `colours`, from 0 to 1, as opaque packed pixels."""
    rgba = np.full((*colours.shape[:-1], 4), 255, np.uint8)
    rgba[..., :3] = np.round(255 * colours)
    return rgba.view("<u4")[..., 0]


@lru_cache(maxsize=64)
def ramps(ground: Colour, colours: tuple[Colour, ...], strength: float) -> np.ndarray:
    """SHADES packed pixels from `ground` to `strength` of the way towards each of `colours`, end to end."""
    shares = strength * np.linspace(0, 1, SHADES)
    return pack(np.concatenate([ramp(ground, colour, shares) for colour in colours]))


def blend(start: np.ndarray, end: np.ndarray, share: float) -> np.ndarray:
    """Packed pixels, `share` of the way from `start` to `end`. A single pixel as `start` stands for a flat colour."""
    if share >= 1:
        return end
    if share <= 0:
        return start if start.ndim else np.full((2, 2), start)
    weight = round(256 * share)  # in whole numbers, which is faster
    mixed = (_channels(start) * (256 - weight) + _channels(end) * weight) >> 8
    return mixed.astype(np.uint8).view("<u4")[..., 0]


def _channels(pixels: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(pixels)[..., None].view(np.uint8).astype(np.uint16)


def leads(scores: np.ndarray) -> Leads:
    """Who leads at each point of `scores`, which are (outputs, ...)."""
    if len(scores) == 1:
        return Leads((scores[0] > 0).view(np.uint8), abs(scores[0]))
    best = scores[0]
    second = np.full_like(best, -np.inf)
    winner = np.zeros(best.shape, np.uint8)
    for index, score in enumerate(scores[1:], 1):
        winner[score > best] = index
        second = np.maximum(second, np.minimum(best, score))
        best = np.maximum(best, score)
    return Leads(winner, best - second)


def boundary_presence(largest_lead: float, clear_lead: float = CLEAR_LEAD) -> float:
    """How much of a boundary to draw, from 0 to 1: none at w = 0, where rounding would throw it about.

    Args:
        largest_lead: The most by which any class leads in the picture.
        clear_lead: The lead from which it shows in full.
    """
    return float(ease((largest_lead - COLLAPSED) / clear_lead))


def shades(standing: Leads, loss: Loss) -> np.ndarray:
    """Each point's place on the `ramps` of the classes, or UNDEFINED.

    Args:
        standing: Who leads at each point.
        loss: The model's, which says what a score means.
    """
    steepness = PROBABILITY_STEEPNESS if loss.gives_probability else SCORE_STEEPNESS / loss.aim
    sureness = np.tanh(standing.margin * steepness)
    undefined = np.isnan(sureness)
    sureness[undefined] = 0
    along_ramp = (sureness * (SHADES - 0.01)).astype(np.int16)  # certainty stops just short of the next ramp
    shade = along_ramp + standing.winner.astype(np.int16) * SHADES
    shade[undefined] = UNDEFINED
    return shade


def paint(shade: np.ndarray, theme: Theme, *, lit: bool = False) -> np.ndarray:
    """Packed pixels: the winning class's colour, fading to the panel's where the model is unsure.

    Args:
        shade: What `shades` gave.
        theme: Gives the colours.
        lit: For a sheet in 3D, which starts stronger, and stands out from the background even where unsure.
    """
    return _class_ramps(theme, lit).take(shade)


def sure_colour(theme: Theme, index: int) -> Colour:
    """The field's colour in `theme`, where the model is sure of the class at `index`."""
    pixel = int(_class_ramps(theme, False)[(index + 1) * SHADES - 1])
    red, green, blue, _ = pixel.to_bytes(4, "little")
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=8)
def _class_ramps(theme: Theme, lit: bool) -> np.ndarray:
    ground = theme.sheet if lit else theme.panel
    strength = LIT_STRENGTH * theme.tint if lit else theme.tint
    return np.append(ramps(ground, theme.classes, strength), pack(np.array(theme.background)))
