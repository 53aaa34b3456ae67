"""Hidden units in the input plane: the line of each, where its input to the activation is zero."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.model import hidden_units, network
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Numbers
from xorjax.stage.mixer import Mixer
from xorjax.views.planes.input_space import InputSpace

CELLS = 56


@lru_cache(maxsize=4)
def unit_grids(snapshot: Snapshot, cells: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each hidden layer, its units before and after the activation: (units, rows, columns)."""
    outputs = snapshot.on_grid(cells)
    before = (network.affine(layer, values.reshape(len(values), -1)) for layer, values in zip(snapshot.layers, outputs))
    return [(inner.reshape(after.shape), after) for inner, after in zip(before, outputs[1:-1])]


@lru_cache(maxsize=64)
def unit_line(snapshot: Snapshot, layer: int, unit: int) -> list[np.ndarray]:
    """Straight in the first hidden layer, and bent in later ones."""
    straight = layer == 0 and snapshot.model.plain_inputs  # the four corners then tell it exactly
    return zero_lines(unit_grids(snapshot, 2 if straight else CELLS)[layer][0][unit], snapshot.model.data.extent)


class UnitPlane(InputSpace):
    """The output, with the lines of the last hidden layer's `units`. `lines` holds how strongly each shows."""

    clock: Mixer
    lines = Numbers(lambda view: np.ones(len(view.units)), "how strongly each line shows")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)

    def draw_under(self, pen: Pen) -> None:
        snapshot, layer = self.clock.unmixed(), len(self.model.hidden) - 1
        dead = hidden_units.dead(snapshot)
        for place, (unit, strength) in enumerate(zip(self.units, self.lines)):
            if strength and not dead[unit]:
                lines = [self.axes(line) for line in unit_line(snapshot, layer, unit)]
                pen.faded(strength).lines(lines, self.theme.unit(place), 3, dash=(11, 10))
