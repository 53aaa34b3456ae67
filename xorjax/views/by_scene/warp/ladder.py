"""A point's numbers, one stage under another, wired together as the network is."""

import itertools
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.tween import ease, window
from xorjax.stage.view import View
from xorjax.views.by_scene.warp.journey import AND_SO_ON, Journey
from xorjax.words.text import Math, Text

WIRING = (0, 0.7)  # the stretch of a rung's coming in which its wires grow
WRITING = (0.6, 1)  # and that in which its sums appear
WIRE_OPACITY = 0.75

# Against the type's size.
LINE_HEIGHT = 1.3
CELL_GAP = 0.45

# In design pixels.
LARGEST_TYPE = 56
NAMES_WIDTH = 116
LEAST_PITCH = 120  # from one rung to the next
MOST_PITCH = 196
WIDEST_CELL = 230
WIRE_GAP = 6
WIRE_WIDTHS = (1.5, 5)  # for no weight, and for the layer's heaviest
NEGATIVE_DASH = (10, 9)
ARROW_WIDTH = 3


class Ladder(View):
    """A rung for each station of a journey. Where they do not all fit, the first ones move up and out.

    Args:
        journey: The point's numbers.
        activation: The name of the network's.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    reached = Number(0, "the index of the last rung that shows", low=0)

    def __init__(self, journey: Journey, activation: Text, box: Box, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.stations = journey.stations
        self.activation = activation
        self.entries = [station.entries(self.theme) for station in self.stations]
        widest = max(self.pen.measure(entry, LARGEST_TYPE) for entries in self.entries for entry, _ in entries)
        cell = widest / LARGEST_TYPE + CELL_GAP
        columns = max(station.shown for station in self.stations)
        has_more = any(entries[-1][0] == AND_SO_ON for entries in self.entries)
        dots = self.pen.measure(AND_SO_ON, LARGEST_TYPE) / LARGEST_TYPE if has_more else 0

        room = self.box.width - NAMES_WIDTH
        fitting = min(room / (columns * cell + dots), self.box.height / 4)
        self.size = int(np.clip(fitting, SMALLEST, LARGEST_TYPE))
        self.dots_width = dots * self.size
        self.cell = min((room - self.dots_width) / columns, WIDEST_CELL)
        self.left = (room - columns * self.cell - self.dots_width) / 2
        self.middle = self.left + NAMES_WIDTH + columns * self.cell / 2

        height = self.box.height - LINE_HEIGHT * self.size
        self.gaps = max(min(len(self.stations) - 1, int(height / LEAST_PITCH)), 1)  # between the rungs that fit
        self.pitch = min(height / self.gaps, MOST_PITCH)

    def numbers(self, rung: int) -> list[Anchor]:
        """An anchor around each number that is written on the `rung` with this index."""
        places = range(self.stations[rung].shown)
        return [self.anchor(partial(self._box, rung, place), partial(self._write, rung, place)) for place in places]

    def draw(self, pen: Pen) -> None:
        for rung, station in enumerate(self.stations):
            come = self.reached - rung + 1
            below_the_top = rung - self._scrolled
            ink = pen.faded(window(*WRITING, come) * ease(2 * below_the_top + 1))
            ink.text(Math(station.letter), self.left, self._y(rung), self.size)
            for place in range(len(self.entries[rung])):
                self._write(rung, place, ink)
            if rung and come > 0:
                self._draw_way_to(pen.faded(ease(2 * below_the_top - 1)), rung, window(*WIRING, come))

    @property
    def _scrolled(self) -> float:
        return max(self.reached - self.gaps, 0)

    def _y(self, rung: int) -> float:
        return self.box.y + self.pitch * (rung - self._scrolled - self.gaps / 2)

    def _box(self, rung: int, place: int) -> Box:
        count = self.stations[rung].shown
        x = self.middle + self.cell * (place - (count - 1) / 2)
        if place == count:  # the dots
            x -= (self.cell - self.dots_width) / 2
        entry, _ = self.entries[rung][place]
        return Box.centred(x, self._y(rung), self.pen.measure(entry, self.size), LINE_HEIGHT * self.size)

    def _write(self, rung: int, place: int, pen: Pen) -> None:
        entry, colour = self.entries[rung][place]
        box = self._box(rung, place)
        pen.text(entry, box.left, box.y, self.size, colour)

    def _draw_way_to(self, pen: Pen, rung: int, grown: float) -> None:
        """The wires or the arrows down to a `rung`, so far `grown`, and the name of what they do."""
        station = self.stations[rung]
        y = self._y(rung) - self.pitch / 2
        name = self.activation if station.weights is None else self.words.label("sums", count=len(station.numbers))
        pen.faded(grown).text(name, self.left, y, LABEL, self.theme.muted, fit=NAMES_WIDTH + self.cell / 4)
        ink = pen.faded(WIRE_OPACITY)
        for source, target in itertools.product(range(self.stations[rung - 1].shown), range(station.shown)):
            above = self._box(rung - 1, source)
            below = self._box(rung, target)
            start = np.array([above.x, above.bottom + WIRE_GAP])
            end = start + grown * ((below.x, below.top - WIRE_GAP) - start)
            _, colour = self.entries[rung][target] if station.of_units else self.entries[rung - 1][source]
            if station.weights is not None:
                weight = station.weights[source, target]
                width = np.interp(abs(weight), (0, abs(station.weights).max()), WIRE_WIDTHS)
                ink.line([start, end], colour, float(width), NEGATIVE_DASH if weight < 0 else ())
            elif source == target:
                ink.arrow(start, end, colour, ARROW_WIDTH)
