"""The error for a run that blew up."""

from xorjax.errors import InputError
from xorjax.model.run import Run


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


def unless_diverged(run: Run) -> Run:
    if run.diverged is not None:
        raise Diverged(run)
    return run
