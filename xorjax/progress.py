"""Progress bars: on stderr, only in a terminal, and only for work that takes a while."""

import os
from typing import Any

REPORT_VARIABLE = "XORJAX_PROGRESS"  # "off" in a worker, or "lines" for a program that reads them


def progress_bar(label: str, total: int | None, unit: str) -> Any:
    from tqdm import tqdm

    if (report := os.environ.get(REPORT_VARIABLE)) == "lines":
        return tqdm(total=total, bar_format=f"{{n}} of {{total}} {unit}\n")
    return tqdm(desc=label, total=total, unit=f" {unit}", disable=report == "off" or None, delay=0.3, leave=False)
