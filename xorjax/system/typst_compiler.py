"""Typst, with our fonts: it sets all text, and writes PDF files."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import fontpkg_inter
import typst

_NOT_LITERAL = re.compile(r'["\\\x00-\x1f\ud800-\udfff]')  # those without an escape become spaces
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}


def literal(text: str) -> str:
    """`text` as a Typst string, in which nothing is markup."""
    return '"' + _NOT_LITERAL.sub(lambda found: _ESCAPES.get(found[0], " "), text) + '"'


@cache
def fonts(system_fonts: bool) -> Any:
    """Those that come with the package and, with `system_fonts`, this machine's too, which are slow to find."""
    return typst.Fonts(system_fonts, True, [str(fontpkg_inter.ROOT / "files")])


@cache
def compiler(system_fonts: bool) -> Any:
    """One that has the `fonts` for `system_fonts`."""
    return typst.Compiler(font_paths=fonts(system_fonts), root=Path(__file__).parent)
