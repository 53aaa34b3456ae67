"""A clock that can also turn the last hidden layer's units down, one by one."""

from collections.abc import Hashable
from functools import lru_cache

import numpy as np

from xorjax.model import network
from xorjax.model.run import Run
from xorjax.model.snapshot import Metrics, Snapshot
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween


class Mixer(Clock):
    """`shares` scales each unit's outgoing weights, and then the bias. The result is a real model, so
    every panel and every number shows that model."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.shares = np.ones(run.model.hidden[-1] + 1)

    @property
    def moment(self) -> Hashable:
        return self.step, self.shares.tobytes()

    def unmixed(self) -> Snapshot:
        return super().snapshot()

    def snapshot(self, run: Run | None = None) -> Snapshot:
        return mixed(self.unmixed(), tuple(self.shares.tolist()))

    def metrics(self, run: Run | None = None) -> Metrics:
        return super().metrics() if (self.shares == 1).all() else self.snapshot().metrics

    def only(self, units: list[int], *, bias: bool = True) -> np.ndarray:
        """The shares that leave just these units."""
        return np.append(np.isin(np.arange(len(self.shares) - 1), units), bias).astype(float)

    def to(self, shares: np.ndarray, run_time: float = 1) -> Tween:
        return Tween(self, run_time, shares=shares)


@lru_cache(maxsize=16)
def mixed(snapshot: Snapshot, shares: tuple[float, ...]) -> Snapshot:
    if set(shares) == {1}:
        return snapshot
    *hidden, (weights, bias) = snapshot.layers
    last = (weights * np.array(shares[:-1], np.float32)[:, None], bias * np.float32(shares[-1]))
    return Snapshot(snapshot.model, network.flatten([*hidden, last]), snapshot.step)
