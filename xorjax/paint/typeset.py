"""Words and maths, set by Typst in about a millisecond and kept as masks. No LaTeX is involved."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import cairo
import fontpkg_inter
import numpy as np
import typst
from PIL import Image

from xorjax.errors import InputError, quoted, unknown
from xorjax.geometry.box import Box
from xorjax.recipe.theme import Colour, hex_code
from xorjax.words.direction import is_right_to_left, with_formulas_isolated
from xorjax.words.text import Math, Text, plain

SMALLEST = 24  # legible from the back row
CAP_HEIGHT = 0.727
ABOVE, BESIDE, BELOW = 2.0, 0.25, 1.4  # room around the text on its page, in em
PIXELS_PER_POINT = 2  # small sizes in points pick Inter's cut for text, which is the more legible
_PAGE_SIZE = re.compile(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"')
# Those of Linux, Windows and macOS. The only Arabic that comes with Typst is a typewriter face.
ARABIC_FONTS = ("Noto Sans Arabic", "DejaVu Sans", "Segoe UI", "Geeza Pro")
_ARABIC = re.compile("[\u0600-\u06ff\u0750-\u077f]")
_SURELY_COVERED = re.compile(r"[ -~\u00a0-\u017f–—−…‘’“”]*")


@dataclass(frozen=True, eq=False)
class Typeset:
    """A block of text, measured from the top of its capitals to its last baseline."""

    text: Text
    size: float
    width: float
    height: float
    source: bytes
    system_fonts: bool
    right_to_left: bool


@lru_cache(maxsize=8192)
def typeset(text: Text, size: float, weight: int, font: str, wrap: float = math.inf, align: float = 0) -> Typeset:
    """`text` on one line or, if that is wider than `wrap`, on lines of about equal length."""
    if wrap < math.inf:
        line = typeset(text, size, weight, font)
        if line.width <= wrap:
            return line
        wrap = min(wrap, line.width / math.ceil(line.width / wrap) * 1.06 + 2 * size)
    source = _source(text, size, weight, font, wrap, align)
    is_arabic = bool(_ARABIC.search(plain(text)))
    system_fonts = font != "Inter" or is_arabic or not _can_show(text, source, system_fonts=False)
    if system_fonts and font.lower() not in (families := [name.lower() for name in _fonts(True).families()]):
        raise unknown("font", font, families[:40])
    if system_fonts and not _can_show(text, source, system_fonts=True):
        raise InputError(f"no font here can show {quoted(plain(text))}; install one that can, such as Noto Sans")
    page = _PAGE_SIZE.search(_compiler(system_fonts).compile(source, format="svg"))
    assert page
    width, height = (float(side) * PIXELS_PER_POINT for side in page.groups())
    width -= 2 * BESIDE * size
    height -= (ABOVE + BELOW - CAP_HEIGHT) * size
    return Typeset(text, size, width, height, source, system_fonts, is_right_to_left(text))


def fitted(text: Text, size: float, weight: int, font: str, width: float) -> Typeset:
    """`text` on one line of at most `width`: smaller if need be, and cut short as a last resort."""
    block = typeset(text, size, weight, font)
    if block.width > width:
        block = typeset(text, max(min(size, SMALLEST), int(0.97 * size * width / block.width)), weight, font)
    letters = plain(text)
    while block.width > width and len(letters) > 1:
        letters = letters[: max(1, min(len(letters) - 1, int(len(letters) * width / block.width)))]
        block = typeset((letters.rstrip() + "…",), block.size, weight, font)
    return block


def largest_size(texts: Sequence[Text], most: int, weight: int, font: str, width: float, height: float) -> int:
    """The largest type in which each of `texts`, wrapped, fits the room."""
    for size in range(most, SMALLEST, -2):
        if all(typeset(text, size, weight, font, width).height <= height for text in texts):
            return size
    return SMALLEST


@lru_cache(maxsize=2048)
def mask(block: Typeset, scale: float) -> tuple[cairo.ImageSurface, Box]:
    """The block's ink at `scale` device pixels per design pixel, and where on its page that lies."""
    page = _page(block, scale).getchannel("A")
    left, top, right, bottom = page.getbbox() or (0, 0, 0, 0)
    surface = cairo.ImageSurface(cairo.FORMAT_A8, right - left, bottom - top)
    coverage = np.frombuffer(surface.get_data() if right else b"", np.uint8).reshape(bottom - top, surface.get_stride())
    if right:
        coverage[:, : right - left] = np.asarray(page)[top:bottom, left:right]
    surface.mark_dirty()
    return surface, Box(left, top, right - left, bottom - top)


