"""The loss as a surface over the weights, with each run as a ball on it."""

import math
from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import Orbit
from xorjax.geometry.polyline import simplify
from xorjax.geometry.terrain import Terrain
from xorjax.geometry.trail import Trail, is_over_the_floor
from xorjax.model.run import Run
from xorjax.model.weight_slice import WeightSlice, share_a_surface
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import Tween, fade_in
from xorjax.story.facts import SEPARATOR
from xorjax.views.parts.indices import run_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.run_colours import run_colours, strengths
from xorjax.views.spaces.lens import Lens, overhead_share
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.terrain_framing import TerrainFraming
from xorjax.views.spaces.terrain_sheet import KEY_ROOM, TerrainSheet, lifted
from xorjax.words import Words
from xorjax.words.text import Text, decimal, joined

TOP = Orbit(azimuth=0, elevation=90)
BREADTHS = (0.8, 2.2)  # the least and the most that the floor's width may be, against its depth
SEEN_THROUGH = 0.7  # how much more of a path shows under a slice, where it may well lie, than behind a hill
GLOW = 0.8
TANGLED = 5  # in the world's units: a longer path is drawn finer and under the others, so that it does not blot
FINEST = 0.55
SHORT_NOTE = 0.3  # of the view's width: such a note fits beside the surface's far corner

# In design pixels.
MARGINS = {"left": 62, "top": 34, "right": KEY_ROOM, "bottom": 42}
NOTE_HEIGHT = 12  # of its middle
NOTE_ROOM = 26
NOTE_GAP = 40
NAME_REACH = 50  # of the colours' name, beyond the plot
PATH_WIDTH = 3.5
BEAD_RADIUS = 5.5
START_RADIUS = 9
BALL_RADIUS = 16
RIM = 1.5
STALK_WIDTH = 3
STALK_DASH = (2, 7)
FOOT_RADIUS = 8
EXIT_LENGTH = 44  # of the arrow that stands for a ball beyond the edge
EXIT_WIDTH = 7


def height_name(run: Run, words: Words) -> Text:
    """What the height of the surface of `run` is called, in these `words`."""
    return words.label("surface_penalised" if any(run.penalties) else "surface_height")


