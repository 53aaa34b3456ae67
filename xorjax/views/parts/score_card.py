"""A large count on a plate, in the corner of a plot."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.views.parts.font_weights import BOLD
from xorjax.views.parts.plate import draw_plate
from xorjax.words.text import Text

# In design pixels.
NUMBER_SIZE = 48
HEIGHT = 68
PADDING = 16
GAP = 12  # between the number and its label
BASELINE = 51


class ScoreCard:
    """Its place is worked out when it is made.

    Args:
        pen: Measures the text.
        plot: It stands in the top left corner of this.
        count: The number.
        label: What follows the number.
    """

    def __init__(self, pen: Pen, plot: Box, count: int, label: Text) -> None:
        self.digits: list[Writing] = list(f"{count:,}")
        self.label = label
        # As wide as any number of its length, so that the label does not jitter.
        number_width = pen.measure(["0"] * len(self.digits), NUMBER_SIZE, BOLD)
        self.number_box = Box(plot.left + PADDING, plot.top, number_width, HEIGHT)
        self.label_room = plot.right - self.number_box.right - GAP - PADDING
        label_width = min(pen.measure(label), self.label_room)
        self.box = Box(plot.left, plot.top, number_width + GAP + label_width + 2 * PADDING, HEIGHT)

    def draw(self, pen: Pen) -> None:
        """Draw all of it with `pen`."""
        draw_plate(pen, self.box)
        self.draw_number(pen)
        left = self.number_box.right + GAP
        pen.text(self.label, left, self.box.top + BASELINE, LABEL, valign=1, fit=self.label_room)

    def draw_number(self, pen: Pen) -> None:
        """Draw just the number with `pen`."""
        box = self.number_box
        pen.text(
            self.digits, box.right, box.top + BASELINE, NUMBER_SIZE, pen.theme.accent, align=1, valign=1, weight=BOLD
        )
