"""Time follows learning: playback spends its seconds where the picture changes."""

from collections.abc import Sequence

import numpy as np

from xorjax.model.run import Run

SAMPLES = 120
ONE_UPDATE = 0.045  # about the largest share of the playback that one may take
MOST_RUNS = 8  # of a large wall, these few set the pace

# What the playback's time is shared out by. Plain and logarithmic time keep the counter and the loss curve moving.
BY_CHANGE = 0.72
BY_LOG_STEPS = 0.14
BY_STEPS = 0.14

# A run is front-loaded if this much of its playback covers so few of its steps.
MOST_OF_PLAYBACK = 0.6
FEW_OF_STEPS = 0.12

# A picture is judged on a grid or, with more than two inputs, at some of the points.
CELLS = 16
POINTS = 200
SIDES_WEIGHT = 0.5  # of who is on which side, against the colours
FAINT = 0.02  # scores that spread less than this hardly have sides


class Pace:
    """Maps a share of the playback to a training step and back, for `runs` that are played together."""

    def __init__(self, runs: Sequence[Run]) -> None:
        last = max(run.steps for run in runs)
        spread = np.concatenate([np.geomspace(1, last + 1, SAMPLES // 2) - 1, np.linspace(0, last, SAMPLES // 2)])
        self.steps = np.unique(spread.round())
        change = np.sum([_change(run, self.steps) for run in runs[:MOST_RUNS]], axis=0)
        blend = BY_CHANGE * _unit(change) + BY_LOG_STEPS * _unit(np.log1p(self.steps)) + BY_STEPS * _unit(self.steps)
        # Adam's first update can change the whole picture, but nobody learns from watching it for seconds.
        most = max(ONE_UPDATE, 2 / max(last, 1)) * np.diff(self.steps)
        self.shares = _unit(np.append(0, np.minimum(np.diff(blend), most).cumsum()))

    def step_at(self, share: float) -> float:
        """The step that is shown at `share` of the playback, from 0 to 1."""
        return float(np.interp(share, self.shares, self.steps))

    def share_at(self, step: float) -> float:
        """The share of the playback, from 0 to 1, at which `step` is shown."""
        return float(np.interp(step, self.steps, self.shares))

    @property
    def front_loaded(self) -> bool:
        """Whether a plain axis of steps would squeeze most of the story into its left edge."""
        return self.step_at(MOST_OF_PLAYBACK) < FEW_OF_STEPS * self.steps[-1]


def shared_steps(paces: Sequence[Pace], frames: int) -> list[float]:
    """The step that each of so many `frames` shows, for runs that were paced apart but must keep in step.

    The frame nearest to a whole step shows just that step, so that a viewer can stop on it.
    """
    known = np.unique(np.concatenate([pace.steps for pace in paces]))
    shares = np.mean([np.interp(known, pace.steps, pace.shares) for pace in paces], axis=0)
    steps = np.interp(np.linspace(0, 1, frames), shares, known)
    for whole in np.unique(steps.round()):
        steps[abs(steps - whole).argmin()] = whole
    return steps.tolist()


def _change(run: Run, steps: np.ndarray) -> np.ndarray:
    """How far the picture has travelled by each step: in its colours, and in who is on which side."""
    inputs = run.model.encoded[:, :: max(1, len(run.data.x) // POINTS)]
    pictures = []
    for step in steps:
        snapshot = run.at(min(step, run.steps))
        scores = snapshot.on_grid(CELLS)[-1] if run.data.inputs == 2 else snapshot.forward(inputs)[-1]
        scores = np.nan_to_num(scores.ravel())
        colours = np.tanh(scores / 2)
        sides = np.tanh(scores / (scores.std() + FAINT))
        pictures.append(np.concatenate([colours, SIDES_WEIGHT * sides]))
    return np.append(0, np.cumsum(abs(np.diff(pictures, axis=0)).mean(1)))


def _unit(rising: np.ndarray) -> np.ndarray:
    """`rising`, scaled to end at 1."""
    return rising / rising[-1] if rising[-1] > 0 else rising
