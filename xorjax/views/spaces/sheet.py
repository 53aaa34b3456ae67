"""The input plane as a mesh in the 3D world."""

from typing import NamedTuple

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.geometry.polyline import defined_parts
from xorjax.views.parts.window import Window
from xorjax.views.spaces.lens import Lens

MESH = 73  # points along each side of the whole sheet
CONTRAST = 2  # an exponent: the light falls off faster than on a matt surface, which shows gentle slopes
LIGHT = np.array([-0.45, 0.75, 0.485])  # from the upper left, whichever way the camera faces


def window_around(cells: np.ndarray) -> Window | None:
    """The part of the mesh around those of its `cells` that are true, if any."""
    if not cells.any():
        return None

    def around(indices: np.ndarray) -> range:
        """The points of these cells and of one more on each side, since the true surface may bulge out of its cell."""
        first = max(indices.min() - 1, 0)
        last = min(indices.max() + 2, MESH - 1)
        return range(first, last + 1)

    rows, columns = np.nonzero(cells)
    return Window(MESH - 1, around(columns), around(rows))


class Sheet(NamedTuple):
    """All of the sheet, or the part that a close-up shows."""

    mesh: np.ndarray  # (rows, columns, 3), NaN where the sheet lies nowhere
    normals: np.ndarray  # of length 1, for each of those points
    extent: np.ndarray  # the part of the input plane that it covers

    def light(self, lens: Lens, shadow: float) -> np.ndarray:
        """How bright each point is through `lens`: 1 where it faces the light, and at most `shadow` less."""
        facing = abs(self._normals_drawn(lens) @ (LIGHT @ lens.basis))
        return 1 - shadow * (1 - facing**CONTRAST)

    def edges(self, lens: Lens) -> list[np.ndarray]:
        """Its rim, and the curves where it turns away from `lens`. Drawing them hides the raster's steps."""
        mesh = self.mesh
        rim = np.vstack([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])
        facing = np.einsum("...i,...i", self.normals, lens.towards(mesh))
        facing[facing == 0] = np.nan  # no area there
        rows, columns = facing.shape
        indices = np.array([[0, columns - 1], [0, rows - 1]], float)
        turns = [self._between_points(line) for line in zero_lines(facing, indices)]
        return [part for line in (rim, *turns) for part in defined_parts(line)]

    def _normals_drawn(self, lens: Lens) -> np.ndarray:
        """The sheet's normals as `lens` stretches it."""
        normals = self.normals / lens.stretch
        lengths = np.sqrt(np.einsum("...i,...i", normals, normals))
        return normals / (lengths[..., None] + 1e-7)

    def _between_points(self, places: np.ndarray) -> np.ndarray:
        """The mesh at columns and rows that need not be whole."""
        mesh = self.mesh
        rows, columns, _ = mesh.shape
        cells = np.minimum(places.astype(int), (columns - 2, rows - 2))
        column, row = cells.T
        across, down = (places - cells).T[..., None]
        upper = mesh[row, column] + across * (mesh[row, column + 1] - mesh[row, column])
        lower = mesh[row + 1, column] + across * (mesh[row + 1, column + 1] - mesh[row + 1, column])
        return upper + down * (lower - upper)
