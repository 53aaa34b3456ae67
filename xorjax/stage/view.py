"""The base of every view: a mobject that paints itself."""

import itertools
from collections.abc import Hashable
from typing import Any, ClassVar, Self

import numpy as np
from manim import VMobject

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Affine
from xorjax.stage.attributes import Attribute, Numbers
from xorjax.stage.look import current_look
from xorjax.stage.tween import Tween

PIXELS_PER_UNIT = 135  # design pixels in one of Manim's units, of which a frame's short side has 8
_MANIM_ATTRIBUTES = frozenset(vars(VMobject()))
_revisions = itertools.count()


class _Completing(type):
    """Reads each declared attribute once a view is built, which fills in its default and checks its shape."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        view = super().__call__(*arguments, **keywords)
        for name in view.declared:
            getattr(view, name)
        return view


class View(VMobject, metaclass=_Completing):
    """Draws with a pen inside `self.box`, and is drawn again whenever one of its attributes is set.

    Its points are the outline of that box and its fill opacity is its opacity, so Manim moves, scales,
    fades and groups it like any other mobject. `box` gives its size and its place from the frame's centre.
    """

    revision: int  # changes whenever an attribute is set
    SIZE: ClassVar[tuple[float, float]] = (800, 720)

    declared: ClassVar[dict[str, Attribute[Any]]] = {}  # by name, its bases' included

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls.declared = {name: member for name, member in members.items() if isinstance(member, Attribute)}

    def __init__(self, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(fill_opacity=1, stroke_width=0)
        self.theme, self.words = current_look()
        self.place = box or Box.centred(0, 0, *self.SIZE)
        self.box = Box(0, 0, self.place.width, self.place.height)
        outline = np.column_stack([self.place.corners * [1, -1] / PIXELS_PER_UNIT, np.zeros(4)])
        self.set_points_as_corners(outline[[0, 1, 2, 3, 0]])
        self.pen = Pen(self.theme)  # for measuring text ahead of drawing
        self.configure(**attributes)

    def draw_still(self, pen: Pen) -> None:
        """What lies underneath and depends only on the view's own attributes, such as axes."""

    def draw(self, pen: Pen) -> None:
        """All the rest."""

    def watched(self) -> Hashable:
        """Whatever `draw` reads besides the view's own attributes."""
        return None

    def configure(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            if name not in vars(self) and not hasattr(type(self), name):
                raise TypeError(f"{type(self).__name__} has no attribute {name!r}")
            setattr(self, name, self.declared[name].checked(self, value) if name in self.declared else value)

    def to(self, run_time: float = 1, **targets: Any) -> Tween:
        """An animation of the view's attributes, as in `plane.to(field=1)`."""
        return Tween(self, run_time, **targets)

    @property
    def opacity(self) -> float:
        return float(self.fill_rgbas[0, 3])

    @opacity.setter
    def opacity(self, value: float) -> None:
        self.fill_rgbas[:, 3] = value

    @property
    def slide(self) -> np.ndarray:
        """How far it has moved from its place, in design pixels."""
        return self.points[0, :2] * [1, -1] * PIXELS_PER_UNIT - self.place[:2]

    @slide.setter
    def slide(self, offset: np.ndarray) -> None:
        self.shift(np.append((offset - self.slide) * [1, -1] / PIXELS_PER_UNIT, 0))

    def to_scene(self, place: Any) -> np.ndarray:
        """Where a place in the view lies in the scene now, as a point for Manim.

        Args:
            place: (x, y) in the view's own design pixels, or an array of those.
        """
        across_x, across_y, down_x, down_y, x, y = self.frame_axes()
        return np.asarray(place, float) @ [[across_x, across_y, 0], [down_x, down_y, 0]] + (x, y, 0)

    def frame_axes(self) -> Affine:
        """Where one design pixel across, one down, and the origin lie in Manim's plane."""
        (x, y, _), (right_x, right_y, _), (below_x, below_y, _) = (self.points[index].tolist() for index in (0, 3, 11))
        _, _, width, height = self.box
        return (right_x - x) / width, (right_y - y) / width, (below_x - x) / height, (below_y - y) / height, x, y

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        self.__dict__["revision"] = next(_revisions)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Manim copies a mobject for most animations. A copy shares the clock, the run and the rest of ours.
        own = _MANIM_ATTRIBUTES | {name for name, kind in self.declared.items() if isinstance(kind, Numbers)}
        memo.update((id(value), value) for name, value in vars(self).items() if name not in own)
        return super().__deepcopy__(memo)

    def pointwise_become_partial(self, vmobject: VMobject, a: float, b: float) -> Self:
        """Create and Write have no outline to trace here, so they fade."""
        self.points = vmobject.points.copy()
        self.opacity = float(vmobject.get_fill_opacity()) * (b - a)
        return self

    def get_background_image(self) -> Any:
        # Only the stock camera asks this, and it would go on to draw a blank rectangle.
        raise InputError(f"{type(self).__name__} needs xorjax's camera: base the scene on xorjax.Stage")
