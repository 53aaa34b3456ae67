"""Rendering the present set-up, in a process of its own so that the page stays live."""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from xorjax.progress import REPORT_VARIABLE
from xorjax.system.stopping import LIFELINE_VARIABLE


class Exports:
    """Renders, one at a time.

    Args:
        folder: Where their files go.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._turn = asyncio.Lock()
        self._lifeline: asyncio.StreamWriter | None = None  # the latest render ends when this closes
        self._stopped = False

    async def render(self, arguments: Sequence[str], kind: str) -> AsyncIterator[bytes]:
        """JSON lines: the progress, and then the file's name or an error.

        Args:
            arguments: The command line, without its output.
            kind: The file's format.
        """
        async with self._turn:
            if self._stopped:
                yield _line(error="interrupted")
                return
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "xorjax", *arguments, "--format", kind, "-o", f"{self.folder}{os.sep}"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=os.environ | {REPORT_VARIABLE: "lines", LIFELINE_VARIABLE: "stdin"},
            )
            assert process.stdin and process.stdout and process.stderr
            self._lifeline = process.stdin
            error = "the render failed"
            try:
                async for raw in process.stderr:
                    line = raw.decode(errors="replace").strip()
                    if counts := re.fullmatch(r"(\d+) of (\d+) frames", line):
                        yield _line(progress=int(counts[1]) / max(int(counts[2]), 1))
                    elif line.startswith("xorjax: "):
                        error = line.removeprefix("xorjax: ")
                path = (await process.stdout.read()).decode(errors="surrogateescape").strip()
                yield _line(error=error) if await process.wait() else _line(file=Path(path).name)
            finally:
                process.stdin.close()  # if it is still running, the page has gone

    async def stop(self) -> None:
        """End the render in progress and wait for it. No other starts."""
        self._stopped = True
        if self._lifeline:
            self._lifeline.close()
        async with self._turn:
            pass


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"
