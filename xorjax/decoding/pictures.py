"""Any picture file as upright 8-bit sRGB, no larger than it is needed."""

import io
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import fontpkg_inter
import numpy as np
import typst
from PIL import Image, ImageCms, ImageOps

from xorjax import limits
from xorjax.errors import InputError
from xorjax.system.stopping import temporary_folder

# Named, since Pillow would hand some others to an outside program.
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP", "AVIF", "JPEG2000", "PPM")
DRAWINGS = (".pdf", ".svg")  # which Typst draws, at any size
DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")  # greys of more than 8 bits
WHITE_IN_16_BITS = 65_535
POINTS_PER_INCH = 72
ADVICE = dict.fromkeys((".pptx", ".ppt", ".key", ".odp", ".docx"), "export it as PDF, and name a page")
ADVICE |= dict.fromkeys((".mp4", ".mov", ".webm", ".mkv", ".avi"), "name it as video")


def is_drawing(file: Path) -> bool:
    """Whether `file` has no pixels of its own."""
    return file.suffix.lower() in DRAWINGS


def read_picture(file: Path, side: int, page: int = 1) -> Image.Image:
    """The picture in `file` as RGBA, at most `side` pixels across and down. A PDF gives this `page`."""
    if is_drawing(file):
        return _drawn(file, side, page)
    with opened(file) as picture:
        picture.draft(None, (side, side))  # a JPEG is then never decoded in full
        ImageOps.exif_transpose(picture, in_place=True)
        profile = picture.info.get("icc_profile")
        small = _resizable(picture)
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        return _in_srgb(small, profile)


@contextmanager
def opened(file: Path) -> Iterator[Image.Image]:
    """The picture in `file`, not yet decoded. Whatever fails in this block is the file's fault."""
    too_large = InputError(f"{file} has more than the limit of {limits.IMAGE_PIXELS:,} pixels; save it smaller")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of its size, which has our own limit, and of flaws in its EXIF
            with Image.open(file, formats=FORMATS) as picture:
                if picture.width * picture.height > limits.IMAGE_PIXELS:
                    raise too_large
                yield picture
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError):
        advice = ADVICE.get(file.suffix.lower(), "export it as PNG, JPEG, PDF or SVG")
        raise InputError(f"{file} is not a picture that can be read; {advice}") from None


def _resizable(picture: Image.Image) -> Image.Image:
    """In a mode whose pixels can be averaged."""
    if picture.mode in DEEP_MODES:
        return _in_8_bits(picture)
    if picture.has_transparency_data and picture.mode != "RGBA":
        return picture.convert("RGBA")
    return picture.convert("RGB") if picture.mode in ("P", "1") else picture


def _in_8_bits(grey: Image.Image) -> Image.Image:
    """Pillow would turn every level over 255 white. Only 16 bits have an agreed white, so other greys are stretched."""
    levels = np.nan_to_num(np.array(grey, np.float32), copy=False, posinf=0, neginf=0)
    black, white = (0, WHITE_IN_16_BITS) if grey.mode.startswith("I;16") else (levels.min(), levels.max())
    levels -= black
    levels *= 255 / ((white - black) or 1)
    return Image.fromarray(levels.round(out=levels).astype(np.uint8))


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and picture.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if picture.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # a viewer ignores a broken profile too
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert("RGBA")


def _drawn(file: Path, side: int, page: int) -> Image.Image:
    """Typst sees only a copy of the file, so a drawing can bring in nothing that the cache's key would miss."""
    name = f"drawing{file.suffix.lower()}"
    paper = "white" if name.endswith(".pdf") else "none"
    source = (
        f"#set page(width: auto, height: auto, margin: 0pt, fill: {paper})\n"
        f'#let drawing = image.with("/{name}", page: {page})\n'
        "#context { let (width, height) = measure(drawing())\n"
        f"let fit(length) = calc.max(calc.round({side} * (length / calc.max(width, height))), 1) * 1pt\n"
        'drawing(width: fit(width), height: fit(height), fit: "stretch") }'
    )
    with temporary_folder() as folder:
        shutil.copyfile(file, folder / name)
        compiler = typst.Compiler(root=folder, font_paths=[str(fontpkg_inter.ROOT / "files")])
        try:
            png = compiler.compile(source.encode(), format="png", ppi=POINTS_PER_INCH)
        except typst.TypstError as error:
            reason = str(error).splitlines()[0].replace(str(folder), "")
            raise InputError(f"{file} cannot be drawn ({reason}); export it as PNG") from None
    assert isinstance(png, bytes), "it has one page"
    return Image.open(io.BytesIO(png)).convert("RGBA")
