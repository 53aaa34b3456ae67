"""The error for a run that blew up."""

from xorjax.errors import InputError
from xorjax.model.run import Run

CAUTIOUS_RATE = 0.1  # the most that the error suggests
LARGE_FEATURE = 20  # past this, it suggests scaling too


class Diverged(InputError):
    """Training blew up. `run` holds the steps before it did."""

    def __init__(self, run: Run) -> None:
        rate = run.settings.get("lr")
        hint = "a smaller rate"
        if rate:
            hint += f", such as --lr {min(rate / 10, CAUTIOUS_RATE):g}"
        if not run.model.scaled and abs(run.model.encoded).max() > LARGE_FEATURE:
            hint += ", or --scale, since the features are large"
        super().__init__(f"training diverged at step {run.diverged:,}: the loss blew up. Try {hint}.")
        self.run = run

    def __reduce__(self) -> tuple[type, tuple[Run]]:
        return Diverged, (self.run,)


def unless_diverged(run: Run) -> Run:
    """Give `run` back, or raise `Diverged` if it blew up."""
    if run.diverged is not None:
        raise Diverged(run)
    return run
