"""How a run ended, in one word that picks a truthful caption."""

import numpy as np

from xorjax.errors import InputError
from xorjax.model.network import COLLAPSED
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot


class Diverged(InputError):
    """Training blew up. `run` holds the steps before it did."""

    def __init__(self, run: Run) -> None:
        rate = run.settings.get("lr")
        hint = f"a smaller rate, such as --lr {min(rate / 10, 0.1):g}" if rate else "a smaller rate"
        if not run.model.scaled and abs(run.model.encoded).max() > 20:
            hint += ", or --scale, since the features are large"
        super().__init__(f"training diverged at step {run.diverged:,}: the loss blew up. Try {hint}.")
        self.run = run

    def __reduce__(self) -> tuple[type, tuple[Run]]:
        return Diverged, (self.run,)


def converged(run: Run) -> Run:
    if run.diverged is not None:
        raise Diverged(run)
    return run


def has_boundary(snapshot: Snapshot) -> bool:
    """Whether a two-class model's boundary crosses the picture, clearly enough to be drawn."""
    scores = snapshot.on_grid(48)[-1]
    return bool((scores > 0).any() and (scores < 0).any() and (abs(scores) > 3 * COLLAPSED).any())


def overshoots(run: Run) -> bool:
    """Whether the steps are so large that the loss climbs well above where it started."""
    return run.model.loss != "perceptron" and bool(np.nanmax(run.loss) > 1.5 * run.loss[0] + 0.1)


def overfits(run: Run) -> bool:
    """Whether the held-out loss has climbed well above its lowest, while the training loss went on down."""
    if run.test_loss is None:
        return False
    best = np.nanargmin(run.test_loss)
    return bool(run.test_loss[-1] > 1.3 * run.test_loss[best] + 0.05 and run.loss[-1] < run.loss[best])


def outcome(run: Run, *, trained: bool = False) -> str:
    """One of: diverged, perfect, solved, untrained, undecided, worse, learning, early, restless, guessing, stuck.

    With `trained`, hand-set weights are judged as if training had found them.
    """
    credit = run.final.credit[run.data.in_training]
    if run.diverged is not None:
        return "diverged"
    if run.steps == 0 and not (trained and run.solved):
        return "untrained"
    if run.solved:
        return "perfect" if (credit == 1).all() else "solved"
    if ((credit > 0) & (credit < 1)).all():
        return "undecided"
    losses = run.loss[np.isfinite(run.loss)]
    recent = losses[-max(2, len(losses) // 5) :]
    earlier, later = (half.mean() for half in np.array_split(recent, 2))
    if overshoots(run) and losses[-1] > 1.05 * (run.model.guessing_loss or np.inf):
        return "worse"
    if later < 0.99 * earlier and run.model.loss != "perceptron":
        return "learning"
    if run.steps < 20 or np.linalg.norm(run.weights[-1] - run.weights[0]) < 0.05 * np.linalg.norm(run.weights[0]):
        return "early"
    if np.ptp(recent) > 0.1 * later or run.model.guessing_loss is None:
        return "restless"
    return "guessing" if later > 0.97 * run.model.guessing_loss else "stuck"
