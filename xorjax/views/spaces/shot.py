"""One frame of a 3D view: sheets go through a depth buffer, and lines and points are drawn over them
as faint as what is in front of them makes them."""

import itertools
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.orbit import Orbit, Plane
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.parts.shading import pack

GHOST = 0.45  # what is left of a line or a point behind the sheet
VEIL = 0.2  # the plane's opacity
SLACK = 0.03  # how far a curve on the true surface may lie behind its mesh
STRIDE = 5  # design pixels between the places where a line is tested
RULE_CELLS = 12
NO_RULES = (0, 0, 0.0, 0.0)


class Lens:
    """From the world to a view's design pixels, with depth as a third coordinate."""

    def __init__(self, orbit: Orbit, scale: float, centre: tuple[float, float]) -> None:
        self.orbit, self.basis = orbit, orbit.basis
        self.matrix, self.shift = self.basis.T * (scale, -scale, 1), np.array([*centre, 0])

    @property
    def state(self) -> bytes:
        return self.matrix.tobytes() + self.shift.tobytes()

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ self.matrix + self.shift


class Shot:
    def __init__(self, pen: Pen, lens: Lens, bounds: Box) -> None:
        """`bounds` must hold every sheet that will be painted."""
        from xorjax.paint import raster  # Numba is slow to import, and flat scenes do without it

        self.raster = raster
        self.pen, self.lens, self.density = pen, lens, pen.density
        # On the device's own pixels, the picture is copied to the frame and not resampled.
        shift = np.array(pen.matrix[4:])
        low = np.floor(shift + self.density * np.array(bounds[:2]))
        size = np.ceil(self.density * np.array(bounds[2:])).astype(int) + 2
        self.box = Box(*((low - shift) / self.density).tolist(), *(size / self.density).tolist())
        zoom = np.array([self.density, self.density, 1])
        self.matrix, self.shift = lens.matrix * zoom, (lens.shift - (*self.box[:2], 0)) * zoom
        self.pixels = np.zeros(size[::-1], np.uint32)
        self.depths = np.full(size[::-1], self.raster.FAR, np.float32)
        self.cover = 0.0  # the solid sheet's opacity
        self.glass: tuple[Plane, np.ndarray, float] | None = None
        pen.image(self.pixels, self.box, opaque=False, smooth=pen.scale != pen.density)

    def sheet(
        self, mesh: np.ndarray, light: np.ndarray | float, texture: np.ndarray, opacity: float, rules: float = 0
    ) -> None:
        """The solid sheet, which comes first. `texture` runs along the mesh's rows and columns."""
        self.cover = opacity
        grid = (
            max((len(mesh) - 1) // RULE_CELLS, 1),
            int(pack(np.array(self.pen.theme.text))),
            float(rules),
            max(1.3 * self.density, 1.0),
        )
        self._paint(mesh, light, texture, opacity, True, grid if rules else NO_RULES)

    def plane(self, plane: Plane, opacity: float) -> np.ndarray:
        """The translucent plane, which comes second. Returns its closed outline."""
        corners = plane.outline()
        outline = np.vstack([corners, corners[:1]])
        if len(corners) and opacity > 0:
            fan = np.stack([np.broadcast_to(corners[0], corners[1:].shape), corners[1:]])
            self._paint(fan, 1, pack(np.array([[self.pen.theme.text]])), VEIL * opacity, False, NO_RULES)
            self.glass = plane, corners, opacity
        return outline

    def floor(self, mesh: np.ndarray, texture: np.ndarray, opacity: float) -> None:
        """The floor, which comes last and lies under everything."""
        self._paint(mesh, 1, texture, opacity, False, NO_RULES, depth=2 * self.raster.FAR)

    def clearness(self, points: np.ndarray, *, on_plane: bool = False) -> np.ndarray:
        """How much of each point the camera sees, from GHOST to 1."""
        hidden = self.raster.behind(self.depths, self._on_raster(points), SLACK)
        clear = 1 - hidden * self.cover * (1 - GHOST)
        if self.glass and not on_plane:
            plane, corners, opacity = self.glass
            towards = self.lens.basis[2]
            if abs(facing := plane.normal @ towards) > 1e-9:
                reach = -plane.side(points) / facing
                inside = (abs(points + reach[:, None] * towards) <= abs(corners).max(0) + 1e-9).all(1)
                clear = clear * (1 - 1.5 * VEIL * opacity * (inside & (reach > 0)))
        return clear

    def curves(
        self, lines: Sequence[np.ndarray], colour: Colour, width: float, alpha: float = 1, *, ghosts: bool = True
    ) -> None:
        """Polylines in the world, each stretch as clear as the sheet leaves it."""
        if alpha <= 0 or not lines:
            return
        runs: dict[bool, list[np.ndarray]] = {True: [], False: []}
        for line in filter(len, lines):
            points, hidden = self.raster.trace(self.depths, self._on_raster(line), STRIDE * self.density, SLACK)
            points = points / self.density + self.box[:2]
            edges = [0, *(np.flatnonzero(hidden[1:] != hidden[:-1]) + 1).tolist(), len(points)]
            for start, end in itertools.pairwise(edges):
                runs[bool(hidden[start])].append(points[start : end + 1])
        self.pen.faded(alpha * (1 - self.cover * (1 - GHOST * ghosts))).lines(runs[True], colour, width)
        self.pen.faded(alpha).lines(runs[False], colour, width)

    def _paint(
        self,
        mesh: np.ndarray,
        light: np.ndarray | float,
        texture: np.ndarray,
        opacity: float,
        solid: bool,
        rules: tuple[int, int, float, float],
        depth: float | None = None,
    ) -> None:
        if opacity > 0:
            vertices, lights = self._on_raster(mesh), np.full(mesh.shape[:2], light, float)
            if depth is not None:
                vertices[..., 2] = depth
            self.raster.paint(
                self.pixels, self.depths, vertices, lights, np.ascontiguousarray(texture), float(opacity), solid, rules
            )

    def _on_raster(self, points: np.ndarray) -> np.ndarray:
        return (points.reshape(-1, 3) @ self.matrix + self.shift).reshape(points.shape)


def silhouettes(mesh: np.ndarray, normals: np.ndarray, orbit: Orbit) -> list[np.ndarray]:
    """The sheet's rim, and the curves where it turns away from the camera. Drawing them smooths its edges."""
    rim = np.vstack([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])
    indices = np.array([[0, mesh.shape[1] - 1], [0, len(mesh) - 1]], float)
    facing = normals @ orbit.basis[2]
    facing[facing == 0] = np.nan  # no area there
    return [rim, *(_interpolate(mesh, line) for line in zero_lines(facing, indices))]


def _interpolate(mesh: np.ndarray, places: np.ndarray) -> np.ndarray:
    cell = np.minimum(places.astype(int), np.array(mesh.shape[1::-1]) - 2)
    (x, y), (across, down) = cell.T, (places - cell).T[..., None]
    upper, lower = (mesh[row, x] + across * (mesh[row, x + 1] - mesh[row, x]) for row in (y, y + 1))
    return upper + down * (lower - upper)
