"""What a lecture's card shows: a title, its place in the lecture, and perhaps lines or a logo."""

from typing import Any

import numpy as np
from PIL import Image, ImageOps

from xorjax.data.builtin import CORNERS, GATES
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import largest_size
from xorjax.recipe.recipe import Card
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.views.parts.points import class_mark

BOLD = 600
REGULAR = 400
TITLE_SHARE = 0.3  # the most of the card's height that a title takes
LOGO_DETAIL = 2  # a logo's pixels for each design pixel

# The bar of chapters: a share of the card's width, and then shares of one chapter's pitch.
BAR_SHARE = 0.9
DASH_START = 0.12
DASH_LENGTH = 0.76

# In design pixels.
LECTURE_TITLE_SIZE = 104
CHAPTER_TITLE_SIZE = 88
TITLE_DROP = 40  # below the card's middle
ABOVE_TITLE = 70
CHAPTER_NUMBER_SIZE = 38
BAR_DROP = 90
WIDEST_DASH_PITCH = 70
DASH_WIDTH = 6
CURRENT_DASH_WIDTH = 7
BYLINE_SIZE = 40
BYLINE_DROP = 86
LOGO_WIDTH = 520
LOGO_HEIGHT = 190
EMBLEM_SIDE = 120
EMBLEM_RADIUS = 28
LIST_WIDTH = 1500
LIST_HEIGHT = 1100
LIST_TITLE_SIZE = 72
LIST_TITLE_DROP = 70
LIST_TITLE_ROOM = 170
WIDEST_LINE_PITCH = 170
LINE_SIZE = 44
LINE_GAP = 40
LINE_INDENT = 80


def _read_logo(path: Any) -> np.ndarray:
    """As packed, premultiplied pixels."""
    picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA").convert("RGBa")
    fitted = ImageOps.contain(picture, (LOGO_DETAIL * LOGO_WIDTH, LOGO_DETAIL * LOGO_HEIGHT))
    return np.array(fitted).view("<u4")[..., 0]


class CardFace(View):
    """A lecture's title, a chapter's, or a numbered list.

    Args:
        card: What it says.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    arrived = Share(0, "how far the card has settled")
    shown = Number(0, "how many of its lines show", low=0)

    def __init__(self, card: Card, box: Box, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.card = card
        self.logo = _read_logo(card.logo) if card.logo else None

    def draw(self, pen: Pen) -> None:
        if self.card.lines:
            self._draw_list(pen)
        elif self.card.number:
            self._draw_chapter(pen)
        else:
            self._draw_opening(pen)

    def _draw_title(self, pen: Pen, largest: int) -> Box:
        box = self.box
        size = largest_size([(self.card.title,)], largest, BOLD, self.theme.font, box.width, TITLE_SHARE * box.height)
        return pen.text(self.card.title, box.x, box.y + TITLE_DROP, size, align=0.5, weight=BOLD, wrap=box.width)

    def _draw_chapter(self, pen: Pen) -> None:
        card = self.card
        theme = self.theme
        title = self._draw_title(pen, CHAPTER_TITLE_SIZE)
        number = self.words.label("chapter", number=card.number)
        pen.text(number, self.box.x, title.top - ABOVE_TITLE, CHAPTER_NUMBER_SIZE, theme.accent, align=0.5)

        pitch = min(WIDEST_DASH_PITCH, BAR_SHARE * self.box.width / card.total)
        length = DASH_LENGTH * pitch
        y = title.bottom + BAR_DROP
        current = card.number - 1
        for index in range(card.total):
            left = self.box.x + pitch * (index - card.total / 2 + DASH_START)
            pen.line([(left, y), (left + length, y)], theme.muted if index < current else theme.rule, DASH_WIDTH)
            if index == current:
                pen.line([(left, y), (left + length * self.arrived, y)], theme.accent, CURRENT_DASH_WIDTH)

    def _draw_opening(self, pen: Pen) -> None:
        box = self.box
        title = self._draw_title(pen, LECTURE_TITLE_SIZE)
        if self.card.byline:
            below = title.bottom + BYLINE_DROP
            pen.text(self.card.byline, box.x, below, BYLINE_SIZE, self.theme.muted, align=0.5, fit=box.width)
        y = title.top - ABOVE_TITLE - LOGO_HEIGHT / 2
        if self.logo is None:
            self._draw_emblem(pen, box.x, y)
        else:
            rows, columns = self.logo.shape
            pen.image(self.logo, Box.centred(box.x, y, columns / LOGO_DETAIL, rows / LOGO_DETAIL), opaque=False)

    def _draw_emblem(self, pen: Pen, x: float, y: float) -> None:
        """XOR's four points. The first is there from the start, and the others follow in turn."""
        places = (CORNERS - 0.5) * (EMBLEM_SIDE, -EMBLEM_SIDE) + (x, y)
        marks = [class_mark(self.theme, label, EMBLEM_RADIUS) for label in (0, 1)]
        opacities = ease(len(places) * self.arrived - np.arange(len(places)) + 1)
        pen.marks(places, marks, GATES["xor"], opacities)

    def _draw_list(self, pen: Pen) -> None:
        card = self.card
        box = self.box
        room = Box.centred(box.x, box.y, min(box.width, LIST_WIDTH), min(box.height, LIST_HEIGHT))
        pen.text(card.title, room.left, room.top + LIST_TITLE_DROP, LIST_TITLE_SIZE, weight=BOLD, fit=room.width)

        body = room.inset(left=LINE_INDENT, top=LIST_TITLE_ROOM)
        pitch = min(body.height / len(card.lines), WIDEST_LINE_PITCH)
        texts = [(line,) for line in card.lines]
        size = largest_size(texts, LINE_SIZE, REGULAR, self.theme.font, body.width, pitch - LINE_GAP)
        for index, line in enumerate(card.lines):
            ink = pen.faded(self.shown - index)
            y = body.top + pitch * (index + 0.5)
            ink.text(str(index + 1), room.left, y, size, self.theme.accent, weight=BOLD)
            ink.text(line, body.left, y, size, wrap=body.width)
