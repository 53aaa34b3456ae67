import numpy as np
import pytest

from xorjax.geometry.contour import zero_lines
from xorjax.model.snapshot import grid

EXTENT = np.array([[-1.0, 1], [-1, 1]])
SAMPLES = 41
CELL = 2 / (SAMPLES - 1)


@pytest.mark.parametrize("depth", [1e-4, 0.01, 0.3])
@pytest.mark.parametrize("angle", [0.1, 0.7, 2.0, 4.4])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_line_beside_a_plateau_is_straight(depth, angle, sign):
    normal = np.array([np.cos(angle), np.sin(angle)])
    slope = 8

    def ramp(points):
        return sign * (slope * np.maximum(points @ normal, 0) - depth)

    [line] = zero_lines(ramp(grid(EXTENT, SAMPLES)), EXTENT, ramp)
    assert line @ normal == pytest.approx(depth / slope, abs=0.06 * CELL)
