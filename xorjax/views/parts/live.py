"""The base of views that follow a clock."""

from collections.abc import Hashable
from typing import Any

from xorjax.geometry.box import Box
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Dip
from xorjax.stage.view import View


class LiveView(View):
    lit = Share(1, "how strongly a focus shows")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.clock, self.run = clock, clock.run
        self.model, self.data = clock.run.model, clock.run.data

    def unfocus(self) -> Dip:
        """For a view with a `focus`: fade its light out where it is."""
        return Dip(self, "lit", focus=-1)

    def watched(self) -> Hashable:
        return self.clock.moment
