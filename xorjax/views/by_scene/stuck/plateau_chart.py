"""The chart of losses that linger at the level of guessing."""

from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.views.charts.loss_chart import LossChart

NAME_OFFSET = (14, 30)  # from the left end of the line, across and down, in design pixels


class PlateauChart(LossChart):
    """A LossChart, with its arguments, that names guessing under the start of its line, far from the curves' tips."""

    def _name_guess(self, pen: Pen, label: Writing, y: float) -> None:
        across, down = NAME_OFFSET
        pen.text(label, self.axes.box.left + across, y + down, SMALLEST, self.theme.muted)
