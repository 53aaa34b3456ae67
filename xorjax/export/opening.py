"""Opening the sink of a format."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

from xorjax.export.background import Background
from xorjax.export.bounce import Bounce
from xorjax.export.formats import FIGURE_KIND, FORMATS
from xorjax.export.screen import Screen
from xorjax.export.segments import Segments
from xorjax.export.sink import Sink
from xorjax.export.split import Split, SplitFigures
from xorjax.system.files import atomic_write
from xorjax.system.user_files import check_output

if TYPE_CHECKING:
    from xorjax.export.video import Video


def check_destination(kind: str, path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a destination before any work.

    Args:
        kind: The format.
        path: The file, or the folder of frames.
        inputs: The files that the command reads.
    """
    file_format = FORMATS[kind]
    check_output(path, inputs, folder=file_format.is_folder)
    if not file_format.is_deck:
        sink_class(kind).check_replaceable(path)


@contextmanager
def open_sink(kind: str, path: Path, screen: Screen, metadata: str = "", bounce: bool = False) -> Iterator[Sink]:
    """A sink whose file appears once the block ends well.

    Args:
        kind: The format, which is not a deck.
        path: The file, or the folder of frames.
        screen: The frames that will come.
        metadata: Text to store in the file.
        bounce: Whether the frames then play again backwards.
    """
    with atomic_write(path) as scratch:
        sink = sink_class(kind)(scratch, screen, metadata)
        with _running(Bounce(sink) if bounce else sink) as running:
            yield running


def open_split(kind: str | None, folder: Path, screen: Screen, metadata: str) -> AbstractContextManager[Sink]:
    """A sink that writes a poster and a clip for each beat.

    Args:
        kind: The format of the clips, FIGURE_KIND for figures in their place, or None for posters alone.
        folder: Where they go.
        screen: The frames that will come.
        metadata: Text to store in each file.
    """
    if kind is None:
        return _running(Split(folder, screen, metadata, None, ""))
    if kind == FIGURE_KIND:
        return _running(SplitFigures(folder, screen, metadata, None, ""))
    return _running(Split(folder, screen, metadata, sink_class(kind), FORMATS[kind].suffix))


def open_segments(kind: str, folder: Path, screen: Screen) -> AbstractContextManager[Sink]:
    """A sink that writes segments of a video on `screen` into `folder`, in the format `kind`."""
    return _running(Segments(folder, screen, sink_class(kind), FORMATS[kind].suffix))


def video_class(kind: str) -> "type[Video]":
    """What writes frames in the format `kind`, which has tracks and is not a deck."""
    return cast("type[Video]", sink_class(kind))


def sink_class(kind: str) -> type[Sink]:
    """What writes frames in the format `kind`, which is not a deck."""
    load = FORMATS[kind].sink
    assert load, f"{kind} is written from slides, not from frames"
    return load()


@contextmanager
def _running(sink: Sink) -> Iterator[Sink]:
    with closing(Background(sink)) as background:
        yield background
        background.finish()
