"""What a render gives back."""

import base64
import html
import mimetypes
from dataclasses import dataclass, field, fields
from pathlib import Path


@dataclass(frozen=True)
class Clip:
    """The files that a render or a lecture wrote. It serves as the path of the first, and plays inline in a notebook.

    Args:
        files: All that were written.
        captions: What they show, beat by beat.
        seeds: Those of the runs that they show.
        skipped: Those of `files` that a batch found finished.
        kept: The new names of the user's files that were in the way.
        left_out: "sound" or "subcaptions", for each render whose format could not hold the scene's own.
        english: The keys of the entries that were shown in English, if the words file is in another language.

    Example:
        clip = xorjax.render("boundary", seeds=3)
        print(clip.files, clip.seeds)
    """

    files: list[Path]
    captions: list[str]
    seeds: list[int] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    english: list[str] = field(default_factory=list)

    @property
    def path(self) -> Path:
        """The first file."""
        return self.files[0]

    def __fspath__(self) -> str:
        return str(self.path)

    def __add__(self, other: "Clip") -> "Clip":
        names = [declared.name for declared in fields(self)]
        return Clip(**{name: getattr(self, name) + getattr(other, name) for name in names})

    def _repr_html_(self) -> str:
        return "".join(map(_inline, self.files))


def _inline(path: Path) -> str:
    """HTML that holds the file, or names it if a browser could not show it."""
    media_type = mimetypes.guess_type(path)[0] or ""
    is_image = media_type.startswith("image/")
    is_playable = media_type.startswith("video/") and path.suffix != ".mov"
    if not (is_image or is_playable):
        return f"<p><code>{html.escape(str(path))}</code></p>"
    data = base64.b64encode(path.read_bytes()).decode()
    attributes = f'src="data:{media_type};base64,{data}" style="max-width: 100%"'
    return f"<img {attributes}>" if is_image else f"<video {attributes} controls loop></video>"
