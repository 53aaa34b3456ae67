"""A result that is kept from frame to frame, for as long as what it depends on stays the same."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")
_NOT_YET = object()


class LastResult(Generic[Result]):
    """A cache of one."""

    def __init__(self) -> None:
        self._state: Hashable = _NOT_YET

    def __call__(self, state: Hashable, compute: Callable[[], Result]) -> Result:
        """What `compute` gives. It is not called again until `state` differs."""
        if self._state != state:
            self._result = compute()
            self._state = state
        return self._result
