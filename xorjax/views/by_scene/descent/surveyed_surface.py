"""The loss surface, with what explains it: the posts that it is built on, the first step, and the way downhill."""

from functools import cached_property

import numpy as np

from xorjax.geometry.terrain import lattice
from xorjax.geometry.trail import Miss, is_over_the_floor
from xorjax.model.descent_step import FirstStep, Rule, first_step
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.views.by_scene.descent.tag import Tag
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.notation import LOSS_GRADIENT
from xorjax.views.parts.run_colours import GROUND
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.loss_surface import LossSurface
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.terrain_sheet import lifted
from xorjax.words.text import loss_text, short

POST_ROWS = 9
EACH_POST = 0.5  # how long one takes, against the wait from the first to the last
POST_OPACITY = 0.4
SLOPE_ROWS = 10
SLOPE_OPACITY = 0.75
NUDGE = 0.01  # in the world's units, to find a slope by
ALONG_AN_ARROW = np.linspace(0, 1, 16)[:, None]
RIGHT = np.array([1, 0])

# The length of the gradient's arrow, in halves of the floor's depth.
SHORTEST = 0.15
USUAL_LENGTH = 0.5  # at most, where it is not the true one
STRETCHES = (1, 2, 5)  # times a power of ten

# In design pixels.
POST_WIDTH = 2
POST_RADIUS = 6
ARROW_WIDTH = 7
CASING = 1.3 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])  # copies of an arrow, which outline it
HEAD_ROOM = 28  # of an arrow's shaft, which is straight
CONTOUR_WIDTH = 3.5
SLOPE_LENGTH = 36
SLOPE_WIDTH = 2.6
TAGS_APART = 50
NUMBERS_ROOM = 140  # for the floor's, at the right
GUIDE_DASH = (6, 9)


