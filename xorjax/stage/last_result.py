"""A result that is kept from frame to frame, for as long as what it depends on stays the same."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class LastResult(Generic[Result]):
    def __init__(self) -> None:
        self.known: tuple[Hashable, Result] | None = None

    def __call__(self, state: Hashable, compute: Callable[[], Result]) -> Result:
        if self.known is None or self.known[0] != state:
            self.known = state, compute()
        return self.known[1]
