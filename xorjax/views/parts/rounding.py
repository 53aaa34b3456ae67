"""Numbers short enough to calculate with by eye, so that what is worked out from them is true as written."""

import math
from collections.abc import Sequence

import numpy as np

from xorjax.model.features import Feature
from xorjax.words.language import localised
from xorjax.words.text import decimal

USUAL_DIGITS = 3  # of the range of a column
MOST_DIGITS = 9
CLOSE = 0.01  # the share of a feature's range by which rounding its inputs may move it

# For weights and sums, which change as they are watched.
PLACES = 2
LARGE = 100  # from here on, a number has no decimals
HUGE = 1e5  # and from here on, a power of ten


def rounded(values: np.ndarray, digits: int = USUAL_DIGITS) -> np.ndarray:
    """`values` with the decimals that give their range so many `digits`. Whole numbers stay as they are."""
    size = np.ptp(values) or abs(values).max() or 1
    places = digits - 1 - math.floor(math.log10(size))
    return np.round(values.astype(float), max(places, 0))


def written(value: float, *, grouped: bool = True) -> str:
    """A rounded `value` in full, with a real minus sign and no trailing zeros. Its thousands may be `grouped`."""
    grouping = "," if grouped else ""
    return localised(f"{value + 0.0:{grouping}.12g}".replace("-", "−"))  # adding 0 turns −0 into 0


def rounding_errors(x: np.ndarray, inputs: np.ndarray, feature: Feature) -> np.ndarray:
    """How far `feature` of each row of the rounded `inputs` is from that of `x`, as a share of its range."""
    exact = feature(x)
    return np.nan_to_num(abs(feature(inputs) - exact) / (np.ptp(exact) or 1), nan=np.inf)


def rounded_inputs(
    x: np.ndarray, features: Sequence[Feature], rows: Sequence[int] | None = None, least: int = USUAL_DIGITS
) -> np.ndarray:
    """The inputs, with as few digits as leave the features that are worked out from them about right.

    Args:
        x: The data's inputs, (points, inputs).
        features: What will be worked out.
        rows: Those that will be shown, if not all.
        least: The fewest digits to try.
    """
    shown = slice(None) if rows is None else list(rows)
    for digits in range(least, MOST_DIGITS + 1):
        inputs = np.column_stack([rounded(column, digits) for column in x.T])
        if all(rounding_errors(x, inputs, feature)[shown].max() <= CLOSE for feature in features):
            return inputs
    return x.astype(float)


def weight_text(value: float) -> str:
    """`value` to two decimals, or shorter if it is large."""
    if abs(value) < LARGE:
        return decimal(value, PLACES)
    if abs(value) < HUGE:
        return decimal(value, 0, grouped=False)  # commas part one number from the next
    return localised(f"{value:.1e}".replace("e+0", "e").replace("e+", "e").replace("-", "−"))


def rounded_weights(values: np.ndarray) -> np.ndarray:
    """`values`, rounded just as `weight_text` shows them."""
    return np.reshape([_rounded_weight(float(value)) for value in values.flat], values.shape)


def _rounded_weight(value: float) -> float:
    if abs(value) < HUGE:
        return round(value, PLACES if abs(value) < LARGE else 0) + 0.0
    return float(f"{value:.1e}")
