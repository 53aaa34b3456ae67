"""How the creases and the pieces of a ReLU network look. Each layer has one colour in every picture."""

import numpy as np

from xorjax.recipe.theme import Colour, Theme, mix

PIECE_STRENGTHS = (0.2, 0.09, 0.31, 0.14, 0.25, 0.05, 0.36)  # of a layer's colour, for one cut after another


def crease_colour(theme: Theme, layer: int) -> Colour:
    """That of the hidden `layer` at this index, in `theme`."""
    return theme.unit(layer)


def piece_colour(theme: Theme, layer: int, cut: int) -> Colour:
    """That of the pieces which the `cut` at this index adds, in a hidden `layer` and a `theme`."""
    return mix(theme.panel, crease_colour(theme, layer), PIECE_STRENGTHS[cut % len(PIECE_STRENGTHS)])


def traced(line: np.ndarray, share: float) -> np.ndarray:
    """The first `share` of the length of a polyline, `line`."""
    if share in (0, 1):
        return line if share else line[:0]
    lengths = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
    reach = share * lengths[-1]
    tip = [np.interp(reach, lengths, values) for values in line.T]
    return np.vstack([line[lengths < reach], tip])
