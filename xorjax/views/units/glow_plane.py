"""The input plane, on which a hidden unit's own output can be shown."""

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.views.charts.unit_tile import draw_unit_tile
from xorjax.views.planes.units import UnitPlane
from xorjax.views.units.probe import draw_probe, walk_across


class GlowPlane(UnitPlane):
    """A UnitPlane that can show any of its units as that unit's tile does. It takes the same arguments."""

    glows = Numbers(lambda view: np.zeros(len(view.units)), "how strongly each unit's output shows")
    probed = Number(0, "the unit whose line a point walks across", low=0)
    probe = Share(0, "how strongly that point shows")
    walked = Share(0, "how far it has come")

    def glow(self, unit: int) -> Anchor:
        """An anchor around the plot. A copy of it shows the output of `unit`, under the points."""

        def draw(pen: Pen) -> None:
            self._draw_glow(pen, unit)
            self.scatter.draw(pen, self.places, self.dots)

        return self.anchor(lambda: self.axes.box, draw)

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        for unit, strength in zip(self.units, self.glows):
            if strength:
                self._draw_glow(pen.faded(strength), unit)

    def _draw_glow(self, pen: Pen, unit: int) -> None:
        colour = self.theme.unit(self.units.index(unit))
        draw_unit_tile(pen, self.axes.box, self.clock.unmixed(), self.layer, unit, colour)

    def draw_over(self, pen: Pen) -> None:
        if self.probe:
            point, _ = walk_across(self.clock.unmixed(), round(self.probed)).at(self.walked)
            draw_probe(pen.faded(self.probe), self.axes(point))
