"""An input plane with a line at each tick, on which a handful of points can be read off."""

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Pen
from xorjax.story.panels import PanelStage
from xorjax.views.parts.axes import spaced_ticks
from xorjax.views.parts.points import Points
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.resizing_plane import ResizingPlane

IN_A_SQUARE = Slot("plane", 720, 1100)
MOST_TICKS = 20
RULE_WIDTH = 2  # design pixels
RULE_OPACITY = 0.13


def share_with_plane(stage: PanelStage, *companions: Slot) -> dict[str, Box]:
    """Boxes on `stage` for the panel `plane` and its `companions`. Only a tall frame puts those under it."""
    if stage.square:  # under the plane, they would leave it a strip
        return stage.layout(IN_A_SQUARE, companions)
    return stage.layout_around(InputSpace.SLOT, companions)


class RuledPlane(ResizingPlane):
    """A ResizingPlane, with its arguments, that has as many ruled ticks and as large points as suit each size."""

    def _fit_to_axes(self) -> None:
        super()._fit_to_axes()
        plot = self.axes.box
        level, upright = self.axes.extent
        step_across, step_up = self.data.tick_steps
        self.across = spaced_ticks(self.pen, level, plot.width, across=True, least_spacing=step_across, most=MOST_TICKS)
        self.up = spaced_ticks(self.pen, upright, plot.height, across=False, least_spacing=step_up, most=MOST_TICKS)
        self.scatter = Points(self.data, self.theme, round(min(plot.width, plot.height)))

    def draw_under(self, pen: Pen) -> None:
        pen.faded(RULE_OPACITY).lines(self.axes.rules(self.across, self.up), self.theme.text, RULE_WIDTH)
        super().draw_under(pen)
