"""The base of views that follow a clock."""

from collections.abc import Hashable
from typing import Any

from xorjax.geometry.box import Box
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Dip
from xorjax.stage.view import View


class LiveView(View):
    """A view that is drawn again whenever its clock moves. It has the `run` that it shows, its `model` and `data`.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    lit = Share(1, "how strongly a focus shows")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.clock = clock
        self.run = clock.run
        self.model = self.run.model
        self.data = self.run.data

    def unfocus(self) -> Dip:
        """For a view with a `focus`: fade its light out where it is, as in `self.play(plane.unfocus())`."""
        return Dip(self, "lit", focus=-1)

    def watched(self) -> Hashable:
        return self.clock.moment
