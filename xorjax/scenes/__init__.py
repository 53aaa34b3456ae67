"""The built-in storyboards. A wheel holds them here; a checkout keeps them in its top-level scenes/."""

from pathlib import Path

_checkout = Path(__file__).parents[2]
if (_checkout / "pyproject.toml").exists():
    __path__.append(str(_checkout / "scenes"))
