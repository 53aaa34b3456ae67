"""What a model predicts over the plane: its colours and its boundary."""

import math
from functools import cached_property, lru_cache, partial

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.model.model import Model
from xorjax.model.network import TIE
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.shading import Leads, boundary_presence, leads, paint, shades
from xorjax.views.parts.window import Window, extent_on_screen, is_close_up, largest_share, magnification

CELL = 3.4  # device pixels between the field's samples
WIDE_CELL = 1.3  # times that, in a plot that fills its box: it then costs about what a square one does
GRID_WORK = 150_000_000  # grid points times parameters, for each frame
GRID_VALUES = 1_200_000  # grid points times units: past this, they no longer fit in the cache

# Samples along a side.
FEWEST_CELLS = 24
THUMBNAIL_CELLS = 48
ALWAYS_AFFORDABLE_CELLS = 64
MOST_CELLS = 400
OVERVIEW_CELLS = 64  # enough to judge the whole plane by, behind a close-up

TIED_REGION = 0.03  # the share of the plane from which ties count as a region
LONG_POLYNOMIAL = 9  # features

CONTOURS = 4  # on each side of the boundary
ODDS_BETWEEN_CONTOURS = 10  # times those on the one before
SCORE_BETWEEN_CONTOURS = 0.5  # where a score gives no odds
CONTOUR_WIDTH = 1.6  # design pixels
CONTOUR_OPACITY = 0.22
CASING = 2  # times the width of a boundary that lies over points


class Field:
    """A snapshot's scores over the whole plane. Each part is computed once, whichever panels ask for it.

    Args:
        snapshot: The model at one moment.
        cells: How many samples lie along each side of the plane.
        theme: Gives the colours.
    """

    def __init__(self, snapshot: Snapshot, cells: int, theme: Theme) -> None:
        self.snapshot = snapshot
        self.cells = cells
        self.theme = theme
        self.extent = snapshot.model.data.extent

    def outputs(self, snapshot: Snapshot) -> list[np.ndarray]:
        """Every layer's output of any `snapshot` at this field's samples: (units, rows, columns)."""
        return snapshot.on_grid(self.cells)

    @cached_property
    def scores(self) -> np.ndarray:
        """(outputs, rows, columns), with row 0 at the bottom."""
        return self.outputs(self.snapshot)[-1]

    @cached_property
    def leads(self) -> Leads:
        return leads(self.scores)

    @cached_property
    def shades(self) -> np.ndarray:
        """With row 0 at the top, as in an image."""
        return shades(self.leads, self.snapshot.model.loss_function)[::-1]

    @cached_property
    def pixels(self) -> np.ndarray:
        return paint(self.shades, self.theme)

    @cached_property
    def presence(self) -> float:
        """How much of a boundary there is to draw."""
        largest = np.fmax.reduce(self.leads.margin, axis=None, initial=0)
        return boundary_presence(largest)

    @cached_property
    def level(self) -> float:
        """The lead that the boundary follows."""
        # A whole region of ties, as dead ReLUs leave, has no zero to follow. Its edge is steady.
        ties = np.count_nonzero(self.leads.margin < TIE)
        return TIE if ties > TIED_REGION * self.leads.margin.size else 0

    @cached_property
    def boundary(self) -> list[np.ndarray]:
        """Polylines in the data's units."""
        return [line for edge in self.edges for line in edge]

    @cached_property
    def edges(self) -> list[list[np.ndarray]]:
        """For each output, the part of the boundary that runs round its class's region."""
        model = self.snapshot.model
        outputs, rows, columns = self.scores.shape
        if not self.presence:
            return [[] for _ in range(outputs)]
        if model.plain_inputs and not model.hidden and outputs == 1:  # a line: the corners tell it exactly
            corners = self.scores[0, :: rows - 1, :: columns - 1]
            return [zero_lines(corners - self.level, self.extent)]
        # A thumbnail, or a long smooth polynomial, is right without a second look.
        smooth = not model.hidden and len(model.features) >= LONG_POLYNOMIAL
        refined = self.cells > THUMBNAIL_CELLS and not smooth
        edges = []
        for output in range(outputs):
            exact = partial(self._above_level, output) if refined else None
            edges.append(zero_lines(advantage(self.scores, output) - self.level, self.extent, exact))
        return edges

    @cached_property
    def contours(self) -> list[np.ndarray]:
        """Polylines in the data's units, along each of which the model is equally sure."""
        loss = self.snapshot.model.loss_function
        spacing = math.log(ODDS_BETWEEN_CONTOURS) if loss.gives_probability else SCORE_BETWEEN_CONTOURS * loss.aim
        # Each class is traced alone, since a steep boundary can pass between two samples that are both sure.
        by_class = [advantage(self.scores, output) for output in range(len(self.scores))]
        if len(by_class) == 1:
            by_class.append(-by_class[0])
        levels = [spacing * count for count in range(1, CONTOURS + 1)]
        return [line for lead in by_class for level in levels for line in zero_lines(lead - level, self.extent)]

    def _above_level(self, output: int, points: np.ndarray) -> np.ndarray:
        return advantage(self.snapshot.on_plane(points)[-1], output) - self.level

    def draw(self, pen: Pen, axes: Axes) -> None:
        """Paint the colours over `axes` with `pen`."""
        if pen.visible:
            pen.image(self.pixels, self._box(axes), samples=True)

    def _box(self, axes: Axes) -> Box:
        return axes.box

    def draw_contours(self, pen: Pen, axes: Axes) -> None:
        """Draw the contours faintly over `axes` with `pen`."""
        if pen.visible:
            ink = pen.within(axes.box).faded(CONTOUR_OPACITY)
            ink.lines([axes(line) for line in self.contours], self.theme.text, CONTOUR_WIDTH)

    def draw_boundary(self, pen: Pen, axes: Axes, width: float = 5, *, cased: bool = False) -> None:
        """Draw the boundary over `axes` with `pen`, `width` design pixels thick. It is `cased` over dense points."""
        if pen.visible:
            ink = pen.within(axes.box).faded(self.presence)
            lines = [axes(line) for line in self.boundary]
            if cased:
                ink.lines(lines, self.theme.background, CASING * width)
            ink.lines(lines, self.theme.text, width)


