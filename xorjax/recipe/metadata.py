"""Reading back the note that a sink wrote into a file's metadata."""

from pathlib import Path

from PIL import Image

from xorjax.errors import InputError
from xorjax.system.files import readable

MOST_CHARACTERS = 1_000_000


def read_metadata(path: Path) -> str:
    file = readable(path / "frame-00000.png" if path.is_dir() else path, most_bytes=2**62)
    with file.open("rb") as stream:
        is_picture = stream.read(4) in (b"GIF8", b"\x89PNG")
        stream.seek(0)
        try:
            if is_picture:
                note = Image.open(stream, formats=["GIF", "PNG"]).info.get("comment", "")
            else:
                import av

                # Naming the container keeps FFmpeg from following a playlist to other files.
                with av.open(stream, "r", "webm" if file.suffix.lower() == ".webm" else "mp4") as video:
                    note = {key.lower(): value for key, value in video.metadata.items()}.get("comment", "")
        except Exception:  # each library has many errors for a file that is not what it claims
            raise InputError(f"{path} is not a whole video, GIF or PNG") from None
    return (note.decode(errors="replace") if isinstance(note, bytes) else note)[:MOST_CHARACTERS]
