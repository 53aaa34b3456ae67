"""Rendering the present set-up, in a process of its own so that the page stays live."""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from xorjax.progress import REPORT_VARIABLE


async def render(arguments: Sequence[str], kind: str, folder: Path) -> AsyncIterator[bytes]:
    """JSON lines: the progress, and then the file's name or an error."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "xorjax", *arguments, "--format", kind, "-o", f"{folder}{os.sep}"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {REPORT_VARIABLE: "lines"},
    )
    assert process.stdout and process.stderr
    error = "the render failed"
    try:
        async for raw in process.stderr:
            line = raw.decode(errors="replace").strip()
            if counts := re.fullmatch(r"(\d+) of (\d+) frames", line):
                yield _line(progress=int(counts[1]) / max(int(counts[2]), 1))
            elif line.startswith("xorjax: "):
                error = line.removeprefix("xorjax: ")
        path = (await process.stdout.read()).decode().strip()
        yield _line(error=error) if await process.wait() else _line(file=Path(path).name)
    finally:
        if process.returncode is None:  # the page has gone
            process.terminate()


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"
