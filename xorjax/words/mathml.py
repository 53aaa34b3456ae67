"""A MathML tree as Typst's maths, and as plain text.

Every character of the tree is written as a Unicode escape, so the only markup is what stands in this file.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from xorjax.errors import InputError, quoted
from xorjax.words.text import SUBSCRIPTS, SUPERSCRIPTS, Math

STYLES = {
    "normal": "upright({})",
    "italic": "italic({})",
    "bold": "bold(upright({}))",
    "bold-italic": "bold({})",
    "double-struck": "bb({})",
    "script": "cal({})",
    "fraktur": "frak({})",
    "sans-serif": "sans(upright({}))",
    "monospace": "mono({})",
}
# By the element and its mark: Typst's function, and the combining mark of the plain form.
ACCENTS = {
    ("mover", "^"): ("hat", "\u0302"),
    ("mover", "~"): ("tilde", "\u0303"),
    ("mover", "¯"): ("macron", "\u0304"),
    ("mover", "―"): ("overline", "\u0304"),
    ("mover", "˙"): ("dot", "\u0307"),
    ("mover", "¨"): ("dot.double", "\u0308"),
    ("mover", "→"): ("arrow", ""),
    ("mover", "⏞"): ("overbrace", ""),
    ("munder", "⏟"): ("underbrace", ""),
    ("munder", "―"): ("underline", ""),
}
SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}  # below, on top
ALIGNMENTS = ("left", "center", "right")
OPENING = "([{|‖⟨"
CLOSING = ")]}|‖⟩"
BARS = ("|", "‖")
SPACED = "=≔≠≈<>≤≥+−±×·⋅→←∈∼∝∣"  # in the plain form
_AS_INDEX = str.maketrans("0123456789()ijklmnt", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ⁱʲᵏˡᵐⁿᵗ")
_INDEX = re.compile(r"\([0-9ijklmnt]+\)")  # of an example or a layer, and no power
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ff]")  # which few fonts for subtitles have
_ONE_TERM = re.compile(r"[\d.,]+|∂?[^\W\d][₀-₉²³]*|\([^()]*\)|.")


def written(element: Element) -> Math:
    """The maths that `element` stands for."""
    parts = list(element)
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return _token(element)
        case "mspace":
            return _space(element)
        case "mrow" if [part.tag for part in parts] == ["mo"]:  # braces take a sign's spacing away, as in 0{,}5
            sign = written(parts[0])
            return Math(f'class("normal", {sign.typst})', sign.plain)
        case "math" | "mrow" | "mtd" | "mstyle":
            return _styled(element, _row(parts))
        case "mfrac":
            return _fraction(element)
        case "msqrt":
            inside = _row(parts)
            return Math(f"sqrt({inside.typst})", f"√{_as_term(inside)}")
        case "mroot":
            inside, degree = map(written, parts)
            return Math(f"root({degree.typst}, {inside.typst})", f"{_as_term(inside)}^(1/{degree})")
        case "mtable":
            return _table(element)
        case tag if tag in SCRIPTS:
            return _accented(element) or _scripted(element)
    raise InputError("it has a box, a phantom or another kind of layout that cannot be shown")


def _text_of(element: Element) -> str:
    return html.unescape(element.text or "")


def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(letter):x}}}" for letter in text)


def _token(element: Element) -> Math:
    text = _text_of(element)
    if text == "&":
        raise InputError("& stands outside a matrix or aligned lines; write \\& for the sign")
    if command := re.search(r"\\[A-Za-z]+", text):
        where = "inside \\text, " if element.tag == "mtext" else ""
        raise InputError(f"{where}the command {quoted(command[0])} is not known")
    if not text:
        return Math('""', "")
    plain = _STYLED_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).replace("\u00a0", " ")
    variant = element.get("mathvariant", "")
    if element.tag in ("mtext", "mn"):
        typst = f'"{_escaped(text)}"'
        if element.tag == "mtext":  # or Typst would add a space of its own to those that it has
            typst = f'class("normal", {typst})'
    elif len(text) > 1:  # a function's name. As an operator, it takes its limits underneath
        typst = f'op("{_escaped(text)}", limits: #{str(element.tag == "mo").lower()})'
        plain = f" {plain} "
    else:
        typst = _escaped(text)
        if text in BARS and not element.get("fence"):  # Typst would space them as relations
            typst = f'class("normal", {typst})'
        if text.isascii() and text.isalpha() and text != element.text:  # how the converter writes \mathrm{d}
            variant = "normal"
    return Math(STYLES.get(variant, "{}").format(typst), plain)


def _space(element: Element) -> Math:
    if element.get("linebreak"):
        raise InputError("\\\\ stands outside a matrix or aligned lines")
    width = re.fullmatch(r"\d(\.\d+)?em", element.get("width", ""))
    return Math(f"#h({width[0]})", " ") if width else Math('""', "")


def _styled(element: Element, inside: Math) -> Math:
    if element.get("mathcolor"):
        raise InputError("maths takes the colour of its text, so it can have none of its own")
    size = {"true": "display", "false": "inline"}.get(element.get("displaystyle", ""))
    return Math(f"{size}({inside.typst})", inside.plain) if size else inside


def _row(parts: Sequence[Element]) -> Math:
    pieces = [written(part) for part in parts]
    sources = [piece.typst for piece in pieces]
    for place in range(1, len(parts) - 1):
        if _is_in_brackets(*parts[place - 1 : place + 2]):
            sources[place - 1] = f"lr({sources[place - 1]}"
            sources[place + 1] += ")"
    typst = " ".join(sources) or '""'
    if parts and parts[0].get("fence"):  # from \left, or the brace of cases
        typst = f"lr({typst})"
    plain = ""
    for part, piece in zip(parts, pieces):
        plain += _spaced(piece.plain, plain) if part.tag in ("mo", "mi") else piece.plain
    return Math(typst, plain)


def _spaced(sign: str, before: str) -> str:
    """A `sign` in the plain form, with the spaces that it takes after the text `before` it."""
    follows_a_term = before.strip()[-1:] not in SPACED + OPENING
    if sign in tuple(SPACED) and follows_a_term:
        return f" {sign} "
    return f"{sign} " if sign in (",", ";") else sign


def _is_in_brackets(before: Element, part: Element, after: Element) -> bool:
    """Whether `part` is a matrix or a binomial, whose brackets grow with it."""
    is_stack = part.tag == "mtable" or part.get("linethickness") == "0"
    return is_stack and _text_of(before) in tuple(OPENING) and _text_of(after) in tuple(CLOSING)


def _as_term(part: Math) -> str:
    """The plain form of `part`, in brackets if it is more than one number or symbol."""
    plain = part.plain.strip()
    return plain if _ONE_TERM.fullmatch(plain) else f"({plain})"


def _fraction(element: Element) -> Math:
    above, below = map(written, element)
    if element.get("linethickness") == "0":
        return Math(f"vec(delim: #none, {above.typst}, {below.typst})", f"{above}; {below}")
    return Math(f"frac({above.typst}, {below.typst})", f"{_as_term(above)}/{_as_term(below)}")


def _table(element: Element) -> Math:
    """A matrix, or lines that are aligned."""
    rows = [[written(cell) for cell in row] for row in element]
    sides = [cell.get("columnalign") for row in element[:1] for cell in row]
    is_aligned = sides[:2] == ["right", "left"]
    size = "display" if element.get("displaystyle") == "true" else "inline"
    between = " & " if is_aligned else ", "
    lines = [between.join(f"{size}({cell.typst})" for cell in row) for row in rows if row]
    if not lines:
        raise InputError("it has a matrix with no rows")
    side = sides[0] if sides and sides[0] in ALIGNMENTS else "center"
    typst = f"mat(delim: #none, align: #{side}, column-gap: #0.9em, row-gap: #0.4em, {'; '.join(lines)})"
    return Math(typst, "; ".join(" ".join(map(str, row)) for row in rows))


def _accented(element: Element) -> Math | None:
    base, mark = element[:2]
    accent = ACCENTS.get((element.tag, _text_of(mark)))
    if not accent:
        return None
    function, combining = accent
    inside = written(base)
    return Math(f"{function}({inside.typst})", unicodedata.normalize("NFC", inside.plain + combining))


def _scripted(element: Element) -> Math:
    base, *scripts = map(written, element)
    if element.tag in ("mover", "munder") and len(element[0]) == 1 and element[0][0].tag == "mo":
        base = written(element[0][0])  # the braces of \overset{!}{=} leave the sign its spacing
    typst = base.typst if element.tag.startswith("msu") else f"limits({base.typst})"
    plain = base.plain.rstrip()
    for side, script in zip(SCRIPTS[element.tag], scripts):
        if side == "t" and script.plain in ("′", "″"):
            typst += f", tr: primes(#{'′″'.index(script.plain) + 1})"
            plain += script.plain
        else:
            typst += f", {side}: {script.typst}"
            plain += _plain_script(script, side)
    takes_operand = base.plain.endswith(" ") or base.plain in ("∑", "∏", "∫")
    return Math(f"attach({typst})", f" {plain} " if takes_operand else plain)


def _plain_script(script: Math, side: str) -> str:
    plain = script.plain.replace(" ", "")
    if plain.isascii() and plain.isdigit():
        return plain.translate(SUBSCRIPTS if side == "b" else SUPERSCRIPTS)
    if side == "t" and plain in ("T", "⊤"):
        return "ᵀ"
    if side == "t" and _INDEX.fullmatch(plain):
        return plain.translate(_AS_INDEX)
    return ("_" if side == "b" else "^") + _as_term(Math("", plain))
