"""The upright axis of a chart of training, which holds every curve whole."""

import math
from typing import NamedTuple

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.views.parts.axes import Ticks, spaced_ticks
from xorjax.views.parts.magnitudes import power_of_ten
from xorjax.words.language import localised

MOST_FLATTENING = 4  # an even scale may reach this many times as high as most of the values need
BAND = 0.4  # the height of the logarithmic band, against that of the even part under it
LARGEST_WRITTEN_OUT = 10_000


class ValueScale(NamedTuple):
    """A linear scale, with a logarithmic band at the top where a wild start or a blow-up would flatten the rest.

    Args:
        bottom: The lowest value.
        even_top: The highest on the even part.
        peak: The value at the top of the band, or 0 if there is none.
    """

    bottom: float
    even_top: float
    peak: float = 0

    @classmethod
    def reaching(cls, highest: float, usual: float) -> "ValueScale":
        """The scale from 0 to the `highest` value, where most of the values are under `usual`."""
        if highest <= MOST_FLATTENING * usual:
            return cls(0, max(highest, usual))
        return cls(0, usual, peak=10.0 ** math.ceil(math.log10(highest)))

    @property
    def top(self) -> float:
        """The height of the whole axis, in the units of its even part."""
        return self.even_top * (1 + BAND) if self.peak else self.even_top

    def heights(self, values: np.ndarray) -> np.ndarray:
        """Where `values` lie, in the units of the even part."""
        if not self.peak:
            return values
        excess = np.maximum(values, self.even_top, dtype=float) / self.even_top
        into_band = np.log(excess) / math.log(self.peak / self.even_top)
        return np.minimum(values, self.even_top) + BAND * self.even_top * into_band

    def ticks(self, pen: Pen, length: float, least_spacing: float) -> Ticks:
        """Heights and their labels, for an axis of this `length`. `pen` and `least_spacing` are for `spaced_ticks`."""
        even_length = length / (1 + BAND) if self.peak else length
        even = spaced_ticks(pen, (self.bottom, self.even_top), even_length, across=False, least_spacing=least_spacing)
        return [*even, (self.top, _peak_label(self.peak))] if self.peak else even


def _peak_label(value: float) -> str:
    if value <= LARGEST_WRITTEN_OUT:
        return localised(f"{value:,g}")
    return power_of_ten(round(math.log10(value)))
