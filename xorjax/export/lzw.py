"""GIF's LZW, free to pick any colour that is close enough: the longest phrase that will do is taken.

An exact encoder, such as Pillow's, pays for every speckle in a slowly changing field.
"""

from typing import Any

import numpy as np

from xorjax.export.palette import CLEAR
from xorjax.system.compiling import compiled

TOLERANCES = (5, 9, 14)  # levels in any channel, by coarseness
EDGE_MASKING = 24  # and one more for this many of contrast around a pixel, where the eye cannot tell
RESET, END, FIRST_PHRASE, MOST_CODES = 256, 257, 258, 4096


@compiled(nogil=True, inline="always")
def _distance(first: Any, second: Any) -> Any:
    """The largest difference in any channel of two packed pixels."""
    a, b = np.int64(first), np.int64(second)
    red = abs((a & 255) - (b & 255))
    return max(red, abs((a >> 8 & 255) - (b >> 8 & 255)), abs((a >> 16 & 255) - (b >> 16 & 255)))


@compiled(nogil=True)
def survey(truth: np.ndarray, shown: np.ndarray, slack: np.ndarray, areas: np.ndarray, tolerance: int) -> np.ndarray:
    """Set how far off each pixel in `areas` may be, and return the flat indices of those that are further."""
    rows, columns = truth.shape
    background, stale = truth[0, 0], np.zeros(truth.shape, np.bool_)
    for top, bottom, left, right in areas:
        for y in range(top, bottom):
            for x in range(left, right):
                colour, slack[y, x] = truth[y, x], 0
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
    """Encode a frame's pixels, and update `shown` to what a viewer will then see.

    `exact` holds the best index for each pixel, and `slack` how far off any other may be.
    """
    index = np.arange(MOST_CODES)  # each code's last pixel
    parent, child, sibling = np.zeros((3, MOST_CODES), np.int64)
    codes, count, free = np.empty(2 * len(truth) + 2, np.uint16), 1, FIRST_PHRASE
    codes[0] = RESET
    start = 0
    while start < len(truth):
        # Search the phrases that begin with this pixel's own index, depth first.
        best = code = np.int64(exact[start])
        longest = length = 1
        candidate = child[code]
        while True:
            place = start + length
            if candidate and place < len(truth):
                choice = index[candidate]
                colour = shown[place] if choice == CLEAR else palette[choice]
                if choice == exact[place] or _distance(colour, truth[place]) <= slack[place]:
                    code, length, candidate = candidate, length + 1, child[candidate]
                    if length > longest:
                        best, longest = code, length
                else:
                    candidate = sibling[candidate]
            elif length > 1:
                code, length, candidate = parent[code], length - 1, sibling[code]
            else:
                break
        codes[count], count, code = best, count + 1, best
        for place in range(start + longest - 1, start - 1, -1):
            if index[code] != CLEAR:
                shown[place] = palette[index[code]]
            code = parent[code]
        start += longest
        if free == MOST_CODES:
            codes[count], count, free = RESET, count + 1, FIRST_PHRASE
            child[:] = 0
        elif start < len(truth):
            index[free], parent[free], sibling[free] = exact[start], best, child[best]
            child[best], free = free, free + 1
    codes[count] = END
    return _pack(codes[: count + 1])


@compiled(nogil=True)
def _pack(codes: np.ndarray) -> np.ndarray:
    """Codes as bytes, lowest bit first, each as wide as the decoder's table then needs."""
    packed, size = np.empty(2 * len(codes) + 1, np.uint8), 0
    waiting, bits = np.int64(0), 0
    width, table = 9, END
    for code in codes:
        waiting |= np.int64(code) << bits
        bits += width
        while bits >= 8:
            packed[size], size, waiting, bits = waiting & 255, size + 1, waiting >> 8, bits - 8
        width, table = (9, END) if code == RESET else (width, table + 1)
        if table == 1 << width and width < 12:
            width += 1
    packed[size] = waiting
    return packed[: size + (bits > 0)]
