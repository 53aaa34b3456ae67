"""The points' losses on their way into one number."""

from collections.abc import Hashable

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.part import Part
from xorjax.stage.tween import ease
from xorjax.story.overlays import ARC, Overlay
from xorjax.views.by_scene.boundary.learning_curve import LearningCurve
from xorjax.views.by_scene.boundary.learning_plane import LearningPlane
from xorjax.views.parts.plate import draw_plate

COPY_OPACITY = 0.6
ONE_FLIGHT = 0.55  # the share of a gathering for which each copy is under way
LANDING = 0.15  # the share of its flight over which a copy fades


class Gathering(Overlay):
    """Copies of a plane's discs of loss, which fly together into one place.

    Args:
        frame: The scene's.
        plane: Where they come from.
        target: Where they go.
    """

    flown = Share(0, "how far they have come")

    def __init__(self, frame: Box, plane: LearningPlane | LearningCurve, target: Anchor) -> None:
        super().__init__(frame, Part(plane, lambda: plane.main_area), target.part)
        self.plane = plane
        self.numbers = [anchor.part for anchor in plane.numbers()]
        self.opacity = 1

    def watched(self) -> Hashable:
        return super().watched() if 0 < self.flown < 1 else None

    def draw_centred(self, pen: Pen) -> None:
        if not 0 < self.flown < 1:
            return
        discs = self.plane.discs
        plot, target = (part.in_frame() for part in self.parts)
        own = self.plane.main_area
        starts = (discs.places - (own.x, own.y)) * plot.height / own.height + (plot.x, plot.y)
        waits = np.linspace(0, 1 - ONE_FLIGHT, len(starts))
        shares = ease((self.flown - waits) / ONE_FLIGHT)
        ways = (target.x, target.y) - starts
        downwards = ARC * np.sign(ways[:, :1]) * ways[:, ::-1] * (-1, 1)  # clear of the title
        places = starts + shares[:, None] * ways + np.sin(np.pi * shares)[:, None] * downwards
        alphas = COPY_OPACITY * ease(np.minimum(shares, 1 - shares) / LANDING) * (discs.sizes > 0)
        pen.marks(places, discs.marks, np.round(discs.sizes * (1 - shares)), alphas)
        self._draw_numbers(pen.faded(ease(min(self.flown, 1 - self.flown) / LANDING)))

    def _draw_numbers(self, pen: Pen) -> None:
        """The discs pass behind them, since they have the same colour."""
        for number in self.numbers:
            box = number.in_frame()
            draw_plate(pen, box)
            number.draw_copy(pen, box.x, box.y, box.height)
