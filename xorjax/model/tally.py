"""How many seeds ended, and which are worth showing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Z = 1.959964  # for 95% confidence


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """The seeds of one setting. Each array has an entry per seed."""

    value: Any
    seeds: np.ndarray
    loss: np.ndarray
    accuracy: np.ndarray
    first_solved: np.ndarray  # the first step that counted as solved, or -1
    diverged: np.ndarray
    solved: np.ndarray

    @property
    def stuck(self) -> np.ndarray:
        return ~self.solved & ~self.diverged

    @property
    def rate(self) -> float:
        return float(self.solved.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate, which stays honest at 0 and at 1."""
        rate, weight = self.rate, Z * Z / len(self.seeds)
        reach = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4)
        low, high = ((rate + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
        return (low if rate else 0.0), (high if rate < 1 else 1.0)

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
        rows = [
            [self.option or "", "solved", "rate", "95% interval", "diverged", "typical", "fastest", "slowest", "stuck"]
        ]
        for tally in self:
            value = "" if tally.value is None else str(tally.value)
            count = f"{tally.solved.sum():,} of {len(tally.seeds):,}"
            examples = ("-" if seed is None else str(seed) for seed in tally.examples.values())
            interval = "{:.1%} to {:.1%}".format(*tally.interval)
            rows.append([value, count, f"{tally.rate:.1%}", interval, f"{tally.diverged.sum():,}", *examples])
        columns = [
            column
            for column in zip(*rows)
            if any(column) and not (column[0] == "diverged" and set(column[1:]) == {"0"})
        ]
        padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
        return "\n".join("  ".join(row) for row in zip(*padded)) + "\nThe last four columns are seeds worth showing."
