"""Reading back the text that a sink stored in a file's metadata."""

from pathlib import Path
from typing import BinaryIO

from PIL import Image

from xorjax.errors import InputError
from xorjax.system.files import checked_file

MOST_CHARACTERS = 1_000_000
ANY_SIZE = 2**62  # bytes, for a file that is never read into memory whole
PICTURE_SIGNATURES = (b"GIF8", b"\x89PNG")


def read_metadata(path: Path) -> str:
    """The text stored in the video, GIF, PNG or folder of frames at `path`. It is empty if there is none."""
    file = checked_file(path / "frame-00000.png" if path.is_dir() else path, most_bytes=ANY_SIZE)
    with file.open("rb") as stream:
        is_picture = stream.read(4) in PICTURE_SIGNATURES
        stream.seek(0)
        try:
            metadata = _of_picture(stream) if is_picture else _of_video(stream, file.suffix)
        except Exception:  # each library has many errors for a file that is not what it claims
            raise InputError(f"{path} is not a whole video, GIF or PNG") from None
    return metadata[:MOST_CHARACTERS]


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
