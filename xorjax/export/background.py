"""A sink around another, which runs it on a thread of its own."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from xorjax.export.figure import Figure
from xorjax.export.sink import Patch, Sink

# What may wait for the encoder. A held frame has no patches, so drawing goes on while a hold is encoded.
QUEUED_BYTES = 48_000_000
QUEUED_FRAMES = 600


class Job(NamedTuple):
    """A call that waits for the thread."""

    future: Future[None]
    size: int  # the bytes of pixels that it holds


class Background(Sink):
    """Runs `sink` on a thread, so that one core draws while the other encodes."""

    def __init__(self, sink: Sink) -> None:
        self.sink = sink
        self.moving = sink.moving
        self.splits = sink.splits
        self.wants_figures = sink.wants_figures
        self.thread = ThreadPoolExecutor(1)
        self.waiting: deque[Job] = deque()
        self.queued_bytes = 0

    def write(self, patches: list[Patch]) -> None:
        self._submit(self.sink.write, patches, size=sum(patch.pixels.nbytes for patch in patches))

    def write_figure(self, figure: Figure) -> None:
        self._submit(self.sink.write_figure, figure)

    def mark(self, name: str) -> None:
        self._submit(self.sink.mark, name)

    def finish(self) -> None:
        self._submit(self.sink.finish)
        for job in self.waiting:
            job.future.result()

    def close(self) -> None:
        self.thread.shutdown(cancel_futures=True)
        self.sink.close()

    def _submit(self, method: Callable[..., None], *arguments: Any, size: int = 0) -> None:
        while self.waiting and (self.waiting[0].future.done() or self._is_full()):
            oldest = self.waiting.popleft()
            oldest.future.result()  # which waits for it, and raises its error here
            self.queued_bytes -= oldest.size
        self.waiting.append(Job(self.thread.submit(method, *arguments), size))
        self.queued_bytes += size

    def _is_full(self) -> bool:
        return self.queued_bytes > QUEUED_BYTES or len(self.waiting) > QUEUED_FRAMES
