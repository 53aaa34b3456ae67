"""The chapters that --chapters asks for."""

import re
from collections.abc import Sequence
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.lectures.parts import Part
from xorjax.recipe.options import list_of


def chosen_chapters(chapters: Any, parts: Sequence[Part], total: int) -> set[int]:
    """The numbers that `chapters` stands for, in a lecture of these `parts` and a `total` of chapters."""
    existing = {part.chapter for part in parts}
    if chapters is None:
        return existing
    chosen: set[int] = set()
    for item in list_of(str, limits.CHAPTERS)(chapters):
        found = _numbers_of(item, parts)
        if not found & existing or max(found) > total:
            raise InputError(f"--chapters: there is no chapter {quoted(item)}; give a number up to {total}, or a scene")
        chosen |= found
    return chosen


def _numbers_of(item: str, parts: Sequence[Part]) -> set[int]:
    """The chapters that a number, a range, a scene or a title stands for."""
    if match := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item):
        first, last = match.groups()
        return set(range(int(first), int(last or first) + 1))
    return {part.chapter for part in parts if item.lower() in (part.recipe.scene.name, part.starts.lower())}
