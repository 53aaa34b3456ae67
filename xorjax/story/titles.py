"""The words around the picture: the title above and the caption below."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST, largest_size, typeset
from xorjax.stage.attributes import Attribute, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.story.facts import SEPARATOR
from xorjax.words.direction import is_right_to_left
from xorjax.words.text import Text

WIDE = 1400  # design pixels, from which a title and its subtitle share a line
TITLE_SIZE = 52
TITLE_WEIGHT = 600
TITLE_BASELINE = 44
TITLE_GAP = 40  # between a title and the subtitle beside it
SUBTITLE_BASELINE = 90  # where it has a line of its own
SUBTITLE_SHARE = 0.36  # the most of a shared line that it may take
LEGEND_ROW = 34
LEGEND_GAP = 36  # between two of its entries
LEGEND_ROWS = 2  # at most
LEGEND_SHARE = 0.48  # the most of a row that one entry may take
CAPTION_SIZE = 36
CAPTION_WEIGHT = 400
PARAGRAPH_SIZE = 30
PARAGRAPH_SHARE = 0.2  # of the frame's height, past which a paragraph's type gets smaller
FADE = 0.18  # seconds, out and then in


class Heading(View):
    """The title, with a subtitle about the model at its right or, in a narrow frame, below it.

    Args:
        box: Its room, as high as `height_for` says.
        title: Its first title.
    """

    title = Attribute[Text]((), "the title")
    subtitle = Attribute[Text]((), "what it says of the model")
    clock = Attribute[Clock | None](None, "whose step ends the subtitle")
    title_shown = Share(1, "how strongly the title shows")
    subtitle_shown = Share(1, "how strongly the subtitle shows")

    def __init__(self, box: Box, title: Text) -> None:
        super().__init__(box, title=title)

    @staticmethod
    def height_for(width: float) -> float:
        """The height that it needs at this `width`: one line, or two."""
        return 56 if width > WIDE else 100

    def watched(self) -> str:
        return self.clock.counter if self.clock is not None and self.clock.last else ""

    def draw(self, pen: Pen) -> None:
        shares_line = self.box.width > WIDE
        taken_from = self._draw_subtitle(pen.faded(self.subtitle_shown), shares_line)
        room = taken_from - TITLE_GAP if shares_line else self.box.width
        ink = pen.faded(self.title_shown)
        ink.text(self.title, 0, TITLE_BASELINE, TITLE_SIZE, valign=1, weight=TITLE_WEIGHT, fit=room)

    def _draw_subtitle(self, pen: Pen, shares_line: bool) -> float:
        """With the step after it. Returns the left edge of both."""
        muted = self.theme.muted
        counter: list[Writing] = []
        counter_width = 0.0  # for the last step, so that the subtitle stays put as the count grows
        counter_on_left = False
        if self.clock is not None and self.clock.last:
            lead = (SEPARATOR if self.subtitle else "", *self.words.label("step_count"), " ")
            counter = [lead, *self.watched()]
            counter_width = pen.measure([lead, *self.clock.widest_counter])
            counter_on_left = is_right_to_left(lead)
        indent = counter_width if counter_on_left else 0
        if shares_line:
            place = Box(self.box.right - counter_width + indent, TITLE_BASELINE, 0, 0)
            room = SUBTITLE_SHARE * self.box.width
        else:
            place = Box(indent, SUBTITLE_BASELINE, 0, 0)
            room = self.box.width - counter_width
        y = place.top
        if self.subtitle:
            place = pen.text(self.subtitle, place.left, y, LABEL, muted, align=shares_line, valign=1, fit=room)
        if counter_on_left:
            pen.text(counter, place.left, y, LABEL, muted, align=1, valign=1)
        elif counter:
            pen.text(counter, place.right, y, LABEL, muted, valign=1)
        return place.left - indent


class Legend(View):
    """What the symbols stand for, in rows under the title. Those that find no room are counted.

    Args:
        box: The room that it may take, from the top.
        entries: Each symbol with its meaning.
    """

    def __init__(self, box: Box, entries: Sequence[Text]) -> None:
        super().__init__(box)
        self._widest = LEGEND_SHARE * box.width
        self._placed = self._flow(entries)
        shown = len(self._placed)
        listed = entries
        while len(self._placed) < len(listed):
            shown -= 1
            listed = [*entries[:shown], self.words.label("more_units", count=len(entries) - shown)]
            self._placed = self._flow(listed)

    @property
    def taken(self) -> float:
        """How much of its room's height it takes."""
        return max((box.bottom for _, box in self._placed), default=0)

    def _flow(self, entries: Sequence[Text]) -> list[tuple[Text, Box]]:
        placed = []
        left = top = 0.0
        for entry in entries:
            width = min(self.pen.measure(entry), self._widest)
            if left + width > self.box.width:
                left = 0
                top += LEGEND_ROW
            if top >= LEGEND_ROWS * LEGEND_ROW:
                break
            placed.append((entry, Box(left, top, width, LEGEND_ROW)))
            left += width + LEGEND_GAP
        return placed

    def draw(self, pen: Pen) -> None:
        for entry, box in self._placed:
            pen.text(entry, box.left, box.y, LABEL, self.theme.muted, fit=self._widest)


