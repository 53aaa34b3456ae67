"""What measuring a run has shown, in the form that a beat takes."""

from typing import Any, NamedTuple


class Finding(NamedTuple):
    """The `key` of the words that are true, and the `values` for their placeholders."""

    key: str
    values: dict[str, Any]
