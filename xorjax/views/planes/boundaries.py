"""The input plane, with the boundaries of several runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from xorjax.model.common_plane import on_plane
from xorjax.model.gait import last_height
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Numbers, Share
from xorjax.views.parts.run_colours import run_colours, strengths
from xorjax.views.planes.input_space import InputSpace

# In design pixels.
LINE_WIDTH = 5
CASING_WIDTH = 8.5  # dark on a dark theme, so that a line stands out from points and colours


def leading_run(runs: Sequence[Run]) -> Run:
    """The one whose plane they share. With many inputs, a run that learned little has a plane that shows little."""
    return min(runs, key=last_height) if runs[0].data.chooses_plane else runs[0]


class Boundaries(InputSpace):
    """Each run's boundary, in the colour of its ball on a LossSurface. It takes the arguments of InputSpace.

    The field is that of the only run, or of the one that has the emphasis.

    Example:
        clock = Clock(self.train(lr=0.1), self.train(lr=1))
        self.add(Boundaries(clock, emphasis=[0, 1]))
    """

    SHOWS_MANY_RUNS = True
    KEYS_MISSES = False

    misses = Share(0, "how much the rings around the leading run's wrong points show")
    lines = Numbers(lambda view: np.ones(len(view.runs)), "how strongly each run's boundary shows")
    emphasis = Numbers(lambda view: np.zeros(len(view.runs)), "how far each run is picked out from the others")

    def draw(self, pen: Pen) -> None:
        inside = pen.within(self.axes.box)
        fields = [self._field_of(self._snapshot(run), pen) for run in self.runs]
        picked = self.emphasis if len(fields) > 1 else np.ones(1)
        colouring = self.field * picked
        if colouring.max() < 1:
            pen.fill(self.axes.box.corners, self.theme.panel)
        for field, share in zip(fields, colouring):
            field.draw(inside.faded(share), self.axes)
            field.draw_contours(pen.faded(share * self.contours), self.axes)
        self.draw_under(inside)
        subject = int(picked.argmax())
        strength = picked[subject] * max(self.field, self.boundary * self.lines[subject])
        self._show_strays(pen.faded(strength), fields[subject].snapshot)
        self._draw_focus(pen)
        self._draw_beyond(pen)
        self._draw_points(pen)
        shown = self.boundary * self.lines * strengths(self.emphasis)
        colours = run_colours(self.theme, len(fields))
        for index in np.argsort(self.emphasis, kind="stable"):
            ink = inside.faded(shown[index] * fields[index].presence)
            lines = [self.axes(line) for line in fields[index].boundary]
            ink.lines(lines, self.theme.background, CASING_WIDTH)
            ink.lines(lines, colours[index], LINE_WIDTH)
        self.draw_over(pen)

    def _leading_run(self) -> Run:
        return leading_run(self.runs)

    @cached_property
    def _models(self) -> dict[Run, Model]:
        """Each run's model, on the plane of the leading one."""
        return {run: on_plane(run.model, self.data.plane) for run in self.runs}

    def _snapshot(self, run: Run) -> Snapshot:
        snapshot = self.clock.snapshot(run)
        is_on_plane = run is self.run or run.data.inputs <= 2
        return snapshot if is_on_plane else replace(snapshot, model=self._models[run])
