"""Rendering the present set-up, in a process of its own so that the page stays live."""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from xorjax.errors import InputError
from xorjax.explorer.mistakes import for_page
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

    async def render(self, arguments: Sequence[str], kind: str, check: Callable[[], object]) -> AsyncIterator[bytes]:
        """JSON lines: the progress, and then the file's name or an error.

        Args:
            arguments: The command line, without its output.
            kind: The file's format.
            check: Raises an InputError if the files that the render read are no longer those on the page.
        """
        async with self._turn:
            if self._stopped:
                yield _line(error="interrupted")
                return
            process = await self._start(arguments, kind)
            assert process.stdin and process.stdout and process.stderr
            self._lifeline = process.stdin
            error = "the render failed"
            try:
                async for raw in process.stderr:
                    line = raw.decode(errors="replace").strip()
                    if counts := re.fullmatch(r"(\d+) of (\d+) frames", line):
                        done, total = map(int, counts.groups())
                        yield _line(progress=done / max(total, 1))
                    elif line.startswith("xorjax: "):
                        error = line.removeprefix("xorjax: ")
                path = (await process.stdout.read()).decode(errors="surrogateescape").strip()
                exit_code = await process.wait()
                await asyncio.to_thread(check)
                if exit_code:
                    raise InputError(error)
                yield _line(file=Path(path).name)
            except InputError as mistake:
                yield _line(**for_page(mistake))
            finally:
                process.stdin.close()  # if it is still running, the page has gone

    async def _start(self, arguments: Sequence[str], kind: str) -> asyncio.subprocess.Process:
        program = [sys.executable, "-P", "-m", "xorjax"]
        output = ["--format", kind, "-o", f"{self.folder}{os.sep}"]
        return await asyncio.create_subprocess_exec(
            *program,
            *arguments,
            *output,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=os.environ | {REPORT_VARIABLE: "lines", LIFELINE_VARIABLE: "stdin"},
        )

    async def stop(self) -> None:
        """End the render in progress and wait for it. No other starts."""
        self._stopped = True
        if self._lifeline:
            self._lifeline.close()
        async with self._turn:
            pass


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"
