"""Round numbers along an axis."""

import math

from xorjax.words.language import localised
from xorjax.words.text import decimal

ROUND_FACTORS = (1, 2, 5, 10, 20)
ROUNDING = 1e-9  # so that a value that is whole but for rounding counts as whole
# An axis whose largest value lies outside these is labelled as in 2e7.
SMALLEST_PLAIN = 1e-3
LARGEST_PLAIN = 1e7
LEAST_GROUPED = 10_000  # years are not parted into thousands


def ticks(low: float, high: float, most: int, least_spacing: float = 0) -> list[tuple[float, str]]:
    """At most `most` round values from `low` to `high`, `least_spacing` or more apart, each with its label."""
    power = math.floor(math.log10(max((high - low) / most, least_spacing)))
    for factor in ROUND_FACTORS:
        spacing = factor * 10.0**power
        multiples = range(math.ceil(low / spacing - ROUNDING), math.floor(high / spacing + ROUNDING) + 1)
        if len(multiples) <= most and spacing >= least_spacing:
            break
    largest = max(abs(low), abs(high))
    return [(index * spacing, _label(index * spacing, spacing, largest)) for index in multiples]


def powers_of_ten(last: int, most: int) -> list[float]:
    """0 and powers of ten up to `last`, no more than about `most` in all, for an axis of log(1 + step)."""
    powers = range(1, int(math.log10(last)) + 1)
    stride = max(1, math.ceil(len(powers) / max(most - 1, 1)))
    return [0, *(10**power for power in powers[::stride])]


def _label(value: float, spacing: float, largest: float) -> str:
    if value == 0:
        return "0"
    if not SMALLEST_PLAIN <= largest < LARGEST_PLAIN:
        digits = max(0, _exponent(value) - _exponent(spacing))
        mantissa, power = f"{value:.{digits}e}".split("e")
        return localised(f"{mantissa}e{int(power)}".replace("-", "−"))
    return decimal(value, max(0, -_exponent(spacing)), grouped=largest >= LEAST_GROUPED)


def _exponent(value: float) -> int:
    return math.floor(math.log10(abs(value)) + ROUNDING)
