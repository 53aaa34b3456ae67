"""GIF's LZW, free to pick any colour that is close enough: the longest phrase that will do is taken.

An exact encoder, such as Pillow's, pays for every speckle in a slowly changing field.
"""

from typing import Any

import numpy as np

from xorjax.export.palette import CLEAR
from xorjax.system.compiling import compiled, inlined

TOLERANCES = (5, 9, 14)  # levels in any channel, by coarseness
EDGE_MASKING = 24  # and one more for this many of contrast around a pixel, where the eye cannot tell

# The codes below RESET each stand for one index of the palette.
RESET = 256
END = 257
FIRST_PHRASE = 258
MOST_CODES = 4096
LEAST_CODE_BITS = 9
MOST_CODE_BITS = 12


@inlined
def _distance(first: Any, second: Any) -> Any:
    """The largest difference in any channel of two packed pixels."""
    a = np.int64(first)
    b = np.int64(second)
    red = abs((a & 255) - (b & 255))
    green = abs((a >> 8 & 255) - (b >> 8 & 255))
    blue = abs((a >> 16 & 255) - (b >> 16 & 255))
    return max(red, green, blue)


@compiled(nogil=True)
def survey(truth: np.ndarray, shown: np.ndarray, slack: np.ndarray, areas: np.ndarray, tolerance: int) -> np.ndarray:
    """Set how far off each changed pixel may be, and return the flat indices of those that are further.

    Args:
        truth: The frame, as (rows, columns) of packed pixels.
        shown: What a viewer sees, likewise. 0 is a pixel that has never been painted.
        slack: Filled in with the levels that each pixel may be off.
        areas: The top, bottom, left and right of each rectangle that has changed.
        tolerance: The levels that a pixel in a flat place may be off.
    """
    rows, columns = truth.shape
    background = truth[0, 0]
    stale = np.zeros(truth.shape, np.bool_)
    for top, bottom, left, right in areas:
        for y in range(top, bottom):
            for x in range(left, right):
                colour = truth[y, x]
                slack[y, x] = 0
                if colour != background:  # which stays exact, so that faded text leaves no ghost
                    across = _distance(truth[y, max(x - 1, 0)], truth[y, min(x + 1, columns - 1)])
                    down = _distance(truth[max(y - 1, 0), x], truth[min(y + 1, rows - 1), x])
                    slack[y, x] = tolerance + max(across, down) // EDGE_MASKING
                stale[y, x] = _distance(colour, shown[y, x]) > slack[y, x] or not shown[y, x]
    return np.flatnonzero(stale)


@compiled(nogil=True)
def compress(
    truth: np.ndarray, shown: np.ndarray, exact: np.ndarray, slack: np.ndarray, palette: np.ndarray
) -> np.ndarray:
    """The bytes that encode a rectangle of pixels, given row after row.

    Args:
        truth: The packed pixels that are wanted.
        shown: Those that a viewer sees. Updated to what they will see after this image.
        exact: The best index for each pixel.
        slack: How many levels off any other index may be.
        palette: The packed pixel for each index.
    """
    # The phrases form a tree, in which each is its parent and one more pixel. 0 stands for no child or sibling.
    index = np.arange(MOST_CODES)  # each code's last pixel
    parent, child, sibling = np.zeros((3, MOST_CODES), np.int64)
    free = FIRST_PHRASE  # the code that the next phrase gets
    codes = np.empty(2 * len(truth) + 2, np.uint16)
    codes[0] = RESET
    count = 1
    start = 0
    while start < len(truth):
        # Search the phrases that begin with this pixel's own index, depth first.
        code = np.int64(exact[start])
        length = 1
        best = code
        longest = length
        candidate = child[code]
        while True:
            place = start + length
            if candidate and place < len(truth):
                choice = index[candidate]
                colour = shown[place] if choice == CLEAR else palette[choice]
                if choice == exact[place] or _distance(colour, truth[place]) <= slack[place]:
                    code = candidate
                    length += 1
                    candidate = child[code]
                    if length > longest:
                        best = code
                        longest = length
                else:
                    candidate = sibling[candidate]
            elif length > 1:
                candidate = sibling[code]
                code = parent[code]
                length -= 1
            else:
                break
        codes[count] = best
        count += 1

        # Paint the phrase as a viewer will, from its last pixel back.
        code = best
        for place in range(start + longest - 1, start - 1, -1):
            if index[code] != CLEAR:
                shown[place] = palette[index[code]]
            code = parent[code]
        start += longest

        # Learn the phrase that the decoder learns, or start afresh when the table is full.
        if free == MOST_CODES:
            codes[count] = RESET
            count += 1
            free = FIRST_PHRASE
            child[:] = 0
        elif start < len(truth):
            index[free] = exact[start]
            parent[free] = best
            sibling[free] = child[best]
            child[best] = free
            free += 1
    codes[count] = END
    return _pack(codes[: count + 1])


@compiled(nogil=True)
def _pack(codes: np.ndarray) -> np.ndarray:
    """Codes as bytes, lowest bit first, each as wide as the decoder's table then needs."""
    packed = np.empty(2 * len(codes) + 1, np.uint8)
    size = 0
    waiting = np.int64(0)  # what does not fill a byte yet
    bits = 0  # in `waiting`
    width = LEAST_CODE_BITS
    last_code = END  # in the decoder's table
    for code in codes:
        waiting |= np.int64(code) << bits
        bits += width
        while bits >= 8:
            packed[size] = waiting & 255
            size += 1
            waiting >>= 8
            bits -= 8
        if code == RESET:
            width = LEAST_CODE_BITS
            last_code = END
        else:
            last_code += 1
        if last_code == 1 << width and width < MOST_CODE_BITS:
            width += 1
    if bits:
        packed[size] = waiting
        size += 1
    return packed[:size]
