"""Options as they are typed, which is how the page's fields, its address and the copied command all hold them."""

import csv
import io
from typing import Any

from xorjax.errors import unknown
from xorjax.recipe.options import flag_of

SWITCHES = {"yes": True, "no": False}


def as_text(name: str, value: Any) -> str:
    """The clean `value` of the option `name`, as text that reads back the same. It is empty for None."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return repr(value).removesuffix(".0")
        case ():  # no hidden layer
            return "0"
        case tuple():
            parts = [_item(name, part) for part in value]
            return _csv_row(parts) if name == "classes" else ",".join(parts)
    return str(value)


def from_text(name: str, text: str) -> Any:
    """What the reader of the option `name` takes for this `text`."""
    if not text:
        return None
    if name != "scale":
        return text
    if text not in SWITCHES:
        raise unknown(f"{flag_of(name)} setting", text, SWITCHES)
    return SWITCHES[text]


def as_arguments(name: str, value: Any) -> list[str]:
    """The option `name` with this `value`, as it is written on the command line."""
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")]
    text = as_text(name, value)
    return [f"{flag_of(name)}={text}"] if text.startswith("-") else [flag_of(name), text]


def _item(name: str, item: Any) -> str:
    return "=".join(as_text(name, part) for part in item) if isinstance(item, tuple) else as_text(name, item)


def _csv_row(cells: list[str]) -> str:
    """A label may hold a comma."""
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(cells)
    return row.getvalue()
