"""What --vary stands for, in a render and in a sweep alike: `--vary lr 1 2` is `--lr 1`, and then `--lr 2`."""

from collections.abc import Mapping
from typing import Any

from xorjax.recipe.entry import Entry
from xorjax.recipe.variation import Vary


def expand(given: Mapping[str, Any], vary: Vary | None, scene: Entry | None = None) -> list[dict[str, Any]]:
    """The options in force for each varied value, or just one set of them if nothing is varied.

    Args:
        given: The options that all values share.
        vary: The option that differs, and its values.
        scene: Supplies defaults. Each value keeps those that it would keep if it were given alone.
    """
    changes = vary.changes if vary else [{}]
    asked = [{**given, **change} for change in changes]
    return [scene.options_for(each) for each in asked] if scene else asked
