"""The explorer's picture: the videos' own views, laid out on one camera."""

import math

import numpy as np
from manim import ManimColor

from xorjax.explorer.panels import lay_out
from xorjax.explorer.setup import Canvas, Viewpoint
from xorjax.explorer.sliders import sliders_of
from xorjax.explorer.zooming_surface import ZoomingSurface
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Orbit
from xorjax.model.run import Run
from xorjax.recipe.theme import Theme
from xorjax.stage.camera import SHORT_SIDE, Camera
from xorjax.stage.look import Look, using
from xorjax.stage.tween import ease
from xorjax.stage.view import PIXELS_PER_UNIT, View
from xorjax.views import (
    Clock,
    Equation,
    FeatureSpace,
    InputCurve,
    InputSpace,
    LossChart,
    Mixer,
    NetworkDiagram,
    Readouts,
    UnitPlane,
    WeightSpace,
)

REACH = 8.0  # of the weight sliders, and of the weight-space panel
SPARE_REACH = 1.1  # for a run that goes further, they reach this many times as far as it does
ROUNDING_ROOM = 1.01  # a slider in the user's units ends on a round number, which may lie just beyond its reach
LEAST_SCALE = 0.46  # pixels of the page for each design pixel, at which the smallest type is 11 high

# In design pixels.
SHORT_SIDES = (720, SHORT_SIDE * PIXELS_PER_UNIT)  # the least and the most of a frame
GRIP = 16  # how far outside its axes the loss chart still takes a drag

# Angles are in degrees of elevation.
EDGE_ON_SHEET = 0.25  # how much of the sheet shows from the side
SHEET_FADE = 6  # it shows in full from this angle
PLANE_FADE_START = 78  # from the top, the cutting plane would only veil the picture
PLANE_FADE = 10
LOWEST_OVER_SURFACE = 5  # the loss surface has no underside


def new_camera(canvas: Canvas, theme: Theme) -> Camera:
    """A camera for `canvas`, on the background of `theme`. A small canvas holds less, so that its type can be read."""
    short_side = min(canvas.width, canvas.height)
    in_design_pixels = float(np.clip(short_side / canvas.density / LEAST_SCALE, *SHORT_SIDES))
    return Camera(
        width_in_units=in_design_pixels / PIXELS_PER_UNIT * canvas.width / short_side,
        pixel_width=canvas.width,
        pixel_height=canvas.height,
        background_color=ManimColor(theme.background),
        background_opacity=1,
    )


def _reach(run: Run, at_least: float) -> float:
    """One that covers every weight of `run`. Weights that are set within it leave it as it is."""
    reach = max(REACH, at_least)
    furthest = float(abs(run.weights).max())
    return reach if furthest <= ROUNDING_ROOM * reach else math.ceil(SPARE_REACH * furthest)


