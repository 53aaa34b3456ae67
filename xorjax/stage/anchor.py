"""A place in a view, as a mobject."""

import numpy as np
from manim import VMobject

from xorjax.stage.part import Part

ALONG_A_SIDE = np.linspace(0, 1, 4)[:, None]  # a straight side is a cubic curve of four points


class Anchor(VMobject):
    """An invisible rectangle that is always where a part of a view is, whether or not it has been added to the scene.

        scene.play(Circumscribe(equation.term(0)))
        label.add_updater(lambda label: label.next_to(plane.mark(3), UP))

    Args:
        part: What it stays around.
    """

    def __init__(self, part: Part) -> None:
        self.part = part
        super().__init__(stroke_width=0)

    @property
    def points(self) -> np.ndarray:
        starts = self.part.view.to_scene(self.part.locate().corners)[:, None]
        ends = np.roll(starts, -1, axis=0)
        return (starts + ALONG_A_SIDE * (ends - starts)).reshape(-1, 3)

    @points.setter
    def points(self, _: np.ndarray) -> None:
        """Only its view can move it."""
