"""Round numbers along an axis."""

import math
from functools import lru_cache

from xorjax.words.text import decimal


@lru_cache(maxsize=64)
def ticks(low: float, high: float, most: int, least_spacing: float = 0) -> list[tuple[float, str]]:
    """At most `most` round values from `low` to `high`, each with its label."""
    power = math.floor(math.log10(max((high - low) / most, least_spacing)))
    for spacing in (factor * 10.0**power for factor in (1, 2, 5, 10, 20)):
        multiples = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
        if len(multiples) <= most and spacing >= least_spacing:
            break
    largest = max(abs(low), abs(high))
    return [(index * spacing, _label(index * spacing, spacing, largest)) for index in multiples]


def powers_of_ten(last: int, most: int) -> list[float]:
    """0 and the powers of ten up to `last`, for an axis of log(1 + step)."""
    powers = range(1, int(math.log10(last)) + 1)
    chosen = powers[:: max(1, math.ceil(len(powers) / max(most - 1, 1)))]
    return [0, *(10**power for power in chosen)]


def _label(value: float, spacing: float, largest: float) -> str:
    exponent = math.floor(math.log10(spacing) + 1e-9)
    if value and (largest >= 1e7 or largest < 1e-3):
        digits = max(0, math.floor(math.log10(abs(value)) + 1e-9) - exponent)
        mantissa, power = f"{value:.{digits}e}".split("e")
        return f"{mantissa}e{int(power)}".replace("-", "−")
    text = decimal(value, max(0, -exponent)) if value else "0"
    return text.replace(",", "") if largest < 10_000 else text  # years take no comma
