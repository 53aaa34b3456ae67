"""A large count above a plot, at the end of its key, where it hides nothing."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.views.parts.font_weights import BOLD
from xorjax.views.parts.key import ROW
from xorjax.words.text import Text, whole

# In design pixels.
NUMBER_SIZE = 42
GAP = 10  # between the number and its label
BASELINE = 24  # from the top of the key's row
RISE = 9  # of the number over that row
DROP = 6  # under another row, which it would touch


def room_for_count(most: int, label: Text) -> Text:
    """A remark for which a key keeps about the room that a count of up to `most` and its `label` need."""
    return (f"{most:,}" * 2, *label)  # the count's digits are nearly twice as wide as a key's


class ScoreCard:
    """A large number with its label, at the right end of a key's last row.

    Args:
        pen: Measures the text.
        rows: The key's rows, as wide as the plot. It stands at the end of the last.
        count: The number.
        label: What follows the number.
    """

    def __init__(self, pen: Pen, rows: Box, count: int, label: Text) -> None:
        self.digits: list[Writing] = list(whole(count))
        self.label = label
        top = rows.bottom - ROW + (DROP if rows.height > ROW else 0)
        self.baseline = top + BASELINE
        # As wide as any number of its length, so that nothing jitters.
        number_width = pen.measure(["0"] * len(self.digits), NUMBER_SIZE, BOLD)
        left = rows.right - pen.measure(label) - GAP - number_width
        self.number_box = Box(left, top - RISE, number_width, ROW + RISE)

    def draw(self, pen: Pen) -> None:
        """Draw all of it with `pen`."""
        self.draw_number(pen)
        pen.text(self.label, self.number_box.right + GAP, self.baseline, LABEL, valign=1)

    def draw_number(self, pen: Pen) -> None:
        """Draw just the number with `pen`."""
        right = self.number_box.right
        pen.text(self.digits, right, self.baseline, NUMBER_SIZE, pen.theme.accent, align=1, valign=1, weight=BOLD)
