"""A sink around other sinks, which makes a clip and a poster of each beat."""

from pathlib import Path

from xorjax.export.figure import FIGURE_SUFFIX
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink
from xorjax.export.slide import file_name
from xorjax.export.stills import to_png

POSTER_SUFFIX = ".png"
POSTER_EFFORT = 2  # low, since drawing waits for it


def slide_stem(index: int, name: str) -> str:
    """The name, without a suffix, of the files for the beat `name`. Its `index` counts from 0."""
    return f"{index + 1:02}-{file_name(name)}"


class Split(Sink):
    """Each clip starts on the last frame of the one before, so that slides follow on without a jump.

    Args:
        path: The folder to fill.
        screen: The frames that will come.
        metadata: Text to store in each file.
        clip_sink: What writes each clip, or None for posters alone.
        suffix: That of each clip.
    """

    splits = True

    def __init__(self, path: Path, screen: Screen, metadata: str, clip_sink: type[Sink] | None, suffix: str) -> None:
        super().__init__(path, screen, metadata)
        self.clip_sink = clip_sink
        self.suffix = suffix
        self.moving = clip_sink is not None
        self.clip: Sink | None = None
        self.count = 0  # of beats that have ended

    def write(self, patches: list[Patch]) -> None:
        if clip := self._current_clip():
            clip.write(patches)
        super().write(patches)

    def mark(self, name: str) -> None:
        stem = slide_stem(self.count, name)
        if clip := self._current_clip():
            clip.finish()
            clip.close()
            clip.path.rename(self.path / f"{stem}{self.suffix}")
        poster = to_png(self.image(), self.metadata, POSTER_EFFORT)
        (self.path / f"{stem}{POSTER_SUFFIX}").write_bytes(poster)
        self.clip = None
        self.count += 1

    def close(self) -> None:
        if self.clip:
            self.clip.close()

    def _current_clip(self) -> Sink | None:
        """The sink of this beat's clip, opened on first use."""
        if self.clip_sink and not self.clip:
            self.clip = self.clip_sink(self.path / "current", self.screen, self.metadata)
            if self.count:
                self.clip.write([Patch(0, 0, self.frame.copy())])
        return self.clip


class SplitFigures(Split):
    """A figure in place of each beat's clip, for the pages of a PDF."""

    wants_figures = True

    def mark(self, name: str) -> None:
        assert self.figure
        self.figure.save(self.path / f"{slide_stem(self.count, name)}{FIGURE_SUFFIX}")
        super().mark(name)
