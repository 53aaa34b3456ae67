"""How many seeds ended, and which are worth showing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Z = 1.959964  # for 95% confidence


def wilson_interval(successes: np.ndarray) -> tuple[float, float]:
    """Wilson's 95% interval for the share of `successes` that are true, which stays honest at 0 and at 1."""
    rate = float(successes.mean())
    weight = Z * Z / len(successes)
    reach = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4)
    low, high = ((rate + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
    return (low if rate else 0.0), (high if rate < 1 else 1.0)


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """The seeds of one setting. Each array has an entry per seed."""

    value: Any
    seeds: np.ndarray
    loss: np.ndarray
    accuracy: np.ndarray
    weakest: np.ndarray  # the training accuracy of the class that fares worst
    test_accuracy: np.ndarray  # NaN without held-out points
    first_solved: np.ndarray  # the first step that counted as solved, or -1
    diverged: np.ndarray
    solved: np.ndarray  # on the training points, as `Run.solved`
    passed: np.ndarray  # solved on the held-out points if there are any, and otherwise the same
    within_reach: bool = True  # false where the classes overlap too much for a rate of solving to mean anything

    @property
    def tested(self) -> bool:
        return not np.isnan(self.test_accuracy).all()

    @property
    def accuracy_range(self) -> tuple[float, float, float]:
        """The lowest, the median and the highest accuracy, on the held-out points if there are any.

        Seeds that diverged are left out. If all did, these are 0.
        """
        sound = (self.test_accuracy if self.tested else self.accuracy)[~self.diverged]
        low, median, high = np.quantile(sound, [0, 0.5, 1]).tolist() if len(sound) else (0, 0, 0)
        return low, median, high

    @property
    def stuck(self) -> np.ndarray:
        return ~self.solved & ~self.diverged

    @property
    def rate(self) -> float:
        return float(self.solved.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the rate."""
        return wilson_interval(self.solved)

    @property
    def examples(self) -> dict[str, int | None]:
        """Among the solved, by the steps they took: the median, the fewest and the most. Then a median stuck one."""
        solved = self.seeds[self.solved][np.argsort(self.first_solved[self.solved], kind="stable")].tolist() or [None]
        stuck = self.seeds[self.stuck][np.argsort(self.loss[self.stuck], kind="stable")].tolist() or [None]
        return {
            "typical": solved[len(solved) // 2],
            "fastest": solved[0],
            "slowest": solved[-1],
            "stuck": stuck[len(stuck) // 2],
        }

    def summary(self) -> dict[str, Any]:
        counts = {"runs": len(self.seeds), "solved": int(self.solved.sum()), "diverged": int(self.diverged.sum())}
        shares = {name: round(share, 4) for name, share in zip(("rate", "low", "high"), (self.rate, *self.interval))}
        return {
            "value": self.value,
            **counts,
            **shares,
            **{f"{kind}_seed": seed for kind, seed in self.examples.items()},
            "median_accuracy": round(self.accuracy_range[1], 4),
            "solved_held_out": int(self.passed.sum()) if self.tested else None,
            "within_reach": bool(self.within_reach),
        }

    def __repr__(self) -> str:
        return f"<Tally {self.value}: {self.solved.sum():,} of {len(self.seeds):,} solved>"


@dataclass(frozen=True, repr=False)
class Sweep:
    """A tally for each value of the varied `option`."""

    option: str | None
    tallies: list[Tally]

    def __iter__(self) -> Iterator[Tally]:
        return iter(self.tallies)

    def __len__(self) -> int:
        return len(self.tallies)

    def __getitem__(self, index: int) -> Tally:
        return self.tallies[index]

    def summary(self) -> list[dict[str, Any]]:
        return [tally.summary() for tally in self]

    def __repr__(self) -> str:
        if all(tally.within_reach for tally in self):
            rows = list(map(self._rates, self))
            footnote = "The last four columns are seeds worth showing."
        else:
            rows = list(map(self._accuracies, self))
            footnote = (
                "Overlap between the classes puts 95% of every class out of reach, so no rate of solving is given."
            )
        columns = [[name, *(row[name] for row in rows)] for name in rows[0] if any(row[name] for row in rows)]
        padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
        return "\n".join([*("  ".join(row) for row in zip(*padded)), footnote])

    def _rates(self, tally: Tally) -> dict[str, str]:
        return {
            self.option or "": _cell(tally.value),
            "solved": f"{tally.solved.sum():,} of {len(tally.seeds):,}",
            "rate": f"{tally.rate:.1%}",
            "95% interval": "{:.1%} to {:.1%}".format(*tally.interval),
            "solved held out": f"{tally.passed.sum():,}" if tally.tested else "",
            "diverged": _diverged(tally),
            **{kind: _cell(seed) or "-" for kind, seed in tally.examples.items()},
        }

    def _accuracies(self, tally: Tally) -> dict[str, str]:
        low, median, high = tally.accuracy_range
        return {
            self.option or "": _cell(tally.value),
            "seeds": f"{len(tally.seeds):,}",
            "median held-out accuracy" if self[0].tested else "median accuracy": f"{median:.1%}",
            "range": f"{low:.1%} to {high:.1%}",
            "diverged": _diverged(tally),
        }


def _cell(value: Any) -> str:
    return "" if value is None else str(value)


def _diverged(tally: Tally) -> str:
    return f"{tally.diverged.sum():,}" if tally.diverged.any() else ""
