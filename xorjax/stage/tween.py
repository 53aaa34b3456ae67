"""The one animation that views need: attributes moving to new values."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from manim import Animation, Scene

LATE_START = 0.55  # the share of its time that `late` waits


def ease(share: Any) -> Any:
    """From 0 to 1 as `share` is, and flat at both ends. It takes a number or an array."""
    share = share.clip(0, 1) if isinstance(share, np.ndarray) else min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def late(share: float) -> float:
    """Waits until `share` is a little over a half, and then eases."""
    return window(LATE_START, 1, share)


def fade_in(low: float, high: float, value: float) -> float:
    """Eases from 0 to 1 as `value`, which may be of any size, goes from `low` to `high`."""
    return float(ease((value - low) / (high - low)))


def window(start: float, end: float, share: float) -> float:
    """Eases from 0 to 1 while `share` goes from `start` to `end`. It is done by a share of 1 at the latest."""
    return 1.0 if share >= min(end, 1) else fade_in(start, end, share)


def steady(share: float) -> float:
    """`share` itself: no easing."""
    return share


class Later(NamedTuple):
    """A target that is worked out when its animation begins, by calling `value`."""

    value: Callable[[], Any]


class Tween(Animation):
    """Moves each attribute on from the value that it has when the animation begins.

    Args:
        subject: A view or a clock.
        run_time: In seconds.
        rate_func: From the share of the time to the share of the way.
        **targets: Each attribute's last value, or a function that gives its value from the share of the way.
    """

    def __init__(
        self, subject: Any, run_time: float = 1, rate_func: Callable[[float], float] = ease, **targets: Any
    ) -> None:
        super().__init__(None, run_time=run_time, rate_func=rate_func, introducer=True)
        self.subject = subject
        self.targets = {name: self._checked(name, target) for name, target in targets.items()}
        self.starts: dict[str, Any] = {}
        self.progress: float | None = None

    def _checked(self, name: str, target: Any) -> Any:
        if (callable(target) or isinstance(target, Later)) and hasattr(self.subject, name):
            return target
        return self.subject.checked(name, target) if hasattr(self.subject, "checked") else target

    def _setup_scene(self, scene: Scene) -> None:
        """It adds nothing to the scene."""

    def begin(self) -> None:
        self.targets |= {name: target.value() for name, target in self.targets.items() if isinstance(target, Later)}
        self.starts = {name: getattr(self.subject, name) for name in self.targets}
        self.progress = None

    def interpolate(self, alpha: float) -> None:
        progress = float(self.rate_func(min(alpha, 1)))
        if progress == self.progress:  # setting an attribute would have the view drawn again
            return
        self.progress = progress
        for name in self.targets:
            setattr(self.subject, name, self._value(name, progress))

    def _value(self, name: str, progress: float) -> Any:
        start = self.starts[name]
        target = self.targets[name]
        if callable(target):
            return target(progress)
        if attribute := getattr(self.subject, "declared", {}).get(name):
            return attribute.blend(start, target, progress)
        if progress == 1 or not isinstance(target, int | float | np.ndarray | np.number):
            return target  # what cannot be blended changes at once
        return start + progress * (target - start)


class Dip(Tween):
    """For what cannot be blended: it fades out, changes, and fades in again.

    Args:
        subject: A view.
        strength: The name of the attribute that says how strongly the thing shows.
        run_time: In seconds.
        **targets: What each attribute becomes while it cannot be seen.
    """

    def __init__(self, subject: Any, strength: str, run_time: float = 0.5, **targets: Any) -> None:
        super().__init__(subject, run_time, steady, **targets)
        self.strength = strength

    def interpolate(self, alpha: float) -> None:
        if alpha >= 0.5:
            super().interpolate(1)
        if self.starts != self.targets:
            setattr(self.subject, self.strength, ease(abs(2 * alpha - 1)))
