"""Progress bars: on stderr, only in a terminal, and only for work that takes a while."""

import os
from typing import Any


def progress_bar(label: str, total: int | None, unit: str) -> Any:
    from tqdm import tqdm

    return tqdm(
        desc=label, total=total, unit=f" {unit}", disable="XORJAX_WORKER" in os.environ or None, delay=0.3, leave=False
    )