class LossSurface(LiveView):
    """The loss, with any penalty, over a plane of weights. From the top, it is an exact contour map.

    For a line on two features, the plane is that of its two weights. For any other model, it is the slice along which
    the runs move most. A ball is always at its run's own loss, on a dotted stalk if that is off the surface.

    Args:
        clock: Holds the training step to show. Its runs must share their data, model and penalty.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        clock = Clock(*(self.train(data="streaks", optimizer="sgd", lr=rate) for rate in (0.1, 2)))
        surface = LossSurface(clock)
        self.add(surface)
        self.play(clock.play(6))
        self.play(surface.to(2, azimuth=0, elevation=90))
    """

    SIZE = (1280, 780)
    SLOT = Slot("surface", *SIZE)
    SHOWS_MANY_RUNS = True

    azimuth = Number(lambda view: view.side.azimuth, "the camera's angle around the upright axis, in degrees")
    elevation = Number(lambda view: view.side.elevation, "the camera's angle above the floor, in degrees")
    headroom = Number(0, "the design pixels that it leaves free at its top", low=0)
    lift = Share(1, "how far the surface has risen from the floor")
    raised = Share(1, "how far the balls and their paths have risen")
    contours = Share(1, "how strongly the lines of equal loss show")
    paths = Share(1, "how strongly the paths show, with a bead for each step")
    balls = Numbers(lambda view: np.ones(len(view.runs)), "how strongly each run shows")
    emphasis = Numbers(lambda view: np.zeros(len(view.runs)), "how far each run is picked out from the others")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        if not all(share_a_surface(self.run, run) for run in self.runs):
            raise InputError("LossSurface needs runs with the same data, model and penalty; pick one, as in run=0")
        room = self.box.inset(**MARGINS)
        breadth = float(np.clip(room.width / room.height, *BREADTHS))
        depth = min(room.height, room.width / breadth)
        self.flat = Box.centred(room.x, room.y, breadth * depth, depth)  # the floor, seen from the top
        self.slice = WeightSlice(self.runs)
        self.terrain = Terrain(self.slice, breadth, self.further_places())
        self.trails = [Trail(self.terrain, run) for run in self.runs]
        self.sheet = TerrainSheet(self.terrain, self.theme, height_name(self.run, self.words), depth)
        self.note = self._note()
        is_long = self.pen.measure(self.note, SMALLEST) > SHORT_NOTE * self.box.width
        ways = [trail.points for trail in self.trails]
        self.framing = TerrainFraming(self.terrain, ways, self.box.inset(top=NOTE_ROOM if is_long else 0), self.flat)
        self.side = self.framing.best_orbit()
        self.colours = run_colours(self.theme, len(self.runs))
        self._boldness = [max(math.sqrt(TANGLED / max(trail.length, TANGLED)), FINEST) for trail in self.trails]
        self._last_ball_points = LastResult[np.ndarray]()
        self._last_lens = LastResult[Lens]()
        self._memory: dict[Hashable, Any] = {}

    def further_places(self) -> list[np.ndarray]:
        """For subclasses: places in the slice to show besides the paths, if they are near enough."""
        return []

    def _note(self) -> Text:
        """What the picture holds fixed or leaves out, in as many words as there is room for."""
        words = self.words
        cut = self.slice
        if cut.has_own_axes:
            key = "surface_bias_stays" if cut.bias_stays else "surface_bias"
            first = brief = words.label(key, bias=decimal(cut.origin[-1]))
        else:
            first = words.label("surface_directions", count=self.model.parameters, runs=len(self.runs))
            brief = words.label("surface_slice", count=self.model.parameters)
        others = []
        if self.model.scaled:
            others += [SEPARATOR, *words.label("surface_scaled")]
        if cut.is_sampled:
            others += [SEPARATOR, *words.label("surface_sampled", points=len(cut.rows))]
        notes = joined([*first, *others]), joined([*brief, *others])
        return next((note for note in notes if self.pen.measure(note, SMALLEST) <= self._note_box.width), brief)

    @cached_property
    def _note_box(self) -> Box:
        """Over the floor as seen from the top, up to the name of the colours."""
        right = self.flat.right + NAME_REACH - self.pen.measure(self.sheet.upright.name, LABEL) - NOTE_GAP
        return Box(self.box.left, 0, right - self.box.left, 2 * NOTE_HEIGHT)

    def turn(self, orbit: Orbit, run_time: float = 2, **attributes: Any) -> Tween:
        """An animation of the camera, as in `surface.turn(surface.side)`, which is where it starts.

        Args:
            orbit: The azimuth and elevation to end at.
            run_time: In seconds.
            **attributes: Others to animate meanwhile.
        """
        return self.to(run_time, **orbit._asdict(), **attributes)

    def ball(self, run: Run | int = 0) -> Anchor:
        """An anchor around the ball of this `run`, as in `Circumscribe(surface.ball())`."""
        index = run_index(self, run, self.runs)

        def place() -> np.ndarray:
            point = self.ball_point(index)
            return self.lens(np.append(point[:2].clip(-1, 1), point[2]))[:2]

        return self.anchor(
            lambda: Box.around(place()[None]).grown(BALL_RADIUS),
            lambda pen: pen.marks([place()], [self._ball_mark(index)]),
        )

    @property
    def main_area(self) -> Box:
        return self.flat if self.elevation == TOP.elevation else self.box

    @property
    def lens(self) -> Lens:
        """From the world to the view's design pixels, as the camera stands."""
        camera = Orbit(self.azimuth, self.elevation), self.headroom
        return self._last_lens(camera, partial(self.framing.lens, *camera))

    def height_of(self, run: Run) -> float:
        """The loss with any penalty that `run` has now."""
        return self.clock.metrics(run).loss + float(self.slice.penalty(self.clock.snapshot(run).flat))

    def ball_point(self, index: int) -> np.ndarray:
        """Where in the world the ball of the run at `index` is now."""
        return lifted(self._last_ball_points(self.clock.moment, self._ball_points)[index], self.raised)

    def _ball_points(self) -> np.ndarray:
        weights = np.array([self.clock.snapshot(run).flat for run in self.runs])
        floor = self.terrain.on_floor(self.slice.places(weights))
        return self.terrain.at_loss(floor, np.array([self.height_of(run) for run in self.runs]))

    def _ball_mark(self, index: int) -> Mark:
        return Mark(CIRCLE, BALL_RADIUS, self.colours[index], self.theme.background, RIM, relief=1)

    # Drawing.

    def draw(self, pen: Pen) -> None:
        lens = self.lens
        state = lens.state, self.lift, self.contours, self.raised
        pen.cached(self._memory, "ground", partial(self._draw_ground, lens=lens), state=state)
        shot = self._memory["shot"].continued(pen)
        self.draw_on_ground(shot)
        shown = self.balls * strengths(self.emphasis)
        order = [index for index in np.lexsort([self._boldness, self.emphasis]).tolist() if shown[index]]
        for index in order:
            self._draw_path(shot, index, self.paths * shown[index])
        for index in order:
            self._draw_beads(shot, index, self.paths * shown[index])
        self._draw_starts(shot, shown)
        for index in sorted(order, key=lambda index: (self.emphasis[index], index)):
            self._draw_ball(shot, index, shown[index])

    def draw_on_ground(self, shot: Shot) -> None:
        """For subclasses: add to `shot` whatever lies on the surface, under the paths and the balls."""

    def _draw_ground(self, pen: Pen, lens: Lens) -> None:
        shot = self.sheet.draw(pen, lens, self.lift, self.contours)
        self._memory["shot"] = shot
        self.sheet.draw_axes(shot, upright=fade_in(0, 0.3, max(self.lift, self.raised)))
        muted = self.theme.muted
        keyed = pen.faded(self.lift * fade_in(82, 90, self.elevation))
        keyed.text(self.sheet.upright.name, self.flat.right + NAME_REACH, NOTE_HEIGHT, LABEL, muted, align=1)
        self.sheet.draw_key(keyed, self.flat)
        noted = pen.faded(1 - fade_in(0, SMALLEST, self.headroom))
        noted.text(self.note, self._note_box.right, NOTE_HEIGHT, SMALLEST, muted, align=1, fit=self._note_box.width)

    def _draw_path(self, shot: Shot, index: int, alpha: float) -> None:
        trail = self.trails[index]
        colour = self.colours[index]
        width = PATH_WIDTH * self._boldness[index]
        lines = [lifted(line, self.raised) for line in trail.until(self.clock.step)]
        ball = self.ball_point(index)
        if lines and is_over_the_floor(ball[:2]):
            lines[-1] = np.vstack([lines[-1], ball])
        overhead = overhead_share(self.elevation)
        if overhead < 1:
            glow = GLOW * (1 - overhead) if len(self.runs) == 1 else 0  # several would run together
            shot.curves(lines, colour, width, alpha, glow=glow)
        if self._unhidden:
            seen = [simplify(shot.lens(line)[:, :2]) for line in lines]
            shot.pen.faded(alpha * self._unhidden).lines(seen, colour, width)

    @property
    def _unhidden(self) -> float:
        """How strongly a path shows, whatever is in front of it."""
        overhead = overhead_share(self.elevation)
        return overhead if self.slice.is_exact else max(overhead, SEEN_THROUGH)

    def _draw_beads(self, shot: Shot, index: int, alpha: float) -> None:
        """Those of a slow run merge into a thicker line."""
        beads = lifted(self.trails[index].beads_until(self.clock.step), self.raised)
        if self.clock.step and len(beads):
            colour = self.colours[index]
            bead = Mark(CIRCLE, BEAD_RADIUS * self._boldness[index], colour, colour, 0)
            clear = np.maximum(shot.clearness(beads), self._unhidden)
            shot.pen.faded(alpha).marks(shot.lens(beads)[:, :2], [bead], alphas=clear)

    def _draw_starts(self, shot: Shot, shown: np.ndarray) -> None:
        """A plain bead stays where each run set out, and is uncovered as its ball leaves."""
        if self.clock.step:
            starts = lifted(np.array([trail.points[0] for trail in self.trails]), self.raised)
            start = Mark(CIRCLE, START_RADIUS, self.theme.text, self.theme.background, RIM)
            shot.pen.faded(self.paths).marks(shot.lens(starts)[:, :2], [start], alphas=shown)

    def _draw_ball(self, shot: Shot, index: int, alpha: float) -> None:
        pen = shot.pen.faded(alpha)
        point = self.ball_point(index)
        if not is_over_the_floor(point[:2]):
            self._draw_exit(pen, shot.lens, index)
            return
        foot = lifted(self.terrain.ground(point[:2]), self.lift)
        place, foot_place = shot.lens(np.array([point, foot]))[:, :2]
        apart = pen.faded(fade_in(0, BALL_RADIUS, np.linalg.norm(place - foot_place) - FOOT_RADIUS))
        apart.line([foot_place, place], self.theme.text, STALK_WIDTH, STALK_DASH)
        apart.marks([foot_place], [Mark(CIRCLE, FOOT_RADIUS, None, self.theme.text, STALK_WIDTH)])
        pen.marks([place], [self._ball_mark(index)])

    def _draw_exit(self, pen: Pen, lens: Lens, index: int) -> None:
        """An arrow at the edge, where the ball last went over it."""
        for line in self.trails[index].until(self.clock.step)[-1:]:
            before, edge = lens(lifted(line[-2:], self.raised))[:, :2]
            heading = (edge - before) / (np.linalg.norm(edge - before) or 1)
            pen.arrow(
                edge - EXIT_LENGTH * heading / 2, edge + EXIT_LENGTH * heading / 2, self.colours[index], EXIT_WIDTH
            )
