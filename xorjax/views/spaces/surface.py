"""The input plane lifted to the height of any function."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Plane
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.spaces.space import MESH, Space
from xorjax.views.spaces.space_axes import FLOOR, Axis
from xorjax.words.text import Text


class Surface(Space):
    """The sheet at the height of any function of the two inputs. `lift` raises it from the floor, 0 to 1."""

    def __init__(
        self,
        clock: Clock,
        height: Callable[[np.ndarray], np.ndarray],
        box: Box | None = None,
        name: Text | str = "",
        **attributes: float,
    ) -> None:
        super().__init__(clock, box)
        self.lift = 1.0
        self.configure(**attributes)
        self.function, self.upright_name = height, (name,) if isinstance(name, str) else name
        with np.errstate(all="ignore"):
            at_points, on_sheet = height(self.data.x), height(self.sheet_points)
        # All of the sheet, unless it runs off to a pole and would flatten the points.
        low, high = np.nanmin(at_points), np.nanmax(at_points)
        reach = 4 * (high - low) or np.inf
        heights = np.concatenate([at_points, on_sheet[np.isfinite(on_sheet)]])
        low, high = max(np.nanmin(heights), low - reach), min(np.nanmax(heights), high + reach)
        self.span = (low, high) if high > low else (low - 1, low + 1)

    def shape(self) -> Hashable:
        return self.lift

    def embed(self, points: np.ndarray) -> np.ndarray:
        low, high = self.span
        with np.errstate(all="ignore"):
            height = HEIGHT * (2 * (self.function(points) - low) / (high - low) - 1)
        height = np.where(abs(height) <= 1.02 * HEIGHT, height, np.nan)
        return self.on_floor(points, FLOOR + self.lift * (height - FLOOR) if self.lift else FLOOR)

    def axes(self) -> Sequence[Axis]:
        return [*super().axes(), Axis(self.upright_name, self.span)]

    @property
    def bends(self) -> bool:
        """Whether the sheet, fully lifted, is anything but a plane."""
        with np.errstate(all="ignore"):
            heights = self.function(self.sheet_points).reshape(MESH, MESH)
        curvatures = np.diff(heights, 2, 0), np.diff(heights, 2, 1), np.diff(np.diff(heights, axis=0))
        return not all((abs(each) < 1e-9 * np.ptp(self.span)).all() for each in curvatures)

    def upright_shown(self) -> float:
        return float(ease(3 * self.lift))

    def plane_of(self, weights: np.ndarray, bias: float) -> Plane:
        """weights · (x1, x2, height) + bias = 0, in the world."""
        spans = np.vstack([self.data.extent, self.span])
        return Plane(weights * np.ptp(spans, axis=1) / 2 / (1, 1, HEIGHT), float(bias + weights @ spans.mean(1)))
