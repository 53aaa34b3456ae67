"""How a lecture's card shares the frame between its words and its picture."""

from typing import NamedTuple

from xorjax import limits
from xorjax.geometry.box import Box

WIDE = 1.4  # the least width, for a height of 1, at which the picture always stands beside the words
TALL = 0.8  # the greatest at which it always stands above them
PICTURE_SHARE = 0.6  # of the frame's width or height

# In design pixels.
WIDEST_WORDS = 1500  # on a card with no picture
SUBJECT_GAP = 48  # between the words and a still


class CardRoom(NamedTuple):
    """The places on a card, in design pixels from the frame's centre."""

    words: Box
    picture: Box  # for footage, which brings its own margins
    subject: Box  # for a still


def card_room(frame: Box, safe: Box, density: float, is_list: bool, has_picture: bool) -> CardRoom:
    """Share out a card.

    Args:
        frame: The whole of it.
        safe: What lies within its margins.
        density: Its pixels for each design pixel.
        is_list: Whether it has lines.
        has_picture: Whether it shows one.
    """
    width, height = picture_size(round(frame.width * density), round(frame.height * density), is_list=is_list)
    picture = Box(frame.right - width / density, frame.top, width / density, height / density)
    subject = picture.overlap(safe)
    if not has_picture:
        return CardRoom(Box.centred(0, 0, min(safe.width, WIDEST_WORDS), safe.height), picture, subject)
    # In the very smallest frames, the picture takes more than its share and lies under the words.
    if _stands_beside(frame.width, frame.height, is_list):
        words = safe.inset(right=PICTURE_SHARE * frame.width - (frame.right - safe.right))
        return CardRoom(words, picture, subject.inset(left=SUBJECT_GAP))
    words = safe.inset(top=PICTURE_SHARE * frame.height - (frame.bottom - safe.bottom))
    return CardRoom(words, picture, subject.inset(bottom=SUBJECT_GAP))


def picture_size(width: int, height: int, *, is_list: bool) -> tuple[int, int]:
    """The pixels across and down of a card's picture, which lies in the frame's top right corner.

    Args:
        width: The frame's, in pixels.
        height: Likewise.
        is_list: Whether the card has lines, which need more height than a title does.
    """
    if _stands_beside(width, height, is_list):
        return _share_of(width), height
    return width, _share_of(height)


def _stands_beside(width: float, height: float, is_list: bool) -> bool:
    return width > (TALL if is_list else WIDE) * height


def _share_of(side: int) -> int:
    """An even number, as videos need."""
    least, _ = limits.FRAME_SIDE
    return max(2 * round(PICTURE_SHARE * side / 2), least)