class Board:
    """The views of one run.

    Args:
        run: The run to show. It may hold only its start.
        steps: How long its training is, which the loss chart spans.
        viewpoint: Says which panels to show, and how far the weights reach.
        camera: Paints the views.
        look: Their theme and words.
    """

    def __init__(self, run: Run, steps: int, viewpoint: Viewpoint, camera: Camera, look: Look) -> None:
        self.camera = camera
        self.look = look
        self.frame = camera.design_frame
        self.reach = _reach(run, viewpoint.reach)
        room = lay_out(run.model, viewpoint.view, self.frame)
        self.clock = Mixer(run) if "network" in room else Clock(run)
        self.views: list[View] = []
        self.space: FeatureSpace | ZoomingSurface | None = None
        self.weights: WeightSpace | None = None
        with using(look):
            if "equation" in room:
                equation = Equation(self.clock, room["equation"])
                if len(equation.factors) < len(run.model.features):
                    room = lay_out(run.model, viewpoint.view, self.frame, long_equation=True)
                    equation = Equation(self.clock, room["equation"])
                self.views.append(equation)
            self.chart = LossChart(self.clock, room["loss"], span=steps)
            self.views += [self.chart, Readouts(self.clock, room["readouts"])]
            self._add_panels(room)
            self.sliders = sliders_of(run.model)
        self.home = Orbit(self.space.azimuth, self.space.elevation) if self.space is not None else None

    def _add_panels(self, room: dict[str, Box]) -> None:
        """The large ones."""
        plane = None
        if isinstance(self.clock, Mixer):
            network = NetworkDiagram(self.clock, room["network"])
            self.views.append(network)
            if "plane" in room:
                self.views.append(UnitPlane(self.clock, network.units[-1], room["plane"]))
        elif "plane" in room:
            plane = InputSpace(self.clock, room["plane"])
        if "curve" in room:
            self.views.append(InputCurve(self.clock, room["curve"]))
        if "space" in room:
            self.space = FeatureSpace(self.clock, room["space"], shadow=1)
            if plane is not None:
                self.space.match(plane, plane.axes.box)
        if "surface" in room:
            self.space = ZoomingSurface(self.clock, room["surface"])
        if "weights" in room:
            self.weights = WeightSpace(self.clock, room["weights"], self.reach)
        self.views += [view for view in (plane, self.space, self.weights) if view is not None]

    def aim(self, viewpoint: Viewpoint) -> None:
        """Look at the 3D panel, if there is one, from `viewpoint`."""
        space = self.space
        if space is None or self.home is None:
            return
        azimuth = self.home.azimuth if viewpoint.azimuth is None else viewpoint.azimuth
        elevation = self.home.elevation if viewpoint.elevation is None else viewpoint.elevation
        if isinstance(space, ZoomingSurface):
            elevation = max(elevation, LOWEST_OVER_SURFACE)
        if (space.azimuth, space.elevation, space.zoom) == (azimuth, elevation, viewpoint.zoom):
            return
        space.set(azimuth=azimuth, elevation=elevation, zoom=viewpoint.zoom)
        if isinstance(space, FeatureSpace):
            space.sheet = EDGE_ON_SHEET + (1 - EDGE_ON_SHEET) * float(ease(abs(elevation) / SHEET_FADE))
            space.plane = 1 - float(ease((elevation - PLANE_FADE_START) / PLANE_FADE))

    def edge_on(self) -> Orbit | None:
        """The nearest place from which the cutting plane is a line, if the picture has such a plane."""
        if not isinstance(self.space, FeatureSpace):
            return None
        return self.space.cutting_plane().edge_on(near=self.space.azimuth)

    def orbit(self) -> dict[str, float] | None:
        """Where the camera of the 3D panel stands, if there is one."""
        if self.space is None:
            return None
        lowest = LOWEST_OVER_SURFACE if isinstance(self.space, ZoomingSurface) else -90
        return {"azimuth": self.space.azimuth, "elevation": self.space.elevation, "lowest": lowest}

    def draw(self) -> np.ndarray:
        """The picture, as the camera's own RGBA pixels."""
        with using(self.look):
            self.camera.redraw(self.views)
        return self.camera.pixel_array

    def regions(self) -> dict[str, list[float]]:
        """Where the pointer does something, as left, top, width and height in shares of the picture."""
        regions = {"loss": self._in_shares(self.chart, self.chart.axes.box.grown(GRIP))}
        if self.space is not None:
            regions["space"] = self._in_shares(self.space, self.space.box)
        if self.weights is not None:
            regions["weights"] = self._in_shares(self.weights, self.weights.axes.box)
        return regions

    def _in_shares(self, view: View, box: Box) -> list[float]:
        frame = self.frame
        corner = np.subtract((box.left, box.top), (frame.left, frame.top)) + view.place[:2]
        left, top = (corner / (frame.width, frame.height)).tolist()
        return [left, top, float(box.width / frame.width), float(box.height / frame.height)]

    def under(self, view: LossChart | WeightSpace, x: float, y: float) -> np.ndarray:
        """The coordinates in `view` of the point at the shares `x` and `y` of the picture, kept within its axes."""
        from_centre = np.multiply((x - 0.5, y - 0.5), (self.frame.width, self.frame.height))
        lowest, highest = view.axes.extent.T
        return np.clip(view.axes.inverse(from_centre - view.place[:2]), lowest, highest)
