"""What a view draws with. It works in the view's own design pixels and notes strokes for the camera."""

import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import cairo
import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.lettering import lettering
from xorjax.paint.marks import CIRCLE, Mark, at_scale
from xorjax.paint.strokes import (
    Affine,
    ByIdentity,
    Facets,
    Path,
    Picture,
    Stamps,
    Stroke,
    affine,
    bounds_under,
    scale_of,
)
from xorjax.paint.typeset import Typeset, fitted, typeset
from xorjax.recipe.theme import Colour, Theme
from xorjax.words.text import Math, Text, plain

Writing = str | Math | Text
LABEL = 26  # the usual size of text, in design pixels
INVISIBLE = 0.004  # an opacity of about one level in 255
THINNEST = 0.8  # device pixels, for a line
HEAD_LENGTH = 4.5  # of an arrow, in widths of its shaft
HEAD_SPREAD = 0.45  # to each side, as a share of that length
FEW_MARKS = 60  # up to this many are quicker to stamp again than to keep on a layer
LARGEST_LAYER = 4096  # device pixels on a side
OVERHANG = 16  # design pixels by which a stroke may reach out of the part that it belongs to


def as_text(writing: Writing) -> Text:
    """`writing` as a tuple of spans, even if it has only one."""
    return writing if isinstance(writing, tuple) else (writing,)


def _from_the_left(pieces: list[Typeset]) -> list[Typeset]:
    """A label that runs right to left has its number on its left. The digits keep their order."""
    if not pieces[0].right_to_left:
        return pieces
    label = list(itertools.takewhile(lambda piece: piece.right_to_left or plain(piece.text).isspace(), pieces))
    return pieces[len(label) :] + label[::-1]


