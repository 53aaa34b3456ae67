"""Colours mixed as the eye sees them, in Björn Ottosson's OKLab. Orange that is dimmed in sRGB turns brown."""

from functools import lru_cache

import numpy as np

from xorjax.recipe.theme import Colour

TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
HALVINGS = 14  # in the search for the strongest colour that a screen can show

# A dark orange only looks orange if it is redder than a bright one.
ORANGE = 68  # degrees of hue
ORANGE_SPREAD = 32
REDDENING = 48  # degrees, for each unit of lightness lost

# How soon a ramp takes on its colour's chroma. Dark colours need more of it than pale ones.
EAGERNESS_ON_DARK = 2.6
EAGERNESS_ON_LIGHT = 1.2
ORANGES_EXTRA = 0.5


def to_oklab(colours: np.ndarray | Colour) -> np.ndarray:
    """Lightness, a and b of sRGB `colours`, which are (..., 3) from 0 to 1."""
    rgb = np.asarray(colours, float)
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.cbrt(linear @ TO_CONES.T) @ TO_LAB.T


def from_oklab(lab: np.ndarray) -> np.ndarray:
    """sRGB for `lab`, (..., 3). A colour that no screen can show keeps its lightness and hue, and loses chroma."""
    kept = np.zeros((*lab.shape[:-1], 1))
    for halving in range(HALVINGS):
        more = np.minimum(kept + 0.5**halving, 1)
        linear = _linear(lab, more)
        can_be_shown = (abs(linear - 0.5) <= 0.5 + 1e-6).all(-1, keepdims=True)
        kept = np.where(can_be_shown, more, kept)
    linear = _linear(lab, kept).clip(0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def _linear(lab: np.ndarray, chroma_kept: np.ndarray) -> np.ndarray:
    paler = np.concatenate([lab[..., :1], chroma_kept * lab[..., 1:]], -1)
    return (paler @ np.linalg.inv(TO_LAB).T) ** 3 @ np.linalg.inv(TO_CONES).T


def ramp(ground: Colour, colour: Colour, shares: np.ndarray) -> np.ndarray:
    """The sRGB colours that lie `shares` of the way from `ground` to `colour`, in even steps of lightness."""
    ground_lightness, *ground_tint = to_oklab(ground)
    lightness, a, b = to_oklab(colour)
    lightnesses = ground_lightness + shares * (lightness - ground_lightness)

    hue = np.degrees(np.arctan2(b, a))
    orangeness = np.exp(-(((hue - ORANGE) / ORANGE_SPREAD) ** 2))
    hues = np.radians(hue - REDDENING * orangeness * np.maximum(lightness - lightnesses, 0))
    tints = np.hypot(a, b) * np.column_stack([np.cos(hues), np.sin(hues)])

    on_dark = ground_lightness < lightness
    eagerness = EAGERNESS_ON_DARK + ORANGES_EXTRA * orangeness if on_dark else EAGERNESS_ON_LIGHT
    of_ground = (1 - shares[:, None]) ** eagerness
    return from_oklab(np.column_stack([lightnesses, of_ground * ground_tint + (1 - of_ground) * tints]))


@lru_cache(maxsize=256)
def lightened(colour: Colour, least: float) -> Colour:
    """`colour` with its hue kept, and its lightness raised to at `least` so much, from 0 to 1."""
    lightness, a, b = to_oklab(colour)
    if lightness >= least:
        return colour
    red, green, blue = from_oklab(np.array([least, a, b])).tolist()
    return red, green, blue
