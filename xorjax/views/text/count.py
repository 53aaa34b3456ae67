"""A count of the points that are right."""

from typing import Any

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.clock import Clock
from xorjax.views.parts.live import LiveView


class Count(LiveView):
    """How many points are right, in large type, and the most that any step so far got."""

    SIZE = (520, 300)
    SLOT = Slot("count", *SIZE)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.counts = [right(self.run.at(step)) for step in range(self.run.steps + 1)]

    def draw(self, pen: Pen) -> None:
        count, box = right(self.clock.snapshot()), self.box
        label = self.words.label("count_right", points=len(self.data.y))
        x = box.x - (pen.measure(label, 44) + 20 - pen.measure("0", 150, 600)) / 2
        pen.text(list(str(count)), x, box.y, 150, self.theme.accent, align=1, valign=1, weight=600)
        pen.text(label, x + 20, box.y, 44, valign=1, fit=box.right - x - 20)
        best = self.words.label("best_so_far", count=max(count, *self.counts[: int(self.clock.step) + 1]))
        pen.text(best, box.x, box.y + 70, 34, self.theme.muted, align=0.5, fit=box.width)


def right(snapshot: Snapshot) -> int:
    return int((snapshot.credit == 1).sum())