class _Said(NamedTuple):
    text: Text = ()
    question: bool = False


class Caption(View):
    """One caption at a time. A new one fades in by the scene's time, alongside whatever else moves.

    Args:
        box: Its room, as high as `height_for` says.
        time: Gives the scene's time, in seconds.
    """

    def __init__(self, box: Box, time: Callable[[], float]) -> None:
        super().__init__(box)
        self._time = time
        self._changed_at = 0.0
        self._before = _Said()
        self._now = _Said()

    @staticmethod
    def height_for(width: float) -> float:
        """The height that it needs at this `width`."""
        return 80 if width > WIDE else 126

    @property
    def text(self) -> Text:
        """What it says, or is about to."""
        return self._now.text

    def say(self, text: Text, *, at_once: bool = False, question: bool = False) -> None:
        """Change to `text`: by a fade unless `at_once`, and in the accent's colour for a `question`."""
        if text == self.text and not at_once:
            return
        self._before = self._now
        self._now = _Said(text, question)
        self._changed_at = self._time() - 2 * FADE if at_once else self._time()

    def watched(self) -> float:
        # From 0 to 1 the old caption fades out, and from 1 to 2 the new one fades in.
        return min(round((self._time() - self._changed_at) / FADE, 6), 2)

    def size_for(self, text: Text) -> int:
        """The largest type in which `text` fits."""
        return largest_size([text], CAPTION_SIZE, CAPTION_WEIGHT, self.theme.font, self.box.width, self.box.height)

    def fits(self, text: Text) -> bool:
        """Whether `text` fits in full-sized type. One line always does, however tall its maths."""
        font = self.theme.font
        is_one_line = typeset(text, CAPTION_SIZE, CAPTION_WEIGHT, font).width <= self.box.width
        block = typeset(text, CAPTION_SIZE, CAPTION_WEIGHT, font, self.box.width)
        return is_one_line or (block.height <= self.box.height and block.width <= self.box.width + 1)

    @staticmethod
    def height_of_whole(text: Text, font: str, room: Box) -> float:
        """The height that all of a paragraph's `text` needs in `font`, at the foot of the frame's `room`."""
        size = largest_size([text], PARAGRAPH_SIZE, CAPTION_WEIGHT, font, room.width, PARAGRAPH_SHARE * room.height)
        return typeset(text, size, CAPTION_WEIGHT, font, room.width).height + size / 2

    def has_room_for(self, text: Text) -> bool:
        """Whether `text` fits, in the smallest type if need be."""
        return typeset(text, SMALLEST, CAPTION_WEIGHT, self.theme.font, self.box.width).height <= self.box.height

    def draw(self, pen: Pen) -> None:
        phase = self.watched()
        text, question = self._before if phase < 1 else self._now
        if not any(text):
            return
        colour = self.theme.accent if question else self.theme.text
        ink = pen.faded(ease(abs(phase - 1)))
        ink.text(text, self.box.x, self.box.y, self.size_for(text), colour, align=0.5, wrap=self.box.width)
