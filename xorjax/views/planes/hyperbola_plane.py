"""The input plane with the asymptotes of a model on x1, x2 and their product."""

from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.attributes import Share
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import Math, decimal

# In design pixels.
WIDTH = 3
DASH = (10, 10)
LABEL_SIZE = 28
BESIDE_UPRIGHT = 44
BELOW_TOP = 28
ABOVE_LEVEL = 56
FROM_RIGHT = 14


def asymptotes(snapshot: Snapshot) -> tuple[float, float]:
    """Of a `snapshot` on x1, x2 and x1 * x2: the x1 of the upright one, and the x2 of the level one."""
    weights, _ = snapshot.weights[0]
    first, second, product = weights[:, 0].tolist()
    return -second / product, -first / product


class HyperbolaPlane(InputSpace):
    """The input plane of a linear model on x1, x2 and x1 * x2, with its asymptotes. It takes InputSpace's arguments.

    Example:
        plane = HyperbolaPlane(clock, guides=0)
        self.play(plane.to(guides=1))
    """

    guides = Share(1, "how much the asymptotes show")

    def draw_under(self, pen: Pen) -> None:
        plot = self.axes.box
        accent = self.theme.accent
        ink = pen.faded(self.guides)
        x1, x2 = asymptotes(self.clock.snapshot(self.run))
        x, y = self.axes((x1, x2))
        upright = [(x, plot.top), (x, plot.bottom)]
        level = [(plot.left, y), (plot.right, y)]
        ink.lines([upright, level], accent, WIDTH, dash=DASH)

        upright_label: list[Writing] = [Math("x_1 = med", "x₁ = "), *decimal(x1)]
        level_label: list[Writing] = [Math("x_2 = med", "x₂ = "), *decimal(x2)]
        ink.text(upright_label, x + BESIDE_UPRIGHT, plot.top + BELOW_TOP, LABEL_SIZE, accent)
        ink.text(level_label, plot.right - FROM_RIGHT, y - ABOVE_LEVEL, LABEL_SIZE, accent, align=1)
