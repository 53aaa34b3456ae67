"""The views of the lift scene, each in its place."""

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry import corners
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Orbit
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.look import current_look
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, InputSpace, Table, View
from xorjax.views.by_scene.lift.examples import clearest_example, every_row
from xorjax.views.by_scene.lift.insets import FramedInset
from xorjax.views.by_scene.lift.rising_space import RisingSpace
from xorjax.views.by_scene.lift.working import Working
from xorjax.views.parts.key import Key
from xorjax.views.planes.input_space import BARE, UNCOLOURED
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.views.text.corners import ClassKey, Definition, PlaneEquation

TOP = Orbit(azimuth=0, elevation=90)


def is_poster(stage: Storyboard) -> bool:
    """Whether `stage` shows just the space, with not a word on it."""
    return stage.recipe.is_picture and stage.recipe.output.panels == ("space",)


def corners_of(stage: Storyboard, *, has_table: bool, in_space: Dataset | None = None) -> corners.Corners:
    """Where everything stands in the frame of `stage`, with room for a table if it `has_table` that is wanted.

    `in_space` is as for `Key.of`.
    """
    width = corners.key_width(stage.body, is_square=stage.square)
    key_height = Key.of([stage.run], Pen(current_look().theme), stage.words, width, in_space=in_space).height
    if is_poster(stage):
        return corners.in_landscape(stage.body, key_height)._replace(picture=stage.body, indent=0)
    chosen = stage.recipe.output.panels
    has_table = has_table and (not chosen or "table" in chosen)
    if stage.landscape:
        return corners.in_landscape(stage.body, key_height)
    if stage.square:
        return corners.in_square(stage.body, key_height, has_table=has_table)
    return corners.in_portrait(stage.body, key_height, has_table=has_table)


class Cast:
    """The space fills the frame, with the rest in its corners. If `--panels` leaves it out, the rest share the frame.

    Args:
        stage: The scene.
        line: The run of a model without the third feature.
    """

    def __init__(self, stage: Storyboard, line: Run) -> None:
        self.stage = stage
        self.clock = Clock(stage.run)
        self.table_slot = Table.slot(self.clock, corners.TABLE_WIDTH)
        self.is_poster = is_poster(stage)
        room = corners_of(stage, has_table=bool(self.table_slot))
        self._build_space(room)
        self.has_space = not stage.is_left_out(self.space.place)
        self.equation: Equation | PlaneEquation
        if self.has_space:
            boxes = self._around_space(room)
            self.equation = PlaneEquation(self.clock, boxes["equation"])
        else:
            equation = Equation.slot(stage.run.model, stage.body.width)
            boxes = stage.layout_around(InputSpace.SLOT, beside=[self.table_slot], under=[equation])
            self.equation = Equation(self.clock, boxes["equation"], align=0.5)
        square = InputSpace(self.clock, boxes["plane"])  # what lies on the sheet
        self.flat = ResizingPlane(Clock(line), boxes["plane"], key_width=square.key.width, **BARE)
        self.plane = ResizingPlane(self.clock, boxes["plane"], key_width=square.key.width, **BARE)
        self.square_axes = self.plane.axes_of(square)
        self.tables = [Table(self.clock, boxes["table"], features=0)] if self.table_slot else []
        self.has_both_pictures = self.has_space and not stage.is_left_out(boxes["plane"])
        self.inset = FramedInset(self.clock, room.inset)
        if self.has_both_pictures:
            self.space.lie_on(square)
            self.plane.set_axes(self.square_axes)
        is_crowded = self.has_both_pictures or (self.has_space and not stage.is_left_out(boxes["equation"]))
        self.table_gives_way = bool(self.tables) and is_crowded  # the equation and the inset need its room

    @property
    def around_space(self) -> list[View]:
        """The words that come and go with the space."""
        return [] if self.is_poster else [self.definition, self.key]

    @property
    def last_extent(self) -> np.ndarray:
        """How much of the input plane the scene ends on."""
        return self.stage.run.data.extent if self.stage.is_left_out(self.plane.place) else self.plane.whole_axes.extent

    def _build_space(self, room: corners.Corners) -> None:
        """The views that make up the panel `space`."""

        def place(box: Box) -> Box:
            return self.stage.in_place_of(box, name="space")

        run = self.stage.run
        examples = every_row(run) if self.table_slot else [clearest_example(run)]
        flat = {**TOP._asdict(), "lift": 0, "upright": 0, "plane": 0, "cut": 0, **UNCOLOURED}
        self.space = RisingSpace(self.clock, examples, place(room.picture), indent=room.indent, **flat)
        if self.is_poster:
            self.space.set(labelled=False, shadow=1)
        self.definition = Definition(self.clock, place(room.definition))
        self.key = ClassKey(self.clock, place(room.key), misses=0)
        is_under = room.working.left == room.definition.left
        box = place(room.working.inset(left=self.definition.indent if is_under else 0))
        self.workings = [Working(self.space.feature, example, box, size=self.definition.size) for example in examples]
        for working in self.workings:
            working.shown[-2:] = 0  # the result and its sign wait for the numbers

    def _around_space(self, room: corners.Corners) -> dict[str, Box]:
        """The other panels' boxes. With no table beside it, the flat picture has all the frame."""
        stage = self.stage
        picture = room.picture.overlap(stage.body)
        beside_table = picture.inset(left=room.indent)
        boxes = {
            "plane": beside_table if self.table_slot else stage.body,
            "equation": room.equation,
            "table": room.table,
        }
        return {name: stage.in_place_of(box, name=name) for name, box in boxes.items()}

    def height_into_equation(self) -> list[tuple[Anchor, Anchor]]:
        """The journey of the third feature's symbol into the plane's equation, if that has one."""
        if isinstance(self.equation, PlaneEquation):
            return [(self.definition.symbol(), self.equation.height_term())]
        return []