class Pen:
    """Notes what a view draws in `strokes`. Its methods take design pixels, with y downwards.

    The pens that `faded`, `zoomed` and `within` give add to the same list.

    Args:
        theme: Gives text its font and its usual colour.
        matrix: From the view's design pixels to the device's.
        alpha: The opacity of all that it draws.
        density: Device pixels per design pixel, for a view at its natural size.
        screen: The frame, in device pixels.
    """

    def __init__(
        self,
        theme: Theme,
        matrix: Affine = (1, 0, 0, 1, 0, 0),
        alpha: float = 1,
        density: float = 1,
        screen: Box | None = None,
    ) -> None:
        xx, yx, xy, yy, x0, y0 = matrix
        self.theme = theme
        self.matrix = matrix
        self.alpha = alpha
        self.density = density
        self.scale = scale_of(matrix)  # as `density`, but at the view's present size
        self.screen = screen
        self.strokes: list[Stroke] = []
        self.clip: Box | None = None  # in device pixels
        self._linear = np.array([[xx, yx], [xy, yy]], float)
        self._shift = np.array([x0, y0])

    @property
    def visible(self) -> bool:
        """Whether what it draws would show at all."""
        return self.alpha > INVISIBLE

    def faded(self, alpha: float) -> "Pen":
        """A pen with `alpha` times this one's opacity, and never more."""
        if alpha >= 1:
            return self
        pen = self._copy()
        pen.alpha *= float(alpha)
        return pen

    def zoomed(self, factor: float, fixed: tuple[float, float], to: tuple[float, float]) -> "Pen":
        """A pen that draws `factor` times as large, with the point `fixed` landing on `to`."""
        zoom = cairo.Matrix(factor, 0, 0, factor, to[0] - factor * fixed[0], to[1] - factor * fixed[1])
        pen = Pen(self.theme, affine(zoom.multiply(cairo.Matrix(*self.matrix))), self.alpha, self.density, self.screen)
        pen.strokes = self.strokes
        pen.clip = self.clip
        return pen

    def within(self, box: Box) -> "Pen":
        """A pen whose strokes are cut off at the edges of `box`."""
        bounds = self.bounds_of(box)
        left = round(bounds.left)
        top = round(bounds.top)
        pen = self._copy()
        pen.clip = Box(left, top, round(bounds.right) - left, round(bounds.bottom) - top)
        return pen

    def on_screen(self, box: Box) -> Box:
        """The part of `box` that lies in the frame. It has no width or no height if there is none."""
        if self.screen is None:
            return box
        inverse = cairo.Matrix(*self.matrix)
        inverse.invert()
        seen = bounds_under(affine(inverse), self.screen)
        if seen.left <= box.left and seen.top <= box.top and seen.right >= box.right and seen.bottom >= box.bottom:
            return box
        return box.overlap(seen)

    def aside(self, looking_at: Box | None = None) -> "Pen":
        """A pen with a list of strokes of its own. Given a box that it is `looking_at`, views may skip the rest."""
        pen = self._copy()
        pen.strokes = []
        if looking_at:
            area = self.bounds_of(looking_at)
            pen.screen = area.overlap(self.screen) if self.screen else area
        return pen

    def holds(self, box: Box, stroke: Stroke) -> bool:
        """Whether `stroke` belongs to what lies in `box`: it is centred there, and hardly reaches out of it."""
        area = self.bounds_of(box)
        ink = stroke.bounds.overlap(stroke.clip) if stroke.clip else stroke.bounds
        slack = 2 * OVERHANG * self.scale
        is_centred = area.left <= ink.x <= area.right and area.top <= ink.y <= area.bottom
        return is_centred and ink.width <= area.width + slack and ink.height <= area.height + slack

    def cached(
        self, memory: dict[Hashable, Any], key: Hashable, draw: Callable[["Pen"], object], *, state: object = None
    ) -> None:
        """Draw something, or reuse its strokes if neither it nor the pen has changed since the last time.

        Args:
            memory: A dictionary that the view keeps from frame to frame.
            key: The name of this drawing in it.
            draw: Draws with the pen that it is given.
            state: Everything that `draw` reads and that can change.
        """
        setting = (state, self.matrix, self.alpha, self.clip, self.screen)
        known_setting, strokes = memory.get(key, (None, None))
        if known_setting != setting:
            pen = self.aside()
            draw(pen)
            strokes = pen.strokes
            memory[key] = (setting, strokes)
        self.strokes += strokes

    def lines(
        self,
        lines: Sequence[Any],
        colour: Colour,
        width: float | None = 2,
        dash: Sequence[float] = (),
        closed: bool = False,
    ) -> None:
        """Draw polylines as one stroke, so that they do not darken where they meet.

        Args:
            lines: Each a sequence of (x, y).
            colour: Red, green and blue, from 0 to 1.
            width: That of the line, or None to fill the shapes.
            dash: The lengths of dashes and gaps, in turn.
            closed: Whether each line returns to its start.
        """
        if not self.visible:
            return
        lines = [line for line in lines if len(line) > 1]
        if not lines:
            return
        if width is not None:
            width = max(float(width) * self.scale, THINNEST)
        points = self._to_device(lines[0] if len(lines) == 1 else np.concatenate(lines))
        bounds = Box.around(points).grown((width or 0) / 2 + 1)
        sizes = tuple(map(len, lines))
        dashes = tuple([length * self.scale for length in dash])
        self.strokes.append(Path(bounds, self.alpha, self.clip, points.tobytes(), sizes, colour, width, dashes, closed))

    def line(
        self, points: Any, colour: Colour, width: float = 2, dash: Sequence[float] = (), closed: bool = False
    ) -> None:
        """Draw one polyline through `points`, with `colour`, `width`, `dash` and `closed` as for `lines`."""
        self.lines([points], colour, width, dash, closed)

    def fill(self, points: Any, colour: Colour) -> None:
        """Fill the polygon whose corners are `points` with `colour`."""
        self.lines([points], colour, width=None, closed=True)

    def facets(self, polygons: Sequence[np.ndarray], colours: np.ndarray, edge: Colour, width: float) -> None:
        """Fill and outline polygons as one stroke, each over those before it.

        Args:
            polygons: Each is (corners, 2).
            colours: (polygons, 3), as RGB from 0 to 1.
            edge: The outlines' colour.
            width: Theirs.
        """
        if not self.visible or not polygons:
            return
        corners = self._to_device(np.concatenate(polygons))
        width = max(width * self.scale, THINNEST)
        bounds = Box.around(corners).grown(width / 2 + 1)
        sizes = tuple(map(len, polygons))
        packed = np.asarray(colours, float).tobytes()
        self.strokes.append(Facets(bounds, self.alpha, self.clip, corners.tobytes(), sizes, packed, edge, width))

    def arrow(self, start: Any, end: Any, colour: Colour, width: float = 4) -> None:
        """Draw an arrow in `colour` from `start` to `end`, with a shaft of this `width`."""
        tip = np.asarray(end, float)
        reach = np.subtract(end, start)
        length = math.hypot(*reach)
        if length < 1:
            return
        head = reach / length * min(HEAD_LENGTH * width, length)
        side = HEAD_SPREAD * np.array([-head[1], head[0]])
        self.line([start, tip - 0.9 * head], colour, width)  # it ends inside the head, so that no seam shows
        self.fill([tip, tip - head + side, tip - head - side], colour)

    def image(
        self, pixels: np.ndarray, box: Box, *, samples: bool = False, opaque: bool = True, smooth: bool = True
    ) -> None:
        """Stretch a picture over a box.

        Args:
            pixels: (rows, columns) of packed, premultiplied RGBA. A changed picture must be a new array.
            box: Where it goes.
            samples: Whether the outer pixels are centred on the box's edges, as samples of a field are.
            opaque: Whether to ignore the pixels' alpha.
            smooth: Whether to blend between pixels, or else show them as squares.
        """
        if not self.visible:
            return
        rows, columns = pixels.shape
        trim = 0.5 if samples else 0.0
        across = box.width / (columns - 2 * trim)
        down = box.height / (rows - 2 * trim)
        place = cairo.Matrix(across, 0, 0, down, box.left - trim * across, box.top - trim * down)
        matrix = affine(place.multiply(cairo.Matrix(*self.matrix)))
        bounds = self.bounds_of(box).grown(1)
        self.strokes.append(Picture(bounds, self.alpha, self.clip, ByIdentity(pixels), matrix, trim, opaque, smooth))

    def marks(
        self, points: Any, marks: Sequence[Mark], which: Any = 0, alphas: Any = 1, *, lasting: bool = False
    ) -> None:
        """Stamp a mark at each point, in order.

        Args:
            points: A sequence of (x, y). Those that are not finite are left out.
            marks: The marks to choose from.
            which: An index into `marks`: one for all the points, or one for each.
            alphas: Likewise, their opacity.
            lasting: Whether they are drawn through `cached` frame after frame, and so are worth a layer.
        """
        if not self.visible or not len(points):
            return
        rows = np.empty((len(points), 4))
        rows[:, :2] = self._to_device(points)
        rows[:, 2] = which
        rows[:, 3] = alphas
        showing = (rows[:, 3] > INVISIBLE) & np.isfinite(rows[:, 0] + rows[:, 1])
        rows = rows[showing]
        if not len(rows):
            return
        scaled, reach = at_scale(tuple(marks), self.scale)
        bounds = Box.around(rows[:, :2]).grown(reach + 2)
        layered = lasting and len(rows) > FEW_MARKS and max(bounds.width, bounds.height) < LARGEST_LAYER
        self.strokes.append(Stamps(bounds, self.alpha, self.clip, rows.tobytes(), scaled, layered))

    def dot(self, point: Any, radius: float, colour: Colour, edge: Colour | None = None, edge_width: float = 2) -> None:
        """Draw a disc of `radius` and `colour` at `point`. An `edge` colour gives it a rim of `edge_width`."""
        self.marks([point], [Mark(CIRCLE, radius, colour, edge or colour, edge_width if edge else 0)])

    def measure(self, writing: Writing | list[Writing], size: float = LABEL, weight: int = 400) -> float:
        """The width that `text` would give `writing` on one line, at this `size` and `weight`."""
        pieces = writing if isinstance(writing, list) else [writing]
        return sum(typeset(as_text(piece), size, weight, self.theme.font).width for piece in pieces)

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
        folds: bool = False,
        wrap: float = math.inf,
    ) -> Box:
        """Write words or maths, and return the box that they take.

        Args:
            writing: A list is set piece by piece, so a number given as its digits costs no typesetting when it
                changes. It is neither fitted nor wrapped.
            x: Where it stands, across.
            y: Where it stands, down.
            size: That of the type.
            colour: By default, the theme's for text.
            align: The part of it that lies at `x`, from 0 for its left to 1 for its right.
            valign: The part that lies at `y`, from 0 for the top of its capitals to 1 for its last baseline.
            weight: 400 is regular, and 700 bold.
            fit: A width to keep it within, on one line: it is made smaller, and then cut short.
            folds: Whether there is room for a second line, before it is cut short.
            wrap: A width beyond which it is broken into lines.
        """
        font = self.theme.font
        if isinstance(writing, list):
            blocks = _from_the_left([typeset(as_text(piece), size, weight, font) for piece in writing])
        elif fit is None:
            lines_align = align if wrap < math.inf else 0  # one line is set once, however it is aligned
            blocks = [typeset(as_text(writing), size, weight, font, wrap, lines_align)]
        else:
            blocks = [fitted(as_text(writing), size, weight, font, fit, folds=folds)]
        width = sum([block.width for block in blocks])
        height = max([block.height for block in blocks])
        box = Box(float(x - align * width), float(y - valign * height), width, height)  # NumPy's numbers are slow
        if self.visible:
            left = box.left
            for block in blocks:
                self._letter(block, left, box.top, colour or self.theme.text)
                left += block.width
        return box

    def _letter(self, block: Typeset, left: float, top: float, colour: Colour) -> None:
        if stroke := lettering(
            block, (left, top), colour, self.matrix, self.alpha, self.clip, self.density, self.screen
        ):
            self.strokes.append(stroke)

    def _copy(self) -> "Pen":
        pen = object.__new__(Pen)  # several times faster than copy.copy, and views make many a frame
        vars(pen).update(vars(self))
        return pen

    def bounds_of(self, box: Box) -> Box:
        """The upright box around `box`, in device pixels."""
        return bounds_under(self.matrix, box)

    def _to_device(self, points: Any) -> np.ndarray:
        return np.dot(points, self._linear) + self._shift
