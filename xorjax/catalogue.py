"""The built-in scenes, in teaching order: all that can be known of them without importing Manim."""

from dataclasses import dataclass, field
from typing import Any

from xorjax.errors import unknown
from xorjax.model import needs
from xorjax.model.needs import Need


@dataclass(frozen=True)
class Entry:
    name: str
    group: str
    summary: str
    panels: tuple[str, ...]
    defaults: dict[str, Any] = field(default_factory=dict)
    needs: tuple[Need, ...] = (needs.PLANE,)
    refuses: tuple[str, ...] = ()  # options that its story cannot honour
    together: dict[str, tuple[int, int]] = field(default_factory=dict)  # of seeds and vary: how many it shows at once

    @property
    def varies_throughout(self) -> bool:
        """Whether the scene is nothing but a comparison."""
        return "vary" in self.defaults

    @property
    def experiment_defaults(self) -> dict[str, Any]:
        return {name: value for name, value in self.defaults.items() if name != "vary"}

    def __reduce__(self) -> tuple[Any, tuple[str]]:
        return find, (self.name,)  # its needs are lambdas, which cannot travel to a worker

    @property
    def home(self) -> str:
        """Its module and class."""
        return f"xorjax.scenes.{self.name.replace('-', '_')}:{self.name.title().replace('-', '')}"


_ENTRIES = [
    Entry(
        "boundary",
        "Watching a model learn",
        "A decision boundary moves as any model trains, beside its loss curve",
        panels=("plane", "readouts", "equation", "loss"),
        defaults={"hidden": 8},
    ),
    Entry(
        "lift",
        "One more feature",
        "A third feature lifts the points into 3D, where a flat plane separates them",
        panels=("plane", "equation", "table", "space"),
        defaults={"features": "x1,x2,x1*x2", "points": 120},
        needs=needs.LIFTED,
    ),
    Entry(
        "hidden-units",
        "Learned features",
        "Each hidden unit as a live tile, then one by one, then added up into the boundary",
        panels=("network", "plane", "readouts", "loss"),
        defaults={"hidden": 4, "points": 120, "lr": 0.03, "steps": 300, "seed": 7},
        needs=(needs.PLANE, needs.HIDDEN),
    ),
    Entry(
        "warp",
        "Learned features",
        "The input grid bends into the hidden layer's space, where a straight boundary is enough",
        panels=("plane", "space"),
        defaults={"hidden": 4, "activation": "tanh", "points": 120, "lr": 0.03, "l2": 0.005, "steps": 400, "seed": 2},
        needs=needs.WARPED,
    ),
    Entry(
        "fold",
        "Learned features",
        "ReLU units as folded sheets that add up to the score, cut by the plane z = 0",
        panels=("plane", "space"),
        defaults={"hidden": 4, "points": 120, "lr": 0.02, "steps": 200, "seed": 7},
        needs=needs.FOLDED,
    ),
    Entry(
        "seeds",
        "Luck and scale",
        "A wall of seeds trains at once; then the success rate by width",
        panels=("runs", "loss", "bars"),
        defaults={"data": "xor", "hidden": 2, "activation": "tanh", "lr": 0.1, "steps": 2000},
        refuses=("run", "weights", "init"),
        together={"seeds": (4, 100), "vary": (2, 8)},
    ),
    Entry(
        "compare",
        "Luck and scale",
        "Two to six runs that differ in one option, on one clock",
        panels=("runs", "loss"),
        defaults={"data": "ring", "hidden": 4, "activation": "tanh", "steps": 400, "vary": "hidden 1 2 3 8"},
        refuses=("run",),
        together={"seeds": (2, 6), "vary": (2, 6)},
    ),
]
SCENES = {entry.name: entry for entry in _ENTRIES}


def find(name: str) -> Entry:
    key = str(name).strip().lower().replace("_", "-")
    if key not in SCENES:
        raise unknown("scene", name, SCENES)
    return SCENES[key]
