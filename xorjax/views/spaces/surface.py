"""The input plane lifted to the height of any function."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Plane
from xorjax.stage.attributes import Attribute, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease
from xorjax.views.spaces.lens import FLOOR
from xorjax.views.spaces.orbiting import is_within
from xorjax.views.spaces.sheet import MESH
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.space_axes import Axis
from xorjax.words.text import Text

MOST_REACH = 4  # how far the axis may reach beyond the data's heights, in ranges of those
CEILING = 1.02 * HEIGHT  # beyond this the sheet is left out


class Surface(Space):
    """The sheet at the height of any function of the two inputs.

    Args:
        clock: The training step to show.
        height: From points, (points, 2), to their heights, (points,).
        box: Its size and its place from the frame's centre, in design pixels.
        name: That of the upright axis.
        **attributes: First values of its declared attributes.

    Example:
        bowl = Surface(clock, lambda points: (points**2).sum(1), name="r²", lift=0)
        self.play(bowl.to(2, lift=1))
    """

    ground = FLOOR  # the height in the world at which the sheet lies before it is lifted

    lift = Share(1, "how far the sheet has risen from the floor")
    upright_name = Attribute[Text](lambda view: view.function_name, "the name of the upright axis")

    def __init__(
        self,
        clock: Clock,
        height: Callable[[np.ndarray], np.ndarray],
        box: Box | None = None,
        name: Text | str = "",
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        self.function = height
        self.function_name = (name,) if isinstance(name, str) else name
        self.span = self._measure_span()

    def _measure_span(self) -> tuple[float, float]:
        """The heights of all the sheet, unless it runs off to a pole and would flatten the points."""
        is_shown = is_within(self.data.x, self.data.extent)
        with np.errstate(all="ignore"):
            at_points = self.function(self.data.x[is_shown] if is_shown.any() else self.data.x)
            on_sheet = self.function(self.sheet_points)
        lowest_point = np.nanmin(at_points)
        highest_point = np.nanmax(at_points)
        reach = MOST_REACH * (highest_point - lowest_point) or np.inf
        heights = np.concatenate([at_points, on_sheet[np.isfinite(on_sheet)]])
        low = max(np.nanmin(heights), lowest_point - reach)
        high = min(np.nanmax(heights), highest_point + reach)
        return (low, high) if high > low else (low - 1, low + 1)

    def shape(self) -> Hashable:
        return self.lift

    def embed(self, points: np.ndarray) -> np.ndarray:
        return self.raised(points, self.lift)

    def heights(self, points: np.ndarray) -> np.ndarray:
        """How high in the world the lifted sheet is over `points`: NaN where it is out of reach."""
        low, high = self.span
        with np.errstate(all="ignore"):
            heights = HEIGHT * (2 * (self.function(points) - low) / (high - low) - 1)
        return np.where(abs(heights) <= CEILING, heights, np.nan)

    def raised(self, points: np.ndarray, shares: np.ndarray | float) -> np.ndarray:
        """`points` in the world, `shares` of the way from the ground to their heights: one share, or one for each."""
        climbs = shares * (self.heights(points) - self.ground)
        return self.on_floor(points, self.ground + np.where(np.greater(shares, 0), climbs, 0))

    def axes(self) -> Sequence[Axis]:
        return [*super().axes(), Axis(self.upright_name, self.span)]

    def upright_shown(self) -> float:
        return float(ease(3 * self.lift))

    @property
    def bends(self) -> bool:
        """Whether the sheet, fully lifted, is anything but a plane."""
        with np.errstate(all="ignore"):
            heights = self.function(self.sheet_points).reshape(MESH, MESH)
        twist = np.diff(np.diff(heights, axis=0), axis=1)
        curvatures = [np.diff(heights, n=2, axis=0), np.diff(heights, n=2, axis=1), twist]
        rounding = 1e-9 * np.ptp(self.span)
        return not all((abs(curvature) < rounding).all() for curvature in curvatures)

    def plane_of(self, weights: np.ndarray, bias: float) -> Plane:
        """The world's plane on which `weights` · (x1, x2, height) + `bias` = 0."""
        return Plane.of_score(weights, bias, np.vstack([self.data.extent, self.span]))
