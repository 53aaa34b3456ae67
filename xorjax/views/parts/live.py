"""The base of views that follow a clock."""

from collections.abc import Hashable
from typing import Any, ClassVar

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Dip
from xorjax.stage.view import View
from xorjax.views.parts.indices import run_index

FEW_RUNS = 6  # up to this many can be told apart, so each gets a large panel and a bold curve


class LiveView(View):
    """A view that is drawn again whenever its clock moves.

    It has the `run` that it shows, with its `model` and `data`, and draws `self.clock.snapshot(self.run)`.
    One that sets `SHOWS_MANY_RUNS` draws each of `self.runs`, of which `run` is the leading one.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        run: Which of the clock's runs to show, as a Run or by its index.
        **attributes: First values for its declared attributes.
    """

    SHOWS_MANY_RUNS: ClassVar[bool] = False

    lit = Share(1, "how strongly a focus shows")

    def __init__(
        self, clock: Clock, box: Box | None = None, *, run: Run | int | None = None, **attributes: Any
    ) -> None:
        super().__init__(box, **attributes)
        self.clock = clock
        self.runs = self._chosen_runs(run)
        self.run = self._leading_run()
        self.model = self.run.model
        self.data = self.run.data

    def _chosen_runs(self, run: Run | int | None) -> tuple[Run, ...]:
        runs = self.clock.runs
        if run is not None:
            return (runs[run_index(self, run, runs)],)
        if len(runs) > 1 and not self.SHOWS_MANY_RUNS:
            raise InputError(
                f"{type(self).__name__} shows one run, but its clock has {len(runs)}; pick one, as in run=0"
            )
        return runs

    def _leading_run(self) -> Run:
        return self.runs[0]

    def unfocus(self) -> Dip:
        """For a view with a `focus`: fade its light out where it is, as in `self.play(plane.unfocus())`."""
        return Dip(self, "lit", focus=-1)

    def watched(self) -> Hashable:
        return self.clock.moment
