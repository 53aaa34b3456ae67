"""How the creases and the pieces of a ReLU network look. Each layer has one colour in every picture."""

from xorjax.recipe.theme import Colour, Theme, mix

PIECE_STRENGTHS = (0.2, 0.09, 0.31, 0.14, 0.25, 0.05, 0.36)  # of a layer's colour, for one cut after another


def crease_colour(theme: Theme, layer: int) -> Colour:
    """The colour of the creases of the hidden `layer` at this index, in `theme`."""
    return theme.unit(layer)


def piece_colour(theme: Theme, layer: int, cut: int) -> Colour:
    """The colour of the pieces which the `cut` at this index adds, in a hidden `layer` and a `theme`."""
    return mix(theme.panel, crease_colour(theme, layer), PIECE_STRENGTHS[cut % len(PIECE_STRENGTHS)])
