"""What every 3D view of the data has: a camera on an orbit, a floor, and the points as solids."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import CORNERS, Orbit
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import Tween
from xorjax.stage.view import View
from xorjax.views.parts.points import Points
from xorjax.views.spaces.carrier import Carrier
from xorjax.views.spaces.floor import Floor
from xorjax.views.spaces.lens import Lens, overhead_share
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.solids import solids


def is_within(points: np.ndarray, extent: np.ndarray) -> np.ndarray:
    """Whether each of `points` lies over a floor that shows this `extent` of the first two inputs."""
    low, high = extent.T
    return ((low <= points[:, :2]) & (points[:, :2] <= high)).all(1)


class Orbiting(Carrier):
    """A 3D view with a camera on an orbit. Subclasses give the `lens`, the floor, and where the points lie."""

    SIZE = (1000, 790)
    SLOT = Slot("space", *SIZE)

    flat: Box  # where the floor lies when seen from the top

    azimuth = Number(-28, "the camera's angle around the upright axis, in degrees")
    elevation = Number(22, "the camera's angle above the floor, in degrees")
    zoom = Number(1, "how many times as large the world is drawn, within the view's box", low=0)
    perspective = Number(1, "how strong the perspective is; top and level views have none", low=0, high=2)
    dots = Share(1, "how strongly the data's points show")
    misses = Share(1, "how strongly the rings around missed points show")
    plane = Share(1, "how strongly the cutting plane shows")

    def turn(self, orbit: Orbit, run_time: float = 2, **attributes: Any) -> Tween:
        """An animation of the camera, as in `space.turn(Orbit(30, 20), plane=1)`.

        Args:
            orbit: The azimuth and elevation to end at.
            run_time: In seconds.
            **attributes: Others to animate meanwhile.
        """
        return self.to(run_time, azimuth=orbit.azimuth, elevation=orbit.elevation, **attributes)

    @property
    def main_area(self) -> Box:
        return self.flat

    @property
    def overhead(self) -> float:
        """From 0 to 1 as the camera nears the top, where the view becomes the flat picture."""
        return overhead_share(self.elevation)

    @property
    def lens(self) -> Lens:
        """From the world to the view's design pixels, as the camera stands."""
        raise NotImplementedError

    @property
    def _floor(self) -> Floor:
        raise NotImplementedError

    def _points(self) -> np.ndarray:
        """Where the data's points lie in the world: NaN for those that are out of the picture."""
        raise NotImplementedError

    def _cover(self, view: View) -> None:
        """Seen from the top, cover just the main area of `view`."""
        plot = view.main_area
        self.flat = plot.shifted(view.place.left - self.place.left, view.place.top - self.place.top)
        self.scatter = self._scatter_for(plot.width)

    def _scatter_for(self, side: float) -> Points:
        return Points(self.data, self.theme, side)

    def _start_shot(self, pen: Pen) -> Shot:
        lens = self.lens
        corners = lens(np.vstack([CORNERS, self._floor.rim]))[:, :2]
        if self.zoom > 1:
            pen = pen.within(self.box)
            corners = np.clip(corners, 0, (self.box.width, self.box.height))
        return Shot(pen, lens, Box.around(corners))

    def _solids(self) -> tuple[Sequence[Mark], np.ndarray]:
        magnification = self.lens.magnification(self._points())
        return solids(self.scatter.marks, self.scatter.which, magnification, 1 - self.overhead)

    def _marker(self, index: int) -> Mark:
        marks, which = self._solids()
        return marks[which[index]]

    def _draw_solids(self, shot: Shot, clear: np.ndarray) -> None:
        """The points and their rings, each as `clear` as what is in front leaves it."""
        seen = shot.lens(self._points())
        places = seen[:, :2]
        # From back to front, except from the top, where they overlap as in the flat picture.
        order = np.argsort(seen[:, 2], kind="stable") if self.overhead < 1 else np.arange(len(seen))
        self.scatter.draw_misses(shot.pen.faded(self.misses * self.dots), places, self.clock.snapshot(self.run), clear)
        marks, which = self._solids()
        ink = shot.pen.faded(self.dots)
        if self.scatter.stacks:
            self.scatter.stacks.draw(ink, places, clear, numbered=self.overhead)
        ink.marks(places[order], marks, which[order], (clear * self.scatter.is_alone)[order])
        self.scatter.draw_buried(ink.faded(self.misses * self.overhead), places, self.clock.snapshot(self.run))
