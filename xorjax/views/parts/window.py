"""More detail for a magnified view: the part of a plot that is in the frame, and where to sample it."""

import math
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.views.parts.axes import Axes

LINE_REACH = 3  # design pixels from which a line outside the frame still shows in it
MOST_FINENESS = 32


def magnification(pen: Pen) -> float:
    """How many times its natural size `pen` draws, whether the view has grown or the camera has pushed in."""
    return round(pen.scale / pen.density, 6)  # moving a view leaves rounding errors in its size


def is_close_up(pen: Pen) -> bool:
    """Whether `pen` draws a view larger than its natural size."""
    return magnification(pen) > 1


def fineness(pen: Pen) -> int:
    """How many times its usual points a curve needs with `pen`: a power of two, so that it seldom changes."""
    if not is_close_up(pen):
        return 1
    return min(2 ** math.ceil(math.log2(magnification(pen))), MOST_FINENESS)


def largest_share(pen: Pen, plot: Box) -> float:
    """The most of `plot` that a window can cover with `pen`. Unlike what it does cover, this is steady in a pan."""
    if pen.screen is None:
        return 1
    frame = pen.screen.grown(LINE_REACH * pen.scale)
    return min(frame.width / (plot.width * pen.scale), 1) * min(frame.height / (plot.height * pen.scale), 1)


def extent_on_screen(pen: Pen, axes: Axes) -> np.ndarray:
    """The (low, high) across and up of the part of `axes` whose lines may show in the frame of `pen`."""
    seen = pen.on_screen(axes.box).grown(LINE_REACH)
    return axes.inverse([(seen.left, seen.bottom), (seen.right, seen.top)]).T


class Window(NamedTuple):
    """Some of the points of a square lattice over a plot.

    The lattice belongs to the plot, so panning changes which points are sampled but moves none of them. Were they
    to slide with the frame, the picture would shimmer.

    Args:
        divisions: How many steps the lattice takes along a side of the whole plot.
        columns: Those in the window, from the left.
        rows: Those in the window, from the bottom.
    """

    divisions: int
    columns: range
    rows: range

    @classmethod
    def on_screen(cls, pen: Pen, plot: Box, cells: int, most_cells: float) -> "Window":
        """The window that covers what is in the frame, with samples as close on the device as at natural size.

        Args:
            pen: Knows the frame and the magnification.
            plot: A square, in design pixels.
            cells: The samples along its side at natural size.
            most_cells: The side of the largest square of samples that is affordable. Past it, they spread out.
        """
        as_at_natural_size = (cells - 1) * magnification(pen)
        affordable = most_cells / math.sqrt(largest_share(pen, plot))
        divisions = int(round(min(as_at_natural_size, affordable), 3))

        def covering(start: float, end: float) -> range:
            first = math.floor((start - LINE_REACH) / plot.width * divisions)
            last = math.ceil((end + LINE_REACH) / plot.width * divisions)
            first = min(max(first, 0), divisions - 1)
            last = min(max(last, first + 1), divisions)
            return range(first, last + 1)

        seen = pen.on_screen(plot)
        columns = covering(seen.left - plot.left, seen.right - plot.left)
        rows = covering(plot.bottom - seen.bottom, plot.bottom - seen.top)
        return cls(divisions, columns, rows)

    @classmethod
    def around(cls, part: np.ndarray, whole: np.ndarray, divisions: int) -> "Window":
        """The least window that covers a rectangle, which may reach beyond the plot: the lattice goes on there.

        Args:
            part: The rectangle's lowest and highest coordinates, across and up.
            whole: Those of the plot.
            divisions: How many steps the lattice takes along a side of the plot.
        """
        steps = (part - whole[:, :1]) / np.ptp(whole, axis=1, keepdims=True) * divisions
        columns, rows = (range(math.floor(low), max(math.ceil(high), math.floor(low) + 1) + 1) for low, high in steps)
        return cls(divisions, columns, rows)

    def finer(self, divisions: float, most_cells: float) -> "Window":
        """The same part of the plot, with each step cut into equal parts.

        Args:
            divisions: The fewest steps wanted along a side of the whole plot.
            most_cells: The side of the largest square of samples that is affordable.
        """
        wanted = math.ceil(divisions / self.divisions)
        affordable = int(most_cells / math.sqrt((len(self.columns) - 1) * (len(self.rows) - 1)))
        parts = max(min(wanted, affordable), 1)
        columns, rows = (range(parts * steps[0], parts * steps[-1] + 1) for steps in (self.columns, self.rows))
        return Window(parts * self.divisions, columns, rows)

    def extent(self, whole: np.ndarray) -> np.ndarray:
        """Its lowest and highest coordinates, across and up, where those of the plot are `whole`."""
        return self._at(np.array([(steps[0], steps[-1]) for steps in (self.columns, self.rows)]), *whole.T[..., None])

    def grid(self, whole: np.ndarray) -> np.ndarray:
        """Its points, (rows, columns, 2) with row 0 at the bottom, where the plot's extent is `whole`."""
        coordinates = [self._at(np.array(steps), *span) for steps, span in zip((self.columns, self.rows), whole)]
        return np.stack(np.meshgrid(*coordinates), -1)

    def box(self, plot: Box) -> Box:
        """Where it lies in `plot`, in design pixels."""
        step = plot.width / self.divisions
        left = plot.left + step * self.columns[0]
        top = plot.bottom - step * self.rows[-1]
        return Box(left, top, step * (len(self.columns) - 1), step * (len(self.rows) - 1))

    def _at(self, steps: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """The coordinates of so many `steps` along an axis of the plot, which runs from `low` to `high`."""
        return low + (high - low) * steps / self.divisions
