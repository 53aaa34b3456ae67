"""The flat pieces of a ReLU network, found exactly.

Within a piece, each unit is on or off throughout, so the next layer's sums are linear there. Each of its units then
cuts the piece along a straight line, or misses it, and every piece stays convex.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xorjax import limits
from xorjax.errors import InputError
from xorjax.geometry.polygons import Polygons, Split
from xorjax.model.activations import Activation
from xorjax.model.network import Layers
from xorjax.model.snapshot import Snapshot

JOINT_PLACES = 8  # decimals, of a crease's own size, to which the ends of two of its segments agree

Unit = tuple[int, int]  # its hidden layer, and its index there


@dataclass(frozen=True, eq=False)
class Cut:
    """What one unit does to the pieces that it finds.

    Args:
        layer: The unit's hidden layer, from 0.
        unit: Its index there.
        turn: How many cuts come before it.
        split: The pieces afterwards. The parts that it cuts off are those where it is on.
    """

    layer: int
    unit: int
    turn: int
    split: Split

    @cached_property
    def added(self) -> Polygons:
        """The pieces that it cuts off."""
        pieces = self.split.polygons
        return pieces.chosen(np.arange(len(pieces)) >= len(pieces) - len(self.split.parents))

    @cached_property
    def creases(self) -> list[np.ndarray]:
        """The polylines along which it switches on. There are none if it misses the plane."""
        segments = self.split.segments
        if not len(segments):
            return []
        if self.layer:
            return _chained(segments)
        ends = segments.reshape(-1, 2)
        along = ends @ np.diff(segments, axis=1).sum(0)[0]
        return [ends[[along.argmin(), along.argmax()]]]


class Pieces:
    """A part of the input plane, as each hidden unit of a ReLU network cuts it in turn.

    >>> import xorjax
    >>> run = xorjax.train(data="xor", hidden=2, weights=(1, 1, 0, 1, 1, -1, 1, -2, 0), steps=0)
    >>> Pieces(run.final, Polygons.rectangle(run.data.extent)).counts
    [1, 2, 3]

    Args:
        snapshot: The network. Its features are its inputs, and the pieces are those of its data's plane.
        whole: The part of the plane.
        first: Units that cut before the others of their layer.
    """

    def __init__(self, snapshot: Snapshot, whole: Polygons, first: Sequence[Unit] = ()) -> None:
        self.whole = whole
        self.cuts: list[Cut] = []
        layers = layers_on_plane(snapshot)[:-1]
        for layer, (_, biases) in enumerate(layers):
            leading = [unit for its_layer, unit in first if its_layer == layer]
            order = list(dict.fromkeys([*leading, *range(len(biases))]))
            sums = _sums(layers[: layer + 1], snapshot.model.activation_function, self.final.middles)
            self._cut_by_layer(layer, order, sums)

    def _cut_by_layer(self, layer: int, order: Sequence[int], sums: np.ndarray) -> None:
        origins = np.arange(len(self.final))  # for each piece, the one of the layer before that it lies in
        for unit in order:
            pieces = self.final
            across, up, offset = sums[unit].take(pieces.at_corners(origins), axis=1)
            x, y = pieces.corners.T
            split = pieces.cut(across * x + up * y + offset)
            if len(split.polygons) > limits.PIECES:
                raise InputError(f"this network has over {limits.PIECES:,} flat pieces, the limit; give it fewer units")
            origins = np.append(origins, origins[split.parents])
            self.cuts.append(Cut(layer, unit, len(self.cuts), split))

    @property
    def final(self) -> Polygons:
        """The pieces that all the units leave."""
        return self.after(len(self.cuts))

    @property
    def counts(self) -> list[int]:
        """How many pieces there are at first, and after each cut."""
        return [len(self.after(cuts)) for cuts in range(len(self.cuts) + 1)]

    def after(self, cuts: int) -> Polygons:
        """The pieces that the first so many `cuts` leave."""
        return self.cuts[cuts - 1].split.polygons if cuts else self.whole

    def of_layer(self, layer: int) -> list[Cut]:
        """The cuts of one hidden `layer`, from 0."""
        return [cut for cut in self.cuts if cut.layer == layer]


def layers_on_plane(snapshot: Snapshot) -> Layers:
    """The layers of `snapshot` in double precision, with the first taking a point of the picture's plane."""
    (weights, biases), *later = ((w.astype(float), b.astype(float)) for w, b in snapshot.score_weights)
    plane = snapshot.model.data.plane
    return [(plane.basis @ weights, biases + plane.origin @ weights), *later]


def _sums(layers: Layers, activation: Activation, middles: np.ndarray) -> np.ndarray:
    """The sums of the last of `layers` around each of `middles`, as factors of x1, x2 and 1: (units, 3, pieces)."""
    places = np.column_stack([middles, np.ones(len(middles))])
    (weights, biases), *later = layers
    sums = np.broadcast_to(np.vstack([weights, biases]), (len(places), 3, len(biases)))
    for weights, biases in later:
        slopes = activation.slope(places[:, None] @ sums)
        sums = (slopes * sums) @ weights
        sums[:, -1] += biases
    return sums.T


def _chained(segments: np.ndarray) -> list[np.ndarray]:
    """`segments` as polylines, in which each starts where the one before it ends."""
    keys = ((segments - segments[0, 0]) / np.ptp(segments, axis=(0, 1)).max()).round(JOINT_PLACES) @ (1, 1j)
    starts, ends = keys.T.tolist()
    waiting = {start: index for index, start in enumerate(starts)}
    loose = sorted(waiting[start] for start in set(starts) - set(ends))
    lines = []
    for first in [*loose, *range(len(segments))]:  # what is left after the open lines is closed
        chain = []
        place = starts[first]
        while place in waiting:
            chain.append(waiting.pop(place))
            place = ends[chain[-1]]
        if chain:
            lines.append(np.vstack([segments[chain[0], 0], segments[chain, 1]]))
    return lines
