"""A stage with a title, a caption, and panels that come and go between them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from manim import Animation

from xorjax.geometry import layout
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.stage.stage import Stage
from xorjax.stage.tween import Dip, Tween, ease, late
from xorjax.stage.view import View
from xorjax.story.facts import describe
from xorjax.story.titles import Caption, Heading
from xorjax.words.text import Text

MARGIN = 0.05


class PanelStage(Stage):
    """Its methods give animations to play later. They take it that these are played in the order asked for."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.left_out: list[Box] = []
        self.on_stage: list[View] = []
        self.begun = False
        self._offset = np.zeros(2)

    def title(self) -> Text:
        return self.words("title") if self.name else (type(self).__name__,)

    @property
    def landscape(self) -> bool:
        return self.design_frame.width >= 1.4 * self.design_frame.height

    @property
    def square(self) -> bool:
        """Whether the frame is nearer to a square than to landscape or portrait."""
        return not self.landscape and self.design_frame.width > 0.8 * self.design_frame.height

    @cached_property
    def safe_area(self) -> Box:
        across, down = round(MARGIN * self.design_frame.width), round(MARGIN * self.design_frame.height)
        return self.design_frame.inset(across, down, across, down)

    @cached_property
    def heading(self) -> Heading:
        room, title = self.safe_area, self.recipe.output.title
        return Heading(room._replace(height=Heading.height_for(room.width)), (title,) if title else self.title())

    @cached_property
    def caption(self) -> Caption:
        room = self.safe_area
        return Caption(room.inset(top=room.height - Caption.height_for(room.width)), lambda: self.renderer.time)

    @cached_property
    def body(self) -> Box:
        """What the title and the caption leave."""
        output = self.recipe.output
        above, below = self.heading.box.height + 30, self.caption.box.height + 10
        return self.safe_area.inset(top=0 if output.no_title else above, bottom=0 if output.no_captions else below)

    def layout(self, *columns: Slot | Sequence[Slot | None]) -> dict[str, Box]:
        """A box for each slot. Those that --panels leaves out get one too, but are never shown."""
        stacks = [[column] if isinstance(column, Slot) else list(filter(None, column)) for column in columns]
        chosen = self.recipe.output.panels
        kept = [
            [slot for slot in stack if (slot.name in chosen if chosen else not (slot.extra and self.square))]
            for stack in stacks
        ]
        if self.square:
            narrow = [[slot for slot in stack if not slot.wide] for stack in kept]
            kept = narrow + [[slot._replace(width=self.body.width)] for stack in kept for slot in stack if slot.wide]
        boxes = layout.arrange(list(filter(None, kept)), self.body) if any(kept) else {}
        for slot in (slot for stack in stacks for slot in stack if slot.name not in boxes):
            boxes[slot.name] = Box.centred(0, 0, slot.width, slot.height)
            self.left_out.append(boxes[slot.name])
        return boxes

    def in_place_of(self, *boxes: Box, name: str | None = None) -> Box:
        """One box over these, for a panel that takes their place. Without a `name`, it is left out when they are."""
        kept = [box for box in boxes if not self._is_left_out(box)]
        whole, chosen = Box.around(np.concatenate([box.corners for box in kept or boxes])), self.recipe.output.panels
        if (name not in chosen) if name and chosen else len(kept) < len(boxes):
            self.left_out.append(whole)
        return whole

    def _is_left_out(self, box: Box) -> bool:
        return any(box is other for other in self.left_out)

    def show(self, *views: View, run_time: float = 1) -> list[Animation]:
        """Fade panels in, while those on stage slide over to keep the whole picture centred.

        With no panels, this only centres what is left.
        """
        new = [view for view in views if not self._is_left_out(view.place)]
        old, self.on_stage = self.on_stage, self.on_stage + new
        if not (new or (old and not views)):
            return []
        around = Box.around(np.concatenate([view.place.corners for view in self.on_stage]))
        self._offset = np.round([self.body.x - around.x, self.body.y - around.y])
        moves: list[Animation] = [Tween(view, 0.7 * run_time, slide=self._offset) for view in old]
        for view in new:
            self._enter(view, opacity=float(not self.begun and not old))  # no clip starts on an empty frame
            moves.append(Tween(view, run_time, late if old else ease, opacity=1))  # once the others have made way
        return moves

    def hide(self, *views: View, run_time: float = 0.5) -> list[Animation]:
        """Fade these panels out, or all of them."""
        gone = [view for view in self.on_stage if view in views or not views]
        self.on_stage = [view for view in self.on_stage if view not in gone]
        return [view.to(run_time, opacity=0) for view in gone]

    def cut(
        self, *views: View, runs: Sequence[Run] = (), clock: Clock | None = None, title: Text = ()
    ) -> list[list[Animation]]:
        """Two moves: everything fades out, and then these panels fade in under a heading about `runs`."""
        headings = [self.annotate(*runs, clock=clock), *[self.retitle(title)] * bool(title)]
        return [[*self.hide(), *headings], self.show(*views, run_time=0.7)]

    def swap(self, old: View, new: View, run_time: float = 0.4) -> list[Animation]:
        """Put `new` where `old` is. It covers `old` before that goes, so that what they share does not dip."""
        if old not in self.on_stage:
            return []
        self.on_stage[self.on_stage.index(old)] = new
        self._enter(new, opacity=0)
        return [Tween(new, run_time, lambda t: ease(2 * t), opacity=1), Tween(old, run_time, late, opacity=0)]

    def _enter(self, view: View, opacity: float) -> None:
        self.add(view)
        view.opacity, view.slide = opacity, self._offset

    def retitle(self, title: Text) -> Animation:
        """For a part of the story with a subject of its own. A title that the user gave stays."""
        return Dip(self.heading, "title_shown", title=self.heading.title if self.recipe.output.title else title)

    def follow(self, clock: Clock) -> Animation:
        """Show this clock's step in the heading from now on, for a scene without readouts."""
        return self._change_subtitle(clock=clock)

    def annotate(self, *runs: Run, clock: Clock | None = None) -> Animation:
        """From now on, the heading describes these runs, or none."""
        return self._change_subtitle(subtitle=describe(runs, self.words), clock=clock)

    def _change_subtitle(self, **changes: Any) -> Animation:
        return Dip(self.heading, "subtitle_shown", 0.5 if self.begun else 0.01, **changes)
