"""The base of every view: a mobject that paints itself."""

import itertools
import secrets
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Self

import numpy as np
from manim import Mobject, RendererType, VMobject, config

from xorjax.errors import InputError, unknown
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Affine
from xorjax.recipe.theme import build_theme, read_theme
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Attribute, Number
from xorjax.stage.look import current_look
from xorjax.stage.part import Part
from xorjax.stage.tween import Tween

PIXELS_PER_UNIT = 135  # design pixels in one of Manim's units, of which a frame's short side has 8
OVER_PANELS = 1  # the least z_index of what lies over a scene's pictures, such as a pointer or the title
FLIP_Y = (1, -1)  # design pixels run downwards, and Manim's units upwards
# Where the corners are among the points of the outline's four curves.
TOP_LEFT = 0
TOP_RIGHT = 3
BOTTOM_LEFT = 11
_MANIM_ATTRIBUTES = frozenset(vars(VMobject()))
_revisions = itertools.count()


class _Completing(type):
    """Completes a view after its own constructor has run."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        return super().__call__(*arguments, **keywords)._completed()


class View(VMobject, metaclass=_Completing):
    """A mobject that draws with a pen inside `self.box`, and is drawn again whenever one of its attributes is set.

    Its points are the outline of that box and its fill opacity is its opacity, so Manim moves, scales, fades and
    groups it like any other mobject.

        class Halo(View):
            glow = Share(1, "how bright it is")

            def draw(self, pen):
                pen.faded(self.glow).dot((self.box.x, self.box.y), 80, self.theme.accent)

        scene.play(Halo(glow=0).animate.set(glow=1))

    Args:
        box: Its size and its place from the frame's centre, in pixels of a 1080p frame.
        theme: `dark`, `light` or a theme file, in place of the scene's own.
        **attributes: First values of the attributes that it declares, or its `opacity`.
    """

    SIZE: ClassVar[tuple[float, float]] = (800, 720)
    declared: ClassVar[dict[str, Attribute[Any]]] = {}  # by name, with those of its bases
    _mutable: ClassVar[list[Attribute[Any]]] = []  # those of them that can change in place
    is_picture: ClassVar[bool] = True  # and so may be carried across a lecture's cuts, as words are not
    revision: int  # changes whenever an attribute is set
    trimmings = 1.0  # how strongly all that lies outside its main area shows
    breadth = 1.0  # the share of its main area's width that shows, about the middle
    withheld: tuple[Part, ...] = ()  # parts that are not drawn, since they have yet to fly in

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls.declared = {name: member for name, member in members.items() if isinstance(member, Attribute)}
        cls._mutable = [attribute for attribute in cls.declared.values() if not isinstance(attribute, Number)]

    def __init__(self, box: Box | None = None, *, theme: Any = None, **attributes: Any) -> None:
        if config.renderer != RendererType.CAIRO:
            raise InputError("xorjax's views are painted with Cairo; leave out --renderer opengl")
        super().__init__(fill_opacity=1, stroke_width=0)
        look = current_look()
        self.theme = look.theme if theme is None else build_theme(read_theme(theme))
        self.words = look.words
        self.place = box or Box.centred(0, 0, *self.SIZE)
        self.box = Box(0, 0, self.place.width, self.place.height)
        self.pen = Pen(self.theme)  # for measuring text ahead of drawing
        self._set_corners(self.place.corners)
        # Manim's cache cannot see all that a view shows, so no two views may look alike to it.
        self._never_cached = secrets.token_hex()
        self.add_updater(_may_change)
        self.set(**attributes)

    def draw_still(self, pen: Pen) -> None:
        """Draw with `pen` what lies underneath and depends only on the view's own attributes, such as axes."""

    def draw(self, pen: Pen) -> None:
        """Draw all the rest with `pen`."""

    def watched(self) -> Hashable:
        """Whatever `draw` reads besides the view's own attributes. It is drawn again when this changes."""
        return None

    def set(self, **attributes: Any) -> Self:
        """Check and set several `attributes`. `view.animate.set(field=1)` blends them as it goes."""
        for name, value in attributes.items():
            setattr(self, name, self.checked(name, value))
        return self

    def checked(self, name: str, value: Any) -> Any:
        """`value` as the attribute `name` would hold it, or an error that says why it cannot."""
        if name in self.declared:
            return self.declared[name].checked(self, value)
        if not hasattr(self, name) or callable(getattr(type(self), name, None)):
            raise unknown(f"{type(self).__name__} attribute", name, [*self.declared, "opacity"])
        return value

    def to(self, run_time: float = 1, **targets: Any) -> Tween:
        """An animation of the view's attributes, as in `plane.to(2, field=1)`.

        Args:
            run_time: In seconds.
            **targets: Each attribute's last value, or a function that gives its value as time goes from 0 to 1.
        """
        return Tween(self, run_time, **targets)

    @property
    def appearance(self) -> Hashable:
        """Changes whenever the view's own attributes or its place do."""
        return self._attribute_state, self.opacity, self.points.tobytes()

    @property
    def _attribute_state(self) -> Hashable:
        """Changes whenever the view's own attributes do, even in place."""
        return self.revision, tuple([attribute.snapshot(self) for attribute in self._mutable])

    @property
    def opacity(self) -> float:
        """From 0 to 1."""
        return self.fill_rgbas.item(0, 3)

    @opacity.setter
    def opacity(self, value: float) -> None:
        self.fill_rgbas[:, 3] = value

    @property
    def slide(self) -> np.ndarray:
        """How far it has moved from its place, in design pixels."""
        return self.points[TOP_LEFT, :2] * FLIP_Y * PIXELS_PER_UNIT - (self.place.left, self.place.top)

    @slide.setter
    def slide(self, offset: np.ndarray) -> None:
        self.shift(np.append((offset - self.slide) * FLIP_Y / PIXELS_PER_UNIT, 0))

    def to_scene(self, place: Any) -> np.ndarray:
        """Where a place in the view lies in the scene now, as a point for Manim.

        Args:
            place: (x, y) in the view's own design pixels, or an array of those.
        """
        across_x, across_y, down_x, down_y, x, y = self.frame_axes()
        return np.asarray(place, float) @ [[across_x, across_y, 0], [down_x, down_y, 0]] + (x, y, 0)

    def anchor(self, locate: Callable[[], Box], draw_alone: Callable[[Pen], object] | None = None) -> Anchor:
        """An invisible mobject that stays around a part of the view, for an arrow or a `Circumscribe` to point at.

        Args:
            locate: Gives where the part is now, in the view's own design pixels.
            draw_alone: Draws just the part, for a copy of it. By default, that is all that the view draws there.
        """
        return Anchor(Part(self, locate, draw_alone))

    def in_frame(self, box: Box) -> Box:
        """Where a `box` of the view lies now, in design pixels from the frame's centre."""
        return Box.around(self.to_scene(box.corners)[:, :2] * FLIP_Y * PIXELS_PER_UNIT)

    @property
    def main_area(self) -> Box:
        """Its picture without its labels, in its own design pixels. It lines up when the view turns into another."""
        return self.box

    @property
    def landmark(self) -> Box | None:
        """Where its data lie, in its own design pixels. Across a lecture's cuts, two views line these up."""
        return None

    @property
    def covering(self) -> Box:
        """Where its main area lies in the frame. Setting it moves the view there, and scales it to that height."""
        return self.in_frame(self.main_area)

    @covering.setter
    def covering(self, box: Box) -> None:
        main = self.main_area
        self._set_corners((self.box.corners - (main.x, main.y)) * box.height / main.height + (box.x, box.y))

    def _set_corners(self, in_frame: np.ndarray) -> None:
        corners = np.column_stack([in_frame * FLIP_Y / PIXELS_PER_UNIT, np.zeros(4)])
        self.set_points_as_corners([*corners, corners[0]])

    def frame_axes(self) -> Affine:
        """Where one design pixel across, one down, and the origin lie in Manim's plane."""
        x, y, _ = self.points[TOP_LEFT].tolist()
        right_x, right_y, _ = self.points[TOP_RIGHT].tolist()
        below_x, below_y, _ = self.points[BOTTOM_LEFT].tolist()
        _, _, width, height = self.box
        return (right_x - x) / width, (right_y - y) / width, (below_x - x) / height, (below_y - y) / height, x, y

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        self.__dict__["revision"] = next(_revisions)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Manim copies a mobject for most animations. A copy shares the clock, the run and the rest of ours.
        for name, value in vars(self).items():
            if name not in _MANIM_ATTRIBUTES:
                is_changed_in_place = name in self.declared and isinstance(value, list | np.ndarray)
                memo[id(value)] = value.copy() if is_changed_in_place else value
        return super().__deepcopy__(memo)._completed()

    def _completed(self) -> Self:
        for name in self.declared:
            getattr(self, name)  # reading one fills in its default and checks its shape
        return self

    def interpolate_color(self, start: Any, end: Any, alpha: float) -> Self:
        # Every Transform comes through here, and with it `.animate`, `become` and `Restore`.
        super().interpolate_color(start, end, alpha)
        if not (isinstance(start, type(self)) and isinstance(end, type(self))):
            return self
        for name, attribute in self.declared.items():
            first = getattr(start, name)
            last = getattr(end, name)
            if attribute.can_move(first, last):  # the others are left to any animation that plays alongside
                setattr(self, name, attribute.blend(first, last, alpha))
        return self

    def pointwise_become_partial(self, vmobject: VMobject, a: float, b: float) -> Self:
        # Create and Write have no outline to trace here, so they fade.
        self.points = vmobject.points.copy()
        self.opacity = float(vmobject.get_fill_opacity()) * (b - a)
        return self

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        if self.updaters == [_may_change] and not self.submobjects:  # Manim would inspect it for every frame
            return self
        return super().update(dt, recursive)

    def clear_updaters(self, recursive: bool = True) -> Self:
        return super().clear_updaters(recursive).add_updater(_may_change)


def _may_change(view: Mobject) -> None:
    """A stock scene paints a mobject with no updater once for a whole animation, but a view follows its clock."""
