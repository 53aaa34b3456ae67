"""The units that are shown cutting the plane one at a time."""

import itertools

import numpy as np

from xorjax.geometry.pieces import Cut, Pieces, Unit, layers_on_plane
from xorjax.geometry.polygons import Polygons
from xorjax.model.snapshot import Snapshot

LINES = 3  # that are counted one by one
CANDIDATES = 10  # of the first layer's units, among which those are chosen
JOINED = 1e-7  # of the picture's side, between the two ends of a loop
VISIBLE_BEND = 0.01  # radians
PLAIN_BEND = 0.5  # past which a sharper one is no clearer


def clearest_units(snapshot: Snapshot, extent: np.ndarray) -> list[Unit]:
    """First-layer units of `snapshot` that make many large pieces in `extent`, and a second-layer one that bends."""
    whole = Polygons.rectangle(extent)
    pieces = Pieces(snapshot, whole)
    weights, biases = layers_on_plane(snapshot)[0]

    def merit(units: tuple[int, ...]) -> tuple[int, float]:
        parts = whole
        for unit in units:
            parts = parts.cut(parts.corners @ weights[:, unit] + biases[unit]).polygons
        return len(parts), parts.areas.min()

    seen_first = sorted(pieces.of_layer(0), key=lambda cut: not cut.creases)
    candidates = [cut.unit for cut in seen_first[:CANDIDATES]]
    lines = max(itertools.combinations(candidates, min(LINES, len(candidates))), key=merit)
    bent = max(pieces.of_layer(1), key=lambda cut: np.minimum(_turns(cut, extent)[1], PLAIN_BEND).sum())
    return [*((0, unit) for unit in lines), (1, bent.unit)]


def bends(cut: Cut, extent: np.ndarray) -> np.ndarray:
    """The points at which the creases of `cut` can be seen to bend, in a picture of `extent`."""
    points, angles = _turns(cut, extent)
    return points[angles > VISIBLE_BEND]


def _turns(cut: Cut, extent: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The joints of its creases, and the angle by which each turns."""
    points = [np.zeros((0, 2))]
    angles = [np.zeros(0)]
    for line in cut.creases:
        if len(line) > 2 and np.allclose(line[0], line[-1], rtol=0, atol=JOINED * np.ptp(extent, axis=1)):
            line = np.vstack([line, line[1]])  # a loop has a joint where it starts, too
        steps = np.diff(line, axis=0) / np.ptp(extent, axis=1) @ (1, 1j)
        points.append(line[1:-1])
        angles.append(abs(np.angle(steps[1:] * steps[:-1].conj())))
    return np.vstack(points), np.concatenate(angles)
