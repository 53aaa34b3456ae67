"""A linear model on x1, x2 and one more feature, as a plane through the lifted sheet."""

from functools import cached_property
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Plane
from xorjax.model.features import Feature
from xorjax.model.needs import LIFTED, require
from xorjax.model.snapshot import Snapshot
from xorjax.stage.attributes import Attribute
from xorjax.stage.clock import Clock
from xorjax.views.parts.notation import notation, symbol
from xorjax.views.spaces.surface import Surface
from xorjax.words.text import Math, Text

X3 = symbol("x", 3)


class FeatureSpace(Surface):
    """The sheet at the height of the model's third feature, cut by the model's plane.

    Args:
        clock: The training step to show, of a linear model on x1, x2 and one more feature.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        space = FeatureSpace(Clock(xorjax.train(features="x1,x2,x1*x2")), lift=0, plane=0)
        self.play(space.to(2, lift=1, plane=1))
    """

    heading = Attribute[Text](
        lambda view: (X3, Math("med = med", " = "), notation(view.feature)), "the line above the picture"
    )

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, self._feature_at, box, (X3,), **attributes)

    @cached_property
    def feature(self) -> Feature:
        """The feature that lifts the sheet."""
        # Checked here, since Surface measures the heights as soon as the view knows its model.
        require(LIFTED, self.model, "FeatureSpace")
        return self.model.features[2]

    def _feature_at(self, points: np.ndarray) -> np.ndarray:
        return self.feature(points)

    def cutting_plane(self, snapshot: Snapshot | None = None) -> Plane:
        """The model's plane at the clock's step, or in another `snapshot`, such as `run.final`."""
        snapshot = snapshot or self.clock.snapshot(self.run)
        weights, bias = snapshot.score_weights[0]
        return self.plane_of(weights[:, 0], bias[0])
