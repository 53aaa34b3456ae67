"""How a network's size bears on its flat pieces, and the wide network that matches a deep one."""

from xorjax.model.model import Model


def most_pieces(lines: int) -> int:
    """The most pieces into which so many straight `lines` can cut a plane."""
    return 1 + lines + lines * (lines - 1) // 2


def matching_width(model: Model) -> int:
    """The width of the single hidden layer with which a network has most nearly the parameters of `model`."""
    inputs, *_, outputs = model.sizes
    for_each_unit = inputs + 1 + outputs
    return round((model.parameters - outputs) / for_each_unit)
