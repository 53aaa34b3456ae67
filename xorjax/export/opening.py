"""Opening a sink, on a thread of its own."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from xorjax.export.formats import FOLDERS, SUFFIXES
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink
from xorjax.export.split import Bounce, Split
from xorjax.system.files import atomic_write
from xorjax.system.user_files import check_output

SINKS = {  # imported on use: the GIF's encoder is slow to load
    "mp4": "video:Mp4",
    "webm": "video:WebM",
    "mov": "video:Mov",
    "gif": "gif:Gif",
    "png": "stills:Still",
    "frames": "frames:Frames",
    "beamer": "frames:Beamer",
    "sheet": "stills:Sheet",
}
# What may wait for the encoder. A held frame has no patches, so drawing goes on while a hold is encoded.
QUEUED_BYTES, QUEUED_FRAMES = 48_000_000, 600


class Background(Sink):
    """Runs another sink on a thread, so that one core draws while the other encodes."""

    def __init__(self, sink: Sink) -> None:
        self.sink, self.moving, self.splits = sink, sink.moving, sink.splits
        self.thread = ThreadPoolExecutor(1)
        self.waiting: deque[tuple[Future[None], int]] = deque()
        self.queued = 0

    def write(self, patches: list[Patch]) -> None:
        self._submit(self.sink.write, patches, size=sum(patch.pixels.nbytes for patch in patches))

    def mark(self, name: str) -> None:
        self._submit(self.sink.mark, name)

    def finish(self) -> None:
        self._submit(self.sink.finish)
        for job, _ in self.waiting:
            job.result()

    def close(self) -> None:
        self.thread.shutdown(cancel_futures=True)
        self.sink.close()

    def _submit(self, job: Callable[..., None], *arguments: Any, size: int = 0) -> None:
        waiting = self.waiting
        while waiting and (waiting[0][0].done() or self.queued > QUEUED_BYTES or len(waiting) > QUEUED_FRAMES):
            oldest, freed = waiting.popleft()
            oldest.result()
            self.queued -= freed
        waiting.append((self.thread.submit(job, *arguments), size))
        self.queued += size


def _sink_class(kind: str) -> type[Sink]:
    return resolve_name(f"{__package__}.{SINKS[kind]}")


def check_destination(kind: str, path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a destination before any work.

    Args:
        kind: The format.
        path: The file, or the folder of frames.
        inputs: The files that the command reads.
    """
    check_output(path, inputs, folder=kind in FOLDERS)
    if kind in SINKS:
        _sink_class(kind).check_replaceable(path)


@contextmanager
def _running(sink: Sink) -> Iterator[Sink]:
    with closing(Background(sink)) as background:
        yield background
        background.finish()


@contextmanager
def open_sink(kind: str, path: Path, screen: Screen, note: str = "", bounce: bool = False) -> Iterator[Sink]:
    """A sink whose file appears at `path` once the block ends well. `note` goes into its metadata."""
    with atomic_write(path) as scratch:
        sink = _sink_class(kind)(scratch, screen, note)
        with _running(Bounce(sink) if bounce else sink) as running:
            yield running


def open_split(kind: str | None, folder: Path, screen: Screen, note: str) -> AbstractContextManager[Sink]:
    return _running(Split(folder, screen, note, _sink_class(kind) if kind else None, SUFFIXES[kind or "png"]))
