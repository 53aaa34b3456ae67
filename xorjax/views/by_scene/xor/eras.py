"""The models that illustrate the history."""

from typing import NamedTuple

from xorjax.data.builtin import GATES, gate
from xorjax.model.run import Run


class Era(NamedTuple):
    """The model that illustrates a date on the timeline. Each starts where the one before ended."""

    gate: str
    weights: list[tuple[float, ...]]  # that it moves through, each with the bias last
    features: str | None = None

    def run(self) -> Run:
        """The model's way through its weights."""
        return Run.by_hand(gate(GATES[self.gate]), self.weights, self.features)


ERAS = [
    Era("and", [(-12, 16, -6), (4, 20, -8), (20, 10, -16), (16, 16, -24)]),  # a line that works
    Era("xor", [(16, 16, -24), (-16, 16, -8), (4, 20, -12), (16, 16, -8)]),  # one that cannot
    Era("xor", [(16, 16, 0, -8), (16, 16, -32, -8)], "x1,x2,max(0,x1+x2-1)"),  # one with a hidden unit
]
