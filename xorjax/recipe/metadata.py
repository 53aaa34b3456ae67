"""Reading back the text that a sink stored in a file's metadata."""

import html
import mmap
import re
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from xorjax.errors import InputError
from xorjax.system.files import checked_file

MOST_CHARACTERS = 1_000_000
ANY_SIZE = 2**62  # bytes, for a file that is never read into memory whole


def read_metadata(path: Path) -> str:
    """The text stored in the video, picture, PDF or folder of frames at `path`. It is empty if there is none."""
    file = checked_file(path / "frame-00000.png" if path.is_dir() else path, most_bytes=ANY_SIZE)
    readers = {b"GIF8": _of_picture, b"\x89PNG": _of_picture, b"%PDF": _of_pdf, b"<?xm": _of_svg, b"<svg": _of_svg}
    with file.open("rb") as stream:
        read = readers.get(stream.read(4))
        stream.seek(0)
        try:
            metadata = read(stream) if read else _of_video(stream, file.suffix)
        except Exception:  # each library has many errors for a file that is not what it claims
            raise InputError(f"{path} is not a whole video, GIF or PNG, nor an SVG or a PDF") from None
    return metadata[:MOST_CHARACTERS]


def _of_svg(stream: BinaryIO) -> str:
    return _element("metadata", stream)


def _of_pdf(stream: BinaryIO) -> str:
    return _element("pdf:Keywords", stream)  # in the XML about the document, which is never compressed


def _element(tag: str, stream: BinaryIO) -> str:
    """The text of the first XML element with this `tag`. No parser is used, so the file can lead to no other."""
    with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        found = re.search(f"<{tag}>([^<]{{0,{MOST_CHARACTERS}}})<".encode(), contents)
        return html.unescape(found[1].decode()) if found else ""


def _of_picture(stream: BinaryIO) -> str:
    comment = Image.open(stream, formats=["GIF", "PNG"]).info.get("comment", "")
    return comment.decode(errors="replace") if isinstance(comment, bytes) else comment


def _of_video(stream: BinaryIO, suffix: str) -> str:
    import av

    from xorjax.export.video import metadata_of

    # Naming the container keeps FFmpeg from following a playlist to other files.
    container_format = "webm" if suffix.lower() == ".webm" else "mp4"
    with av.open(stream, "r", container_format) as video:
        return metadata_of(video)
