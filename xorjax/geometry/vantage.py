"""Where to stand, to see most of a sheet in the 3D world."""

import itertools

import numpy as np

from xorjax.geometry.orbit import Orbit, nearest_azimuth

ASKEW = (-60, -30)  # degrees from facing a side of the floor squarely
SIZE_BY_ELEVATION = {18: 1, 32: 0.7}  # the area of the picture, since from higher up the world is drawn smaller
CELL = 0.08  # in the world's units: the squares of the picture that are counted
VEIL_COST = 0.5  # the share of the sheet that is worth giving up, not to face the glass


def widest_view(sheet: np.ndarray, near: float, turn_cost: float, glass: np.ndarray | None = None) -> Orbit:
    """The orbit from which a sheet covers most of the picture, and so hides least of itself.

    Args:
        sheet: Its points, (points, 3), close together.
        near: The azimuth to turn least from, in degrees.
        turn_cost: The share of the sheet that is worth giving up, to be spared half a turn.
        glass: The normal of a plane that cuts the sheet. Seen squarely, that is a veil and not a cut.
    """
    normal = np.zeros(3) if glass is None else glass / (np.linalg.norm(glass) or 1)
    points = sheet[np.isfinite(sheet).all(1)]

    def merit(orbit: Orbit) -> float:
        covered = np.unique(np.floor(points @ orbit.basis[:2].T / CELL), axis=0)
        area = len(covered) * SIZE_BY_ELEVATION[int(orbit.elevation)]
        turning = turn_cost * abs(orbit.azimuth - near) / 180
        veiling = VEIL_COST * float(normal @ orbit.basis[2]) ** 2
        return area * (1 - turning) * (1 - veiling)

    askew = [side + turn for side in range(0, 360, 90) for turn in ASKEW]
    azimuths = [nearest_azimuth(azimuth, near) for azimuth in askew]
    return max(itertools.starmap(Orbit, itertools.product(azimuths, SIZE_BY_ELEVATION)), key=merit)
