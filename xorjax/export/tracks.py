"""A scene's own sounds and subcaptions, added to a file whose frames are written."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from xorjax.export.formats import FORMATS
from xorjax.export.opening import video_class
from xorjax.export.slide import Slide, as_one
from xorjax.export.subtitles import subcaption_cues
from xorjax.system.files import atomic_write

log = logging.getLogger("xorjax")


def add_tracks(kind: str, path: Path, slides: Sequence[Slide], fps: float) -> None:
    """Rewrite a finished video with its slides' sound and subtitles. Its frames are not encoded again.

    A file stays as it is if there is nothing to add, or if its format has no tracks. That gets a warning if it
    loses sound. Subtitles beside the file are the caller's to write.

    Args:
        kind: The file's format.
        path: The file, as its sink wrote it.
        slides: What it shows, in order. It may go on after them.
        fps: Its frames a second.
    """
    if not FORMATS[kind].has_tracks:
        warn_of_left_out(kind, left_out(kind, slides, has_subtitle_file=True))
    elif any(slide.needs_tracks for slide in slides):
        _rewrite(kind, path, as_one(slides, fps), fps)


def _rewrite(kind: str, path: Path, whole: Slide, fps: float) -> None:
    import av  # which a still does without

    from xorjax.export.film import join
    from xorjax.export.video import metadata_of

    clip = str(path.absolute())  # or FFmpeg would take a name with a colon for an address
    with av.open(clip) as file:
        metadata = metadata_of(file)
        seconds = (file.duration or 0) / av.time_base
    whole = replace(whole, clip=clip, frames=round(seconds * fps))
    with atomic_write(path) as scratch:
        join([whole], scratch, fps, metadata, subcaption_cues([whole], fps), video=video_class(kind))


def left_out(kind: str, slides: Sequence[Slide], *, has_subtitle_file: bool) -> list[str]:
    """Which of "sound" and "subcaptions" some slides have, and lose in a format.

    Args:
        kind: The format.
        slides: What was played.
        has_subtitle_file: Whether the subcaptions go into a file beside it.
    """
    if FORMATS[kind].has_tracks:
        return []
    lost = []
    if any(slide.sounds for slide in slides):
        lost.append("sound")
    if any(slide.subcaptions for slide in slides) and not has_subtitle_file:
        lost.append("subcaptions")
    return lost


def warn_of_left_out(kind: str, lost: Collection[str]) -> None:
    """Say once what was `lost` in the format `kind`, if anything was. It may be listed once for each file."""
    if lost:
        log.warning(f"The {kind} format leaves out the scene's {' and '.join(sorted(set(lost)))}.")
