"""A clock that can also turn the last hidden layer's units down, one by one."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from xorjax.errors import InputError
from xorjax.model import network
from xorjax.model.run import Run
from xorjax.model.snapshot import Metrics, Snapshot
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween


class Mixer(Clock):
    """`shares` scales each unit's outgoing weights, and then the bias.

    The result is a real model, so every panel and every number shows that model.

        mixer = Mixer(run)
        scene.play(mixer.to(mixer.only([0, 2])))

    Args:
        run: One with a hidden layer.
    """

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        if not run.model.hidden:
            raise InputError("a Mixer needs a run with a hidden layer")
        self.shares = np.ones(run.model.hidden[-1] + 1)

    @property
    def moment(self) -> Hashable:
        return self.step, self.shares.tobytes()

    def unmixed(self) -> Snapshot:
        """The model as it is now, with all its units."""
        return super().snapshot()

    def snapshot(self, run: Run | None = None) -> Snapshot:
        return mixed(self.unmixed(), tuple(self.shares.tolist()))

    def metrics(self, run: Run | None = None) -> Metrics:
        return super().metrics() if (self.shares == 1).all() else self.snapshot().metrics

    def only(self, units: Sequence[int], *, bias: bool = True) -> np.ndarray:
        """The shares that leave just these `units`, counted from 0, with or without the `bias`."""
        chosen = np.isin(np.arange(len(self.shares) - 1), units)
        return np.append(chosen, bias).astype(float)

    def to(self, shares: np.ndarray, run_time: float = 1) -> Tween:
        """An animation to these `shares`, in `run_time` seconds."""
        return Tween(self, run_time, shares=shares)

    def interpolate(self, start: Any, end: Any, alpha: float, *arguments: Any) -> Self:
        if not np.array_equal(start.shares, end.shares):  # as in `mixer.animate.set(shares=...)`
            self.shares = start.shares + alpha * (end.shares - start.shares)
        return super().interpolate(start, end, alpha, *arguments)


@lru_cache(maxsize=16)
def mixed(snapshot: Snapshot, shares: tuple[float, ...]) -> Snapshot:
    """`snapshot` with each outgoing weight of its last hidden layer, and then its bias, scaled by one of `shares`."""
    if set(shares) == {1}:
        return snapshot
    *unit_shares, bias_share = np.array(shares, np.float32)
    *hidden, (weights, bias) = snapshot.layers
    output = (weights * np.array(unit_shares)[:, None], bias * bias_share + snapshot.model.loss_function.threshold)
    # Judged by itself, a small bias would pass for a collapsed model, and then decide once a unit had joined it.
    return Snapshot(snapshot.model, network.flatten([*hidden, output]), snapshot.step, snapshot.tie_width)
