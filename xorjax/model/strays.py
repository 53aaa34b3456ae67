"""The points to which a model gives another class than the colour under them, since they lie off the plane."""

from functools import lru_cache

import numpy as np

from xorjax.data.plane import Plane
from xorjax.model.model import Model
from xorjax.model.network import TIE, for_each_class
from xorjax.model.snapshot import Snapshot

AGREES = -1


def stray_classes(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    """For each of the data's `rows`: the class that `snapshot` gives it, or AGREES if it is drawn in that region."""
    model = snapshot.model
    real = snapshot.forward(model.encoded[:, rows])[-1]
    drawn = snapshot.forward(_encoded_as_drawn(model, tuple(rows.tolist())))[-1]
    return np.where(_disagree(real, drawn), for_each_class(real).argmax(0), AGREES)


@lru_cache(maxsize=32)
def _encoded_as_drawn(model: Model, rows: tuple[int, ...]) -> np.ndarray:
    data = model.data
    return model.encode(data.on_slice(data.coordinates[list(rows)]))


def stray_share(snapshot: Snapshot, plane: Plane, x: np.ndarray) -> float:
    """The share of the points `x` that `plane` would show in another region than `snapshot` gives them."""
    drawn_for = plane.inputs_at(plane.coordinates(x))
    real, drawn = (snapshot.forward(snapshot.model.encode(points))[-1] for points in (x, drawn_for))
    return float(_disagree(real, drawn).mean())


def _disagree(real: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """For each point, whether its `real` scores clearly prefer another class to the winner of its `drawn` ones."""
    real = for_each_class(real)
    of_drawn_class = real[for_each_class(drawn).argmax(0), np.arange(real.shape[1])]
    return (real.max(0) > of_drawn_class + TIE) | np.isnan(drawn).any(0)
