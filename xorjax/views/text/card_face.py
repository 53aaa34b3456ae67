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

LOGO = (520, 190)


class CardFace(View):
    """`arrived` runs from 0 to 1 as the card settles, and `shown` counts its lines."""

    arrived = Share(0, "how far it has settled")
    shown = Number(0, "how many lines show", low=0)

    def __init__(self, card: Card, box: Box, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.card = card
        self.logo = None
        if card.logo:
            picture = ImageOps.exif_transpose(Image.open(card.logo)).convert("RGBA").convert("RGBa")
            self.logo = np.array(ImageOps.contain(picture, (2 * LOGO[0], 2 * LOGO[1]))).view("<u4")[..., 0]

    def draw(self, pen: Pen) -> None:
        if self.card.lines:
            self._draw_lines(pen)
            return
        card, box, theme = self.card, self.box, self.theme
        size = largest_size([(card.title,)], 88 if card.number else 104, 600, theme.font, box.width, 0.3 * box.height)
        title = pen.text(card.title, box.x, box.y + 40, size, align=0.5, weight=600, wrap=box.width)
        if card.number:
            pen.text(
                self.words.label("chapter", number=card.number), box.x, title.top - 70, 38, theme.accent, align=0.5
            )
            pitch = min(70, 0.9 * box.width / card.total)
            for index in range(card.total):
                left, y = box.x + pitch * (index - card.total / 2 + 0.12), title.bottom + 90
                pen.line(
                    [(left, y), (left + 0.76 * pitch, y)], theme.muted if index < card.number - 1 else theme.rule, 6
                )
                if index == card.number - 1:
                    pen.line([(left, y), (left + 0.76 * pitch * self.arrived, y)], theme.accent, 7)
            return
        if card.byline:
            pen.text(card.byline, box.x, title.bottom + 86, 40, theme.muted, align=0.5, fit=box.width)
        y = title.top - 70 - LOGO[1] / 2
        if self.logo is not None:
            pen.image(self.logo, Box.centred(box.x, y, self.logo.shape[1] / 2, len(self.logo) / 2), opaque=False)
        else:
            marks = [class_mark(theme, label, 28) for label in (0, 1)]
            pen.marks(
                (CORNERS - 0.5) * (120, -120) + (box.x, y),
                marks,
                GATES["xor"],
                ease(4 * self.arrived - np.arange(4) + 1),
            )

    def _draw_lines(self, pen: Pen) -> None:
        card, theme = self.card, self.theme
        room = Box.centred(self.box.x, self.box.y, min(self.box.width, 1500), min(self.box.height, 1100))
        pen.text(card.title, room.left, room.top + 70, 72, weight=600, fit=room.width)
        pitch = min((room.height - 170) / len(card.lines), 170)
        size = largest_size([(line,) for line in card.lines], 44, 400, theme.font, room.width - 80, pitch - 40)
        for index, line in enumerate(card.lines):
            ink, y = pen.faded(self.shown - index), room.top + 170 + pitch * (index + 0.5)
            ink.text(str(index + 1), room.left, y, size, theme.accent, weight=600)
            ink.text(line, room.left + 80, y, size, wrap=room.width - 80)
