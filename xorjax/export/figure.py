"""A frame as shapes and text, from which an SVG or a page of a PDF is written. Its units are the frame's pixels."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

FIGURE_SUFFIX = ".figure"  # of the file in which one waits for the other pages of its PDF
FIGURE_POINTS = 453.6  # the frame's longer side, in a figure: 16 cm, which is about the width of a page's text
MARGIN = 0.004  # around a trimmed figure, as a share of that side
SVG_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'

Rectangle = Sequence[float]  # left, top, width and height


class Piece(NamedTuple):
    """Text that was set in one go: a label, a paragraph, or one digit of a number.

    Args:
        source: In Typst.
        plain: How it reads.
        matrix: From the points of its page to the figure's pixels.
        box: Where its letters lie on that page, from the top of the capitals to the last baseline.
        size: That of its type, in points.
        system_fonts: Whether it needs more than the fonts that come with the package.
    """

    source: str
    plain: str
    matrix: Sequence[float]
    box: Rectangle
    size: float
    system_fonts: bool


class Phrase(NamedTuple):
    """Pieces that stand side by side and look alike, in the order in which they are read."""

    pieces: Sequence[Piece]
    colour: str  # as #rrggbb
    alpha: float
    clip: Rectangle | None


class Figure(NamedTuple):
    """What a frame shows.

    Args:
        frame: The whole of it.
        area: The part to show.
        background: As #rrggbb, or empty for none.
        layers: From the bottom up. Each is a phrase, or else shapes as SVG elements.
    """

    frame: Rectangle
    area: Rectangle
    background: str
    layers: Sequence[Phrase | str]

    @property
    def points_per_pixel(self) -> float:
        """Its scale on paper, if it stands alone. Trimming leaves that as it is, so that all figures' type matches."""
        return FIGURE_POINTS / max(self.frame)

    def trimmed(self, inked: np.ndarray) -> "Figure":
        """Without the empty space around it, given which of the frame's pixels are `inked`."""
        rows = np.flatnonzero(inked.any(axis=1)).tolist()
        columns = np.flatnonzero(inked.any(axis=0)).tolist()
        if not rows:
            return self
        margin = round(MARGIN * max(self.frame))
        left = max(columns[0] - margin, 0)
        top = max(rows[0] - margin, 0)
        right = min(columns[-1] + 1 + margin, inked.shape[1])
        bottom = min(rows[-1] + 1 + margin, inked.shape[0])
        return self._replace(area=(left, top, right - left, bottom - top))

    def save(self, path: Path) -> None:
        """Write it to `path`, for `load`."""
        path.write_text(json.dumps(self), "utf-8")

    @classmethod
    def load(cls, path: Path) -> "Figure":
        """The figure that was saved to `path`."""
        frame, area, background, layers = json.loads(path.read_text("utf-8"))
        return cls(frame, area, background, [each if isinstance(each, str) else _phrase(*each) for each in layers])


def _phrase(pieces: list[list], colour: str, alpha: float, clip: Rectangle | None) -> Phrase:
    return Phrase([Piece(*fields) for fields in pieces], colour, alpha, clip)


def numbers(*values: float, places: int = 2) -> str:
    """The `values` as SVG takes them, each to so many decimal `places` at most."""
    return " ".join(f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values)


def transform(matrix: Sequence[float], name: str = "transform") -> str:
    """The SVG attribute `name`, which applies a `matrix`."""
    return f'{name}="matrix({numbers(*matrix, places=6)})"'


def opacity(alpha: float, name: str = "opacity") -> str:
    """The SVG attribute `name`, after a space, unless `alpha` is whole."""
    return f' {name}="{numbers(alpha, places=3)}"' if alpha < 1 else ""


def rectangle(box: Rectangle) -> str:
    """The SVG attributes that place something on a `box`."""
    return " ".join(f'{name}="{numbers(value)}"' for name, value in zip(("x", "y", "width", "height"), box))


def clipped(elements: str, box: Rectangle | None, name: str) -> str:
    """SVG `elements`, cut off at a `box` if there is one. The `name` must be unique in the file."""
    if not (box and elements):
        return elements
    outline = f'<defs><clipPath id="{name}"><rect {rectangle(box)}/></clipPath></defs>'
    return f'{outline}<g clip-path="url(#{name})">{elements}</g>'
