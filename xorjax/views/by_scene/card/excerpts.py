"""Pictures and footage from other parts of a lecture, for its cards and its bridges."""

from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from xorjax.export.footage import Footage, Keyframe, Rectangle
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Attribute, Share
from xorjax.stage.tween import Tween, ease, steady, window
from xorjax.stage.view import View

MOST_ENLARGED = 1.25  # beyond this, a picture of pixels looks soft
AROUND_POINTS = 0.3  # the least width that a cropped plane keeps beside its points, as a share of its height

# Stretches of the time in which one picture turns into another. They overlap, so that what they share does not dip.
COMING = (0.25, 0.65)
GOING = (0.45, 0.85)


def _scaled(rectangle: Rectangle, scale: float, across: float = 0, down: float = 0) -> Box:
    """`rectangle` at a `scale`, and then moved `across` and `down`."""
    left, top, width, height = rectangle
    return Box(scale * left + across, scale * top + down, scale * width, scale * height)


def _without_spare_plane(keyframe: Keyframe, room: Box) -> Box:
    """The subject of `keyframe`. A plane that is wider in shape than `room` loses its sides, but none of its points."""
    whole = Box(*keyframe.box)
    if not keyframe.landmark or keyframe.has_writing:  # which might be cut through
        return whole
    points = Box(*keyframe.landmark)
    width = max(whole.height * room.width / room.height, points.width + AROUND_POINTS * whole.height)
    return Box.centred(points.x, whole.y, width, whole.height).overlap(whole)


def packed(picture: Image.Image) -> np.ndarray:
    """The pixels of `picture` as `Pen.image` takes them."""
    return np.array(picture.convert("RGBA").convert("RGBa")).view("<u4")[..., 0]


class Still(View):
    """The subject of a keyframe, or its whole frame if it has none.

    Args:
        keyframe: What it shows.
        box: Its size and its place from the frame's centre, in design pixels.
        crop: The part of the subject to show, in the keyframe's pixels. By default, all of it.
        **attributes: First values for its attributes.
    """

    window = Attribute[Box | None](None, "the part of the frame outside which it is cut off")

    def __init__(self, keyframe: Keyframe, box: Box, crop: Box | None = None, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.keyframe = keyframe
        whole = Box(*keyframe.box)
        self.crop = crop or whole
        left, top, width, height = map(round, self.crop.shifted(-whole.left, -whole.top))
        picture = Image.open(keyframe.subject or keyframe.frame)
        self.pixels = packed(picture.crop((left, top, left + width, top + height)))

    @classmethod
    def fitted(cls, keyframe: Keyframe, room: Box, density: float) -> "Still":
        """The subject of `keyframe` in the middle of `room`, as large as stays sharp in a frame of this `density`."""
        crop = _without_spare_plane(keyframe, room)
        scale = min(room.width / crop.width, room.height / crop.height, MOST_ENLARGED / density)
        return cls(keyframe, Box.centred(room.x, room.y, scale * crop.width, scale * crop.height), crop)

    @classmethod
    def in_place(cls, keyframe: Keyframe, frame: Box, density: float) -> "Still":
        """The subject of `keyframe` where it was, in a `frame` of this `density`."""
        return cls(keyframe, _scaled(keyframe.box, 1 / density, frame.left, frame.top))

    @property
    def landmark(self) -> Box | None:
        if not self.keyframe.landmark:
            return None
        crop = self.crop
        main = self.main_area
        scale = main.height / crop.height
        return _scaled(self.keyframe.landmark, scale, main.left - scale * crop.left, main.top - scale * crop.top)

    def draw_still(self, pen: Pen) -> None:
        if self.window:
            here = self.in_frame(self.box)
            scale = self.box.height / here.height
            pen = pen.within(_scaled(self.window, scale, -scale * here.left, -scale * here.top))
        pen.image(self.pixels, self.main_area, opaque=False)


class Reel(Still):
    """Footage that plays, over the still of its last subject, which is all that shows while it shrinks.

    Args:
        footage: What it plays. It can only go forwards.
        box: Where, in design pixels from the centre.
        **attributes: First values for its declared attributes.
    """

    played = Share(0, "how much of the footage has played")

    def __init__(self, footage: Footage, box: Box, **attributes: Any) -> None:
        super().__init__(footage.closing, box, **attributes)
        self.footage = footage
        self._frames = footage.decoded()
        self._decoded = 0  # how many frames have been
        self._latest = packed(Image.open(footage.closing.frame))  # for a deck of posters, which has no clips

    @property
    def main_area(self) -> Box:
        return _scaled(self.keyframe.box, self.box.height / len(self._latest))

    def play(self, fps: float) -> Tween:
        """Play it all, at the `fps` that it was filmed at."""
        return Tween(self, self.footage.frames / fps, steady, played=1)

    def draw_still(self, pen: Pen) -> None:
        if self.played == 1:
            super().draw_still(pen)

    def draw(self, pen: Pen) -> None:
        due = max(round(self.played * self.footage.frames), 1) if self.footage.clips else 0
        while self._decoded < due:
            self._latest = np.ascontiguousarray(next(self._frames)).view("<u4")[..., 0]
            self._decoded += 1
        if self._decoded == self.footage.frames:
            self._frames.close()  # or a recap would keep a decoder for each of its lines
        pen.image(self._latest, self.box)


def turn_into(old: Still, new: Still, run_time: float) -> list[Tween]:
    """`old` glides to the place of `new` and turns into it, in `run_time` seconds, with their data lined up."""
    start = old.covering
    end = new.covering
    old_anchor = start
    new_anchor = end
    is_lined_up = bool(old.landmark and new.landmark)
    if old.landmark and new.landmark:
        old_anchor = old.in_frame(old.landmark)
        new_anchor = new.in_frame(new.landmark)

    def covering(home: Box, anchor: Box, share: float) -> Box:
        """Where a picture is, if its `anchor` is to fit into the one that is on the way."""
        way = old_anchor.towards(new_anchor, ease(share))
        scale = min(way.width / anchor.width, way.height / anchor.height)
        x = way.x + scale * (home.x - anchor.x)
        y = way.y + scale * (home.y - anchor.y)
        return Box.centred(x, y, scale * home.width, scale * home.height)

    def going(share: float) -> float:
        return 1 - window(*GOING, share)

    def between(share: float) -> Box | None:
        """Two planes of different shapes show through one window, or the wider would stick out from the other."""
        return start.towards(end, ease(share)).grown(1) if is_lined_up and share < 1 else None

    coming = partial(window, *COMING)
    return [
        Tween(old, run_time, steady, covering=partial(covering, start, old_anchor), opacity=going, window=between),
        Tween(new, run_time, steady, covering=partial(covering, end, new_anchor), opacity=coming, window=between),
    ]
