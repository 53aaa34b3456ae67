"""A clock whose weights can be moved by hand."""

from collections.abc import Hashable

import numpy as np

from xorjax.model.run import Run
from xorjax.model.snapshot import Metrics, Snapshot
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult


class NudgedClock(Clock):
    """Its views show the first run with `nudge` added to its flat weights, and with the loss that those have.

    Args:
        *runs: As for Clock.
    """

    def __init__(self, *runs: Run) -> None:
        super().__init__(*runs)
        self.nudge = np.zeros_like(self.run.weights[0])
        self._last_nudged = LastResult[Snapshot]()

    @property
    def moment(self) -> Hashable:
        return self.step, self.nudge.tobytes()

    def snapshot(self, run: Run | None = None) -> Snapshot:
        trained = super().snapshot(run)
        if not self._is_nudged(run):
            return trained
        return self._last_nudged(self.moment, lambda: Snapshot(trained.model, trained.flat + self.nudge, trained.step))

    def metrics(self, run: Run | None = None) -> Metrics:
        return self.snapshot(run).metrics if self._is_nudged(run) else super().metrics(run)

    def _is_nudged(self, run: Run | None) -> bool:
        return run in (None, self.run) and bool(self.nudge.any())
