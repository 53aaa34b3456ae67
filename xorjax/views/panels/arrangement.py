"""Where each panel is while the panels spread out, or while one of them grows and pushes the others away."""

import math
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.stage.tween import window
from xorjax.views.panels.layout import PanelGrid
from xorjax.views.panels.lettering import Place
from xorjax.views.parts.easing import steady_zoom

# Where the number of rows changes, panels move one way and then the other, so that none crosses another.
FIRST_LEG = (0, 0.55)
SECOND_LEG = (0.45, 1)


class Opening(NamedTuple):
    """The index of the `panel` that grows, the `place` that it grows to, and the `box` of the plane that it becomes."""

    panel: int
    place: Place
    box: Box


def spread(close: PanelGrid, wide: PanelGrid, share: float) -> list[Place]:
    """Each panel's place, this `share` of the way from the grid `close` to the grid `wide`."""
    if share in (0, 1):
        return wide.places if share else close.places
    across = down = share
    if wide.columns != close.columns:
        legs = [window(*FIRST_LEG, share), window(*SECOND_LEG, share)]
        across, down = legs if wide.columns > close.columns else reversed(legs)
    return [start.towards(end, across, down) for start, end in zip(close.places, wide.places)]


def zoomed(places: list[Place], opening: Opening, share: float) -> list[Place]:
    """`places` as a camera sees them, when it has gone this `share` of the way in on the panel of an `opening`."""
    home = places[opening.panel]
    way = steady_zoom(share, growth=math.sqrt(_area(opening.place.plot) / _area(home.plot)))
    grown = home.towards(opening.place, way, way)
    scale = np.array([grown.plot.width / home.plot.width, grown.plot.height / home.plot.height])

    def carried(points: np.ndarray) -> np.ndarray:
        return (points - (home.plot.x, home.plot.y)) * scale + (grown.plot.x, grown.plot.y)

    def pushed(place: Place) -> Place:
        x, y = carried(np.array([place.plot.x, place.plot.y])).tolist()
        plot = Box.centred(x, y, grown.plot.width, grown.plot.height)
        return place._replace(plot=plot, baselines=carried(place.baselines))

    return [grown if place is home else pushed(place) for place in places]


def _area(box: Box) -> float:
    return box.width * box.height
