"""What a render gives back."""

import base64
import html
import mimetypes
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Clip:
    """The files written, and the captions they show. In a notebook it plays inline."""

    files: list[Path]
    captions: list[str]
    seeds: list[int] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)  # those of `files` that a batch found finished
    kept: list[Path] = field(default_factory=list)  # the new names of the user's files that were in the way

    @property
    def path(self) -> Path:
        return self.files[0]

    def __fspath__(self) -> str:
        return str(self.path)

    def __add__(self, other: "Clip") -> "Clip":
        return Clip(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values())))

    def _repr_html_(self) -> str:
        return "".join(map(_inline, self.files))


def _inline(path: Path) -> str:
    kind = mimetypes.guess_type(path)[0] or ""
    if not kind.startswith(("image/", "video/")) or path.suffix == ".mov":
        return f"<p><code>{html.escape(str(path))}</code></p>"
    source = f'src="data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}" style="max-width: 100%"'
    return f"<img {source}>" if kind.startswith("image/") else f"<video {source} controls loop></video>"
