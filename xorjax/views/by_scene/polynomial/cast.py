"""The views of the polynomial scene, laid out for each of its shots."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from manim import Animation

from xorjax.data.dataset import Dataset
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.recipe.theme import Colour
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.polynomial.input_pyramid import InputPyramid
from xorjax.views.by_scene.polynomial.pyramids import DegreePyramid, Pyramid, columns
from xorjax.views.charts.bars import Bars
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.panels.insets import InsetPlane, inset_boxes
from xorjax.views.panels.side_by_side import side_by_side
from xorjax.views.planes.input_space import BARE
from xorjax.views.planes.scored_planes import Heading, SamplePlane, ScoredPlane
from xorjax.words.text import whole

PLANE = Slot("runs", 1200, 760)
SMALL_PLANE = Slot("runs", 520, 480, square=True, extra=True)
SMALL_PYRAMID = Slot("columns", 470, 340, extra=True)
INSETS = Slot("insets", 470, 400, extra=True)
INSET = Slot("insets", 470, 340, extra=True)
CHART = Slot("loss", 470, 420, extra=True)


class Degrees:
    """The views of polynomials of several degrees on the same points.

    Args:
        board: The scene that they are for.
        runs: By their degrees, which rise.
    """

    def __init__(self, board: Storyboard, runs: Mapping[int, Run]) -> None:
        label = board.words.label
        theme = board.look.theme
        names = [label("degree", degree=degree, columns=columns(2, degree)) for degree in runs]
        self.four = side_by_side(board, list(runs.values()), names, measure="test_percent")
        self.four.panels.set(field=1, boundary=1, misses=1)
        self.clock = clock = self.four.clock
        # A term has the colour of the first model that has it.
        first_models = np.searchsorted(list(runs), range(1, max(runs) + 1))
        self.colours = [theme.muted, *map(theme.unit, first_models)]
        self.headings = {degree: Heading(label("just_degree", degree=degree), self.colours[degree]) for degree in runs}

        alone = board.layout_around(PLANE)
        self.opening = ScoredPlane(clock, alone["runs"], run=0, **BARE)
        room = board.layout(SMALL_PLANE, Pyramid.SLOT)
        if board.is_left_out(room["columns"]):
            room |= alone
        self.small_plane = ScoredPlane(clock, room["runs"], run=0, **BARE)
        self.pyramid = DegreePyramid(self.colours, room["columns"], rows=2)

        room = board.layout_around(PLANE, beside=[SMALL_PYRAMID, INSETS])
        self.small_pyramid = DegreePyramid(self.colours, room["columns"], rows=2)
        self.planes = {
            degree: ScoredPlane(clock, room["runs"], self.headings[degree], run=run, **BARE)
            for degree, run in runs.items()
        }
        self.insets = {}  # for all but the last, each as its training ended
        for (degree, run), box in zip(runs.items(), inset_boxes(board, room["insets"], len(runs) - 1)):
            self.insets[degree] = InsetPlane(Clock(run).set_value(run.steps), self.headings[degree], box, filled=0)
        # Each plane shrinks over all that come after it.
        for layer, view in enumerate([*self.planes.values(), self.small_pyramid, *self.insets.values()]):
            view.set_z_index(-layer)


class Sample:
    """The views of two polynomials on a small sample. The second is the subject.

    Args:
        board: The scene that they are for.
        runs: Those two.
        headings: One for each.
        crowd: The points that the sample was drawn from.
    """

    def __init__(self, board: Storyboard, runs: Sequence[Run], headings: Sequence[Heading], crowd: Dataset) -> None:
        self.clock = clock = Clock(*runs)
        room = board.layout_around(PLANE, beside=[INSET, CHART])
        self.inset = InsetPlane(clock, headings[0], room["insets"], run=0, field=0, boundary=0)
        self.plane = SamplePlane(clock, crowd, room["runs"], heading=headings[1], run=1, **BARE)
        self.plane.set(thinned=0, returned=0, tested=0)
        colours = [heading.colour for heading in headings]
        self.chart = LossChart(clock, room["loss"], measure="test_percent", colours=colours)
        self.views = (self.plane, self.inset, self.chart)


class Counts:
    """The views of the number of columns up to degree 2: a pyramid, and bars if `--panels` asks for them.

    Args:
        board: The scene that they are for.
        sizes: Rising numbers of inputs, by the keys of their labels.
        colours: That of the terms of each degree, from 0.
    """

    def __init__(self, board: Storyboard, sizes: Mapping[str, int], colours: Sequence[Colour]) -> None:
        label = board.words.label
        self.sizes = list(sizes.values())
        names = {inputs: label(key, inputs=inputs) for key, inputs in sizes.items()}
        has_bars = Bars.SLOT.name in (board.recipe.output.panels or ())
        room = board.layout(Pyramid.SLOT, Bars.SLOT) if has_bars else board.layout_around(Pyramid.SLOT)
        self.pyramid = InputPyramid(names, colours, room["columns"], rows=self.sizes[0] + 1)
        self.charts = []
        if has_bars:
            counts = [columns(inputs, degree=2) for inputs in self.sizes]
            heights = [math.log(count, counts[-1]) for count in counts]
            texts = [whole(count) for count in counts]
            labels = list(names.values())
            bars = Bars(labels, heights, label("count"), room["bars"], texts=texts, footnote=label("logarithmic"))
            self.charts.append(bars.set(grown=0))

    def reach(self, size: int, run_time: float) -> list[Animation]:
        """A move of `run_time` seconds, on to the size at this index from the one before."""
        moves: list[Animation] = [bars.to(run_time, grown=bars.growing([size])) for bars in self.charts]
        if size:
            rows = self.pyramid.growing(self.sizes[size - 1], self.sizes[size])
            moves.append(self.pyramid.to(run_time, rows=rows, spare=1))
        return moves