class WindowField(Field):
    """A field over any rectangle of the plane, which may reach beyond the data's own square.

    Args:
        snapshot: The model at one moment.
        window: Where to sample.
        theme: Gives the colours.
    """

    def __init__(self, snapshot: Snapshot, window: Window, theme: Theme) -> None:
        super().__init__(snapshot, window.divisions + 1, theme)
        self.window = window
        self.extent = window.extent(self.extent)

    def outputs(self, snapshot: Snapshot) -> list[np.ndarray]:
        return outputs_in(snapshot, self.window)

    def _box(self, axes: Axes) -> Box:
        return Box.around(axes(self.extent.T))


class CloseUpField(WindowField):
    """A field over just a window of the plane. What must not change with the window comes from the whole.

    Args:
        whole: The field of the whole plane, which may be coarse.
        window: Where to sample.
    """

    def __init__(self, whole: Field, window: Window) -> None:
        super().__init__(whole.snapshot, window, whole.theme)
        self.whole = whole

    @cached_property
    def presence(self) -> float:
        return self.whole.presence

    @cached_property
    def level(self) -> float:
        return self.whole.level


def outputs_in(snapshot: Snapshot, window: Window) -> list[np.ndarray]:
    """Every layer's output of `snapshot` in a `window` of the plane: (units, rows, columns)."""
    outputs = snapshot.forward(_encoded_window(snapshot.model, window))
    return [values.reshape(-1, len(window.rows), len(window.columns)) for values in outputs]


@lru_cache(maxsize=8)
def _encoded_window(model: Model, window: Window) -> np.ndarray:
    return model.encode(model.data.on_slice(window.grid(model.data.extent).reshape(-1, 2)))


