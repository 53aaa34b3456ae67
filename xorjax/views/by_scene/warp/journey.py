"""One point's numbers at each stage of a network, which are true as they are rounded."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from xorjax.data.sampling import sampled_rows
from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.theme import Colour, Theme
from xorjax.views.parts.notation import upright
from xorjax.views.parts.rounding import rounded, rounded_weights, weight_text, written
from xorjax.words.text import Math

MOST_WRITTEN = 3  # of a layer's numbers
PLAIN_CHANGE = 0.3  # an activation that changes a number by so much is seen to act
AND_SO_ON = Math("dots.h.c", "⋯")


class Station(NamedTuple):
    """The point at one stage.

    Args:
        letter: The name of its coordinates there.
        numbers: Those coordinates as they are written.
        of_units: Whether they belong to hidden units, and so have their colours.
        weights: For weighted sums, those that lead here: (the numbers before, these numbers).
    """

    letter: str
    numbers: list[str]
    of_units: bool = False
    weights: np.ndarray | None = None

    @property
    def shown(self) -> int:
        """How many of its numbers are written."""
        return min(len(self.numbers), MOST_WRITTEN)

    def entries(self, theme: Theme) -> list[tuple[Math, Colour]]:
        """Those numbers with their colours in `theme`, and then dots if there are more."""
        entries = [
            (upright(number), theme.unit(index) if self.of_units else theme.text)
            for index, number in enumerate(self.numbers[:MOST_WRITTEN])
        ]
        return [*entries, (AND_SO_ON, theme.muted)] if len(self.numbers) > MOST_WRITTEN else entries


class Journey(NamedTuple):
    """A point's way through a network.

    Args:
        row: Its place in the data.
        stations: One for each stage of a `Warp`, and then one for the score.
    """

    row: int
    stations: list[Station]


def clearest_journey(snapshot: Snapshot) -> Journey:
    """That of a point which stands apart, which `snapshot` gets right, and which its first activation just bends."""
    data = snapshot.model.data
    rows = sampled_rows(data)
    inputs, hidden, *_ = snapshot.forward(snapshot.model.encoded[:, rows])
    changes = abs(network.affine(snapshot.layers[0], inputs) - hidden)
    from_walls = np.minimum(hidden - hidden.min(1, keepdims=True), hidden.max(1, keepdims=True) - hidden)
    # A little of each in every unit counts for more than much in one.
    clearness = np.sqrt(np.minimum([changes, from_walls], PLAIN_CHANGE)).sum(1).prod(0)
    across = inputs.T / np.maximum(np.ptp(inputs, axis=1), network.TIE)
    _, to_nearest = KDTree(across).query(across, k=2)[0].T  # the very nearest to each is itself
    clearness *= np.sqrt(to_nearest)
    row = int(rows[np.lexsort([clearness, data.in_training[rows], snapshot.credit[rows]])[-1]])
    return Journey(row, _stations(snapshot, np.array([rounded(column)[row] for column in data.x.T])))


def _stations(snapshot: Snapshot, inputs: np.ndarray) -> list[Station]:
    """Each is worked out from the one before, as that is written."""
    model = snapshot.model
    stations = [Station("x", [written(value, grouped=False) for value in inputs])]
    values = model.encode(inputs[None])
    *hidden_layers, last_layer = snapshot.layers
    for layer in hidden_layers:
        sums = rounded_weights(network.affine(layer, values))
        values = rounded_weights(model.activation_function(sums))
        stations.append(Station("a", _written(sums), of_units=True, weights=layer[0]))
        stations.append(Station("h", _written(values), of_units=True))
    return [*stations, Station("z", _written(network.affine(last_layer, values)), weights=last_layer[0])]


def _written(values: np.ndarray) -> list[str]:
    return [weight_text(value) for value in values.flat]
