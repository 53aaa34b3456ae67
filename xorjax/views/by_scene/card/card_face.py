"""The words on a lecture's card: a title, its place in the lecture, and perhaps lines or a logo."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST, largest_size, typeset
from xorjax.recipe.recipe import Card
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.attributes import Attribute, Number, Share
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.views.by_scene.card.excerpts import packed
from xorjax.views.parts.font_weights import BOLD, REGULAR
from xorjax.words.latex import with_maths
from xorjax.words.text import Text

LOGO_DETAIL = 2  # a logo's pixels for each design pixel
ARRIVING_AT_ONCE = 3  # of the blocks of a heading
DASH_LENGTH = 0.76  # of one chapter's pitch, in the bar of chapters
LINE_SHARE = 0.68  # of the pitch of a list, for its text
THUMBNAIL_SHAPE = 1.2  # its greatest width, for a height of 1

# The most of the words' room that each may take, as shares of its height or its width.
TITLE_SHARE = 0.37
LIST_TITLE_SHARE = 0.14
SAY_SHARE = 0.2
LIST_SAY_SHARE = 0.1
BYLINE_SHARE = 0.08
LOGO_SHARE = 0.14
GAP_SHARE = 0.06
THUMBNAIL_SHARE = 0.26

# In design pixels.
LECTURE_TITLE_SIZE = 104
CHAPTER_TITLE_SIZE = 88
LIST_TITLE_SIZE = 64
SMALL_SIZE = 36
RISE = 24  # by which a block comes up as it arrives
WIDEST_DASH_PITCH = 70
DASH_WIDTH = 6
LOGO_WIDTH = 520
WIDEST_LINE_PITCH = 170
LINE_SIZE = 44
ROW_GAP = 24  # between two thumbnails
NUMBER_ROOM = 80
THUMBNAIL_GAP = 28


class _Block(NamedTuple):
    """One of the things that stand under each other at the head of a card."""

    height: float
    draw: Callable[[Pen, float], object]  # with a pen, and from a top


class CardFace(View):
    """A lecture's title, a chapter's, or a list.

    Args:
        card: What it says.
        frame: The scene's, which it covers.
        room: Where its words go, in design pixels from the frame's centre.
        has_thumbnails: Whether each line leaves room for a picture after it, and has no number.
        **attributes: First values for its declared attributes.
    """

    is_picture = False

    arrived = Share(0, "how far its heading has come in")
    shown = Number(0, "how many of its lines show", low=0)
    shows_say = Attribute(True, "whether what is said stands under the title")

    def __init__(self, card: Card, frame: Box, room: Box, *, has_thumbnails: bool, **attributes: Any) -> None:
        super().__init__(frame, **attributes)
        self.card = card
        self.room = room._replace(left=room.left - frame.left, top=room.top - frame.top)
        self.has_thumbnails = has_thumbnails
        self.blocks = self._heading()
        self.gap = GAP_SHARE * room.height
        heading_height = sum(block.height + self.gap for block in self.blocks) - self.gap
        spare = self.room.height - heading_height - self.gap
        self.pitch = min(spare / len(card.lines), WIDEST_LINE_PITCH) if card.lines else 0
        lines_height = self.gap + self.pitch * len(card.lines) if card.lines else 0
        self.top = self.room.y - (heading_height + lines_height) / 2
        self.lines_top = self.top + heading_height + self.gap

    def _heading(self) -> list[_Block]:
        card = self.card
        theme = self.theme
        blocks = [self._logo()] if card.logo else []
        if card.is_list:
            blocks.append(self._words(card.title, LIST_TITLE_SIZE, LIST_TITLE_SHARE, theme.text, BOLD))
        elif card.number:
            blocks.append(_Block(SMALL_SIZE, self._draw_number))
            blocks.append(self._words(card.title, CHAPTER_TITLE_SIZE, TITLE_SHARE, theme.text, BOLD))
        else:
            blocks.append(self._words(card.title, LECTURE_TITLE_SIZE, TITLE_SHARE, theme.text, BOLD))
        if card.say and self.shows_say:
            share = LIST_SAY_SHARE if card.is_list else SAY_SHARE
            blocks.append(self._words(card.say, SMALL_SIZE, share, mix(theme.text, theme.muted, 0.5)))
        if card.byline:
            blocks.append(self._words(card.byline, SMALL_SIZE, BYLINE_SHARE, theme.accent))
        if card.number and not card.is_list:
            blocks.append(_Block(DASH_WIDTH, self._draw_bar))
        return blocks

    def _words(self, typed: str, largest: int, share: float, colour: Colour, weight: int = REGULAR) -> _Block:
        text = with_maths(typed)
        room = self.room
        size = self._size_for([text], largest, weight, room.width, share * room.height)
        write = partial(Pen.text, size=size, colour=colour, valign=0, weight=weight, wrap=room.width)
        height = typeset(text, size, weight, self.theme.font, room.width).height
        return _Block(height, lambda pen, top: write(pen, text, room.left, top))

    def _size_for(self, texts: list[Text], largest: int, weight: int, width: float, height: float) -> int:
        """The largest type in which each of `texts` fits, and none of their words is too long for a line."""
        words = [
            word for text in texts for span in text for word in (span.split() if isinstance(span, str) else [span])
        ]
        longest = max(words, key=lambda word: len(str(word)), default="")
        for_longest = int(largest * width / max(self.pen.measure(longest, largest, weight), width))
        is_unspaced = for_longest < SMALLEST  # as Chinese is, which breaks anywhere
        most = largest if is_unspaced else for_longest
        return largest_size(texts, most, weight, self.theme.font, width, height)

    def _logo(self) -> _Block:
        room = self.room
        largest = (round(LOGO_DETAIL * min(LOGO_WIDTH, room.width)), round(LOGO_DETAIL * LOGO_SHARE * room.height))
        picture = ImageOps.exif_transpose(Image.open(self.card.logo)).convert("RGBA")
        pixels = packed(ImageOps.contain(picture, largest))
        height, width = (side / LOGO_DETAIL for side in pixels.shape)
        return _Block(height, lambda pen, top: pen.image(pixels, Box(room.left, top, width, height), opaque=False))

    def _draw_number(self, pen: Pen, top: float) -> None:
        number = self.words.label("chapter", number=self.card.number)
        pen.text(number, self.room.left, top + SMALL_SIZE, SMALL_SIZE, self.theme.accent, valign=1)

    def _draw_bar(self, pen: Pen, top: float) -> None:
        """A dash for each chapter: those that are over, this one, and those to come."""
        theme = self.theme
        pitch = min(WIDEST_DASH_PITCH, self.room.width / self.card.total)
        current = self.card.number - 1
        for index in range(self.card.total):
            left = self.room.left + pitch * index + DASH_WIDTH / 2
            colour = theme.accent if index == current else theme.muted if index < current else theme.rule
            pen.line([(left, top), (left + DASH_LENGTH * pitch, top)], colour, DASH_WIDTH)

    def _row(self, index: int) -> Box:
        return Box(self.room.left, self.lines_top + self.pitch * index, self.room.width, self.pitch - ROW_GAP)

    def _thumbnail_width(self) -> float:
        return min(THUMBNAIL_SHAPE * self._row(0).height, THUMBNAIL_SHARE * self.room.width)

    def thumbnail_room(self, index: int) -> Box:
        """Where the picture of the line at `index` goes, in design pixels from the frame's centre."""
        return self.in_frame(self._row(index).inset(left=self.room.width - self._thumbnail_width()))

    def draw(self, pen: Pen) -> None:
        top = self.top
        stagger = 1 / (len(self.blocks) + ARRIVING_AT_ONCE - 1)
        for index, block in enumerate(self.blocks):
            arrived = window(index * stagger, (index + ARRIVING_AT_ONCE) * stagger, self.arrived)
            block.draw(pen.faded(arrived), top + RISE * (1 - arrived))
            top += block.height + self.gap
        if self.card.lines:
            self._draw_lines(pen)

    def _draw_lines(self, pen: Pen) -> None:
        lines = [with_maths(line) for line in self.card.lines]
        indent = 0 if self.has_thumbnails else NUMBER_ROOM
        width = self.room.width - (self._thumbnail_width() + THUMBNAIL_GAP if self.has_thumbnails else indent)
        size = self._size_for(lines, LINE_SIZE, REGULAR, width, LINE_SHARE * self.pitch)
        for index, line in enumerate(lines):
            ink = pen.faded(self.shown - index)
            row = self._row(index)
            if not self.has_thumbnails:
                ink.text(str(index + 1), row.left, row.y, size, self.theme.accent, weight=BOLD)
            ink.text(line, row.left + indent, row.y, size, wrap=width)
