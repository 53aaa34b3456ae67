"""The views of the descent scene, each in its place."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from manim import Animation

from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import Orbit
from xorjax.geometry.terrain import lattice
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.tween import Tween
from xorjax.story.storyboard import Storyboard
from xorjax.views import Boundaries
from xorjax.views.by_scene.descent.ball_readouts import BallReadouts, RunList
from xorjax.views.by_scene.descent.nudged_clock import NudgedClock
from xorjax.views.by_scene.descent.step_formula import StepFormula
from xorjax.views.by_scene.descent.surveyed_surface import SurveyedSurface
from xorjax.views.parts.plane_words import axis_names
from xorjax.views.planes.boundaries import leading_run
from xorjax.views.spaces.loss_surface import TOP
from xorjax.words.text import Text

SWAY = 14  # degrees that the camera circles, to show the surface's shape
TOO_FRONTAL = 20  # an azimuth under this leaves the second axis too short for its numbers
TRIED = 41  # places along each side, among which a low one is sought
VISITED = 0.7  # the middle share of the floor, to which the ball is taken by hand

# In design pixels.
COLUMN_WIDTH = 360
SLICED_COLUMN_WIDTH = 540  # for an inset that says where it cuts further inputs
WIDEST_COLUMN = 600  # for an inset whose axes have long names
BESIDE_THE_NAMES = 80  # for the inset's upright ticks
SQUARE_COLUMN_WIDTH = 310
SHARED_GAP = 40  # of that between the surface and the column, in a wide frame
INSET_HEIGHT = 450


class InsetBoundaries(Boundaries):
    """Beside the surface, the plot needs the height that a scale for its colours would take."""

    KEYS_SHADING = False


class Cast:
    """The `surface` is the subject. Beside it stand the `readouts` or the `names`, and the `inset` of the data.

    A lone run's story opens on the large `plane`, which becomes that inset.

    Args:
        stage: The scene.
        runs: Those that share the surface.
        labels: Their names, if there are several.
    """

    def __init__(self, stage: Storyboard, runs: Sequence[Run], labels: Sequence[Text]) -> None:
        self.stage = stage
        self.clock = NudgedClock(*runs)
        height = max(BallReadouts.HEIGHT, RunList.height_for(len(runs)))
        width = _column_width(stage, runs)
        column = [Slot("readouts", width, height, strip=True), Slot("plane", width, INSET_HEIGHT)]
        room = stage.layout_around(SurveyedSurface.SLOT, beside=column, is_slim=True)
        first = self.only(0)
        has_surface = not stage.is_left_out(room["surface"])
        box = room["surface"]
        if has_surface and stage.landscape and box.right < stage.body.right:
            box = box.inset(right=-SHARED_GAP)
        self.surface = SurveyedSurface(self.clock, box, lift=0, raised=0, balls=first, **TOP._asdict())
        kind = InsetBoundaries if has_surface else Boundaries
        self.inset = kind(self.clock, room["plane"], fills=True, lines=first, emphasis=first)
        self.plane = self.inset
        if has_surface and not stage.is_left_out(room["plane"]):
            self.plane = Boundaries(self.clock, room["surface"], fills=True, lines=first, emphasis=first)
        self.plane.set(boundary=0, field=0)
        self.readouts = BallReadouts(self.surface, room["readouts"], measured=0)
        self.names = RunList(self.surface, labels, room["readouts"])

    @cached_property
    def formula(self) -> StepFormula:
        """It stands in the room that the surface makes at its top."""
        box = self.surface.place._replace(height=StepFormula.HEIGHT)
        return StepFormula(self.surface, self.stage.in_place_of(box, name="surface"), shown=0)

    def open_on_the_surface(self) -> None:
        """For several runs: the first picture is the standing surface, with their names but no boundaries yet."""
        self.surface.set(lift=1, raised=1, balls=1, **self._swayed(1)._asdict())
        self.inset.set(boundary=1, field=1, lines=0, emphasis=0)
        self.stage.show(self.surface, self.names, self.inset)

    def only(self, index: int) -> np.ndarray:
        """1 for the run at `index`, and 0 for the others."""
        return np.eye(len(self.clock.runs))[index]

    def emphasise(self, index: int | None, run_time: float = 0.6) -> list[Animation]:
        """Pick out the run at `index` in every view, or none, over `run_time` seconds."""
        emphasis = 0 if index is None else self.only(index)
        return [view.to(run_time, emphasis=emphasis) for view in (self.surface, self.inset, self.names)]

    def sway(self, share: float, run_time: float, **attributes: Any) -> Tween:
        """The camera goes to the surface's side.

        Args:
            share: Of the way round from there, as far as it may circle.
            run_time: In seconds.
            **attributes: Others of the surface, to animate meanwhile.
        """
        return self.surface.turn(self._swayed(share), run_time, **attributes)

    def _swayed(self, share: float) -> Orbit:
        azimuth, elevation = self.surface.side
        outwards = SWAY if abs(azimuth) - SWAY < TOO_FRONTAL else -SWAY
        return Orbit(azimuth + share * outwards * np.sign(azimuth), elevation)

    def visit(self, stop: str, run_time: float) -> Tween:
        """Take the first ball by hand to a `stop` of its tour, in `run_time` seconds."""
        places = self.surface.terrain.places(np.array([self._stops[stop], self._stops["start"]]))
        nudge = (places[0] - places[1]) @ self.surface.slice.directions
        return Tween(self.clock, run_time, nudge=nudge.astype(self.clock.nudge.dtype))

    @cached_property
    def _stops(self) -> dict[str, np.ndarray]:
        """On the floor: the start, one along each axis from there, and a place with a low loss."""
        terrain = self.surface.terrain
        start = self.surface.trails[0].floor[0]
        floor = VISITED * lattice(TRIED, TRIED).reshape(-1, 2)
        low = floor[terrain.loss_over(floor).argmin()]
        x, y = -np.copysign(VISITED, (low[0], start[1]))  # so that the tour passes through unlike models
        return {"start": start, "across": np.array([x, start[1]]), "along": np.array([x, y]), "low": low}


def _column_width(stage: Storyboard, runs: Sequence[Run]) -> float:
    """Enough for the names of the inset's axes, as far as the surface can spare it."""
    if stage.square:
        return SQUARE_COLUMN_WIDTH
    data = leading_run(runs).data
    pen = Pen(stage.look.theme)
    longest = max(pen.measure(name, SMALLEST) for name in axis_names(data, stage.words, is_shared=len(runs) > 1))
    usual = COLUMN_WIDTH if data.inputs <= 2 else SLICED_COLUMN_WIDTH
    return float(np.clip(longest + BESIDE_THE_NAMES, usual, WIDEST_COLUMN))
