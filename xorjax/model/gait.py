"""How a run went down its loss, as its path shows."""

from enum import StrEnum

import numpy as np

from xorjax.model.convergence import Progress, has_moved, objective_of, progress_of
from xorjax.model.run import Run
from xorjax.model.weight_slice import WeightSlice, tame_weights

VISIBLE_STRIDE = 0.015  # of the furthest that the run gets from its start
# Cosines of the angle from one step to the next.
TURNS_BACK = -0.2
SWERVES = 0.5
LEAST_TURNS = 4
JITTERY = 0.15  # the share of the steps that swerve
CLIMB = 0.002  # of all that the loss falls: a rise that can be seen
FAR = 1.05  # a loss beyond this factor of the least, and a margin more, is well above it
MARGIN = 0.001
LAST_STRETCH = 0.02  # of the way down from its start: a run with less to go was not slow
ARRIVED = 1.003  # a loss within this factor of the least, and a hair more, is at the bottom
HAIR = 1e-5
WORSE = 1.5  # one valley's loss against another's
RIDGE = 1.1  # the highest loss between two valleys, against the worse one's
ACROSS_THE_RIDGE = np.linspace(0, 1, 21)[:, None]


class Gait(StrEnum):
    """The first of these that is true of a run."""

    DIVERGED = "diverged"
    STILL = "still"
    THROWN = "thrown"  # far above its start
    JITTER = "jitter"  # on batches, it keeps swerving
    ZIGZAG = "zigzag"  # it keeps turning back
    STUCK = "stuck"  # it has levelled off, with a ridge between it and a run that does much better
    SWING = "swing"  # the loss climbs on the way, and falls again
    CRAWL = "crawl"  # the loss only falls, but ends well above what can be had
    STEADY = "steady"  # the loss only falls
    UNEVEN = "uneven"


def gait_of(run: Run, among: WeightSlice) -> Gait:
    """How `run` went. It is one of the runs of the slice that it is `among`."""
    if run.diverged is not None:
        return Gait.DIVERGED
    if len(tame_weights(run)) < len(run.weights):
        return Gait.THROWN
    if not has_moved(run):
        return Gait.STILL
    turns = turns_of(run)
    if is_on_batches(run):
        if (turns < SWERVES).sum() >= max(LEAST_TURNS, JITTERY * len(turns)):
            return Gait.JITTER
    elif (turns < TURNS_BACK).sum() >= LEAST_TURNS:
        return Gait.ZIGZAG
    if _is_in_a_worse_valley(run, among):
        return Gait.STUCK
    heights = objective_of(run)
    heights = heights[np.isfinite(heights)]
    climbs = heights - np.minimum.accumulate(heights)
    if climbs.max() > CLIMB * np.ptp(heights):
        has_come_back = climbs[-1] < climbs.max() / 2
        return Gait.SWING if has_come_back and not is_on_batches(run) else Gait.UNEVEN
    return Gait.CRAWL if _is_left_behind(run, among) else Gait.STEADY


def turns_of(run: Run) -> np.ndarray:
    """The cosine of each turn that `run` makes from one step to the next, where both are long enough to see."""
    steps = np.diff(run.weights, axis=0)
    strides = np.linalg.norm(steps, axis=1)
    reach = np.linalg.norm(run.weights - run.weights[0], axis=1).max()
    counts = (strides > VISIBLE_STRIDE * reach) & (np.diff(run.kept) == 1)
    before = np.flatnonzero(counts[:-1] & counts[1:])
    return np.vecdot(steps[before], steps[before + 1]) / (strides[before] * strides[before + 1])


def is_on_batches(run: Run) -> bool:
    """Whether each step of `run` sees only some of the training points."""
    return bool(run.settings.get("batch_size", np.inf) < run.data.in_training.sum())


def last_height(run: Run) -> float:
    """The loss with any penalty at which `run` ends: infinite if it diverged."""
    return float(objective_of(run)[-1]) if run.diverged is None else np.inf


def arrival(run: Run, among: WeightSlice) -> int | None:
    """The step from which `run` stays at the bottom of the loss that it is `among`, if that is known and it does."""
    if among.least_height is None or run.diverged is not None:
        return None
    heights = objective_of(run)
    measured = np.flatnonzero(np.isfinite(heights))
    stays = np.logical_and.accumulate(heights[measured[::-1]] <= ARRIVED * among.least_height + HAIR)[::-1]
    return int(measured[stays][0]) if stays.any() else None


def _is_left_behind(run: Run, among: WeightSlice) -> bool:
    """A network may be on its way to another valley, so only a run from the same start shows that it is slow."""
    if among.least_height is not None:
        whole_way = objective_of(run)[0] - among.least_height
        is_nearly_down = last_height(run) - among.least_height < LAST_STRETCH * whole_way
        return last_height(run) > FAR * among.least_height + MARGIN and not is_nearly_down
    alike = [other for other in among.runs if np.array_equal(other.weights[0], run.weights[0])]
    return progress_of(run) == Progress.FALLING and last_height(run) > WORSE * min(map(last_height, alike))


def _is_in_a_worse_valley(run: Run, among: WeightSlice) -> bool:
    best = min(among.runs, key=last_height)
    if not run.model.hidden or progress_of(run) != Progress.LEVEL or last_height(run) <= WORSE * last_height(best):
        return False
    between = run.weights[-1] + ACROSS_THE_RIDGE * (best.weights[-1] - run.weights[-1])
    heights = among.heights_of(between)
    return bool(heights.max() > RIDGE * heights[0])
