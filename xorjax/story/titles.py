"""The words around the picture: the title above and the caption below."""

from collections.abc import Callable

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import largest_size
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.words.direction import is_right_to_left
from xorjax.words.text import Text

TITLE, CAPTION = 52, 36
FADE = 0.18  # seconds, out and then in


class Heading(View):
    """The title, with a subtitle on the model at its right or, in a narrow frame, below it."""

    def __init__(self, box: Box, title: Text) -> None:
        super().__init__(box)
        self.title = title
        self.subtitle: Text = ()
        self.clock: Clock | None = None  # whose step ends the subtitle
        self.title_shown = self.subtitle_shown = 1.0

    def watched(self) -> str:
        return self.clock.counter if self.clock is not None and self.clock.last else ""

    @staticmethod
    def height_for(width: float) -> float:
        return 56 if width > 1400 else 100

    def draw(self, pen: Pen) -> None:
        box, beside, muted = self.box, self.box.height < 100, self.theme.muted
        ink = pen.faded(self.subtitle_shown)
        counter: list[Writing] = []
        reserved = 0.0  # for the last step, so that the subtitle stays put as the count grows
        right_to_left = False  # and then the counter follows the subtitle on its left
        if self.clock is not None and self.clock.last:
            lead = ("  ·  " * bool(self.subtitle), *self.words.label("step_count"), " ")
            counter, reserved = [lead, *self.watched()], pen.measure([lead, *self.clock.widest_counter])
            right_to_left = is_right_to_left(lead)
        x, y, room = (box.right - reserved, 44, 0.36 * box.width) if beside else (0, 90, box.width - reserved)
        on_left = reserved if right_to_left else 0
        x += on_left
        subtitle = (
            ink.text(self.subtitle, x, y, LABEL, muted, align=beside, valign=1, fit=room)
            if self.subtitle
            else Box(x, y, 0, 0)
        )
        if right_to_left:
            ink.text(counter, subtitle.left, y, LABEL, muted, align=1, valign=1)
        elif counter:
            ink.text(counter, subtitle.right, y, LABEL, muted, valign=1)
        pen.faded(self.title_shown).text(
            self.title, 0, 44, TITLE, valign=1, weight=600, fit=subtitle.left - on_left - 40 if beside else box.width
        )


class Caption(View):
    """One caption at a time. A new one fades in by the scene's time, alongside whatever else moves."""

    def __init__(self, box: Box, time: Callable[[], float]) -> None:
        super().__init__(box)
        self.time, self.since = time, 0.0
        self.colours = self.theme.text, self.theme.text
        self.before: Text = ()
        self.text: Text = ()

    @staticmethod
    def height_for(width: float) -> float:
        return 80 if width > 1400 else 126

    def say(self, text: Text, *, at_once: bool = False, question: bool = False) -> None:
        if text != self.text or at_once:
            self.colours = self.colours[1], self.theme.accent if question else self.theme.text
            self.before, self.text, self.since = self.text, text, self.time() - 2 * FADE * at_once

    def watched(self) -> float:
        return min(round((self.time() - self.since) / FADE, 6), 2)

    def size_for(self, text: Text) -> int:
        return largest_size([text], CAPTION, 400, self.theme.font, self.box.width, self.box.height)

    def draw(self, pen: Pen) -> None:
        phase = self.watched()
        if any(text := self.before if phase < 1 else self.text):
            pen = pen.faded(ease(abs(phase - 1)))
            pen.text(
                text,
                self.box.x,
                self.box.y,
                self.size_for(text),
                self.colours[phase >= 1],
                align=0.5,
                wrap=self.box.width,
            )


class Curtain(View):
    """The background, drawn over everything."""

    def draw(self, pen: Pen) -> None:
        pen.fill(self.box.grown(2).corners, self.theme.background)
