"""Frames in, files out."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from xorjax.export.sink import Patch, Sink
from xorjax.files import check_writable, whole_file
from xorjax.output import Screen

SINKS = {  # imported on use: the GIF's encoder is slow to load
    "mp4": "video:Mp4",
    "webm": "video:WebM",
    "mov": "video:Mov",
    "gif": "gif:Gif",
    "png": "stills:Still",
    "frames": "stills:Frames",
    "sheet": "stills:Sheet",
}
QUEUE = 6  # frames that may wait for the encoder


class Background(Sink):
    """Runs another sink on a thread, so that one core draws while the other encodes."""

    def __init__(self, sink: Sink) -> None:
        self.sink, self.moving = sink, sink.moving
        self.thread = ThreadPoolExecutor(1)
        self.waiting: deque[Future[None]] = deque()

    def write(self, patches: list[Patch]) -> None:
        self._submit(self.sink.write, patches)

    def mark(self, name: str) -> None:
        self._submit(self.sink.mark, name)

    def finish(self) -> None:
        self._submit(self.sink.finish, backlog=0)

    def close(self) -> None:
        self.thread.shutdown(cancel_futures=True)
        self.sink.close()

    def _submit(self, job: Callable[..., None], *arguments: Any, backlog: int = QUEUE) -> None:
        self.waiting.append(self.thread.submit(job, *arguments))
        while len(self.waiting) > backlog:
            self.waiting.popleft().result()


def _sink_class(kind: str) -> type[Sink]:
    return resolve_name(f"{__name__}.{SINKS[kind]}")


def check_destination(kind: str, path: Path) -> None:
    check_writable(path, folder=kind == "frames")
    _sink_class(kind).check_replaceable(path)


@contextmanager
def open_sink(kind: str, path: Path, screen: Screen, note: str = "") -> Iterator[Sink]:
    """A sink whose file appears at `path` once the block ends well. `note` goes into its metadata."""
    check_destination(kind, path)
    with whole_file(path) as scratch, closing(Background(_sink_class(kind)(scratch, screen, note))) as sink:
        yield sink
        sink.finish()
