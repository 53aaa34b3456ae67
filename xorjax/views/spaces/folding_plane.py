"""The input plane as a sheet of paper, which each layer of a ReLU network folds."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.geometry.folding import Folding
from xorjax.geometry.polygons import Polygons
from xorjax.geometry.polyline import first_part
from xorjax.model.needs import FOLDABLE, require
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease, window
from xorjax.story.facts import class_name
from xorjax.views.parts.axes import SYMBOL_CLEARANCE, SYMBOL_DROP, Axes, spaced_ticks
from xorjax.views.parts.creases import crease_colour
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.places import coordinates
from xorjax.views.parts.score_card import ScoreCard, room_for_count
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.spaces.hidden_plane import BOUNDARY_WIDTH
from xorjax.views.spaces.paper import draw_paper, dyes, paper_colour
from xorjax.views.spaces.stages import axes_clearness
from xorjax.words.text import Text

SPREAD = (0.9, 0.92)  # the shares of the plot's width and height that a folded sheet takes
DEPTH = 0.42  # and how deep it is, against that width: so little that it stays in the plot as it turns
HINGE_DEPTH = 0.62  # how far one unit lifts the flat sheet, against the sheet's shorter side
TRACE = 1.2  # how long one crease takes, against the wait from a layer's first to its last
SIDE_STRENGTH = 0.6  # of the colours on each side of the line, against those of a field
DYE_STRENGTH = 1.15
SQUARE_ON = 8  # degrees of turn, within which the axes show

HINGE_TRACED = 0.3  # the `hinged` at which the sheet is creased, and still flat
HINGE_TRACING = (0, HINGE_TRACED)
HINGE_LIFTING = (HINGE_TRACED, 1)

# In design pixels.
CREASE_WIDTH = 2.6
NOTE_INSET = 13


class FoldingPlane(InputSpace):
    """The sheet at each layer of a ReLU network, with the flat boundary that does well there, and its count.

    A layer's space is seen in projection, with that boundary edge-on, so the points on its wrong side are truly
    wrong. In the last layer it is the network's own, and before that a logistic regression on the layer's outputs.

    Args:
        clock: Holds the training step to show. The boundaries are fitted again for each, so keep it still.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        clock.step = clock.last
        sheet = FoldingPlane(clock, stage=0)
        self.play(sheet.to(3, stage=1))
    """

    SIZE = (1300, 790)

    stage = Number(lambda view: len(view.model.hidden), "how many layers have folded the sheet", low=0)
    hinged = Share(0, "how far one first-layer unit has creased the flat sheet, and lifted it by its output")
    creased = Number(0, "how many layers' creases have been traced on it; only the last of those shows", low=0)
    creases = Share(1, "how strongly that layer's creases show")
    turn = Number(0, "how far it is turned about the upright axis, in degrees; the boundary shows only at 0")
    tilt = Number(0, "how far it is laid back like a table, in degrees; the same holds")
    dyed = Share(0, "how strongly it is coloured by the class that the network gives")
    labelled = Share(1, "how strongly the axes and the note on the projection show")
    counted = Share(1, "how strongly the count of points on the right side shows")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, fills=True, **attributes)
        require(FOLDABLE, self.model, "FoldingPlane")
        self._last_folding = LastResult[Folding]()

    @property
    def folding(self) -> Folding:
        """The stages of the network at the clock's step."""
        snapshot = self.clock.snapshot(self.run)
        return self._last_folding(snapshot, lambda: Folding(snapshot))

    def number(self) -> Anchor:
        """An anchor around the count, as in `Circumscribe(sheet.number())`."""
        return self.anchor(lambda: self._card().number_box, lambda pen: self._card().draw_number(pen))

    def c2p(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """The point of the scene to which the sheet has carried `x` and `y` of the input plane."""
        points = coordinates(self, x, y)
        return self.to_scene(self._carried(points.reshape(-1, 2))[:, :2].reshape(points.shape))

    def _place(self, row: int) -> np.ndarray:
        return self._carried(self.axes.inverse(super()._place(row))[None])[0, :2]

    # Where things are.

    @property
    def _stage(self) -> float:
        return min(self.stage, self.folding.last)

    @property
    def _squareness(self) -> float:
        """1 while a whole stage is seen square on, and soon 0 on the way from that."""
        return axes_clearness(self._stage) * float(ease(1 - math.hypot(self.turn, self.tilt) / SQUARE_ON))

    def _axes_at(self, stage: int) -> Axes:
        if not stage:
            return self.axes
        extent = self.folding.extents[stage][:2]
        middle = extent.mean(1, keepdims=True)
        return Axes(self._above_note, middle + (extent - middle) / np.array(SPREAD)[:, None])

    @cached_property
    def _above_note(self) -> Box:
        """The part of the plot that the note on the projection leaves for a folded sheet."""
        notes = [self._note_projection(self.pen.faded(0), layer + 1) for layer in range(len(self.model.hidden))]
        plot = self.axes.box
        return plot.inset(bottom=round(min(max(note.height for note in notes) + 2 * NOTE_INSET, plot.height / 2)))

    def _at_stage(self, points: np.ndarray, stage: int) -> np.ndarray:
        seen = self.folding.seen(points, stage)
        depths = self.folding.extents[stage][2]
        depth = (seen[:, 2] - depths.mean()) / np.ptp(depths) * DEPTH * self.axes.box.width
        return np.column_stack([self._axes_at(stage)(seen), depth])

    def _carried(self, points: np.ndarray) -> np.ndarray:
        """Where `points` of the input plane are drawn: (points, 3) in design pixels, the last towards the viewer."""
        before = int(self._stage)
        places = self._at_stage(points, before)
        if share := self._stage - before:
            places += share * (self._at_stage(points, before + 1) - places)
        if lifted := window(*HINGE_LIFTING, self.hinged):
            side = np.ptp(self.axes(self.folding.pieces.whole.corners), axis=0).min()
            places[:, 2] += lifted * HINGE_DEPTH * side * (self.folding.hinge_output(points) - 0.5)
        plot = self.axes.box
        x, y, depth = places.T
        y, depth = _rotated(y - plot.y, depth, self.tilt)
        x, depth = _rotated(x - plot.x, depth, self.turn)
        return np.column_stack([plot.x + x, plot.y + y, depth])

    # Drawing.

    def draw_still(self, pen: Pen) -> None:
        pen.fill(self.axes.box.corners, self.theme.panel)

    def draw(self, pen: Pen) -> None:
        stage = round(self._stage)
        square_on = pen.faded(self._squareness)
        axes = self._axes_at(stage)
        regions = [axes(corners) for corners in self.folding.regions(stage, axes.extent)]
        self.key.draw(pen, self.key_left, self.key_top, self.misses)
        self._draw_axes(square_on.faded(self.labelled), stage)
        for corners, colour in zip(regions, dyes(self.theme, SIDE_STRENGTH)):
            square_on.faded(self.field).fill(corners, colour)
        self._draw_sheet(pen)
        self._draw_creases(pen.faded(self.creases))
        if not self.scatter.is_dense:
            self._draw_boundary(square_on.faded(self.boundary), regions, axes.box)
        if stage:
            self._note_projection(pen.faded(self.labelled * axes_clearness(self._stage)), stage)
        places = self._carried(self.scatter.x)[:, :2]
        credit = self.folding.probes[stage].credit[self.scatter.rows]
        self.scatter.draw_rings(square_on.faded(self.misses), places, credit)
        self.scatter.draw(pen, places, self.dots)
        if self.scatter.is_dense:
            self._draw_boundary(square_on.faded(self.boundary), regions, axes.box)
        self._draw_focus(pen)
        self._card().draw(square_on.faded(self.counted))

    def _draw_axes(self, pen: Pen, stage: int) -> None:
        if not stage:
            self.draw_axes(pen)
        elif self.data.outputs == 1:
            plot = self.axes.box
            axes = Axes(plot, self._axes_at(stage).extent)
            favoured = self.data.classes[int(self.folding.score_axes.item() > 0)]
            name = self.words.label("score_for", name=class_name(favoured, self.words))
            written = pen.text(
                name, plot.right, plot.bottom + SYMBOL_DROP, LABEL, self.theme.muted, align=1, fit=plot.width / 2
            )
            ticks = spaced_ticks(pen, axes.extent[0], plot.width, across=True)
            axes.draw_ticks(pen, ticks, [], written.left - SYMBOL_CLEARANCE)

    def _note_projection(self, pen: Pen, stage: int) -> Box:
        plot = self.axes.box
        key = "folded_view" if self.data.outputs == 1 else "folded_view_of_scores"
        note = self.words.label(key, layer=stage, units=self.model.hidden[stage - 1])
        room = plot.grown(-NOTE_INSET)
        return pen.text(note, room.left, room.bottom, SMALLEST, self.theme.muted, valign=1, wrap=room.width)

    def _draw_sheet(self, pen: Pen) -> None:
        facets = self.folding.facets(math.ceil(self._stage))
        if self.hinged and not self._stage:
            facets = self.folding.pieces.after(1 if window(*HINGE_LIFTING, self.hinged) else 0)
        plain = np.array(paper_colour(self.theme))
        colours = np.tile(plain, (len(facets), 1))
        if self.dyed and not self.folding.probes[-1].is_tied:
            parts = self.folding.by_class
            facets = Polygons.joined(parts)
            by_class = np.array(dyes(self.theme, DYE_STRENGTH)[: len(parts)])
            colours = plain + self.dyed * (by_class.repeat(list(map(len, parts)), axis=0) - plain)
        if len(facets):
            draw_paper(pen, facets, self._carried(facets.corners), colours)

    def _draw_creases(self, pen: Pen) -> None:
        if not pen.visible or not (self.creased or self.hinged):
            return
        layer = max(min(math.ceil(self.creased), self.folding.last) - 1, 0)
        by_unit = self.folding.creases(layer)
        shares = in_turn(min(self.creased - layer, 1), len(by_unit), TRACE)
        if not layer:
            shares[0] = max(shares[0], window(*HINGE_TRACING, self.hinged))
        lines = [first_part(line, share) for creases, share in zip(by_unit, shares) for line in creases]
        if lines:
            places = self._carried(np.vstack(lines))[:, :2]
            ends = np.cumsum(list(map(len, lines)))
            pen.lines(np.split(places, ends), crease_colour(self.theme, layer), CREASE_WIDTH)

    def _draw_boundary(self, pen: Pen, regions: list[np.ndarray], plot: Box) -> None:
        """The sides of the classes' `regions` that do not run along the edge of the `plot`."""
        sides = [side for corners in regions for side in np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)]
        inner = [side for side in sides if (abs(side.mean(0) - (plot.x, plot.y)) < np.array(plot[2:]) / 2 - 1).all()]
        pen.within(plot).lines(inner, self.theme.text, BOUNDARY_WIDTH)

    def _card(self) -> ScoreCard:
        right = self.folding.probes[round(self._stage)].right
        rows = self.axes.box._replace(top=self.key_top, height=self.key.height)
        return ScoreCard(self.pen, rows, right, self._count_label)

    @cached_property
    def _count_label(self) -> Text:
        return self.words.label("count_right", points=int(self.data.in_training.sum()))

    def _remarks(self) -> list[Text]:
        return [room_for_count(len(self.data.y), self._count_label)]


def _rotated(along: np.ndarray, depth: np.ndarray, degrees: float) -> tuple[np.ndarray, np.ndarray]:
    """Both after a rotation that brings the far end of `along` towards the viewer."""
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    return cos * along - sin * depth, sin * along + cos * depth
