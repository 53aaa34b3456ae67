"""Progress bars: on stderr, only in a terminal, and only for work that takes a while."""

import os
from typing import Any

REPORT_VARIABLE = "XORJAX_PROGRESS"  # "off" in a worker, or "lines" for a program that reads them
DELAY = 0.3  # seconds of work before a bar appears


def progress_bar(label: str, total: int | None, unit: str) -> Any:
    """A tqdm bar.

    Args:
        label: What is being done, such as "training".
        total: How many units there are, if that is known.
        unit: What is counted, in the plural.
    """
    from tqdm import tqdm

    report = os.environ.get(REPORT_VARIABLE)
    if report == "lines":
        return tqdm(total=total, bar_format=f"{{n}} of {{total}} {unit}\n")
    disable = True if report == "off" else None  # with None, tqdm shows it only in a terminal
    return tqdm(desc=label, total=total, unit=f" {unit}", disable=disable, delay=DELAY, leave=False)
