"""The one animation that views need: attributes moving to new values."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import Animation, Scene


def ease(share: Any) -> Any:
    """From 0 to 1 and flat at both ends, for a number or an array."""
    share = share.clip(0, 1) if isinstance(share, np.ndarray) else min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def late(share: float) -> float:
    """Waits for a little over half the time, then eases."""
    return ease((share - 0.55) / 0.45)


class Tween(Animation):
    """Moves each attribute from its value when the animation begins. A target may be a function of time, 0 to 1."""

    def __init__(
        self, subject: Any, run_time: float = 1, rate_func: Callable[[float], float] = ease, **targets: Any
    ) -> None:
        super().__init__(None, run_time=run_time, rate_func=rate_func, introducer=True)
        for name in targets:
            if not hasattr(subject, name):
                raise AttributeError(f"{type(subject).__name__} has no attribute {name!r} to animate")
        self.subject, self.targets = subject, targets
        self.starts: dict[str, Any] = {}

    def _setup_scene(self, scene: Scene) -> None:
        """It adds nothing to the scene."""

    def begin(self) -> None:
        self.starts = {name: getattr(self.subject, name) for name in self.targets}
        self.progress = -1.0

    def interpolate(self, alpha: float) -> None:
        progress = float(self.rate_func(min(alpha, 1)))
        if progress == self.progress:
            return
        self.progress = progress
        declared = getattr(self.subject, "declared", {})
        for name, target in self.targets.items():
            if callable(target):
                value = target(progress)
            elif name in declared:
                value = declared[name].blend(self.starts[name], target, progress)
            elif progress == 1 or not isinstance(target, int | float | np.ndarray | np.number):
                value = target  # what cannot be blended changes at once
            else:
                value = self.starts[name] + progress * (target - self.starts[name])
            setattr(self.subject, name, value)


class Dip(Tween):
    """For what cannot be blended: the attribute `strength` falls to 0, the targets are set, and it rises again."""

    def __init__(self, subject: Any, strength: str, run_time: float = 0.5, **targets: Any) -> None:
        super().__init__(subject, run_time, lambda share: share, **targets)
        self.strength = strength

    def interpolate(self, alpha: float) -> None:
        if alpha >= 0.5:
            super().interpolate(1)
        if self.starts != self.targets:
            setattr(self.subject, self.strength, ease(abs(2 * alpha - 1)))
