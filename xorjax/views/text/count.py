"""A count of the points that are right."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.clock import Clock
from xorjax.views.parts.font_weights import BOLD
from xorjax.views.parts.live import LiveView

# In design pixels.
COUNT_SIZE = 150
LABEL_SIZE = 44
GAP = 20  # between those two
BEST_SIZE = 34
BEST_DROP = 70


class Count(LiveView):
    """How many points are right, in large type, and the most that any step so far got.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        self.add(Count(clock).to_edge(RIGHT))
    """

    SIZE = (520, 300)
    SLOT = Slot("count", *SIZE)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.counts = [count_right(self.run.at(step)) for step in range(self.run.steps + 1)]

    def draw(self, pen: Pen) -> None:
        self.draw_count(pen, self.box)

    def draw_count(self, pen: Pen, box: Box) -> None:
        """Draw the count with `pen`, on a baseline through the middle of `box`, and the best so far under it."""
        count = count_right(self.clock.snapshot(self.run))
        label = self.words.label("count_right", points=len(self.data.y))
        # Centred for a count of one digit, so that the label stays put.
        x = box.x - (pen.measure(label, LABEL_SIZE) + GAP - pen.measure("0", COUNT_SIZE, BOLD)) / 2
        pen.text(list(str(count)), x, box.y, COUNT_SIZE, self.theme.accent, align=1, valign=1, weight=BOLD)
        pen.text(label, x + GAP, box.y, LABEL_SIZE, valign=1, fit=box.right - x - GAP)

        so_far = self.counts[: int(self.clock.step) + 1]
        best = self.words.label("best_so_far", count=max(count, *so_far))
        pen.text(best, box.x, box.y + BEST_DROP, BEST_SIZE, self.theme.muted, align=0.5, fit=box.width)


def count_right(snapshot: Snapshot) -> int:
    """How many points the model of `snapshot` gets right. One that lies on the boundary does not count."""
    return int((snapshot.credit == 1).sum())
