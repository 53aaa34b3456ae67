"""What a view draws with. It works in the view's own design pixels and notes strokes for the camera."""

import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import cairo
import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint import typeset as type_
from xorjax.paint.marks import Mark, at_scale
from xorjax.paint.strokes import Affine, ByIdentity, Lettering, Path, Picture, Stamps, Stroke, affine
from xorjax.paint.typeset import Typeset
from xorjax.recipe.theme import Colour, Theme
from xorjax.words.text import Math, Text, plain

Writing = str | Math | Text
LABEL = 26
INVISIBLE = 0.004


def as_text(writing: Writing) -> Text:
    return writing if isinstance(writing, tuple) else (writing,)


def _from_the_left(pieces: list[Typeset]) -> list[Typeset]:
    """A label that runs right to left has its number on its left. The digits keep their order."""
    if not pieces[0].right_to_left:
        return pieces
    label = list(itertools.takewhile(lambda piece: piece.right_to_left or plain(piece.text).isspace(), pieces))
    return pieces[len(label) :] + label[::-1]


class Pen:
    def __init__(
        self,
        theme: Theme,
        matrix: Affine = (1, 0, 0, 1, 0, 0),
        alpha: float = 1,
        density: float = 1,
        screen: Box | None = None,
    ) -> None:
        self.theme, self.matrix, self.alpha = theme, matrix, alpha
        self.density = density  # device pixels per design pixel, for a view at its natural size
        self.scale = math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))  # and for this one, now
        self.screen = screen  # the frame, in device pixels
        self.strokes: list[Stroke] = []
        self.clip: Box | None = None
        self._linear, self._shift = np.array([matrix[:2], matrix[2:4]], float), np.array(matrix[4:])

    def faded(self, alpha: float) -> "Pen":
        if alpha >= 1:
            return self
        pen = self._copy()
        pen.alpha *= float(alpha)
        return pen

    def zoomed(self, factor: float, fixed: tuple[float, float], to: tuple[float, float]) -> "Pen":
        """Draws `factor` times as large, with the point `fixed` landing on `to`."""
        zoom = cairo.Matrix(factor, 0, 0, factor, to[0] - factor * fixed[0], to[1] - factor * fixed[1])
        pen = Pen(self.theme, affine(zoom.multiply(cairo.Matrix(*self.matrix))), self.alpha, self.density, self.screen)
        pen.strokes, pen.clip = self.strokes, self.clip
        return pen

    def within(self, box: Box) -> "Pen":
        pen = self._copy()
        left, top, width, height = self._bounds(box)
        pen.clip = Box(round(left), round(top), round(left + width) - round(left), round(top + height) - round(top))
        return pen

    def _copy(self) -> "Pen":
        pen = object.__new__(Pen)  # several times faster than copy.copy, and views make many a frame
        vars(pen).update(vars(self))
        return pen

    def on_screen(self, box: Box) -> Box:
        """The part of `box` that lies in the frame. It has no width or no height if there is none."""
        if self.screen is None:
            return box
        seen = Box.around((self.screen.corners - self._shift) @ np.linalg.inv(self._linear))
        if seen.left <= box.left and seen.top <= box.top and seen.right >= box.right and seen.bottom >= box.bottom:
            return box
        left = max(box.left, seen.left)
        top = max(box.top, seen.top)
        return Box(left, top, max(min(box.right, seen.right) - left, 0), max(min(box.bottom, seen.bottom) - top, 0))

    @property
    def visible(self) -> bool:
        return self.alpha > INVISIBLE

    def cached(
        self, memory: dict[Hashable, Any], key: Hashable, draw: Callable[["Pen"], object], *, state: object = None
    ) -> None:
        """Draw, unless `memory` has the strokes that this `key` gave in the same `state`, place and strength."""
        setting, known = (state, self.matrix, self.alpha, self.clip), memory.get(key)
        if known is None or known[0] != setting:
            pen = self._copy()
            pen.strokes = []
            draw(pen)
            known = memory[key] = setting, pen.strokes
        self.strokes += known[1]

    def lines(
        self,
        lines: Sequence[Any],
        colour: Colour,
        width: float | None = 2,
        dash: Sequence[float] = (),
        closed: bool = False,
    ) -> None:
        """Polylines as one stroke, so that they do not darken where they meet."""
        if not self.visible or not (placed := [self._to_device(line) for line in lines if len(line) > 1]):
            return
        width = None if width is None else max(width * self.scale, 0.8)
        bounds = Box.around(placed[0] if len(placed) == 1 else np.concatenate(placed)).grown((width or 0) / 2 + 1)
        data, dashes = tuple(line.tobytes() for line in placed), tuple(length * self.scale for length in dash)
        self.strokes.append(Path(bounds, self.alpha, self.clip, data, colour, width, dashes, closed))

    def line(
        self, points: Any, colour: Colour, width: float = 2, dash: Sequence[float] = (), closed: bool = False
    ) -> None:
        self.lines([points], colour, width, dash, closed)

    def fill(self, points: Any, colour: Colour) -> None:
        self.lines([points], colour, None, closed=True)

    def arrow(self, start: Any, end: Any, colour: Colour, width: float = 4) -> None:
        tip, reach = np.asarray(end, float), np.subtract(end, start)
        if (length := math.hypot(*reach)) < 1:
            return
        head = reach / length * min(4.5 * width, length)
        side = 0.45 * np.array([-head[1], head[0]])
        self.line([start, tip - 0.9 * head], colour, width)
        self.fill([tip, tip - head + side, tip - head - side], colour)

    def image(
        self, pixels: np.ndarray, box: Box, *, samples: bool = False, opaque: bool = True, smooth: bool = True
    ) -> None:
        """Packed RGBA `pixels` over `box`. With `samples`, the outer ones are centred on its edges."""
        if not self.visible:
            return
        trim = 0.5 * samples
        across, down = box.width / (pixels.shape[1] - 2 * trim), box.height / (len(pixels) - 2 * trim)
        place = cairo.Matrix(across, 0, 0, down, box.left - trim * across, box.top - trim * down)
        matrix = affine(place.multiply(cairo.Matrix(*self.matrix)))
        bounds = self._bounds(box).grown(1)
        self.strokes.append(Picture(bounds, self.alpha, self.clip, ByIdentity(pixels), matrix, trim, opaque, smooth))

    def marks(
        self, points: Any, marks: Sequence[Mark], which: Any = 0, alphas: Any = 1, *, lasting: bool = False
    ) -> None:
        """`marks[which]` at each point, in order. Those drawn through `cached`, frame after frame, are `lasting`."""
        if not self.visible or not len(points):
            return
        rows = np.empty((len(points), 4))
        rows[:, :2], rows[:, 2], rows[:, 3] = self._to_device(points), which, alphas
        if len(rows := rows[(rows[:, 3] > INVISIBLE) & np.isfinite(rows[:, 0] + rows[:, 1])]):
            scaled, reach = at_scale(tuple(marks), self.scale)
            bounds = Box.around(rows[:, :2]).grown(reach + 2)
            layered = lasting and len(rows) > 60 and max(bounds[2:]) < 4096
            self.strokes.append(Stamps(bounds, self.alpha, self.clip, rows.tobytes(), scaled, layered))

    def dot(self, point: Any, radius: float, colour: Colour, edge: Colour | None = None, edge_width: float = 2) -> None:
        self.marks([point], [Mark(0, radius, colour, edge or colour, edge_width if edge else 0)])

    def measure(self, writing: Writing | list[Writing], size: float = LABEL, weight: int = 400) -> float:
        pieces = writing if isinstance(writing, list) else [writing]
        return sum(type_.typeset(as_text(piece), size, weight, self.theme.font).width for piece in pieces)

    def text(
        self,
        writing: Writing | list[Writing],
        x: float,
        y: float,
        size: float = LABEL,
        colour: Colour | None = None,
        *,
        align: float = 0,
        valign: float = 0.5,
        weight: int = 400,
        fit: float | None = None,
        wrap: float = math.inf,
    ) -> Box:
        """Write at (x, y): `align` 0 to 1 is left to right, and `valign` 0 to 1 capitals' top to baseline.

        A list is set piece by piece, so a number given as its digits costs no typesetting when it changes.
        """
        font = self.theme.font
        if isinstance(writing, list):
            blocks = _from_the_left([type_.typeset(as_text(piece), size, weight, font) for piece in writing])
        elif fit is None:
            blocks = [type_.typeset(as_text(writing), size, weight, font, wrap, align * (wrap < math.inf))]
        else:
            blocks = [type_.fitted(as_text(writing), size, weight, font, fit)]
        width, height = sum(block.width for block in blocks), max(block.height for block in blocks)
        box = Box(x - align * width, y - valign * height, width, height)
        left = box.left
        for block in blocks if self.visible else ():
            self._letter(block, left, box.top, colour or self.theme.text)
            left += block.width
        return box

    def _letter(self, block: Typeset, left: float, top: float, colour: Colour) -> None:
        xx, yx, xy, yy, x0, y0 = self.matrix
        scale, size = self.density, block.size
        natural = abs(xx - scale) + abs(yy - scale) + abs(yx) + abs(xy) < 1e-6
        if not natural:  # resample one of a few masks, or a growing view would be typeset for every frame
            scale = 2 ** (math.ceil(2 * math.log2(max(self.scale, 0.05))) / 2)
        page_left, page_top = left - type_.BESIDE * size, top - (type_.ABOVE - type_.CAP_HEIGHT) * size
        x, y = x0 + xx * page_left + xy * page_top, y0 + yx * page_left + yy * page_top
        ink = type_.mask(block, scale)[1]
        if not ink.width:
            return
        if natural:
            matrix: Affine = (1, 0, 0, 1, round(x), round(y))
            bounds = Box(ink.left + round(x), ink.top + round(y), ink.width, ink.height)
        else:
            matrix = (xx / scale, yx / scale, xy / scale, yy / scale, x, y)
            bounds = Box.around(ink.grown(1).corners @ self._linear / scale + (x, y)).grown(1)
        self.strokes.append(Lettering(bounds, self.alpha, self.clip, block, colour, scale, matrix))

    def _bounds(self, box: Box) -> Box:
        xx, yx, xy, yy, x0, y0 = self.matrix
        if yx or xy or xx < 0 or yy < 0:
            return Box.around(self._to_device(box.corners))
        return Box(x0 + xx * box.left, y0 + yy * box.top, xx * box.width, yy * box.height)

    def _to_device(self, points: Any) -> np.ndarray:
        return np.dot(points, self._linear) + self._shift
