"""The explorer's picture: the videos' own views, laid out on one camera."""

from collections.abc import Sequence

import numpy as np
from manim import ManimColor

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot, arrange
from xorjax.model import needs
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
    InputSpace,
    LossChart,
    Mixer,
    NetworkDiagram,
    Readouts,
    UnitPlane,
    WeightSpace,
)

REACH = 8.0  # of the weight sliders, and of the weight-space panel


def new_camera(width: int, height: int, theme: Theme) -> Camera:
    return Camera(
        pixel_width=width, pixel_height=height, background_color=ManimColor(theme.background), background_opacity=1
    )


class Board:
    """The views of one run, which is to go on for `steps`."""

    def __init__(self, run: Run, steps: int, camera: Camera, theme: Theme) -> None:
        model, self.camera = run.model, camera
        self.frame = camera.design_frame
        kinds = {"space": needs.LIFTED, "weights": needs.LINE, "network": (needs.HIDDEN,)}
        kind = next((name for name, wanted in kinds.items() if needs.is_met(wanted, model)), None)
        slots = {
            "space": Slot("space", 900, 740),
            "weights": Slot("weights", 720, 740, square=True),
            "network": Slot("network", 800, 740),
        }
        columns: list[Sequence[Slot]] = [[Slot("plane", 700, 740, square=True)], *([[slots[kind]]] if kind else [])]
        numbers = [Readouts.SLOT._replace(width=700), *filter(None, [Equation.slot(model, 700)])]
        columns += [numbers, [Slot("loss", 880, 250)]] if kind else [[*numbers, Slot("loss", 700, 480)]]
        room = arrange(columns, self.frame.grown(-34))
        self.clock = clock = Mixer(run) if kind == "network" else Clock(run)
        with using(Look(theme)):
            self.chart = LossChart(clock, room["loss"], span=steps)
            self.views: list[View] = [self.chart, Readouts(clock, room["readouts"])]
            self.space = FeatureSpace(clock, room["space"], shadow=1) if kind == "space" else None
            self.weights = (
                WeightSpace(clock, room["weights"], max(REACH, 1.1 * abs(run.weights[:, :2]).max()))
                if kind == "weights"
                else None
            )
            if isinstance(clock, Mixer):
                network = NetworkDiagram(clock, room["network"])
                self.views += [network, UnitPlane(clock, network.units[-1], room["plane"])]
            else:
                self.views += [plane := InputSpace(clock, room["plane"])]
            if self.space is not None:
                self.space.match(plane, plane.axes.box)
            self.views += [view for view in (self.space, self.weights) if view is not None]
            if "equation" in room:
                self.views.append(Equation(clock, room["equation"]))

    def aim(self, azimuth: float, elevation: float, zoom: float) -> None:
        space = self.space
        if space is not None and (space.azimuth, space.elevation, space.zoom) != (azimuth, elevation, zoom):
            space.configure(
                azimuth=azimuth, elevation=elevation, zoom=zoom, sheet=0.25 + 0.75 * ease(abs(elevation) / 6)
            )
            space.plane = 1 - float(ease((elevation - 78) / 10))  # from the top it would only veil the picture

    def draw(self) -> np.ndarray:
        self.camera.redraw(self.views)
        return self.camera.pixel_array

    def regions(self) -> dict[str, list[float]]:
        """Where the pointer does something, as left, top, width and height in shares of the picture."""
        plots: dict[str, tuple[View, Box]] = {"loss": (self.chart, self.chart.axes.box.grown(16))}
        if self.space is not None:
            plots["space"] = self.space, self.space.box
        if self.weights is not None:
            plots["weights"] = self.weights, self.weights.axes.box
        corner, sides = np.array(self.frame[:2]), np.tile(self.frame[2:], 2)
        return {
            name: (np.append(box[:2] - corner + view.place[:2], box[2:]) / sides).tolist()
            for name, (view, box) in plots.items()
        }

    def under(self, view: LossChart | WeightSpace, x: float, y: float) -> np.ndarray:
        """The view's own coordinates at these shares of the picture, kept within its axes."""
        place = np.multiply((x - 0.5, y - 0.5), self.frame[2:]) - view.place[:2]
        return np.clip(view.axes.inverse(place), *view.axes.extent.T)
