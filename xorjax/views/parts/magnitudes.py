"""Numbers that range over many powers of ten, as they are written."""

import numpy as np

from xorjax.paint.pen import Writing
from xorjax.words.language import localised
from xorjax.words.text import SUPERSCRIPTS, short

DIGITS = 2  # significant ones
SMALLEST_PLAIN = 0.001
LARGEST_PLAIN = 9999


def significant(value: float) -> float:
    """`value`, rounded to two significant digits."""
    return float(f"{value:.{DIGITS}g}")


def superscript(exponent: int) -> str:
    """`exponent` in raised digits."""
    return str(exponent).translate(SUPERSCRIPTS)


def power_of_ten(exponent: int) -> str:
    """Ten to the power of `exponent`, as in 10⁻⁶."""
    return {0: "1", 1: "10"}.get(exponent, f"10{superscript(exponent)}")


def magnitude(value: float) -> list[Writing]:
    """`value` to two significant digits, as in 0.031 or 3.1×10⁻⁶, in pieces that suit a number that changes."""
    value = significant(value)
    if value == 0 or SMALLEST_PLAIN <= value <= LARGEST_PLAIN:
        return [*short(value)]
    mantissa, power = scientific(value)
    return [*mantissa, power]


def scientific(value: float) -> tuple[str, str]:
    """The two halves of `value` written as in 3.1×10⁻⁶."""
    mantissa, exponent = f"{value:.{DIGITS - 1}e}".split("e")
    return localised(mantissa), f"×{power_of_ten(int(exponent))}"


def small_percent(share: float) -> str:
    """`share` in percent, to two significant digits however small it is."""
    return localised(np.format_float_positional(significant(100 * share), trim="-") + "%")
