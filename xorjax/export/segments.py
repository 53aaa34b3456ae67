"""A video in segments, so that several processes can each write some."""

from collections.abc import Callable
from pathlib import Path

from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink

SEGMENT_FRAMES = 240  # each starts with a key frame, so a player seeks within four seconds
CLAIM_SUFFIX = ".claimed"


def segment_files(folder: Path, suffix: str) -> list[Path]:
    """The finished segments in `folder`, in order. `suffix` is their format's."""
    return sorted(folder.glob(f"*{suffix}"))


class Segments(Sink):
    """Writes a clip of the frames after each mark, named as the mark is. The first of them must come whole.

    Args:
        path: The folder to fill.
        screen: The frames that will come.
        clip_sink: What writes each clip.
        suffix: That of each clip.
    """

    def __init__(self, path: Path, screen: Screen, clip_sink: type[Sink], suffix: str) -> None:
        super().__init__(path, screen, "")
        self.clip_sink = clip_sink
        self.suffix = suffix
        self.clip: Sink | None = None

    def mark(self, name: str) -> None:
        self.finish()
        self.clip = self.clip_sink(self.path / f"{name}{self.suffix}", self.screen, "")

    def write(self, patches: list[Patch]) -> None:
        assert self.clip
        self.clip.write(patches)

    def finish(self) -> None:
        if self.clip:
            self.clip.finish()

    def close(self) -> None:
        if self.clip:
            self.clip.close()


class Claims(Sink):
    """Wants only the frames of those segments that it comes to first, of all the processes that play the same scene.

    So one that starts late, or meets costly frames, does fewer.

    Args:
        segments: A `Segments`, perhaps on a thread of its own.
        folder: Where they all write.
        on_length: Is told how many frames there will be, before the first.
    """

    def __init__(self, segments: Sink, folder: Path, on_length: Callable[[int], None]) -> None:
        self.segments = segments
        self.folder = folder
        self.on_length = on_length
        self.has_claim = False

    def expect(self, frames: int) -> None:
        self.on_length(frames)

    def wants(self, frame: int) -> bool:
        segment, place = divmod(frame, SEGMENT_FRAMES)
        if place == 0:
            self.has_claim = self._claim(f"{segment:06}")
        return self.has_claim

    def wants_whole(self, frame: int) -> bool:
        return frame % SEGMENT_FRAMES == 0

    def write(self, patches: list[Patch]) -> None:
        self.segments.write(patches)

    def _claim(self, name: str) -> bool:
        try:
            (self.folder / f"{name}{CLAIM_SUFFIX}").touch(exist_ok=False)
        except FileExistsError:
            return False
        self.segments.mark(name)
        return True
