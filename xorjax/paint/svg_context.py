"""A Cairo context that writes down what is painted on it as SVG, so that strokes need not know where they go.

Cairo's own SVG surface would swap red and blue, as our frames do, and uses masks that word processors cannot read.
"""

import math
from collections.abc import Hashable

import cairo

from xorjax.export.figure import numbers, opacity, transform
from xorjax.paint.strokes import affine
from xorjax.recipe.theme import hex_code

COMMANDS = {cairo.PATH_MOVE_TO: "M", cairo.PATH_LINE_TO: "L", cairo.PATH_CURVE_TO: "C", cairo.PATH_CLOSE_PATH: "Z"}
JOINS = {cairo.LINE_JOIN_MITER: "miter", cairo.LINE_JOIN_ROUND: "round", cairo.LINE_JOIN_BEVEL: "bevel"}
CAPS = {cairo.LINE_CAP_BUTT: "butt", cairo.LINE_CAP_ROUND: "round", cairo.LINE_CAP_SQUARE: "square"}


class SvgContext(cairo.Context):
    """It takes paths, filled or traced in a colour or a gradient."""

    def __new__(cls) -> "SvgContext":
        endless = cairo.RecordingSurface(cairo.CONTENT_COLOR_ALPHA, None)
        return super().__new__(cls, endless)  # type: ignore[call-arg]

    def __init__(self) -> None:
        self.elements: list[str] = []
        self.names: dict[Hashable, str] = {}  # of what has been defined, to be used again
        self._count = 0

    def take(self) -> str:
        """The elements that have been written since the last time."""
        elements = "".join(self.elements)
        self.elements.clear()
        return elements

    def new_name(self) -> str:
        """One that no other element has."""
        self._count += 1
        return f"s{self._count}"

    def fill(self) -> None:
        self.fill_preserve()
        self.new_path()

    def stroke(self) -> None:
        self.stroke_preserve()
        self.new_path()

    def fill_preserve(self) -> None:
        if paint := self._paint("fill"):
            self._write_path(paint)

    def stroke_preserve(self) -> None:
        paint = self._paint("stroke")
        if not (paint and self.get_line_width()):
            return
        scale = math.hypot(*self.user_to_device_distance(1, 0))
        join = JOINS[self.get_line_join()]
        style = f'fill="none" {paint} stroke-width="{numbers(scale * self.get_line_width())}"'
        style += f' stroke-linejoin="{join}" stroke-linecap="{CAPS[self.get_line_cap()]}"'
        if join == "miter":
            style += f' stroke-miterlimit="{numbers(self.get_miter_limit())}"'
        dashes, _ = self.get_dash()
        if dashes:
            style += f' stroke-dasharray="{numbers(*(scale * length for length in dashes))}"'
        self._write_path(style)

    def _write_path(self, style: str) -> None:
        self.save()
        self.identity_matrix()
        steps = [COMMANDS[command] + numbers(*points) for command, points in self.copy_path()]
        self.restore()
        if steps and steps[-1].startswith("M"):  # Cairo ends a closed path with a move
            steps.pop()
        if steps:
            self.elements.append(f'<path d="{"".join(steps)}" {style}/>')

    def _paint(self, name: str) -> str:
        """The attributes that give the source to the fill or the stroke, by its `name`. Empty if it would not show."""
        source = self.get_source()
        if isinstance(source, cairo.SolidPattern):
            blue, green, red, alpha = source.get_rgba()  # swapped, as in `set_colour`
            return f'{name}="{hex_code((red, green, blue))}"{opacity(alpha, f"{name}-opacity")}' if alpha else ""
        assert isinstance(source, cairo.Gradient)
        return f'{name}="url(#{self._define_gradient(source)})"'

    def _define_gradient(self, gradient: cairo.Gradient) -> str:
        if isinstance(gradient, cairo.RadialGradient):
            tag = "radialGradient"
            focus_x, focus_y, _, x, y, radius = gradient.get_radial_circles()
            places = {"fx": focus_x, "fy": focus_y, "cx": x, "cy": y, "r": radius}
        else:
            assert isinstance(gradient, cairo.LinearGradient)
            tag = "linearGradient"
            places = dict(zip(("x1", "y1", "x2", "y2"), gradient.get_linear_points()))
        geometry = " ".join(f'{key}="{numbers(value, places=4)}"' for key, value in places.items())
        stops = "".join(
            f'<stop offset="{offset:.3f}" stop-color="{hex_code((red, green, blue))}"{opacity(alpha, "stop-opacity")}/>'
            for offset, blue, green, red, alpha in gradient.get_color_stops_rgba()
        )
        name = self.new_name()
        units = f'gradientUnits="userSpaceOnUse" {transform(affine(self.get_matrix()), "gradientTransform")}'
        self.elements.append(f'<defs><{tag} id="{name}" {geometry} {units}>{stops}</{tag}></defs>')
        return name
