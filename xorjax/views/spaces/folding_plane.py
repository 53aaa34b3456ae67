"""The input plane as a sheet of paper, which each layer of a ReLU network folds."""

import math
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.folding import Folding
from xorjax.geometry.polygons import Polygons
from xorjax.model.needs import FOLDABLE, require
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease
from xorjax.story.facts import class_name
from xorjax.views.parts.axes import SYMBOL_CLEARANCE, SYMBOL_DROP, Axes, spaced_ticks
from xorjax.views.parts.creases import crease_colour, traced
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.score_card import ScoreCard
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.spaces.hidden_plane import BOUNDARY_WIDTH
from xorjax.views.spaces.paper import draw_paper, dyes, paper_colour
from xorjax.views.spaces.stages import axes_clearness

SPREAD = (0.9, 0.84)  # the shares of the plot's width and height that a folded sheet takes
DEPTH = 0.42  # and how deep it is, against that width: so little that it stays in the plot as it turns
TRACE = 1.2  # how long one crease takes, against the wait from a layer's first to its last
SIDE_STRENGTH = 0.3  # of the colours on each side of the line, against those of a field
DYE_STRENGTH = 1.15
SQUARE_ON = 8  # degrees of turn, within which the axes show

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
    creased = Number(0, "how many layers' creases have been traced on it; only the last of those shows", low=0)
    creases = Share(1, "how strongly that layer's creases show")
    turn = Number(0, "how far it is turned about the upright axis, in degrees; the boundary shows only at 0")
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

    def c2p(self, x: Any, y: Any) -> np.ndarray:
        """The point of the scene to which the sheet has carried `x` and `y` of the input plane."""
        points = np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float)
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
        return axes_clearness(self._stage) * float(ease(1 - abs(self.turn) / SQUARE_ON))

    def _axes_at(self, stage: int) -> Axes:
        if not stage:
            return self.axes
        extent = self.folding.extents[stage][:2]
        middle = extent.mean(1, keepdims=True)
        return Axes(self.axes.box, middle + (extent - middle) / np.array(SPREAD)[:, None])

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
        middle = self.axes.box.x
        x, y, depth = places.T
        cos = math.cos(math.radians(self.turn))
        sin = math.sin(math.radians(self.turn))
        return np.column_stack([middle + cos * (x - middle) - sin * depth, y, sin * (x - middle) + cos * depth])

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
        self._draw_boundary(square_on.faded(self.boundary), regions)
        if stage:
            self._note_projection(pen.faded(self.labelled * axes_clearness(self._stage)), stage)
        places = self._carried(self.scatter.x)[:, :2]
        credit = self.folding.probes[stage].credit[self.scatter.rows]
        self.scatter.draw_rings(square_on.faded(self.misses), places, credit)
        self.scatter.draw(pen, places, self.dots)
        self._draw_focus(pen)
        self._card().draw(square_on.faded(self.counted))

    def _draw_axes(self, pen: Pen, stage: int) -> None:
        if not stage:
            self.draw_axes(pen)
        elif self.data.outputs == 1:
            axes = self._axes_at(stage)
            plot = axes.box
            favoured = self.data.classes[int(self.folding.score_axes.item() > 0)]
            name = self.words.label("score_for", name=class_name(favoured, self.words))
            written = pen.text(
                name, plot.right, plot.bottom + SYMBOL_DROP, LABEL, self.theme.muted, align=1, fit=plot.width / 2
            )
            ticks = spaced_ticks(pen, axes.extent[0], plot.width, across=True)
            axes.draw_ticks(pen, ticks, [], written.left - SYMBOL_CLEARANCE)

    def _note_projection(self, pen: Pen, stage: int) -> None:
        plot = self.axes.box
        key = "folded_view" if self.data.outputs == 1 else "folded_view_of_scores"
        note = self.words.label(key, layer=stage, units=self.model.hidden[stage - 1])
        room = plot.width - 2 * NOTE_INSET

        def write(ink: Pen) -> Box:
            return ink.text(
                note, plot.left + NOTE_INSET, plot.bottom - NOTE_INSET, SMALLEST, self.theme.muted, valign=1, wrap=room
            )

        draw_plate(pen, write(pen.faded(0)).grown(NOTE_INSET))
        write(pen)

    def _draw_sheet(self, pen: Pen) -> None:
        facets = self.folding.facets(math.ceil(self._stage))
        plain = np.array(paper_colour(self.theme))
        colours = np.tile(plain, (len(facets), 1))
        if self.dyed:
            parts = self.folding.by_class
            facets = Polygons.joined(parts)
            by_class = np.array(dyes(self.theme, DYE_STRENGTH)[: len(parts)])
            colours = plain + self.dyed * (by_class.repeat(list(map(len, parts)), axis=0) - plain)
        if len(facets):
            draw_paper(pen, facets, self._carried(facets.corners), colours)

    def _draw_creases(self, pen: Pen) -> None:
        layer = min(math.ceil(self.creased), self.folding.last) - 1
        if layer < 0 or not pen.visible:
            return
        by_unit = self.folding.creases(layer)
        shares = in_turn(min(self.creased - layer, 1), len(by_unit), TRACE)
        lines = [traced(line, share) for creases, share in zip(by_unit, shares) for line in creases]
        if lines:
            places = self._carried(np.vstack(lines))[:, :2]
            ends = np.cumsum(list(map(len, lines)))
            pen.lines(np.split(places, ends), crease_colour(self.theme, layer), CREASE_WIDTH)

    def _draw_boundary(self, pen: Pen, regions: list[np.ndarray]) -> None:
        """The sides of the classes' `regions` that do not run along the plot's edge."""
        plot = self.axes.box
        sides = [side for corners in regions for side in np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)]
        inner = [side for side in sides if (abs(side.mean(0) - (plot.x, plot.y)) < np.array(plot[2:]) / 2 - 1).all()]
        pen.within(plot).lines(inner, self.theme.text, BOUNDARY_WIDTH)

    def _card(self) -> ScoreCard:
        right = self.folding.probes[round(self._stage)].right
        label = self.words.label("count_right", points=int(self.data.in_training.sum()))
        return ScoreCard(self.pen, self.axes.box, right, label)
