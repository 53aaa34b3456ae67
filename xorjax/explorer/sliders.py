"""Setting weights by hand.

A slider's thumb and its number are both in the user's units. With standardised features, a first layer's bias would
have to cancel each weight times a large mean, so its slider sets the unit's score at that mean instead.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from xorjax.explorer.option_text import as_text
from xorjax.model import network
from xorjax.model.model import Model
from xorjax.model.snapshot import Snapshot
from xorjax.views.parts.notation import input_name, notation, symbol
from xorjax.words.symbols import in_notation
from xorjax.words.text import Text, plain, short

MOST_SLIDERS = 80
NOTCH = 0.05  # the most that one press of an arrow key moves a weight, as trained
WEIGHT_DIGITS = 4
SCALED_WEIGHT_DIGITS = 12  # in the user's units, a bias may have to cancel a large offset


class Slider(NamedTuple):
    """Which weight it moves.

    Args:
        group: The unit that the weight belongs to, if there are several.
        label: What the weight multiplies.
        place: Its index among the flat weights.
        spread: The weight as trained is so many times the slider's value.
    """

    group: str
    label: str
    place: int
    spread: float

    def for_page(self, snapshot: Snapshot, reach: float) -> dict[str, str | float]:
        """How it stands for `snapshot`, if it spans weights of this `reach`, as trained."""
        value = float(snapshot.flat[self.place]) / self.spread
        notch = _round_number_under(NOTCH / self.spread)
        end = float(f"{math.ceil(round(reach / self.spread / notch, 6)) * notch:.12g}")
        text = short(float(f"{value:.3g}"))
        return {"group": self.group, "label": self.label, "value": value, "text": text, "reach": end, "notch": notch}


def sliders_of(model: Model) -> list[Slider]:
    """One for each weight of `model`, in the order of --weights, or none if there would be too many."""
    return list(_sliders(model)) if model.parameters <= MOST_SLIDERS else []


def _sliders(model: Model) -> Iterator[Slider]:
    _, spreads = model.scaling
    for depth, (weights, biases) in enumerate(network.unflatten(np.arange(model.parameters), model.sizes)):
        is_first = depth == 0
        labels = _feature_labels(model) if is_first else [_plain((symbol("h", i + 1),)) for i in range(len(weights))]
        bias_label = "score at the mean" if is_first and model.scaled else "bias"
        for unit, bias in enumerate(biases):
            group = _unit_name(model, depth, unit)
            for source, label in enumerate(labels):
                yield Slider(group, label, int(weights[source, unit]), float(spreads[source]) if is_first else 1)
            yield Slider(group, bias_label, int(bias), 1)


def _feature_labels(model: Model) -> list[str]:
    if model.plain_inputs:
        return [_plain(input_name(model.data, index)) for index in range(model.data.inputs)]
    return [_plain((notation(feature),)) for feature in model.features]


def _plain(text: Text) -> str:
    return plain(in_notation(text))


def _unit_name(model: Model, depth: int, unit: int) -> str:
    if depth < len(model.hidden):
        layer = f"Layer {depth + 1}, unit" if len(model.hidden) > 1 else "Unit"
        return f"{layer} {_plain((symbol('h', unit + 1),))}"
    if model.data.outputs > 1:
        return model.data.classes[unit]
    return "Output" if model.hidden else ""


def _round_number_under(limit: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `limit`."""
    power = math.floor(math.log10(limit))
    candidates = [float(f"{digit}e{exponent}") for digit in (1, 2, 5) for exponent in (power - 1, power)]
    return max(each for each in candidates if each <= limit)


def weights_text(snapshot: Snapshot, values: Mapping[int, float]) -> str:
    """The weights of `snapshot` as --weights takes them, with new `values`, as trained, at some flat indices."""
    flat = snapshot.flat.copy()
    for place, value in values.items():
        flat[place] = value
    by_unit = np.concatenate([np.vstack(layer).T.ravel() for layer in Snapshot(snapshot.model, flat).weights])
    digits = SCALED_WEIGHT_DIGITS if snapshot.model.scaled else WEIGHT_DIGITS
    return as_text("weights", tuple(float(f"{value:.{digits}g}") for value in by_unit))