def advantage(scores: np.ndarray, index: int) -> np.ndarray:
    """How far the output at `index` is ahead of the rest of `scores`: zero on the edge of its class's region."""
    if len(scores) == 1:
        return scores[0]
    return scores[index] - np.delete(scores, index, axis=0).max(0)


_field = lru_cache(maxsize=128)(Field)
_window_field = lru_cache(maxsize=16)(WindowField)
_close_up_field = lru_cache(maxsize=16)(CloseUpField)


def field_of(snapshot: Snapshot, pen: Pen, side: float) -> Field:
    """The field of the whole plane.

    Args:
        snapshot: The model at one moment.
        pen: Gives the theme and the frame's resolution.
        side: The panel's width in design pixels.
    """
    return _field(snapshot, _natural_cells(snapshot.model, pen, side), pen.theme)


def visible_field(snapshot: Snapshot, pen: Pen, plot: Box) -> Field:
    """The field of a flat plot: of the whole plane at natural size, and of what is in the frame when magnified.

    Args:
        snapshot: The model at one moment.
        pen: Gives the theme, the frame and the magnification.
        plot: The plane's square, in design pixels.
    """
    if not is_close_up(pen):
        return field_of(snapshot, pen, plot.width)
    cells = _natural_cells(snapshot.model, pen, plot.width)
    whole = _field(snapshot, min(cells, OVERVIEW_CELLS), pen.theme)
    return _close_up_field(whole, visible_window(snapshot.model, pen, plot))


def filling_field(snapshot: Snapshot, pen: Pen, axes: Axes) -> Field:
    """As `visible_field`, for a plot of any shape and extent. It reaches a little beyond the plot's edges.

    Args:
        snapshot: The model at one moment.
        pen: Gives the theme, the frame and the magnification.
        axes: The plot.
    """
    model = snapshot.model
    plot = axes.box
    square = model.data.extent
    squares_shown = _area(axes.extent) / _area(square)

    def window(part: np.ndarray, cells: float) -> Window:
        """With as many samples in the whole plot as a square has with `cells` to a side."""
        return Window.around(part, square, math.ceil(round(cells / math.sqrt(squares_shown), 3)))

    cells = _natural_cells(model, pen, math.sqrt(plot.width * plot.height) / WIDE_CELL)
    if not is_close_up(pen):
        return _window_field(snapshot, window(axes.extent, cells), pen.theme)
    whole = _window_field(snapshot, window(axes.extent, min(cells, OVERVIEW_CELLS)), pen.theme)
    affordable = _most_cells(model) / math.sqrt(largest_share(pen, plot))
    return _close_up_field(whole, window(extent_on_screen(pen, axes), min(cells * magnification(pen), affordable)))


def _area(extent: np.ndarray) -> float:
    (left, right), (bottom, top) = extent.tolist()
    return (right - left) * (top - bottom)


def visible_window(model: Model, pen: Pen, plot: Box) -> Window:
    """What `pen` has in the frame of a flat, square `plot`, with as many samples as `model` can afford."""
    return Window.on_screen(pen, plot, _natural_cells(model, pen, plot.width), _most_cells(model))


def field_in(whole: Field, window: Window, side: float) -> Field:
    """A field over just a part of the plane, with as many samples as the model can afford.

    Args:
        whole: The field of the whole plane.
        window: The part, on a lattice that may be coarse.
        side: The whole plane's width in device pixels.
    """
    return _close_up_field(whole, window.finer(side / CELL, _most_cells(whole.snapshot.model)))


def _natural_cells(model: Model, pen: Pen, side: float) -> int:
    cells = min(side * pen.density / CELL, _most_cells(model))
    return int(max(FEWEST_CELLS, cells))


def _most_cells(model: Model) -> float:
    """The side of the largest grid that the model may be run on for each frame."""
    affordable = min(GRID_WORK / model.parameters, GRID_VALUES / sum(model.sizes)) ** 0.5
    return min(max(ALWAYS_AFFORDABLE_CELLS, affordable), MOST_CELLS)
