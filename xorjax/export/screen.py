"""The frames that a file is to hold."""

from fractions import Fraction
from typing import NamedTuple


class Screen(NamedTuple):
    """The size and rate of a file's frames, and how they are stored."""

    width: int  # pixels
    height: int
    fps: float
    transparent: bool = False
    loops: bool = True  # in a format that can loop by itself
    coarseness: int = 0  # from 0 to 2: how much colour may be given up for size
    most_bits_a_second: int = 0  # for a run on a page; 0 is no ceiling

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self.width, self.height


def exact_rate(fps: float) -> Fraction:
    """`fps` as the fraction that a video file stores, such as 30000/1001."""
    return Fraction(fps).limit_denominator(1001)
