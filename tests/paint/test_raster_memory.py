"""The compiled rasteriser keeps to memory that it holds."""

import os

from tests.helpers import program

# With this, glibc hands each large block back to the system as it is freed, so that any later use is a crash.
UNMAP_WHEN_FREED = {"MALLOC_MMAP_THRESHOLD_": "4096"}
PAINT_A_SQUARE = """
import numpy as np
from xorjax.paint import raster

def covered():
    pixels = np.zeros((64, 64), np.uint32)
    depths = np.full((64, 64), raster.FAR, np.float32)
    vertices = np.stack([*np.meshgrid([0.0, 64], [0.0, 64]), np.zeros((2, 2))], axis=-1)
    white = np.full((2, 2), 0xFFFFFFFF, np.uint32)
    rules = (np.zeros(0), np.zeros(0), 0, 0.0, 1.0)
    raster.paint((0, 64), pixels, depths, vertices, np.ones((2, 2)), white, 1.0, True, rules)
    return np.count_nonzero(pixels)

covered()
plugs = [np.empty(20_000, np.uint8) for _ in range(10_000)]  # so that the heap has no gap to reuse
print(covered())
"""


def test_a_batch_of_fragments_is_not_freed_while_it_is_in_use():
    result = program("python", "-c", PAINT_A_SQUARE, env=os.environ | UNMAP_WHEN_FREED)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) == 64 * 64
