"""The input plane, cut into the pieces on which a ReLU network is flat."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.geometry.box import Box
from xorjax.geometry.pieces import Cut, Pieces, Unit
from xorjax.geometry.polygons import Polygons
from xorjax.geometry.polyline import first_part
from xorjax.model.needs import CREASED, require
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import window
from xorjax.views.parts.creases import crease_colour, piece_colour
from xorjax.views.parts.easing import interpolated
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.score_card import ScoreCard, room_for_count
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.words.text import Text

FAINTEST_CREASES = 0.6  # their opacity over the prediction's colours
COPY_OPACITY = 0.5  # of the pieces in a copy that flies

# Stretches of one unit's cut.
TRACING = (0, 0.8)
TINTING = (0.6, 1)

# In design pixels.
CREASE_WIDTHS = {3: 4, 10: 2.8, 30: 1.8, 100: 1.2}  # by how many units have cut


class PiecePlane(ResizingPlane):
    """The flat pieces of a ReLU network within the plot, found exactly and counted. Each layer has its own colour.

    Args:
        clock: Holds the training step to show. The pieces follow it.
        *arguments: As for InputSpace.
        first: Units that cut before the others of their layer, each as its layer and its index there, from 0.
        **settings: As for InputSpace. The plot always fills its box.

    Example:
        plane = PiecePlane(Clock(xorjax.train(data="spiral", hidden=(8, 8))), cuts=0)
        self.play(plane.to(4, cuts=16))
        self.play(plane.to(tints=0, field=1), plane.clock.play(6))
    """

    SIZE = (1300, 790)
    COUNT_LABEL = "flat_pieces"  # the key of the words after the count

    cuts = Number(lambda view: sum(view.model.hidden), "how many units have cut the plane, layer after layer", low=0)
    creases = Share(1, "how strongly the lines show along which the units switch on")
    tints = Share(1, "how strongly the pieces are coloured, each by the layer that cut it off")
    counted = Share(1, "how strongly the count shows")
    field = Share(0, "how much the colours of the prediction show")
    boundary = Share(0, "how much the boundary shows")
    misses = Share(0, "how much the rings around wrong points show")

    def __init__(self, clock: Clock, *arguments: Any, first: Sequence[Unit] = (), **settings: Any) -> None:
        super().__init__(clock, *arguments, **settings)
        require(CREASED, self.model, "PiecePlane")
        self.first = first
        self._last_pieces = LastResult[Pieces]()
        self._strokes: dict[Hashable, Any] = {}

    @property
    def pieces(self) -> Pieces:
        """The pieces in the plot, at the clock's step."""
        return self._pieces_in(self.axes.extent, self._last_pieces)

    @property
    def counted_pieces(self) -> Pieces:
        """The pieces that are counted: all in the plot, unless a subclass says otherwise."""
        return self.pieces

    def _pieces_in(self, extent: np.ndarray, last: LastResult[Pieces]) -> Pieces:
        snapshot = self.clock.snapshot(self.run)
        state = (snapshot, extent.tobytes(), tuple(self.first))
        return last(state, lambda: Pieces(snapshot, Polygons.rectangle(extent), self.first))

    @property
    def count(self) -> int:
        """How many pieces the finished cuts leave."""
        pieces = self.counted_pieces
        return len(pieces.after(min(int(self.cuts), len(pieces.cuts))))

    def number(self) -> Anchor:
        """An anchor around the count, as in `Circumscribe(plane.number())`."""
        return self.anchor(lambda: self._card().number_box, lambda pen: self._card().draw_number(pen))

    def added(self, cut: int) -> Anchor:
        """An anchor around the pieces that the `cut` at this index adds, as in `Circumscribe(plane.added(2))`."""
        index = checked_index(self, "cut", cut, sum(self.model.hidden))

        def locate() -> Box:
            corners = self.counted_pieces.cuts[index].added.corners
            return Box.around(self.axes(corners)) if len(corners) else self._card().number_box

        def draw(pen: Pen) -> None:
            cut = self.counted_pieces.cuts[index]
            self._draw_added(pen.faded(COPY_OPACITY), cut)
            pen.lines(self._placed(cut.added), crease_colour(self.theme, cut.layer), self._crease_width, closed=True)

        return self.anchor(locate, draw)

    def draw_under(self, pen: Pen) -> None:
        pieces = self.pieces
        done = pieces.cuts[: int(self.cuts)]
        under_way = pieces.cuts[len(done) : len(done) + 1]
        share = self.cuts % 1

        tinting = pen.faded(self.tints)
        self._draw_each(tinting, done, self._draw_added)
        for cut in under_way:
            self._draw_added(tinting.faded(window(*TINTING, share)), cut)

        ink = pen.faded(self.creases * (1 - self.field * (1 - FAINTEST_CREASES)))
        # Backwards, so that the first layer's lines lie on top.
        self._draw_each(ink, done[::-1], self._draw_creases, self._crease_width)
        for cut in under_way:
            self._draw_creases(ink, cut, window(*TRACING, share))

    def draw_over(self, pen: Pen) -> None:
        self._card().draw(pen.faded(self.counted))

    def _draw_each(self, pen: Pen, cuts: Sequence[Cut], draw: Callable[..., None], state: object = None) -> None:
        """Finished cuts stay as they are from frame to frame, while the `state` does."""
        if not pen.visible:
            return
        for cut in cuts:
            pen.cached(
                self._strokes,
                (draw.__name__, cut.layer, cut.unit),
                partial(draw, cut=cut),
                state=(cut, self.axes, state),
            )

    def _draw_added(self, pen: Pen, cut: Cut) -> None:
        pen.lines(self._placed(cut.added), piece_colour(self.theme, cut.layer, cut.turn), width=None, closed=True)

    def _draw_creases(self, pen: Pen, cut: Cut, share: float = 1) -> None:
        lines = [first_part(self.axes(line), share) for line in cut.creases]
        pen.lines(lines, crease_colour(self.theme, cut.layer), self._crease_width)

    def _placed(self, polygons: Polygons) -> list[np.ndarray]:
        return polygons.apart(self.axes(polygons.corners))

    @property
    def _crease_width(self) -> float:
        return round(interpolated(CREASE_WIDTHS, self.cuts), 1)

    def _card(self) -> ScoreCard:
        label = self.words.label(self.COUNT_LABEL, count=self.count)
        rows = self.axes.box._replace(top=self.key_top, height=self.key.height)
        return ScoreCard(self.pen, rows, self.count, label)

    def _remarks(self) -> list[Text]:
        return [room_for_count(limits.PIECES, self.words.label(self.COUNT_LABEL, count=limits.PIECES))]
