"""A small square picture of the plane, on its way to or from the large one."""

from collections.abc import Callable

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.part import Part
from xorjax.stage.tween import window
from xorjax.story.overlays import Overlay
from xorjax.views.parts.axes import Axes
from xorjax.views.planes.input_space import InputSpace

NEARING = (0.75, 1)  # the stretch of the way in which it takes on the plane's points, and loses its rim
RIM = 2.5  # design pixels

Picture = Callable[[Pen, Axes], None]


class Unfolding(Overlay):
    """It is drawn afresh for each shape on the way, so it shows more of the plane as it widens, and is never stretched.

    Args:
        frame: The scene's.
        tile: Around the small picture, which shows the data's own square.
        plane: The large one.
        picture: Draws it over any axes.
        rim: The colour of its edge.
    """

    unfolded = Share(0, "how far it is from the tile to the plane")
    filled = Share(1, "how strongly its picture shows, within its rim")

    def __init__(self, frame: Box, tile: Anchor, plane: InputSpace, picture: Picture, rim: Colour) -> None:
        super().__init__(frame, tile.part, Part(plane, lambda: plane.main_area))
        self.plane = plane
        self.picture = picture
        self.rim = rim

    def draw_centred(self, pen: Pen) -> None:
        plane = self.plane
        small, large = (part.in_frame() for part in self.parts)
        axes = Axes(small, plane.data.extent).towards(Axes(large, plane.axes.extent), self.unfolded)
        nearness = window(*NEARING, self.unfolded)
        ink = pen.faded(self.filled)
        self.picture(ink, axes)
        plane.scatter.draw(ink.faded(nearness), axes(plane.scatter.coordinates))
        pen.faded(1 - nearness).line(axes.box.corners, self.rim, RIM, closed=True)
