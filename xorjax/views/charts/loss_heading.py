"""The line over a chart of losses: what it measures, and which curve is which."""

from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.views.charts.guess_line import DASH, WIDTH, GuessLine
from xorjax.views.parts.key import ENTRY_GAP, LINE_ROOM, draw_line_entry
from xorjax.words import Words
from xorjax.words.text import Text

# In design pixels.
HEADING_HEIGHT = 46
HEADING_MIDDLE = 14
CURVE_WIDTH = 4
LEAST_GAP = 8  # between the name and the key


def draw_heading(
    pen: Pen, words: Words, name: Writing, right: float, *, keyed: bool, guess: GuessLine | None = None
) -> None:
    """Write a chart's heading at its top left.

    Args:
        pen: What to draw with.
        words: Gives the curves' names.
        name: What the chart measures.
        right: The x at which the key ends, in design pixels.
        keyed: Whether to name the training and the held-out curve, as far as there is room.
        guess: A line to name likewise, if its plot has no place for that.
    """
    heading = pen.text(name, x=0, y=HEADING_MIDDLE, size=LABEL, colour=pen.theme.muted)
    entries: list[tuple[Text, Colour, float, tuple[float, ...]]] = []
    if keyed:
        entries.append((words.label("test_curve"), pen.theme.text, CURVE_WIDTH, ()))
        entries.append((words.label("training_curve"), pen.theme.accent, CURVE_WIDTH, ()))
    if guess and not guess.place:
        entries.append((guess.name, pen.theme.muted, WIDTH, DASH))
    left = right + ENTRY_GAP
    for label, colour, width, dash in entries:
        left -= LINE_ROOM + pen.measure(label, SMALLEST) + ENTRY_GAP
        if left > heading.right + LEAST_GAP:
            draw_line_entry(pen, left, heading.y, label, colour, width, dash)
