"""The views of the lift scene for three measured inputs, each in its place."""

from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views import Formula, InputSpace, Term, View
from xorjax.views.by_scene.lift.cast import TOP, corners_of, is_poster
from xorjax.views.by_scene.lift.examples import Example, measured_example
from xorjax.views.by_scene.lift.insets import LineInset
from xorjax.views.by_scene.lift.rising_points import RisingPoints
from xorjax.views.by_scene.lift.working import number
from xorjax.views.parts.notation import input_name, symbol
from xorjax.views.planes.input_space import BARE
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.views.spaces.measured_data import in_space
from xorjax.views.text.corners import ClassKey, Definition, PlaneEquation
from xorjax.words.text import Math, plain

EQUALS = Math("thick = thick", " = ")
NAME_SIZE = 48  # design pixels


class HeightName(Definition):
    """The third input's symbol and its column's name, under the word "height".

    Args:
        clock: Holds the run.
        box: Its size and its place from the frame's centre, in design pixels.
    """

    def __init__(self, clock: Clock, box: Box) -> None:
        super().__init__(clock, box)
        _, *column = input_name(self.data, 2)
        self.right_side: Any = (EQUALS, plain(tuple(column)).strip()) if column else ("",)
        width = self.pen.measure([symbol("x", 3), self.right_side], NAME_SIZE)
        self.size = int(np.clip(NAME_SIZE * self.box.width / width - 1, SMALLEST, NAME_SIZE))


class MeasuredCast:
    """The flat picture fills the frame, and then the space does, with the rest in its corners.

    Args:
        stage: The scene.
        line: The run of a model on the first two inputs.
    """

    def __init__(self, stage: Storyboard, line: Run) -> None:
        chosen = stage.recipe.output.panels
        if chosen and "space" not in chosen:
            raise InputError("--panels: with three inputs, the lift scene needs the panel space")

        def place(box: Box, name: str = "space") -> Box:
            return stage.in_place_of(box, name=name)

        self.clock = Clock(stage.run)
        self.is_poster = is_poster(stage)
        framed = in_space(stage.run.data)
        room = corners_of(stage, has_table=False, in_space=framed)
        example = measured_example(stage.run.data)
        self.space = RisingPoints(self.clock, example, place(room.picture), **TOP._asdict(), lift=0, plane=0, misses=0)
        self.space.labelled = not self.is_poster
        self.definition = HeightName(self.clock, place(room.definition))
        is_under = room.working.left == room.definition.left
        self.reading = self._reading(example, place(room.working.inset(left=self.definition.indent if is_under else 0)))
        self.key = ClassKey(self.clock, place(room.key), framed, misses=0)
        self.equation = PlaneEquation(self.clock, place(room.equation, "equation"))

        line_clock = Clock(line)
        whole = place(stage.body, "plane")
        square = InputSpace(line_clock, whole)  # what lies on the floor
        self.flat = ResizingPlane(line_clock, whole, key_width=square.key.width, **BARE)
        self.square_axes = self.flat.axes_of(square)
        if not stage.is_left_out(whole):
            self.space.lie_on(square)
        trained = Clock(line)
        trained.step = line.steps
        self.inset = LineInset(trained, place(room.inset, "plane"))

    @property
    def around_space(self) -> list[View]:
        """The words that come with the space."""
        return [] if self.is_poster else [self.definition, self.key]

    def _reading(self, example: Example, box: Box) -> Formula:
        """The third input of `example`, as in "= 5.1"."""
        is_exact = np.isclose(example.height, self.space.data.x[example.row, 2], rtol=1e-7, atol=0)
        sign = Math("=") if is_exact else Math("approx", "≈")
        value = Term(number(example.height), self.space.theme.accent)
        return Formula([[Term(sign), value]], box, size=self.definition.size, align=0)
