"""Words and maths, set by Typst in about a millisecond and kept as masks. No LaTeX is involved."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cairo
import numpy as np
import typst
from PIL import Image

from xorjax.errors import InputError, quoted, unknown
from xorjax.geometry.box import Box
from xorjax.recipe.theme import Colour, hex_code
from xorjax.system.typst_compiler import compiler, fonts, literal
from xorjax.words.direction import is_right_to_left, with_formulas_isolated
from xorjax.words.symbols import in_notation
from xorjax.words.text import Math, OwnMath, Text, folded, plain

SMALLEST = 24  # legible from the back row
CAP_HEIGHT = 0.727  # Inter's, in em
# Room around the text on its page, in em.
ABOVE = 2.0  # the first baseline
BESIDE = 0.25
BELOW = 1.4  # the last baseline
PIXELS_PER_POINT = 2  # small sizes in points pick Inter's cut for text, which is the more legible
POINTS_PER_INCH = 72
MOST_FONTS_OFFERED = 40  # in place of one that is unknown
_PAGE_SIZE = re.compile(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"')
# Those of Linux, Windows and macOS. The only Arabic that comes with Typst is a typewriter face.
ARABIC_FONTS = ("Noto Sans Arabic", "DejaVu Sans", "Segoe UI", "Geeza Pro")
_ARABIC = re.compile("[\u0600-\u06ff\u0750-\u077f]")
_SURELY_COVERED = re.compile(r"[ -~\u00a0-\u017f–—−…‘’“”]*")

_COMMA_IN_NUMBER = re.compile(r'("[^"]*")|(?<=\d),(?=\d)')  # outside strings, Typst would put a gap after it


@dataclass(frozen=True, eq=False)
class Typeset:
    """A block of text, measured from the top of its capitals to its last baseline."""

    text: Text
    size: float  # in design pixels, as are its width and height
    width: float
    height: float
    source: bytes  # in Typst
    system_fonts: bool  # whether it needs more than the fonts that come with the package
    right_to_left: bool


def typeset(text: Text, size: float, weight: int, font: str, wrap: float = math.inf, align: float = 0) -> Typeset:
    """Set and measure a block of text, in the notation that is in force.

    Args:
        text: Its spans of words and of maths.
        size: That of the type, in design pixels.
        weight: 400 is regular, and 700 bold.
        font: The name of a family.
        wrap: A width in design pixels. Text that is wider goes on lines of about equal length.
        align: How those lines stand: 0 at their start, 0.5 centred, 1 at the right.
    """
    return _typeset(in_notation(text), size, weight, font, wrap, align)


@lru_cache(maxsize=8192)
def _typeset(text: Text, size: float, weight: int, font: str, wrap: float, align: float) -> Typeset:
    if wrap < math.inf:
        line = _typeset(text, size, weight, font, math.inf, 0)
        if line.width <= wrap:
            return line
        even_width = line.width / math.ceil(line.width / wrap)
        wrap = min(wrap, even_width * 1.06 + 2 * size)  # with some slack, since lines break only between words
    source = _source(text, size, weight, font, wrap, align)
    system_fonts = font != "Inter" or _has_arabic(text) or not _can_show(text, source, system_fonts=False)
    if system_fonts:
        _check_system_fonts(text, source, font)
    page_width, page_height = _page_size(source, system_fonts)
    width = page_width - 2 * BESIDE * size
    height = page_height - (ABOVE + BELOW - CAP_HEIGHT) * size
    return Typeset(text, size, width, height, source, system_fonts, is_right_to_left(text))


def fitted(text: Text, size: float, weight: int, font: str, width: float, *, folds: bool = False) -> Typeset:
    """`text` in at most `width`: smaller if need be, then on two lines if it `folds`, and cut short as a last resort.

    `size`, `weight` and `font` are as for `typeset`.
    """
    block = typeset(text, size, weight, font)
    if block.width > width:
        fitting_size = int(0.97 * size * width / block.width)  # a little under, since small type runs wider
        least_size = min(size, SMALLEST)
        block = typeset(text, max(least_size, fitting_size), weight, font)
    if folds and block.width > width:
        block = typeset(folded(text), block.size, weight, font)
    letters = plain(block.text)
    while block.width > width and len(letters) > 1:
        fitting_letters = int(len(letters) * width / block.width)
        kept = max(1, min(len(letters) - 1, fitting_letters))
        letters = letters[:kept]
        block = typeset((letters.rstrip() + "…",), block.size, weight, font)
    return block


def largest_size(texts: Sequence[Text], most: int, weight: int, font: str, width: float, height: float) -> int:
    """The largest type, up to `most`, in which each of `texts` can be wrapped into `width` by `height`.

    `weight` and `font` are as for `typeset`.
    """
    for size in range(most, SMALLEST, -2):
        if all(typeset(text, size, weight, font, width).height <= height for text in texts):
            return size
    return SMALLEST


@lru_cache(maxsize=2048)
def mask(block: Typeset, scale: float) -> tuple[cairo.ImageSurface, Box]:
    """The ink of `block` at `scale` device pixels per design pixel, and where on its page that lies."""
    page = _page(block, scale).getchannel("A")
    left, top, right, bottom = page.getbbox() or (0, 0, 0, 0)
    width = right - left
    height = bottom - top
    surface = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
    if width:  # a space has no ink
        coverage = np.frombuffer(surface.get_data(), np.uint8).reshape(height, surface.get_stride())
        coverage[:, :width] = np.asarray(page)[top:bottom, left:right]
        surface.mark_dirty()
    return surface, Box(left, top, width, height)


@lru_cache(maxsize=2048)
def has_own_colours(block: Typeset) -> bool:
    """Whether `block` has a glyph, such as an emoji, that is not all black when it is set in black."""
    return block.system_fonts and _page(block, 1).convert("RGB").getbbox() is not None


@lru_cache(maxsize=256)
def in_colour(block: Typeset, scale: float, colour: Colour) -> cairo.ImageSurface:
    """What the mask of `block` at `scale` covers, with letters in `colour` and emoji in their own."""
    _, ink = mask(block, scale)
    page = _page(block, scale, f'#set text(fill: rgb("{hex_code(colour)}"))\n')
    pixels = page.crop((ink.left, ink.top, ink.right, ink.bottom)).convert("RGBa")
    writable = memoryview(bytearray(pixels.tobytes()))
    return cairo.ImageSurface.create_for_data(writable, cairo.FORMAT_ARGB32, *pixels.size)


def _page(block: Typeset, scale: float, preamble: str = "") -> Image.Image:
    source = preamble.encode() + block.source
    png = compiler(block.system_fonts).compile(source, format="png", ppi=POINTS_PER_INCH * PIXELS_PER_POINT * scale)
    return Image.open(io.BytesIO(png))


def _page_size(source: bytes, system_fonts: bool) -> tuple[float, float]:
    """Its width and height, in design pixels."""
    found = _PAGE_SIZE.search(compiler(system_fonts).compile(source, format="svg"))
    assert found
    width, height = found.groups()
    return float(width) * PIXELS_PER_POINT, float(height) * PIXELS_PER_POINT


def as_box(block: Typeset) -> str:
    """The page of `block` as Typst markup that can stand in another document."""
    page, content = block.source.decode().split("\n", 1)
    settings = page.removeprefix("#set page").replace("margin:", "inset:")
    return f"#box{settings}[{content}]"


def _source(text: Text, size: float, weight: int, font: str, wrap: float, align: float) -> bytes:
    """A Typst document of one page, which holds just this text."""
    em = size / PIXELS_PER_POINT
    right_to_left = is_right_to_left(text)
    direction = "rtl" if right_to_left else "ltr"
    spans = with_formulas_isolated(text) if right_to_left else text
    body = "".join(_maths(span) if isinstance(span, Math) else f"#({literal(span)})" for span in spans)
    families = f'{literal(font)}, "Inter"'
    if _has_arabic(text):
        families += "".join(f', (name: "{name}", covers: regex("{_ARABIC.pattern}"))' for name in ARABIC_FONTS)
    width = "auto" if wrap == math.inf else f"{wrap / PIXELS_PER_POINT + 2 * BESIDE * em}pt"
    digits = "tabular" if len(plain(text)) == 1 else "proportional"  # readouts are set digit by digit
    alignment = ("start", "center", "right")[round(2 * align)]
    # Tall maths pushes the first baseline down from its usual place, and so adds to the height.
    top = ABOVE - CAP_HEIGHT if any(map(_is_tall, text)) else 0
    # The first box fixes the first baseline's place; both keep spaces at the ends from being trimmed.
    return (
        f"#set page(width: {width}, height: auto, fill: none, margin: "
        f"(x: {BESIDE * em}pt, top: {top * em}pt, bottom: {BELOW * em}pt))\n"
        f"#set text(font: ({families}), size: {em}pt, weight: {weight}, dir: {direction}, "
        f'number-width: "{digits}", ligatures: false, features: (calt: 0), overhang: false)\n'
        "#set par(leading: 0.55em)\n"
        f"#set align({alignment})\n"
        "#show math.equation: set text(size: 1.14em, weight: 450, dir: ltr)\n"
        f"#box(height: {ABOVE - top}em){body}#box()"
    ).encode()


def _maths(span: Math) -> str:
    """Ours takes no height, so that lines are evenly spaced. The user's may need some, and may break over lines."""
    source = _COMMA_IN_NUMBER.sub(lambda found: found[1] or 'class("normal", \\,)', span.typst)
    if _is_tall(span):
        return f'#text(top-edge: "bounds", bottom-edge: "bounds")[${source}$]'
    return f"#box(text(top-edge: 0pt, bottom-edge: 0pt)[${source}$])"


def _is_tall(span: str | Math) -> bool:
    return isinstance(span, OwnMath) and span.is_tall


def _has_arabic(text: Text) -> bool:
    return _ARABIC.search(plain(text)) is not None


def _check_system_fonts(text: Text, source: bytes, font: str) -> None:
    families = [name.lower() for name in fonts(True).families()]
    if font.lower() not in families:
        raise unknown("font", font, families[:MOST_FONTS_OFFERED])
    if not _can_show(text, source, system_fonts=True):
        raise InputError(f"no font here can show {quoted(plain(text))}; install one that can, such as Noto Sans")


def _can_show(text: Text, source: bytes, system_fonts: bool) -> bool:
    if all(type(span) is Math or _SURELY_COVERED.fullmatch(str(span)) for span in text):
        return True
    try:  # PDF/A forbids missing glyphs, so Typst itself says whether there would be empty boxes
        compiler(system_fonts).compile(source, format="pdf", pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True
