"""The chart of losses that linger at the level of guessing."""

from xorjax.views.charts.loss_chart import LossChart


class PlateauChart(LossChart):
    """A LossChart, with its arguments, that names guessing under the start of its line, far from the curves' tips."""

    NAMES_GUESS_AT_START = True
