"""How a run ended, in one word that picks a truthful caption."""

import numpy as np

from xorjax.model.run import Run


def outcome(run: Run) -> str:
    """One of: diverged, perfect, solved, untrained, undecided, restless, guessing, learning, stuck."""
    credit = run.final.credit[run.data.in_training]
    if run.diverged is not None:
        return "diverged"
    if run.steps == 0:
        return "untrained"
    if run.solved:
        return "perfect" if (credit == 1).all() else "solved"
    if ((credit > 0) & (credit < 1)).all():
        return "undecided"
    losses = run.loss[np.isfinite(run.loss)]
    recent = losses[-max(2, len(losses) // 5) :]
    earlier, later = (half.mean() for half in np.array_split(recent, 2))
    if later < 0.99 * earlier and run.model.loss != "perceptron":
        return "learning"
    if np.ptp(recent) > 0.1 * later or run.model.guessing_loss is None:
        return "restless"
    return "guessing" if later > 0.97 * run.model.guessing_loss else "stuck"
