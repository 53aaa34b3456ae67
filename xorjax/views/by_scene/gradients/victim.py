"""The unit whose death is shown from inside."""

from typing import NamedTuple

import numpy as np

from xorjax.model.flow import dead_units, flow_of
from xorjax.model.run import Run
from xorjax.model.tours import through_flat
from xorjax.views.charts.deep_diagram import MOST_TILES


class Victim(NamedTuple):
    """A hidden unit that has a tile.

    Args:
        unit: Which of its layer's, from 0.
        layer: Which hidden layer, from 0.
        dead_from: The step from which it is dead to the end of the run, or None if it ends alive.
    """

    unit: int
    layer: int
    dead_from: int | None


def victim_of(run: Run) -> Victim:
    """The clearest death in `run`. Failing that, a unit that was dead all along, or the one that is off the most."""
    dead = [dead_units(run.at(step)) for step in range(run.steps + 1)]
    units = []
    for layer, width in enumerate(run.model.hidden):
        for unit in range(min(width, MOST_TILES)):
            alive = [step for step, layers in enumerate(dead) if not layers[layer][unit]]
            dead_from = max(alive, default=-1) + 1
            units.append(Victim(unit, layer, dead_from if dead_from <= run.steps else None))

    if killed := [unit for unit in units if unit.dead_from]:
        return max(killed, key=lambda unit: _clarity(run, unit))
    return min(units, key=lambda unit: (unit.dead_from is None, (_sums(run, unit, run.steps) > 0).mean()))


def until_death(run: Run, victim: Victim) -> Run:
    """The steps of `run` that kill the `victim`, or all of them if none does."""
    last = victim.dead_from or run.steps
    return through_flat(run.model, [run.at(step).flat for step in range(last + 1)])


def _sums(run: Run, victim: Victim, step: int) -> np.ndarray:
    return flow_of(run.at(step)).sums[victim.layer][victim.unit]


def _clarity(run: Run, victim: Victim) -> float:
    """High for a unit that starts well on, dies soon, and whose sums are spread out on one axis before and after."""
    before = _sums(run, victim, 0)
    after = _sums(run, victim, victim.dead_from or 0)
    spread = min(np.ptp(before), np.ptp(after)) / np.ptp([*before, *after, -1, 1])
    return float((before > 0).mean() * spread / np.sqrt(victim.dead_from or 1))
