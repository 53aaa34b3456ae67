"""RGBA to the pixels that H.264 and VP9 store: BT.709, in the video range, with one colour for each four.

FFmpeg has only its general scaler for this, which takes six times as long.
"""

import numpy as np

from xorjax.system.compiling import compiled, inlined

LUMA = np.array([0.2126, 0.7152, 0.0722])  # the shares of red, green and blue
BLUENESS = ((0, 0, 1) - LUMA) / (2 - 2 * LUMA[2])
REDNESS = ((1, 0, 0) - LUMA) / (2 - 2 * LUMA[0])
BITS = 18  # of fixed point
EVERY_OTHER_BYTE = 0x00FF00FF


def _in_fixed_point(shares: np.ndarray, levels: float, zero: int) -> tuple[int, ...]:
    """What multiplies red, green and blue, and what is then added, for a plane that has so many `levels`."""
    terms = [*(shares * levels / 255), zero + 0.5]
    return tuple(round(term * 2**BITS) for term in terms)


_Y = _in_fixed_point(LUMA, levels=219, zero=16)
# These two are of the sum of four pixels.
_U = _in_fixed_point(BLUENESS / 4, levels=224, zero=128)
_V = _in_fixed_point(REDNESS / 4, levels=224, zero=128)


@compiled(nogil=True)
def paste(pixels: np.ndarray, left: int, top: int, y: np.ndarray, u: np.ndarray, v: np.ndarray) -> None:
    """Convert a patch into a frame.

    Args:
        pixels: (rows, columns) of packed RGBA. Both are even.
        left: The frame's column at which they start, which is even.
        top: Likewise, its row.
        y: The frame's plane of brightness, as rows of bytes.
        u: Its plane of blueness, half as wide and half as high.
        v: Likewise, of redness.
    """

    for row in range(len(pixels)):
        _brightness(pixels[row], y[top + row, left:])
        if row % 2:
            half = (top + row) // 2
            _colour(pixels[row - 1], pixels[row], u[half, left // 2 :], v[half, left // 2 :])


@inlined
def _brightness(pixels: np.ndarray, y: np.ndarray) -> None:
    for column in range(len(pixels)):
        pixel = pixels[column]
        y[column] = _level(_Y, pixel & 0xFF, pixel >> 8 & 0xFF, pixel >> 16 & 0xFF)


@inlined
def _colour(upper: np.ndarray, lower: np.ndarray, u: np.ndarray, v: np.ndarray) -> None:
    for column in range(len(upper) // 2):
        red_and_blue = 0
        green_and_alpha = 0
        for pixel in (upper[2 * column], upper[2 * column + 1], lower[2 * column], lower[2 * column + 1]):
            red_and_blue += pixel & EVERY_OTHER_BYTE
            green_and_alpha += pixel >> 8 & EVERY_OTHER_BYTE
        red = red_and_blue & 0xFFFF
        green = green_and_alpha & 0xFFFF
        blue = red_and_blue >> 16
        u[column] = _level(_U, red, green, blue)
        v[column] = _level(_V, red, green, blue)


@inlined
def _level(terms: tuple[int, ...], red: int, green: int, blue: int) -> np.int32:
    return np.int32(terms[0] * red + terms[1] * green + terms[2] * blue + terms[3]) >> BITS