@lru_cache(maxsize=2048)
def has_own_colours(block: Typeset) -> bool:
    """Whether some glyph, such as an emoji, is more than a shape to fill: set in black, it is not all black."""
    return block.system_fonts and _page(block, 1).convert("RGB").getbbox() is not None


@lru_cache(maxsize=256)
def in_colour(block: Typeset, scale: float, colour: Colour) -> cairo.ImageSurface:
    """What `mask` covers, with letters in `colour` and emoji in their own."""
    ink = mask(block, scale)[1]
    page = _page(block, scale, f'#set text(fill: rgb("{hex_code(colour)}"))\n')
    pixels = page.crop((ink.left, ink.top, ink.right, ink.bottom)).convert("RGBa")
    return cairo.ImageSurface.create_for_data(
        memoryview(bytearray(pixels.tobytes())), cairo.FORMAT_ARGB32, *pixels.size
    )


def _page(block: Typeset, scale: float, preamble: str = "") -> Image.Image:
    source = preamble.encode() + block.source
    png = _compiler(block.system_fonts).compile(source, format="png", ppi=72 * PIXELS_PER_POINT * scale)
    return Image.open(io.BytesIO(png))


def literal(text: str) -> str:
    """`text` as a Typst string, in which nothing is markup."""
    return '"' + re.sub(r'["\\\x00-\x1f\ud800-\udfff]', lambda found: _escape(found[0]), text) + '"'


def _escape(letter: str) -> str:
    return "\\" + letter if letter in '"\\' else "\\n" if letter == "\n" else " "


def _source(text: Text, size: float, weight: int, font: str, wrap: float, align: float) -> bytes:
    em = size / PIXELS_PER_POINT
    right_to_left = is_right_to_left(text)
    spans = with_formulas_isolated(text) if right_to_left else text
    body = "".join(f"${span.typst}$" if isinstance(span, Math) else f"#({literal(span)})" for span in spans)
    families = f'{literal(font)}, "Inter"'
    if _ARABIC.search(plain(text)):
        families += "".join(f', (name: "{name}", covers: regex("{_ARABIC.pattern}"))' for name in ARABIC_FONTS)
    width = "auto" if wrap == math.inf else f"{wrap / PIXELS_PER_POINT + 2 * BESIDE * em}pt"
    digits = "tabular" if len(plain(text)) == 1 else "proportional"  # readouts are set digit by digit
    # The first box fixes the first baseline's place; both keep spaces at the ends from being trimmed.
    return (
        f"#set page(width: {width}, height: auto, fill: none, margin: "
        f"(x: {BESIDE * em}pt, top: 0pt, bottom: {BELOW * em}pt))\n"
        f"#set text(font: ({families}), size: {em}pt, weight: {weight}, "
        f"dir: {'rtl' if right_to_left else 'ltr'}, "
        f'number-width: "{digits}", ligatures: false, features: (calt: 0), overhang: false)\n'
        f"#set par(leading: 0.55em)\n#set align({('start', 'center', 'right')[round(2 * align)]})\n"
        "#show math.equation: set text(size: 1.14em, weight: 450, dir: ltr)\n"
        "#show math.equation: it => box(text(top-edge: 0pt, bottom-edge: 0pt, it))\n"
        f"#box(height: {ABOVE}em){body}#box()"
    ).encode()


def _can_show(text: Text, source: bytes, system_fonts: bool) -> bool:
    if all(isinstance(span, Math) or _SURELY_COVERED.fullmatch(span) for span in text):
        return True
    try:  # PDF/A forbids missing glyphs, so Typst itself says whether there would be empty boxes
        _compiler(system_fonts).compile(source, format="pdf", pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True


@cache
def _fonts(system_fonts: bool) -> Any:
    return typst.Fonts(system_fonts, True, [str(fontpkg_inter.ROOT / "files")])


@cache
def _compiler(system_fonts: bool) -> Any:
    return typst.Compiler(font_paths=_fonts(system_fonts), root=Path(__file__).parent)
