"""The views of the depth scene, each in its place."""

import itertools
from typing import Any

import numpy as np

from xorjax.geometry import layout
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.pieces import Pieces
from xorjax.geometry.polygons import Polygons
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.depth.counting_plane import CountingPlane
from xorjax.views.by_scene.depth.examples import bends, clearest_units
from xorjax.views.by_scene.depth.formulas import ONE_LINE, Bound, Sum, name_plate
from xorjax.views.by_scene.depth.ledger import Ledger, Row
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.creases import crease_colour
from xorjax.views.planes.input_space import BARE, InputSpace
from xorjax.views.spaces.folding_plane import FoldingPlane

# In design pixels.
COLUMN = Slot("counts", 320, 500)
PLATE_HEIGHTS = (64, 104)  # with one line, and with two
SUM_WIDTH = 290
PLATE_GAP = 16  # of those heights, above the key
PLATE_INDENT = 46  # about as far as a plot lies inside its view


class _Sheet(FoldingPlane):
    """It leaves `headroom` empty inside its box. In a smaller box, the stage would centre it into that room."""

    def __init__(self, clock: Clock, box: Box, headroom: float, **attributes: Any) -> None:
        self._headroom = headroom
        super().__init__(clock, box, **attributes)

    def _axes_in(self, room: Box) -> Axes:
        return super()._axes_in(room.inset(top=self._headroom))


class Cast:
    """The `sheet` is folded, and then gives way to the `deep` network's pieces. The `wide` one's come beside those.

    A column holds the counts: the points that are `right`, then the `sum` and its `bound`, then the `pieces`.

    Args:
        stage: The scene.
        wide: The run of one hidden layer.
    """

    def __init__(self, stage: Storyboard, wide: Run) -> None:
        self.stage = stage
        self.clock = Clock(stage.run, wide)
        self.clock.step = self.clock.last
        self.ends = list(itertools.accumulate(stage.run.model.hidden))  # how many units have cut, after each layer
        room = stage.layout_around(InputSpace.SLOT, beside=[COLUMN], is_slim=True)
        self._place_the_pair()
        self._place_the_sheet(room["plane"])
        self._choose_what_to_count()
        self._count_the_points(room["counts"])
        self._count_the_pieces(room["counts"])

    def _place_the_pair(self) -> None:
        """The two networks, each in half of the frame and under its name. The deep one may take all of it."""
        stage = self.stage
        is_upright = not (stage.landscape or stage.square)
        halves = stage.body.cells(2, columns=1 if is_upright else 2, gap=layout.STACK_GAP)
        one_line, two_lines = PLATE_HEIGHTS
        plate_height = one_line if halves[0].width - PLATE_INDENT >= ONE_LINE else two_lines
        self.plates = []
        for index, (name, half) in enumerate(zip(("deep", "wide"), halves)):
            box = self._room(half._replace(height=plate_height).inset(left=PLATE_INDENT, bottom=PLATE_GAP))
            self.plates.append(name_plate(name, self.clock, index, box, stage.look))

        # Their keys may differ in height, but the counts are comparable only in plots of one size.
        rooms = [half.inset(top=plate_height) for half in halves]
        keys = [CountingPlane(self.clock, room, run=index).key.height for index, room in enumerate(rooms)]
        first, second = (self._room(room.inset(top=max(keys) - key)) for room, key in zip(rooms, keys))
        self.wide = CountingPlane(self.clock, second, run=1, cuts=0)
        self.deep = CountingPlane(self.clock, self._room(stage.body), run=0, key_width=self.wide.key.width)
        self.deep.set(cuts=0, counted=0, field=1, boundary=1)
        self.halved = self.deep.axes_of(CountingPlane(self.clock, first, run=0))
        self.deep.space_ticks_for(self.halved)

    def _place_the_sheet(self, box: Box) -> None:
        """The deep network's plane takes over from it, so that lies just where it does, and needs room for its key."""
        taller_by = self.deep.key.height - FoldingPlane(self.clock, box, run=0).key.height
        self.sheet = _Sheet(self.clock, self._room(box), max(taller_by, 0), run=0, stage=0, counted=0, **BARE)
        self.deep.set_axes(self.deep.axes_of(self.sheet))

    def _choose_what_to_count(self) -> None:
        """Every count is of one region: as much of the plane as all the plots show."""
        extents = np.array([axes.extent for axes in (self.sheet.axes, self.halved, self.wide.axes)])
        self.region = np.column_stack([extents[..., 0].max(0), extents[..., 1].min(0)])
        self.deep.region = self.wide.region = self.region
        self.deep.first = clearest_units(self.stage.run.final, self.region)
        self.lines = sum(layer == 0 for layer, _ in self.deep.first)  # how many are drawn one by one

    def _room(self, box: Box) -> Box:
        return self.stage.in_place_of(box, name="plane")

    def _count_the_points(self, box: Box) -> None:
        words = self.stage.words
        self.probes = self.sheet.folding.probes
        at_first, *later = (probe.right for probe in self.probes)
        rows = [Row(words.label("input"), at_first, self.stage.look.theme.muted), *self._rows(later)]
        self.right = Ledger(words.label("points_right"), rows, self.stage.facts["points"], box)

    def _count_the_pieces(self, box: Box) -> None:
        look = self.stage.look
        self.counts = self.deep.counted_pieces.counts
        column = Box.centred(box.x, box.y, min(box.width, SUM_WIDTH), box.height)
        self.sum = Sum(self.counts[: self.lines + 1], self.stage.in_place_of(column, name=COLUMN.name), look)
        self.bound = Bound(self.ends[0], self.counts[self.ends[0]], box, look)
        rows = self._rows([self.counts[end] for end in self.ends])
        self.pieces = Ledger(look.words.label("pieces"), rows, self.counts[-1], box)
        self.has_bends = bool(len(bends(self.deep.pieces.cuts[self.ends[0]], self.deep.axes.extent)))

    def _rows(self, counts: list[int]) -> list[Row]:
        look = self.stage.look
        return [
            Row(look.words.label("layer", layer=layer + 1), count, crease_colour(look.theme, layer))
            for layer, count in enumerate(counts)
        ]

    @property
    def compared(self) -> list[int]:
        """How many pieces the deep and the wide network end with, side by side."""
        whole = Polygons.rectangle(self.region)
        return [len(Pieces(run.final, whole).final) for run in self.clock.runs]
