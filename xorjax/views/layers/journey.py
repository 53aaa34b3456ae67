"""One point's numbers at each stage of a network, which are true as they are rounded."""

from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.theme import Colour, Theme
from xorjax.views.layers.numerals import as_read, as_written, upright
from xorjax.views.parts.points import sampled_rows
from xorjax.views.parts.rounding import rounded, written
from xorjax.words.text import Math

MOST_WRITTEN = 3  # of a layer's numbers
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
    def count(self) -> int:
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
    """That of the point, of those that `snapshot` gets right, which its last hidden layer presses least to a wall."""
    data = snapshot.model.data
    rows = sampled_rows(data)
    hidden = snapshot.activations(data.x[rows])[-1]
    from_walls = np.minimum(hidden - hidden.min(0), hidden.max(0) - hidden)
    clearance = np.sqrt(from_walls).sum(1)  # some room on every side counts for more than much on one
    row = int(rows[np.lexsort([clearance, data.in_training[rows], snapshot.credit[rows]])[-1]])
    return Journey(row, _stations(snapshot, np.array([rounded(column)[row] for column in data.x.T])))


def _stations(snapshot: Snapshot, inputs: np.ndarray) -> list[Station]:
    """Each is worked out from the one before, as that is written."""
    model = snapshot.model
    stations = [Station("x", list(map(written, inputs)))]
    values = model.encode(inputs[None])
    *hidden_layers, last_layer = snapshot.layers
    for layer in hidden_layers:
        sums = as_read(network.affine(layer, values))
        values = as_read(model.activation_function(sums))
        stations.append(Station("a", _written(sums), of_units=True, weights=layer[0]))
        stations.append(Station("h", _written(values), of_units=True))
    return [*stations, Station("z", _written(network.affine(last_layer, values)), weights=last_layer[0])]


def _written(values: np.ndarray) -> list[str]:
    return [as_written(value) for value in values.flat]
