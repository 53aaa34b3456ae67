"""How many seeds ended, and which are worth showing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Z = 1.959964  # for 95% confidence
PLACES = 4  # of a share in a summary


def wilson_interval(successes: np.ndarray) -> tuple[float, float]:
    """Wilson's 95% interval for the share of `successes` that are true, which stays honest at 0 and at 1."""
    rate = float(successes.mean())
    weight = Z * Z / len(successes)
    reach = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4)
    middle = rate + weight / 2
    low = (middle - reach) / (1 + weight) if rate > 0 else 0.0
    high = (middle + reach) / (1 + weight) if rate < 1 else 1.0
    return low, high


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """How the seeds of one setting ended. `xorjax.sweep` gives one for each value. Each array has an entry per seed.

    >>> import xorjax
    >>> (tally,) = xorjax.sweep(seeds=10, data="xor", hidden=0, steps=50)
    >>> tally.rate, int(tally.stuck.sum())
    (0.0, 10)
    >>> [round(share, 2) for share in tally.interval]
    [0.0, 0.28]

    Args:
        value: The varied option's value, or None if none was varied.
        seeds: The seeds that were tried.
        loss: The final training loss.
        accuracy: The final training accuracy, from 0 to 1.
        weakest: The same in the class that fares worst.
        test_accuracy: The final accuracy on the held-out points, or NaN if there are none.
        first_solved: The first step that counted as solved, or -1.
        diverged: Whether it blew up.
        solved: Whether it ended solved on the training points, as in `Run.solved`.
        passed: The same on the held-out points, if there are any.
        within_reach: False where the classes overlap too much for a rate of solving to mean anything.
    """

    value: Any
    seeds: np.ndarray
    loss: np.ndarray
    accuracy: np.ndarray
    weakest: np.ndarray
    test_accuracy: np.ndarray
    first_solved: np.ndarray
    diverged: np.ndarray
    solved: np.ndarray
    passed: np.ndarray
    within_reach: bool = True

    @property
    def tested(self) -> bool:
        """Whether any points were held out."""
        return not np.isnan(self.test_accuracy).all()

    @property
    def accuracy_range(self) -> tuple[float, float, float]:
        """The lowest, the median and the highest accuracy, on the held-out points if there are any.

        Seeds that diverged are left out. If all did, these are 0.
        """
        sound = (self.test_accuracy if self.tested else self.accuracy)[~self.diverged]
        if not len(sound):
            return 0, 0, 0
        low, median, high = np.quantile(sound, [0, 0.5, 1]).tolist()
        return low, median, high

    @property
    def stuck(self) -> np.ndarray:
        """For each seed, whether it neither solved the data nor diverged."""
        return ~self.solved & ~self.diverged

    @property
    def rate(self) -> float:
        """The share of the seeds that ended solved, from 0 to 1."""
        return float(self.solved.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the rate."""
        return wilson_interval(self.solved)

    @property
    def examples(self) -> dict[str, int | None]:
        """Seeds worth showing, or None where there is no such seed.

        "typical", "fastest" and "slowest" are solved ones, by the steps they took. "stuck" is the median by loss.
        """
        solved = self._ranked(self.solved, by=self.first_solved) or [None]
        stuck = self._ranked(self.stuck, by=self.loss) or [None]
        return {
            "typical": solved[len(solved) // 2],
            "fastest": solved[0],
            "slowest": solved[-1],
            "stuck": stuck[len(stuck) // 2],
        }

    def summary(self) -> dict[str, Any]:
        """The counts, the rate and the seeds worth showing, as plain values for JSON or a data frame."""
        low, high = self.interval
        _, median_accuracy, _ = self.accuracy_range
        return {
            "value": self.value,
            "runs": len(self.seeds),
            "solved": int(self.solved.sum()),
            "diverged": int(self.diverged.sum()),
            "rate": round(self.rate, PLACES),
            "low": round(low, PLACES),
            "high": round(high, PLACES),
            **{f"{kind}_seed": seed for kind, seed in self.examples.items()},
            "median_accuracy": round(median_accuracy, PLACES),
            "solved_held_out": int(self.passed.sum()) if self.tested else None,
            "within_reach": bool(self.within_reach),
        }

    def _ranked(self, chosen: np.ndarray, by: np.ndarray) -> list[Any]:
        return self.seeds[chosen][np.argsort(by[chosen], kind="stable")].tolist()

    def __repr__(self) -> str:
        return f"<Tally {self.value}: {self.solved.sum():,} of {len(self.seeds):,} solved>"


@dataclass(frozen=True, repr=False)
class Sweep:
    """What `xorjax.sweep` gives: a sequence of tallies, which prints as a table.

    >>> import xorjax
    >>> sweep = xorjax.sweep(seeds=10, vary={"data": ["and", "xor"]}, steps=200)
    >>> [(tally.value, tally.rate) for tally in sweep]
    [('and', 1.0), ('xor', 0.0)]

    Args:
        option: The name of the varied option, if there is one.
        tallies: One for each of its values.
    """

    option: str | None
    tallies: list[Tally]

    def __iter__(self) -> Iterator[Tally]:
        return iter(self.tallies)

    def __len__(self) -> int:
        return len(self.tallies)

    def __getitem__(self, index: int) -> Tally:
        return self.tallies[index]

    def summary(self) -> list[dict[str, Any]]:
        """Each tally's summary."""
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
        return "\n".join([*_table_lines(rows), footnote])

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


def _table_lines(rows: list[dict[str, str]]) -> list[str]:
    """`rows` under their headings, aligned to the right, without the columns that are empty."""
    columns = []
    for heading in rows[0]:
        cells = [row[heading] for row in rows]
        if any(cells):
            width = max(map(len, [heading, *cells]))
            columns.append([cell.rjust(width) for cell in [heading, *cells]])
    return ["  ".join(line) for line in zip(*columns)]


def _cell(value: Any) -> str:
    return "" if value is None else str(value)


def _diverged(tally: Tally) -> str:
    return f"{tally.diverged.sum():,}" if tally.diverged.any() else ""
