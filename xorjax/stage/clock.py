"""One clock for every panel of a frame."""

import math
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from manim import ValueTracker

from xorjax.geometry.pacing import Pace
from xorjax.model.run import Run
from xorjax.model.snapshot import Metrics, Snapshot
from xorjax.stage.tween import Tween

LIVE_METRICS_WORK = 2_000_000  # points times parameters that may be measured afresh for each frame
LINGERING = 0.012  # the share of the playback from which one update is long enough to watch


class Playback(Tween):
    """A clock running through training."""


class Clock(ValueTracker):
    """The training step that views show, of one run or of several side by side."""

    def __init__(self, *runs: Run) -> None:
        super().__init__(0)
        self.runs = runs
        self.run = runs[0]
        self.last = max(run.steps for run in runs)

    @property
    def step(self) -> float:
        return min(max(float(self.get_value()), 0), self.last)

    @step.setter
    def step(self, step: float) -> None:
        self.set_value(step)

    @property
    def moment(self) -> Hashable:
        """Changes whenever the snapshots do."""
        return self.step

    @property
    def counter(self) -> str:
        """The step as it is shown: in tenths while playback lingers between two updates, as the picture then does."""
        step = self.step
        lingers = step % 1 and self.pace.share_at(step // 1 + 1) - self.pace.share_at(step // 1) > LINGERING
        return f"{math.floor(10 * step) / 10:.1f}" if lingers else f"{int(step):,}"

    @property
    def widest_counter(self) -> str:
        return max(f"{self.last:,}", "00.0", key=len)

    @cached_property
    def pace(self) -> Pace:
        return Pace(self.runs)

    def snapshot(self, run: Run | None = None) -> Snapshot:
        run = run or self.run
        return _snapshot(run, min(self.step, run.steps))

    def metrics(self, run: Run | None = None) -> Metrics:
        """Those of the very weights on screen or, for large data, of the last step measured."""
        run = run or self.run
        if len(run.data.x) < 5000 and len(run.data.x) * run.model.parameters < LIVE_METRICS_WORK:
            return self.snapshot(run).metrics
        step = int(min(self.step, run.steps))
        while np.isnan(run.loss[step]):
            step -= 1
        return Metrics(*run.metrics[step].tolist())

    def play(self, run_time: float = 8, start: float = 0, end: float | None = None) -> Playback:
        """Run through training, slowly where the picture changes most."""
        first, last = self.pace.share_at(start), self.pace.share_at(self.last if end is None else end)

        def step(share: float) -> float:
            return round(self.pace.step_at(first + share * (last - first)), 6)

        return Playback(self, run_time, lambda share: share, step=step)

    def go(self, step: float, run_time: float = 1) -> Tween:
        """Move evenly to `step`, for weights that were set by hand."""
        return Tween(self, run_time, step=step)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        memo.update((id(run), run) for run in self.runs)
        return super().__deepcopy__(memo)


@lru_cache(maxsize=128)
def _snapshot(run: Run, step: float) -> Snapshot:
    return run.at(step)
