"""The built-in scenes, in teaching order: all that can be known of them without importing Manim."""

from dataclasses import dataclass, field
from typing import Any

from xorjax.errors import unknown


@dataclass(frozen=True)
class Entry:
    name: str
    group: str
    summary: str
    panels: tuple[str, ...]
    defaults: dict[str, Any] = field(default_factory=dict)
    refuses: tuple[str, ...] = ()  # options that its story cannot honour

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
    )
]
SCENES = {entry.name: entry for entry in _ENTRIES}


def find(name: str) -> Entry:
    key = str(name).strip().lower().replace("_", "-")
    if key not in SCENES:
        raise unknown("scene", name, SCENES)
    return SCENES[key]