class SurveyedSurface(LossSurface):
    """It takes the arguments of LossSurface. The first step is that of the first run."""

    planted = Share(0, "how many of the posts have risen to their loss")
    posts = Share(1, "how strongly they show")
    level = Share(0, "how strongly the contour through the start shows")
    uphill = Share(0, "how far the gradient's arrow has grown")
    turned = Share(0, "how far a copy of it has swung round to point downhill")
    scaled = Share(0, "how far that copy has become the first step")
    arrows = Share(1, "how strongly both show")
    slopes = Share(0, "how many of the small arrows downhill have come")
    guides = Share(0, "how strongly the lines from the first ball to the floor's axes show")
    tagged = Share(0, "how strongly the first ball's loss shows beside it")
    confessed = Share(0, "how strongly the two losses of the largest miss show, beside that run's ball")

    @cached_property
    def first(self) -> FirstStep:
        return first_step(self.run)

    @cached_property
    def exaggeration(self) -> float:
        """How many times its true length the gradient is drawn: 1, unless it would be too short, or leave the floor."""
        reach = self._on_floor(self.first.gradient)
        length = np.linalg.norm(reach * (self.terrain.breadth, 1))
        if self.first.rule == Rule.NONE or not length:
            return 1
        with np.errstate(divide="ignore"):
            to_the_edge = ((1 - np.sign(reach) * self._start) / abs(reach)).min()
        if length >= SHORTEST and to_the_edge >= 1:
            return 1
        most = min(USUAL_LENGTH / length, to_the_edge)
        power = 10.0 ** np.floor(np.log10(most))
        return power * max(factor for factor in STRETCHES if factor == 1 or power * factor <= most)

    @property
    def needs_a_warning(self) -> bool:
        """Whether it leaves out more than a bias that makes no difference to be seen."""
        if self.slice.is_exact:
            return False
        return not self.slice.has_own_axes or any(trail.is_seen_off_the_ground for trail in self.trails)

    @cached_property
    def largest_miss(self) -> tuple[int, Miss]:
        """The index of the run that gets furthest from the surface, and where it does."""
        misses = [trail.largest_miss() for trail in self.trails]
        gaps = [abs(self.terrain.scale(miss.own) - self.terrain.scale(miss.surface)) for miss in misses]
        index = int(np.argmax(gaps))
        return index, misses[index]

    def further_places(self) -> list[np.ndarray]:
        is_followed = len(self.runs) == 1 and self.run.steps
        return [self.slice.places(self.first.start + self.first.gradient)] if is_followed else []

    def gradient_tag(self) -> Anchor:
        """An anchor around the name of the gradient's arrow."""
        return self.anchor(lambda: self._gradient_tag().box, lambda pen: self._gradient_tag().draw(pen))

    def loss_tag(self) -> Anchor:
        """An anchor around the loss beside the first ball."""
        return self.anchor(lambda: self._ball_tag().box, lambda pen: self._ball_tag().draw(pen))

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.tagged:
            self._ball_tag().draw(pen.faded(self.tagged))
        if self.confessed:
            for tag in self._miss_tags():
                tag.draw(pen.faded(self.confessed))

    def draw_on_ground(self, shot: Shot) -> None:
        if self.guides:
            self._draw_guides(shot)
        if self.planted and self.posts:
            self._draw_posts(shot)
        if self.slopes:
            self._draw_slopes(shot)
        if self.level:
            self._draw_level(shot)
        if self.uphill and self.arrows:
            self._draw_arrows(shot)

    @property
    def _start(self) -> np.ndarray:
        return self.trails[0].floor[0]

    def _from_the_start(self, floor: np.ndarray) -> np.ndarray:
        """Each point's rank by its distance from the start."""
        return np.linalg.norm((floor - self._start) * (self.terrain.breadth, 1), axis=1).argsort().argsort()

    def _draw_posts(self, shot: Shot) -> None:
        floor = lattice(round(POST_ROWS * self.terrain.breadth), POST_ROWS).reshape(-1, 2)
        risen = in_turn(self.planted, len(floor), EACH_POST)[self._from_the_start(floor)]
        ground = self.terrain.ground(floor)
        tips = shot.lens(lifted(ground, risen))[:, :2]
        feet = shot.lens(lifted(ground, self.lift * risen))[:, :2]
        pen = shot.pen.faded(self.posts)
        colour = self.theme.unit(GROUND)
        pen.faded(POST_OPACITY).lines(list(np.stack([feet, tips], 1)[risen > 0]), colour, POST_WIDTH)
        tip = Mark(CIRCLE, POST_RADIUS, mix(colour, self.theme.text, 0.2), self.theme.background, 1, relief=1)
        pen.marks(tips, [tip], alphas=np.minimum(4 * risen, 1))

    def _draw_slopes(self, shot: Shot) -> None:
        terrain = self.terrain
        floor = lattice(round(SLOPE_ROWS * terrain.breadth), SLOPE_ROWS)[1:-1, 1:-1].reshape(-1, 2)
        nudges = NUDGE * np.diag([1 / terrain.breadth, 1])  # equally long in the weights
        falls = terrain.loss_over(floor[:, None] - nudges) - terrain.loss_over(floor[:, None] + nudges)
        starts = shot.lens(terrain.ground(floor))[:, :2]
        lengths = np.linalg.norm(falls, axis=1, keepdims=True)
        headings = falls / np.where(lengths, lengths, 1) * (1, -1)  # they are seen from the top
        grown = in_turn(self.slopes, len(floor), EACH_POST)[self._from_the_start(floor), None]
        pen = shot.pen.faded(SLOPE_OPACITY)
        for start, end in zip(starts, starts + SLOPE_LENGTH * grown * headings):
            pen.arrow(start, end, self.theme.text, SLOPE_WIDTH)

    def _draw_level(self, shot: Shot) -> None:
        loss = float(self.terrain.loss_over(self._start))
        lines = [self.terrain.at_loss(line, loss) for line in self.terrain.level_lines(loss)]
        shot.curves(lines, self.theme.text, CONTOUR_WIDTH, self.level * SLOPE_OPACITY, ghosts=False)

    def _draw_guides(self, shot: Shot) -> None:
        x, y = self.ball_point(0)[:2]
        corner = self.terrain.at_loss(np.array([(-1, y), (x, y), (x, -1)]), 0)
        shot.curves([corner[:2], corner[:0:-1]], self.colours[0], POST_WIDTH, self.guides, dash=GUIDE_DASH)

    def _ball_tag(self) -> Tag:
        number = loss_text(self.height_of(self.run))
        return Tag.beside(self.pen, self.lens(self.ball_point(0))[:2], RIGHT, [*number], self.colours[0])

    def _miss_tags(self) -> list[Tag]:
        """On the right of the ball, unless they would be cramped there and clear of the upright axis on its left."""
        right = self._miss_tags_towards(RIGHT)
        left = self._miss_tags_towards(-RIGHT)
        is_cramped = max(tag.box.right for tag in right) > self.box.right - NUMBERS_ROOM
        is_clear = min(tag.box.left for tag in left) > self.framing.axis_edge(self.lens)
        return left if is_cramped and is_clear else right

    def _miss_tags_towards(self, side: np.ndarray) -> list[Tag]:
        """One above the other."""
        index, miss = self.largest_miss
        point = self.ball_point(index)
        ball, foot = self.lens(np.array([point, self.terrain.ground(point[:2])]))[:, :2]
        lacking = max(TAGS_APART - abs(foot[1] - ball[1]), 0)
        parting = np.array([0, np.copysign(lacking / 2, miss.own - miss.surface)])
        own = self.words.label("own", loss=loss_text(miss.own))
        drawn = self.words.label("drawn", loss=loss_text(miss.surface))
        return [
            Tag.beside(self.pen, ball - parting, side, [own], self.colours[index]),
            Tag.beside(self.pen, foot + parting, side, [drawn]),
        ]

    def _on_floor(self, change: np.ndarray) -> np.ndarray:
        """How far a `change` in the flat weights moves them in the world's x and y."""
        return self.terrain.on_floor(self.slice.places(self.first.start + change)) - self._start

    @property
    def _gradient_reach(self) -> np.ndarray:
        return self.exaggeration * self._on_floor(self.first.gradient)

    def _arrow(self, reach: np.ndarray, lens: Lens) -> np.ndarray:
        """The line in design pixels that goes this `reach` from the first ball, as the ground does, up to the edge."""
        terrain = self.terrain
        floor = self._start + ALONG_AN_ARROW * reach
        floor = floor[is_over_the_floor(floor)]
        gap = self.trails[0].losses[0] - terrain.loss_over(self._start)
        return lens(terrain.at_loss(floor, terrain.loss_over(floor) + gap))[:, :2]

    def _draw_arrows(self, shot: Shot) -> None:
        pen = shot.pen.faded(self.arrows)
        gradient = self._gradient_reach
        _draw_arrow(pen, self._arrow(self.uphill * gradient, shot.lens), self.theme.gradient)
        if self.turned:
            evenly = np.array([self.terrain.breadth, 1])  # so that it keeps its length as it turns
            swung = complex(*gradient * evenly) * np.exp(1j * np.pi * self.turned)
            reach = np.array([swung.real, swung.imag]) / evenly
            reach += self.scaled * (self._on_floor(self.first.move) - reach)
            _draw_arrow(pen, self._arrow(reach, shot.lens), mix(self.theme.gradient, self.colours[0], self.scaled))
        self._gradient_tag().draw(pen.faded(self.uphill))

    def _gradient_tag(self) -> Tag:
        """Beside the middle of the gradient's arrow, and clear of the upright axis's numbers."""
        tag = self._tag_by_the_arrow(self.lens, self._tag_side)
        overlap = max(self.framing.axis_edge(self.lens) - tag.box.left, 0)
        return tag._replace(box=tag.box._replace(left=tag.box.left + overlap))

    @cached_property
    def _tag_side(self) -> np.ndarray:
        """The arrow's lower side, unless the upright axis is in the way. It is chosen once, so the tag never jumps."""
        lens = self.framing.lens(self.side)
        line = self._arrow(self._gradient_reach, lens)
        across, down = line[-1] - line[0]
        angle = np.arctan2(across, -down) % np.pi
        lower = np.array([np.cos(angle), np.sin(angle)])
        is_blocked = lower[0] < 0 and self._tag_by_the_arrow(lens, lower).box.left < self.framing.axis_edge(lens)
        return -lower if is_blocked else lower

    def _tag_by_the_arrow(self, lens: Lens, side: np.ndarray) -> Tag:
        name = self.words.label("stretched", gradient=LOSS_GRADIENT, factor=short(self.exaggeration))
        line = self._arrow(self._gradient_reach, lens)
        writing: list[Writing] = [LOSS_GRADIENT if self.exaggeration == 1 else name]
        return Tag.beside(self.pen, line[len(line) // 2], side, writing, self.theme.gradient)


def _draw_arrow(pen: Pen, line: np.ndarray, colour: Colour) -> None:
    """Along a `line` that may bend. A casing parts it from the ground, which may be as bright."""
    shaft = line[np.linalg.norm(line - line[-1], axis=1) > HEAD_ROOM]
    neck = shaft[-1] if len(shaft) else line[0]
    for ink, shifts in ((pen.theme.background, CASING), (colour, np.zeros((1, 2)))):
        for shift in shifts:
            pen.line(shaft + shift, ink, ARROW_WIDTH)
            pen.arrow(neck + shift, line[-1] + shift, ink, ARROW_WIDTH)
