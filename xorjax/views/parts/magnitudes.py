"""Numbers that range over many powers of ten, as they are written."""

import numpy as np

from xorjax.paint.pen import Writing
from xorjax.words.text import short

DIGITS = 2  # significant ones
SMALLEST_PLAIN = 0.001
LARGEST_PLAIN = 9999
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def significant(value: float, digits: int = DIGITS) -> float:
    """`value`, rounded to so many significant `digits`."""
    return float(f"{value:.{digits}g}")


def power_of_ten(exponent: int) -> str:
    """Ten to the power of `exponent`, as in 10⁻⁶."""
    return "10" + str(exponent).translate(SUPERSCRIPTS) if exponent else "1"


def magnitude(value: float, digits: int = DIGITS) -> list[Writing]:
    """`value` to so many significant `digits`, as in 0.031 or 3.1×10⁻⁶, in pieces that suit a number that changes."""
    value = significant(value, digits)
    if value == 0 or SMALLEST_PLAIN <= value <= LARGEST_PLAIN:
        return [*short(value)]
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return [*mantissa, f"×{power_of_ten(int(exponent))}"]


def small_percent(share: float) -> str:
    """`share` in percent, to two significant digits however small it is."""
    return np.format_float_positional(significant(100 * share), trim="-") + "%"
