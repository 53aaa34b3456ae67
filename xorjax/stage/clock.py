"""One clock for every panel of a frame."""

import secrets
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from manim import ValueTracker

from xorjax.errors import InputError
from xorjax.geometry.pacing import Pace
from xorjax.model.run import Run
from xorjax.model.snapshot import Metrics, Snapshot
from xorjax.stage.tween import Tween, steady
from xorjax.words.text import step_text, whole

LIVE_METRICS_POINTS = 5000  # below both of these, the metrics are measured afresh for each frame
LIVE_METRICS_WORK = 2_000_000  # points times parameters
LINGERING = 0.012  # the share of the playback from which one update is long enough to watch


class Playback(Tween):
    """A clock running through training."""


class Clock(ValueTracker):
    """The training step that views show.

        clock = Clock(run)
        scene.add(InputSpace(clock), LossChart(clock))
        scene.play(clock.play(6))

    Args:
        *runs: One run, or several that play side by side.
    """

    def __init__(self, *runs: Run) -> None:
        if not runs or not all(isinstance(run, Run) for run in runs):
            raise InputError("a Clock takes one run or several, as in Clock(run) or Clock(*runs)")
        super().__init__(0)
        self.runs = runs
        self.run = runs[0]
        self.last = max(run.steps for run in runs)
        self._never_cached = secrets.token_hex()  # by Manim, which does not see all that a run holds

    @property
    def step(self) -> float:
        """From 0 to `last`. Between two steps, the weights are interpolated."""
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
        """The step as it is shown: as in "7→8" while playback lingers between two updates."""
        step = self.step
        done = int(step)
        if step > done and self.pace.share_at(done + 1) - self.pace.share_at(done) > LINGERING:
            return step_text(step)
        return whole(done)

    @property
    def widest_counter(self) -> str:
        """What to leave room for."""
        steps = self.pace.steps
        lingered_before = steps[1:][np.diff(self.pace.shares) > LINGERING * np.diff(steps)]
        return max(whole(self.last), step_text(lingered_before.max(initial=1) - 0.5), key=len)

    @cached_property
    def pace(self) -> Pace:
        """How playback spends its time on the steps."""
        return Pace(self.runs)

    def snapshot(self, run: Run | None = None) -> Snapshot:
        """The model as it is now, of `run` or else of the first."""
        run = run or self.run
        return _snapshot(run, min(self.step, run.steps))

    def metrics(self, run: Run | None = None) -> Metrics:
        """Those of the very weights of `run` on screen or, for large data, of the last step measured."""
        run = run or self.run
        points = len(run.data.x)
        if points < LIVE_METRICS_POINTS and points * run.model.parameters < LIVE_METRICS_WORK:
            return self.snapshot(run).metrics
        step = int(min(self.step, run.steps))
        while np.isnan(run.loss[step]):
            step -= 1
        return Metrics(*run.metrics[step].tolist())

    def play(self, run_time: float = 8, start: float = 0, end: float | None = None) -> Playback:
        """An animation that runs through training, slowly where the picture changes most.

        Args:
            run_time: In seconds.
            start: The step to start from.
            end: The step to end on: by default, the last. It may be earlier than `start`.
        """
        first = self.pace.share_at(start)
        last = self.pace.share_at(self.last if end is None else end)

        def step(share: float) -> float:
            return round(self.pace.step_at(first + share * (last - first)), 6)

        return Playback(self, run_time, steady, step=step)

    def go(self, step: float, run_time: float = 1) -> Tween:
        """An animation that moves evenly to `step` in `run_time` seconds, for weights that were set by hand."""
        return Tween(self, run_time, step=step)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        memo.update((id(run), run) for run in self.runs)
        return super().__deepcopy__(memo)


@lru_cache(maxsize=128)
def _snapshot(run: Run, step: float) -> Snapshot:
    return run.at(step)
