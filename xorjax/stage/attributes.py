"""A view's animatable attributes, each declared once.

A declaration gives the view a keyword, checks its values, lets `view.to` and `view.animate` blend it, and has the
view drawn again whenever it changes, even in place.
"""

import math
import reprlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar, overload

import numpy as np

from xorjax.errors import InputError

Value = TypeVar("Value")


class Attribute(Generic[Value]):
    """Any value. It cannot be blended, so an animation changes it at once.

    Args:
        default: Its value until it is set, or a function of the view that gives that.
        about: What it does, for `help`.
    """

    def __init__(self, default: Value | Callable[[Any], Value], about: str) -> None:
        self.default = default
        self.__doc__ = about

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: object, owner: type) -> Value: ...
    def __get__(self, view: Any, owner: type) -> Any:
        if view is None:
            return self
        if self.name not in view.__dict__:
            self.__set__(view, self.default(view) if callable(self.default) else self.default)
        return view.__dict__[self.name]

    def __set__(self, view: Any, value: Any) -> None:
        view.__dict__[self.name] = value

    def checked(self, view: Any, value: Any) -> Any:
        """`value` as `view` would hold it when given as a keyword or a target, or an error that says why not."""
        return value

    def can_move(self, start: Value, end: Value) -> bool:
        """Whether there is a way from `start` to `end` for an animation to take."""
        return start is not end

    def blend(self, start: Value, end: Value, share: float) -> Value:
        """The value that is `share` of the way from `start` to `end`."""
        return end

    def snapshot(self, view: Any) -> Hashable:
        """What differs after a change in place to the value of `view`. Setting the attribute is noticed anyway."""
        value = self.__get__(view, type(view))
        return tuple(map(id, value)) if isinstance(value, list) else None

    def _refuse(self, view: Any, value: Any, wanted: str) -> InputError:
        return InputError(f"{type(view).__name__}.{self.name} must be {wanted}, not {reprlib.repr(value)}")


class Number(Attribute[float]):
    """A number, kept between two limits.

    Args:
        default: Its value until it is set, or a function of the view that gives that.
        about: What it does, for `help`.
        low: Its least value.
        high: Its greatest.
    """

    def __init__(
        self, default: float | Callable[[Any], float], about: str, low: float = -math.inf, high: float = math.inf
    ) -> None:
        super().__init__(default, about)
        self.low = low
        self.high = high

    def __set__(self, view: Any, value: Any) -> None:
        # An easing that overshoots is no mistake, so it is only held within the limits.
        view.__dict__[self.name] = min(max(self._as_number(view, value), self.low), self.high)

    def checked(self, view: Any, value: Any) -> float:
        number = self._as_number(view, value)
        if not self.low <= number <= self.high:
            wanted = f"at least {self.low:g}" if self.high == math.inf else f"from {self.low:g} to {self.high:g}"
            raise self._refuse(view, value, wanted)
        return number

    def can_move(self, start: float, end: float) -> bool:
        return start != end

    def blend(self, start: float, end: float, share: float) -> float:
        return end if share == 1 else start + share * (end - start)

    def _as_number(self, view: Any, value: Any) -> float:
        if not isinstance(value, int | float | np.number) or not math.isfinite(value):
            raise self._refuse(view, value, "a number")
        return float(value)


class Share(Number):
    """A number from 0 to 1, such as how much of something shows.

    Args:
        default: Its value until it is set.
        about: What it does, for `help`.
    """

    def __init__(self, default: float, about: str) -> None:
        super().__init__(default, about, 0, 1)


class Numbers(Attribute[np.ndarray]):
    """An array that keeps its shape, such as a strength for each unit. A single number stands for them all.

    Args:
        default: A function of the view that gives its first value, and so its shape.
        about: What it does, for `help`.
    """

    def __init__(self, default: Callable[[Any], Any], about: str) -> None:
        super().__init__(default, about)
        self.first_value = default

    def __get__(self, view: Any, owner: type) -> Any:
        if view is not None and self.name not in view.__dict__:
            view.__dict__[self.name] = np.array(self.first_value(view), float)
            if self._waiting in view.__dict__:
                self.__set__(view, view.__dict__.pop(self._waiting))
        return super().__get__(view, owner)

    def __set__(self, view: Any, value: Any) -> None:
        # A keyword arrives before the view has worked out what the shape depends on, so it waits to be read.
        key = self.name if self.name in view.__dict__ else self._waiting
        view.__dict__[key] = self.checked(view, value)

    def checked(self, view: Any, value: Any) -> Any:
        if self.name not in view.__dict__:
            return value
        shape = view.__dict__[self.name].shape
        with suppress(TypeError, ValueError):
            numbers = np.array(np.broadcast_to(np.asarray(value, float), shape))
            if np.isfinite(numbers).all():
                return numbers
        raise self._refuse(view, value, f"a number, or {' by '.join(map(str, shape))} of them")

    def can_move(self, start: np.ndarray, end: np.ndarray) -> bool:
        return start.shape == end.shape and bool((start != end).any())

    def blend(self, start: np.ndarray, end: np.ndarray, share: float) -> np.ndarray:
        return end if share == 1 else start + share * (np.asarray(end) - start)

    def snapshot(self, view: Any) -> bytes:
        return self.__get__(view, type(view)).tobytes()

    @property
    def _waiting(self) -> str:
        return f"_waiting_{self.name}"
