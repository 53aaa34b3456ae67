"""A linear model on x1, x2 and one more feature, as a plane through the lifted sheet."""

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Plane
from xorjax.model.needs import LIFTED, require
from xorjax.model.snapshot import Snapshot
from xorjax.stage.clock import Clock
from xorjax.views.parts.notation import notation, symbol
from xorjax.views.spaces.surface import Surface
from xorjax.words.text import Math


class FeatureSpace(Surface):
    def __init__(self, clock: Clock, box: Box | None = None, **attributes: float) -> None:
        require(LIFTED, clock.run.model, "FeatureSpace")
        feature = clock.run.model.features[2]
        super().__init__(clock, feature, box, (symbol("x", 3),), **attributes)
        self.heading = (symbol("x", 3), Math("med = med", " = "), notation(feature))

    def cutting_plane(self, snapshot: Snapshot | None = None) -> Plane:
        ((weights, bias),) = (snapshot or self.clock.snapshot()).weights
        return self.plane_of(weights[:, 0], bias[0])
