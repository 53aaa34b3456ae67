"""What overfitting did to a run, and whether a remedy did any good."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

# A loss is clearly lower than another if it is under this share of it, less a margin.
HELP_FACTOR = 0.9
HELP_MARGIN = 0.01

# And far lower, likewise.
FAR_FACTOR = 0.5
FAR_MARGIN = 0.05

# The training points to begin with.
FIRST_SHARE = 0.1
FEWEST_FIRST = 30  # or half of them, if that is fewer
MOST_FIRST = 100

NEIGHBOURS = 5  # held-out points, by which a training point is judged to lie among another class
FURTHEST_VICTIM = 0.15  # from its stray, against the points' spans
NEAREST_VICTIM = 0.035  # any nearer, and the two could not be told apart
ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
AROUND = 0.07 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])  # a circle, against the spans
TENDRIL = 0.4  # of that circle round a stray, the most that is given its class
ON_THE_WAY = np.linspace(0, 1, 12)[:, None]  # where the way from one to the other is looked at


class Example(NamedTuple):
    """Two rows of the data that show what overfitting costs.

    Args:
        stray: A training point among another class. It is wrong at the lowest held-out loss, and right at the end.
        victim: A held-out point nearby. It is right at first, and ends up wrong in the stray's region.
    """

    stray: int
    victim: int


def held_out_loss(run: Run, step: int = -1) -> float:
    """That of `run`, which has held-out points, at `step`: by default, the last."""
    assert run.test_loss is not None
    return float(run.test_loss[step])


def lowest_step(run: Run) -> int:
    """The step at which the held-out loss of `run` is lowest, among those whose weights were kept."""
    assert run.test_loss is not None
    return int(run.kept[np.nanargmin(run.test_loss[run.kept])])


def stopped_early(run: Run) -> Run:
    """`run` as far as its lowest held-out loss."""
    step = lowest_step(run)
    is_kept = run.kept <= step
    return replace(run, kept=run.kept[is_kept], weights=run.weights[is_kept], metrics=run.metrics[: step + 1])


def does_better(run: Run, other: Run) -> bool:
    """Whether `run` ends with a clearly lower held-out loss than `other`."""
    return _is_clearly_lower(held_out_loss(run), held_out_loss(other))


def both_losses_fell(run: Run) -> bool:
    """Whether `run` ends clearly better than it began, on the training points and on the held-out ones."""
    on_training = _is_clearly_lower(run.loss[-1], run.loss[0])
    return on_training and _is_clearly_lower(held_out_loss(run), held_out_loss(run, 0))


def beats_guessing(run: Run) -> bool:
    """Whether `run` ends with a held-out loss clearly under that of guessing, if its loss has one."""
    guess = run.model.guessing_loss
    return not guess or _is_clearly_lower(held_out_loss(run), guess)


def _is_clearly_lower(loss: float, other: float) -> bool:
    return bool(loss < HELP_FACTOR * other - HELP_MARGIN)


def has_gap(run: Run) -> bool:
    """Whether `run` ends with a far lower loss on its training points than on the held-out ones."""
    return bool(run.loss[-1] < FAR_FACTOR * held_out_loss(run) - FAR_MARGIN)


def underfits(run: Run, other: Run) -> bool:
    """Whether `run` ends worse than `other` on the training points, and clearly so on the held-out ones."""
    return does_better(other, run) and bool(run.loss[-1] > other.loss[-1])


def squared_weights(snapshot: Snapshot) -> float:
    """The sum that an L2 penalty on `snapshot` is in proportion to. It leaves out the biases."""
    return 2 * float(network.penalty(snapshot.layers, l2=1, l1=0))


def growing_counts(available: int) -> list[int]:
    """How many of the `available` training points to use: a few, then more by equal factors, and then all."""
    fewest = min(FEWEST_FIRST, available // 2)
    first = int(np.clip(FIRST_SHARE * available, fewest, MOST_FIRST))
    between = int(float(f"{np.sqrt(first * available):.2g}"))  # two digits, since it is shown
    return [first, between, available]


def point_loss(snapshot: Snapshot, row: int) -> float:
    """The loss of `snapshot` on this `row` of its data."""
    model = snapshot.model
    return model.loss_function.of_points(snapshot.data_scores[:, [row]], model.data.targets[:, [row]]).item()


def find_example(run: Run) -> Example | None:
    """The pair in `run` whose losses change most, if it has one, and if a picture of the plane can show it."""
    model = run.model
    is_straight = model.plain_inputs and not model.hidden
    if run.data.inputs > 2 or is_straight:
        return None
    before = run.at(lowest_step(run))
    after = run.final
    won = np.flatnonzero(run.data.in_view & run.data.in_training & (before.credit == 0) & (after.credit == 1))
    lost = np.flatnonzero(run.data.in_view & ~run.data.in_training & (before.credit == 1) & (after.credit == 0))
    gained = [row for row in won.tolist() if point_loss(after, row) < point_loss(before, row)]
    strays = [row for row in gained if _is_among_another_class(run, row)]
    pairs = [Example(stray, victim) for stray in strays for victim in _beside(run, stray, lost)]
    joined = [pair for pair in pairs if _share_a_region(after, pair)]
    in_tendrils = [pair for pair in joined if is_in_tendril(after, pair.stray)]

    def change(pair: Example) -> float:
        return point_loss(before, pair.stray) * point_loss(after, pair.victim)

    return max(in_tendrils or joined, key=change, default=None)


def is_in_tendril(snapshot: Snapshot, row: int) -> bool:
    """Whether `snapshot` gets this `row` of its data right, but gives most of its surroundings to other classes."""
    data = snapshot.model.data
    circle = data.x[row] + AROUND * data.spans
    return bool(snapshot.credit[row] == 1 and np.mean(snapshot.predict(circle) == data.y[row]) <= TENDRIL)


def _distances(run: Run, row: int, others: np.ndarray) -> np.ndarray:
    data = run.data
    return np.linalg.norm((data.x[others] - data.x[row]) / np.ptp(data.extent, axis=1), axis=1)


def _is_among_another_class(run: Run, row: int) -> bool:
    data = run.data
    nearest = data.held_out[np.argsort(_distances(run, row, data.held_out))[:NEIGHBOURS]]
    return bool(np.mean(data.y[nearest] != data.y[row]) > 1 / 2)


def _beside(run: Run, row: int, others: np.ndarray) -> list[int]:
    distances = _distances(run, row, others)
    return others[(distances > NEAREST_VICTIM) & (distances < FURTHEST_VICTIM)].tolist()


def _share_a_region(snapshot: Snapshot, pair: Example) -> bool:
    """Whether all the way from the one point to the other is given the stray's class."""
    data = snapshot.model.data
    way = data.x[pair.stray] + ON_THE_WAY * (data.x[pair.victim] - data.x[pair.stray])
    return bool((snapshot.predict(way) == data.y[pair.stray]).all())
