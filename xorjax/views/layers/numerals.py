"""Weights and sums as they are written, so that what is worked out from them is true as it reads."""

import numpy as np

from xorjax.words.text import Math, decimal

PLACES = 2
LARGE = 100  # from here on, a number has no decimals
HUGE = 1e5  # and from here on, a power of ten


def as_written(value: float) -> str:
    """`value` as it is shown."""
    if abs(value) < LARGE:
        return decimal(value, PLACES)
    if abs(value) < HUGE:
        return decimal(value, 0).replace(",", "")  # commas part one number from the next
    return f"{value:.1e}".replace("e+0", "e").replace("e+", "e").replace("-", "−")


def as_read(values: np.ndarray) -> np.ndarray:
    """`values`, rounded just as `as_written` shows them."""
    read = [float(as_written(value).replace("−", "-")) for value in values.flat]
    return np.reshape(read, values.shape)


def upright(text: str) -> Math:
    """Digits or punctuation, `text`, as maths."""
    return Math(f'"{text}"', text)
