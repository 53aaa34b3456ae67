"""One plane for several runs, so that the same points look the same in each one's picture."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from xorjax.data.plane import Plane
from xorjax.model.best_plane import MOST_POINTS
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.model.strays import stray_share

MOST_TRIED = 6  # runs, whose own planes are tried for them all
MOST_LOST = 0.05  # the share of its points that a run may have misplaced, beyond those on its own plane


def on_common_plane(runs: Sequence[Run]) -> list[Run]:
    """The same `runs` on one plane, if they have the same points and one shows them all about as well as their own."""
    first = runs[0].data
    if len(runs) == 1 or not all(run.data.chooses_plane and np.array_equal(run.data.x, first.x) for run in runs):
        return list(runs)
    x = first.x[:: 1 + len(first.x) // MOST_POINTS]
    finals = [Snapshot(run.model, run.weights[-1]) for run in runs]
    own = np.array([stray_share(final, final.model.data.plane, x) for final in finals])
    planes = [run.data.plane for run in runs[:MOST_TRIED]]
    lost = [max([stray_share(final, plane, x) for final in finals] - own) for plane in planes]
    if min(lost) > MOST_LOST:
        return list(runs)
    plane = planes[np.argmin(lost)].shared()
    models = {_likeness(run): on_plane(run.model, plane) for run in runs}  # views share grids through their identity
    return [replace(run, model=models[_likeness(run)]) for run in runs]


def _likeness(run: Run) -> Hashable:
    """What is equal for runs on the same points whose models differ in nothing but their planes."""
    model = run.model
    data = run.data
    shape = (model.expressions, model.hidden, model.activation, model.loss, model.scaled)
    return shape, data.classes, data.columns, data.noisy, data.y.tobytes(), data.held_out.tobytes()


def on_plane(model: Model, plane: Plane) -> Model:
    """The same `model`, to be drawn on `plane` whatever its weights."""
    return model.drawn_as(replace(model.data, shared_plane=plane))
