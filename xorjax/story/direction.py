"""Continuity and emphasis: things turn into each other, copies fly, and the eye is led to one part."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from manim import Animation

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.stage.anchor import Anchor
from xorjax.stage.part import Part
from xorjax.stage.tween import Later, Tween, ease, steady, window
from xorjax.stage.view import View
from xorjax.story.overlays import Flight, Matte, Overlay, Pointer, Spotlight
from xorjax.story.panels import PanelStage

DIMMED = 0.25  # the opacity of what is not the subject
STAGGER = 0.45  # of several flights' time, the share from the first start to the last

# Stretches of a move, as shares of its time.
SHEDDING = (0, 0.3)  # a view's labels go
ARRIVING = (0.3, 0.55)  # the new view covers the old
LEAVING = (0.55, 0.7)  # the old goes from under it
LABELLING = (0.7, 1)  # the new labels come
EMERGING = (0, 0.15)  # a view covers the part that it grows from
MERGING = (0.85, 1)  # or goes from over the part that it has shrunk into

Subject = View | Anchor


class DirectedStage(PanelStage):
    """More moves to play later. Each gives a list of animations, and does without any panel that is not on stage.

    Its `arguments` and `settings` are those of `Stage`.
    """

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._emphases: list[Overlay] = []
        self._dimmed: list[View] = []

    # Continuity

    def become(self, old: View, new: View, run_time: float = 1.2) -> list[Animation]:
        """`old` glides to the place and size of `new`, and is `new` when it gets there, in `run_time` seconds.

        For a view that grows or shrinks to an inset, build it twice, so that its labels can be read at either size.
        """
        if old not in self.on_stage or self.is_left_out(new.place):
            return [*self.hide(old), *self.show(new, run_time=run_time)]
        start = self.home_of(old)
        making_way = self.restage([new], [old], run_time)
        end = self.home_of(new)
        way = partial(_on_the_way, lambda: start, lambda: end)
        return [
            *making_way,
            Tween(old, run_time, steady, covering=way, trimmings=_going(SHEDDING), opacity=_going(LEAVING)),
            Tween(new, run_time, steady, covering=way, trimmings=_coming(LABELLING), opacity=_coming(ARRIVING)),
        ]

    def reshape(self, old: View, new: View, run_time: float = 1.2) -> list[Animation]:
        """As `become` from `old` to `new` in `run_time` seconds, for two plots of different shapes.

        The wider is cropped on the way, so that it does not spill over its neighbours.
        """
        if old not in self.on_stage or self.is_left_out(new.place):
            return self.become(old, new, run_time)
        way = partial(_on_the_way, lambda: old.main_area, lambda: new.main_area)

        def breadth(view: View, share: float) -> float:
            main = view.main_area
            box = way(share)
            return 1 if share in (0, 1) else box.width / box.height * main.height / main.width

        cropping = [Tween(view, run_time, steady, breadth=partial(breadth, view)) for view in (old, new)]
        return [*self.become(old, new, run_time), *cropping]

    def grow(self, source: Anchor, view: View, run_time: float = 1.2) -> list[Animation]:
        """`view` comes out of `source`, a part of another such as a tile, and takes its place in `run_time` seconds."""
        if source.part.view not in self.on_stage or self.is_left_out(view.place):
            return self.show(view, run_time=run_time)
        making_way = self.restage([view], [], run_time)
        home = self.home_of(view)
        way = partial(_on_the_way, source.part.in_frame, lambda: home)
        growing = Tween(view, run_time, steady, covering=way, trimmings=_coming(LABELLING), opacity=_coming(EMERGING))
        return [*making_way, growing]

    def shrink(self, view: View, target: Anchor, run_time: float = 1.2) -> list[Animation]:
        """`view` goes into `target`, a part of another such as a tile, and leaves the stage in `run_time` seconds."""
        if view not in self.on_stage or target.part.view not in self.on_stage:
            return self.hide(view, run_time=run_time)
        home = self.home_of(view)
        making_way = self.restage([], [view], run_time)
        way = partial(_on_the_way, lambda: home, target.part.in_frame)
        shrinking = Tween(view, run_time, steady, covering=way, trimmings=_going(SHEDDING), opacity=_going(MERGING))
        return [*making_way, shrinking]

    def fly(self, *journeys: tuple[Subject, Subject], run_time: float = 1.2, reveals: bool = True) -> list[Animation]:
        """Copies fly from one part to another, and turn into it. Several set off one after another.

            self.fly((table.cell(0, "x1"), formula.term(2)), (table.cell(0, "x2"), formula.term(3)))

        Args:
            *journeys: Each a source and a target: an anchor, or a view for its main area.
            run_time: For them all, in seconds.
            reveals: Whether a target is missing from its view, from the scene's start, until its copy lands.
        """
        moves: list[Animation] = []
        lag = STAGGER if len(journeys) > 1 else 0
        for start, ends in zip(np.linspace(0, lag, len(journeys)), journeys):
            source, target = map(_part_of, ends)
            if target.view not in self.on_stage:
                continue
            if source.view not in self.on_stage:  # with nowhere to come from, it appears in its place
                source = Part(target.view, target.locate, draw_alone=lambda pen: None)
            flight = Flight(self.design_frame, source, target)
            self.add(flight)
            if reveals:
                target.view.withheld += (target,)
            moves.append(_Flying(flight, run_time, partial(window, start, start + 1 - lag), flown=1))
        return moves

    # Emphasis

    def spotlight(self, *subjects: Subject, run_time: float = 0.6) -> list[Animation]:
        """Dim all but `subjects`, which are views or anchors, over `run_time` seconds. `release` undoes it."""
        lit = [subject for subject in subjects if _part_of(subject).view in self.on_stage]
        if not lit:
            return self.release(run_time)
        moves = self._clear_emphases(run_time)
        self._dimmed = [view for view in self.on_stage if view not in lit]
        moves += [view.to(run_time, opacity=1 if view in lit else DIMMED) for view in self.on_stage]
        if parts := [subject.part for subject in lit if isinstance(subject, Anchor)]:
            light = self._emphasise(Spotlight(self.design_frame, *parts))
            moves.append(Tween(light, run_time, _coming(SHEDDING), opacity=1))  # before its view has dimmed
        return moves

    def point_at(self, *subjects: Subject, run_time: float = 0.6) -> list[Animation]:
        """Draw a line around each of `subjects` over `run_time` seconds. It stays until `release`."""
        parts = [part for part in map(_part_of, subjects) if part.view in self.on_stage]
        if not parts:
            return []
        pointer = self._emphasise(Pointer(self.design_frame, *parts))
        return [pointer.to(run_time, drawn=1, opacity=_coming(EMERGING))]

    def release(self, run_time: float = 0.5) -> list[Animation]:
        """Take away the spotlight and the pointers, over `run_time` seconds."""
        brightening = [view.to(run_time, opacity=1) for view in self._dimmed if view in self.on_stage]
        self._dimmed = []
        return [*brightening, *self._clear_emphases(run_time)]

    def _emphasise(self, overlay: Overlay) -> Overlay:
        self.add(overlay)
        self._emphases.append(overlay)
        return overlay

    def _clear_emphases(self, run_time: float) -> list[Animation]:
        going = self._emphases
        self._emphases = []
        return [Tween(overlay, run_time, _coming(LABELLING), opacity=0) for overlay in going]

    def push_in(self, subject: Subject, zoom: float = 2, run_time: float = 1.2) -> list[Animation]:
        """Move the camera in on a view or an anchor. The title and the caption stay put.

        Args:
            subject: What comes to the middle of the picture.
            zoom: How many times as large it gets.
            run_time: In seconds.
        """
        if not zoom > 0:
            raise InputError(f"push_in: zoom must be above 0, not {zoom}")
        part = _part_of(subject)
        if part.view not in self.on_stage:
            return []

        def framing() -> np.ndarray:
            box = part.in_frame()
            return np.array([box.x - self.body.x / zoom, box.y - self.body.y / zoom, 1 / zoom])

        covering = Tween(self._matte, run_time, _coming(EMERGING), opacity=1)
        return [Tween(self.camera, run_time, framing=Later(framing)), covering]

    def pull_back(self, run_time: float = 1.2) -> list[Animation]:
        """Bring the camera back to rest, in `run_time` seconds."""
        uncovering = Tween(self._matte, run_time, _coming(MERGING), opacity=0)
        return [Tween(self.camera, run_time, framing=np.array([0, 0, 1.0])), uncovering]

    @cached_property
    def _matte(self) -> Matte:
        frame = self.design_frame
        output = self.recipe.output
        above = [] if output.no_title else [frame.inset(bottom=frame.bottom - self.body.top)]
        below = [] if output.no_captions else [frame.inset(top=self.body.bottom - frame.top)]
        matte = Matte(frame, above + below)
        self.add_fixed_in_frame_mobjects(matte)
        return matte


class _Flying(Tween):
    """Shows a flight while it is under way, and gives its target to the view when it lands."""

    def interpolate(self, alpha: float) -> None:
        super().interpolate(alpha)
        flight = self.subject
        _, target = flight.parts
        flight.opacity = 1 if 0 < flight.flown < 1 else 0
        if flight.flown == 1 and target in target.view.withheld:
            target.view.withheld = tuple(part for part in target.view.withheld if part is not target)


def _part_of(subject: Subject) -> Part:
    return subject.part if isinstance(subject, Anchor) else Part(subject, lambda: subject.main_area)


def _on_the_way(start: Callable[[], Box], end: Callable[[], Box], share: float) -> Box:
    return start().towards(end(), ease(share))


def _coming(stretch: Sequence[float]) -> Callable[[float], float]:
    return partial(window, *stretch)


def _going(stretch: Sequence[float]) -> Callable[[float], float]:
    return lambda share: 1 - _coming(stretch)(share)
