"""The frames that a file is to hold."""

from typing import NamedTuple


class Screen(NamedTuple):
    width: int
    height: int
    fps: float
    transparent: bool = False
    loops: bool = True
    coarseness: int = 0  # from 0 to 2: how much colour may be given up for size
