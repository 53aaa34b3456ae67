"""The explorer's picture: the videos' own views, laid out on one camera."""

import numpy as np
from manim import ManimColor

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot, arrange
from xorjax.model import needs
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.recipe.theme import Theme
from xorjax.stage.camera import Camera
from xorjax.stage.look import Look, using
from xorjax.stage.tween import ease
from xorjax.stage.view import View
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
SPARE_REACH = 1.1  # for a run that goes further, the panel reaches this many times as far as it does

# Sizes are in design pixels.
MARGIN = 34
GRIP = 16  # how far outside its axes the loss chart still takes a drag
COLUMN_WIDTH = 700
PANEL_HEIGHT = 740
PLANE = Slot("plane", COLUMN_WIDTH, PANEL_HEIGHT, square=True)
CURVE = Slot("curve", 1000, PANEL_HEIGHT)
SPACE = Slot("space", 900, PANEL_HEIGHT)
WEIGHTS = Slot("weights", 720, PANEL_HEIGHT, square=True)
NETWORK = Slot("network", 800, PANEL_HEIGHT)
WIDE_LOSS = Slot("loss", 880, 250)
TALL_LOSS = Slot("loss", COLUMN_WIDTH, 480)

# Angles are in degrees of elevation.
EDGE_ON_SHEET = 0.25  # how much of the sheet shows from the side
SHEET_FADE = 6  # it shows in full from this angle
PLANE_FADE_START = 78  # from the top, the cutting plane would only veil the picture
PLANE_FADE = 10


def new_camera(width: int, height: int, theme: Theme) -> Camera:
    """A camera of `width` by `height` pixels, on the background of `theme`."""
    return Camera(
        pixel_width=width, pixel_height=height, background_color=ManimColor(theme.background), background_opacity=1
    )


def _second_panel(model: Model) -> Slot | None:
    """The panel to show beside the plane, if any suits `model`."""
    if needs.is_met(needs.LIFTED, model):
        return SPACE
    if needs.is_met(needs.WEIGHTS, model):
        return WEIGHTS
    if needs.is_met([needs.HIDDEN], model):
        return NETWORK
    return None


def _columns(model: Model) -> list[list[Slot]]:
    numbers = [Readouts.SLOT._replace(width=COLUMN_WIDTH)]
    if equation := Equation.slot(model, COLUMN_WIDTH):
        numbers.append(equation)
    if model.data.inputs == 1:
        return [[CURVE], [*numbers, TALL_LOSS]]
    if second := _second_panel(model):
        return [[PLANE], [second], numbers, [WIDE_LOSS]]
    return [[PLANE], [*numbers, TALL_LOSS]]


class Board:
    """The views of one run.

    Args:
        run: The run to show. It may hold only its start.
        steps: How long its training is, which the loss chart spans.
        camera: Paints the views.
        theme: Their colours and font.
    """

    def __init__(self, run: Run, steps: int, camera: Camera, theme: Theme) -> None:
        self.camera = camera
        self.frame = camera.design_frame
        room = arrange(_columns(run.model), self.frame.grown(-MARGIN))
        self.clock = Mixer(run) if "network" in room else Clock(run)
        self.space: FeatureSpace | None = None
        self.weights: WeightSpace | None = None
        with using(Look(theme)):
            self.chart = LossChart(self.clock, room["loss"], span=steps)
            self.views: list[View] = [self.chart, Readouts(self.clock, room["readouts"])]
            self._add_panels(run, room)
            if "equation" in room:
                self.views.append(Equation(self.clock, room["equation"]))

    def _add_panels(self, run: Run, room: dict[str, Box]) -> None:
        """The plane, and the panel beside it."""
        if "curve" in room:
            self.views.append(InputCurve(self.clock, room["curve"]))
            return
        if isinstance(self.clock, Mixer):
            network = NetworkDiagram(self.clock, room["network"])
            self.views += [network, UnitPlane(self.clock, network.units[-1], room["plane"])]
            return
        plane = InputSpace(self.clock, room["plane"])
        self.views.append(plane)
        if "space" in room:
            self.space = FeatureSpace(self.clock, room["space"], shadow=1)
            self.space.match(plane, plane.axes.box)
            self.views.append(self.space)
        if "weights" in room:
            furthest = abs(run.weights[:, :2]).max()  # of w1 and w2
            self.weights = WeightSpace(self.clock, room["weights"], max(REACH, SPARE_REACH * furthest))
            self.views.append(self.weights)

    def aim(self, azimuth: float, elevation: float, zoom: float) -> None:
        """Look at the 3D panel, if there is one, from `azimuth` and `elevation` in degrees, magnified by `zoom`."""
        space = self.space
        if space is None or (space.azimuth, space.elevation, space.zoom) == (azimuth, elevation, zoom):
            return
        sheet = EDGE_ON_SHEET + (1 - EDGE_ON_SHEET) * ease(abs(elevation) / SHEET_FADE)
        space.set(azimuth=azimuth, elevation=elevation, zoom=zoom, sheet=sheet)
        space.plane = 1 - float(ease((elevation - PLANE_FADE_START) / PLANE_FADE))

    def draw(self) -> np.ndarray:
        """The picture, as the camera's own RGBA pixels."""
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
