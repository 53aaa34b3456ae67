"""Small multiples of truth tables, which come out of one of them by relabelling its points."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.blame import point_losses
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease, window
from xorjax.views.panels.lettering import Place
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.points import Points

TRUE = 1  # the class
TURNING = 0.6  # the share of a panel's relabelling that one point takes to turn over
PANELS_AT_ONCE = 4  # that are being relabelled, in a wave
LARGEST_DISC = 3.6  # in radii of a point
DISC_OPACITY = 0.45
RIM = 7  # design pixels


class GatePanels(Multiples):
    """Multiples whose runs all have the same few points, with labels of their own.

    Args:
        clock: Holds the runs, and the training step to show.
        labels: A heading for each panel, or none at all.
        box: Its size and its place from the frame's centre, in design pixels.
        origin: The index of the panel of which the others start as copies.
        **options: As for Multiples.
    """

    dealt = Share(1, "how far the copies have slid out from under the original")
    relabelled = Numbers(lambda view: np.ones(len(view.runs)), "how far each copy has taken its own labels")
    trues = Numbers(lambda view: np.zeros(len(view.runs)), "how much each panel's true corners are lit")
    losses = Share(0, "how far the discs have grown whose areas are the points' losses at the start")

    def __init__(
        self, clock: Clock, labels: Sequence[Writing], box: Box | None = None, *, origin: int, **options: Any
    ) -> None:
        super().__init__(clock, labels, box, **options)
        self.origin = origin
        self.rows = range(len(self.data.y))
        self.first_losses = np.array([point_losses(run.at(0), np.array(self.rows)) for run in self.runs])

    def up_to(self, index: int) -> np.ndarray:
        """A target for `relabelled` or `trues` that takes in the panels as far as the one at `index`."""
        return np.where(np.arange(len(self.runs)) <= index, 1.0, 0.0)

    def in_a_wave(self) -> Callable[[float], np.ndarray]:
        """A target for `relabelled` that takes the panels one after another."""
        order = np.arange(len(self.runs))
        return lambda share: np.clip((share * (order[-1] + PANELS_AT_ONCE) - order) / PANELS_AT_ONCE, 0, 1)

    def disc(self, index: int, row: int) -> Anchor:
        """An anchor around the full disc of loss of the point in this `row`, on the panel at `index`."""

        def locate() -> Box:
            axes = self._axes(index)
            x, y = axes(self.data.x[row])
            scatter = self.panels[index].scatter(self.theme, axes.box)
            return Box.around_point(x, y, self._disc_radius(index, row, scatter))

        def draw(pen: Pen) -> None:
            box = locate()
            self._draw_disc(pen, index, (box.x, box.y), box.width / 2)

        return self.anchor(locate, draw)

    def _disc_radius(self, index: int, row: int, scatter: Points, grown: float = 1) -> float:
        """The area outside the point is in proportion to its loss, on one scale for all the panels."""
        share = grown * self.first_losses[index, row] / (self.first_losses.max() or 1)
        return scatter.radius * float(np.sqrt(1 + (LARGEST_DISC**2 - 1) * share))

    def _draw_disc(self, pen: Pen, index: int, place: Any, radius: float) -> None:
        pen.faded(DISC_OPACITY).dot(place, radius, self.colours[index] if self.colours else self.theme.accent)

    def _resting_places(self) -> list[Place]:
        places = super()._resting_places()
        if self.dealt == 1:
            return places
        return [places[self.origin].towards(place, self.dealt, self.dealt) for place in places]

    def draw_label(self, pen: Pen, index: int, place: Place) -> None:
        super().draw_label(pen if index == self.origin else pen.faded(self.relabelled[index]), index, place)

    def _draw_panel(self, pen: Pen, index: int, plot: Box) -> None:
        if self.dealt < 1:  # a rim parts the copies while they overlap
            pen.fill(plot.grown(RIM).corners, self.theme.background)
        super()._draw_panel(pen, index, plot)

    def _draw_points(self, pen: Pen, index: int, scatter: Points, places: np.ndarray) -> None:
        labels = self.runs[index].data.y
        if self.losses:
            for row in self.rows:
                radius = self._disc_radius(index, row, scatter, self.losses)
                self._draw_disc(pen.faded(self.losses), index, places[row], radius)
        if self.trues[index]:
            for row in np.flatnonzero(labels == TRUE).tolist():
                self.panels[index].draw_halo(pen.faded(self.trues[index]), self._axes(index), row)
        if self.relabelled[index] == 1:
            scatter.draw(pen, places)
        else:
            self._draw_turning(pen, index, scatter, places)

    def _draw_turning(self, pen: Pen, index: int, scatter: Points, places: np.ndarray) -> None:
        """A point whose label changes shrinks away, and comes back in its new class."""
        before = self.runs[self.origin].data.y
        after = self.runs[index].data.y
        changing = np.flatnonzero(before != after)
        pen.marks(places[before == after], scatter.marks, after[before == after])
        for row, start in zip(changing, np.linspace(0, 1 - TURNING, len(changing))):
            turned = window(start, start + TURNING, self.relabelled[index])
            mark = scatter.marks[after[row] if turned > 0.5 else before[row]]
            if size := float(ease(abs(2 * turned - 1))):
                pen.marks([places[row]], [mark.scaled(size)])
