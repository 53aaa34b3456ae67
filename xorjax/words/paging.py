"""A paragraph as pages that each fit a caption."""

import re
from collections.abc import Callable, Iterator

from xorjax.words.latex import MATHS

# Where a page may end, and what that costs. Being at the very edge of the text, not at its middle, costs a half.
BREAKS = {
    r"[.?!…][\"”’“»)]* (?![a-zäöüà-ÿ\d])|[。？！]": 0,
    r"[,;:–—] |[，、；]": 0.5,
    r" ": 0.7,
    r"[^\x00-\u2e7f](?=\w)": 0.7,  # Chinese and Japanese have no spaces
    r"\w(?=\w)": 2,
}


def paged(typed: str, fits: Callable[[str], bool]) -> list[str]:
    """The `typed` text in pages, halved at the best place until each one `fits`. Maths is never cut."""
    breaks = [] if fits(typed) else list(_breaks(typed))
    if not breaks:
        return [typed]
    _, place = min(breaks)
    return paged(typed[:place].strip(), fits) + paged(typed[place:].strip(), fits)


def _breaks(typed: str) -> Iterator[tuple[float, int]]:
    """The cost and the index of each place at which a page could start."""
    hidden = MATHS.sub(lambda found: "#" * len(found[0]), typed)
    for pattern, cost in BREAKS.items():
        for found in re.finditer(pattern, hidden):
            if found.end() < len(typed):
                yield cost + abs(found.end() / len(typed) - 0.5), found.end()
