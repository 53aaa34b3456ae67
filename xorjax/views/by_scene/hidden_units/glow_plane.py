"""The input plane, on which a hidden unit's own output can be shown."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part
from xorjax.model import hidden_units
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.mixer import Mixer
from xorjax.views.by_scene.hidden_units.probe import draw_probe, walk_across
from xorjax.views.by_scene.hidden_units.unit_pictures import draw_glow
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.views.planes.units import unit_lines

HATCH_OPACITY = 0.4

# In design pixels.
LINE_WIDTH = 3
HATCH_PITCH = 26
HATCH_WIDTH = 7


class GlowPlane(ResizingPlane):
    """The input plane with the lines of some units of the last hidden layer. It can show any as its tile does.

    The lines are solid, since a dash means a negative weight in the diagram beside it.

    Args:
        clock: Holds the training step to show, and how much each unit counts.
        units: Which units to show, from 0. They take the theme's colours in this order.
        box: Its size and its place from the frame's centre, in design pixels.
        narrow: The plane whose plot it can narrow to.
        **attributes: First values for its declared attributes.
    """

    clock: Mixer

    lines = Numbers(lambda view: np.ones(len(view.units)), "how strongly each unit's line shows")
    traced = Share(1, "how much of the length of each line has been drawn")
    glows = Numbers(lambda view: np.zeros(len(view.units)), "how strongly each unit's output shows")
    probed = Number(0, "the unit whose line a point walks across", low=0)
    probe = Share(0, "how strongly that point shows")
    walked = Share(0, "how far it has come")
    hatched = Share(0, "how far stripes have spread, in the colour of the class that the bias favours")
    hatching = Share(1, "how strongly they show")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box, narrow: InputSpace, **attributes: Any) -> None:
        super().__init__(clock, box, key_width=narrow.key.width, **attributes)
        self.narrow_axes = self.axes_of(narrow)
        self.units = list(units)

    def draw_under(self, pen: Pen) -> None:
        snapshot = self.clock.unmixed()
        self._draw_hatching(pen.faded(HATCH_OPACITY * self.hatching))
        for place, unit in enumerate(self.units):
            if self.lines[place]:
                lines = [first_part(line, self.traced) for line in unit_lines(self.axes, snapshot, unit)]
                pen.faded(self.lines[place]).lines(lines, self.theme.unit(place), LINE_WIDTH)
        for place, unit in enumerate(self.units):
            draw_glow(pen.faded(self.glows[place]), self.axes, snapshot, unit, self.theme.unit(place))

    def _draw_hatching(self, pen: Pen) -> None:
        """The field's own colour says how sure the model is, and a bias alone is seldom sure enough to be seen."""
        favoured = hidden_units.favoured_by_bias(self.clock.unmixed()) if self.hatched else None
        if favoured is None:
            return
        plot = self.axes.box
        tops = plot.left + np.arange(0, self.hatched * (plot.width + plot.height), HATCH_PITCH)
        stripes = [[(x, plot.top), (x - plot.height, plot.bottom)] for x in tops]
        pen.lines(stripes, self.theme.classes[favoured], HATCH_WIDTH)

    def draw_over(self, pen: Pen) -> None:
        if self.probe:
            point, _ = walk_across(self.clock.unmixed(), round(self.probed)).at(self.walked)
            draw_probe(pen.faded(self.probe), self.axes(point))
