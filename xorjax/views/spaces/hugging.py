"""The lens that fills a view's box with just what is in the 3D world, and not with all the room that it has."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xorjax.geometry.orbit import HEIGHT, Orbit, Plane
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.parts.easing import interpolated
from xorjax.views.spaces.floor import Floor
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.lens import Lens

RISE_BY_ELEVATION = {0: 1.4, 24: 1.0}  # seen from the level, the world has the room to stand taller
UPRIGHT_BY_ASPECT = {0.8: 1.05, 1.1: 0.85, 1.55: 0.62, 2.2: 0.56}
CLEAR_LEAD = 0.3  # in the world's units: by so much, one corner is plainly the leftmost
FAINT_PLANE = 0.5  # the strength from which the plane gets all the room that it needs
LANDMARKS = np.linspace(0, 1, 21)  # shares of the playback
DRAWING_IN = 0.5  # the share of it over which the room for a past plane is given up
ROUNDING = 1e-6


class Margin(NamedTuple):
    """The design pixels that a point needs around it, for its labels."""

    left: float = 0
    above: float = 0
    right: float = 0
    below: float = 0


class Hull(NamedTuple):
    """Points of the world that must be in the picture."""

    points: np.ndarray
    margin: Margin = Margin()


class PlanesToCome:
    """The room that a model's plane will take for the rest of its training.

    Args:
        clock: The training step that is shown.
        run: The model's.
        plane_of: Gives the plane of a snapshot, in the world.
    """

    def __init__(self, clock: Clock, run: Run, plane_of: Callable[[Snapshot], Plane]) -> None:
        self.clock = clock
        self.run = run
        self.plane_of = plane_of

    @cached_property
    def _outlines(self) -> tuple[np.ndarray, np.ndarray]:
        """The plane's corners at all the LANDMARKS, and the landmark of each."""
        steps = [min(self.clock.pace.step_at(share), self.run.steps) for share in LANDMARKS]
        outlines = [self.plane_of(self.run.at(step)).outline() for step in steps]
        return np.vstack(outlines), np.repeat(LANDMARKS, list(map(len, outlines)))

    def corners(self, strength: float) -> np.ndarray:
        """For a plane of this `strength`. Those that are past draw in, so the camera moves closer as it settles."""
        corners, shares = self._outlines
        since = self.clock.pace.share_at(self.clock.step) - shares
        kept = 1 - ease(since / np.clip(1 - shares, ROUNDING, DRAWING_IN))
        return ease(strength / FAINT_PLANE) * kept[:, None] * corners


def axis_tips(floor: Floor, orbit: Orbit) -> np.ndarray:
    """Over each corner of `floor`. The upright axis stands on the leftmost from `orbit`, and the next has room made."""
    corners = floor.rim
    across = corners @ orbit.basis[0]
    standing = 1 - ease((across - across.min()) / CLEAR_LEAD)
    return corners + np.outer(standing, (0, 0, HEIGHT - floor.height))


def upright_at(framing: Framing, elevation: float) -> float:
    """How long a hugging lens with this `framing` draws a unit upwards, from this `elevation`."""
    rise = interpolated(RISE_BY_ELEVATION, abs(elevation))
    return framing.upright(UPRIGHT_BY_ASPECT) * rise


def hugging_lens(framing: Framing, orbit: Orbit, zoom: float, hulls: list[Hull], stature: float = 1) -> Lens:
    """The lens with which some points are as large as they can be.

    Args:
        framing: How the view holds the world.
        orbit: Where the camera stands.
        zoom: How many times as large as fits.
        hulls: The points. Any that lie nowhere are ignored.
        stature: How many times the usual height the world is drawn.
    """
    room = framing.box
    upright = stature * upright_at(framing, orbit.elevation)
    unit = Lens(orbit, 1, (0, 0), framing.convergence(orbit), upright)
    seen = unit(np.vstack([hull.points for hull in hulls]))[:, :2]
    firsts = np.cumsum([0, *(len(hull.points) for hull in hulls[:-1])])
    starts = np.fmin.reduceat(seen, firsts)
    ends = np.fmax.reduceat(seen, firsts)
    before, after = np.reshape([hull.margin for hull in hulls], (-1, 2, 2)).swapaxes(0, 1)

    # The start of every hull and the end of every other must be in the room together, across and down.
    lengths = ends[:, None] - starts
    spare = (room.width, room.height) - after[:, None] - before
    scale = float((spare[lengths > 0] / lengths[lengths > 0]).min())
    middle = (np.fmin.reduce(scale * starts - before) + np.fmax.reduce(scale * ends + after)) / 2
    x, y = ((room.x, room.y) - middle).tolist()
    return framing.towards_the_top(orbit, zoom, scale, (x, y), upright)
