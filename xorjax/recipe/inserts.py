"""The slides that a lecturer brings to a lecture: an image, a video or a formula."""

from typing import NamedTuple

from xorjax.recipe.entry import Entry

INSERTS = {
    name: Entry(name, "", f"A lecturer's own {name}", panels=(), needs=()) for name in ("image", "video", "formula")
}
SHORTEST_HOLD = 0.5  # seconds


def leaving_a_hold(seconds: float) -> float:
    """The most that anything may move on a slide of so many `seconds`."""
    return max(seconds - SHORTEST_HOLD, seconds / 2)


class Insert(NamedTuple):
    """What such a slide shows."""

    file: str = ""  # the whole path of an image or a video
    page: int = 1  # of a PDF
    formula: str = ""  # in LaTeX
    duration: float | None = None  # in seconds. Unlike a scene's, it can go with a voice, and stretches nothing
    may_fill: bool = True  # whether a picture of the frame's shape takes all of it, in place of a caption

    def played_of(self, seconds: float) -> float:
        """How much is played of a video of so many `seconds`."""
        return min(seconds, leaving_a_hold(self.duration)) if self.duration else seconds
