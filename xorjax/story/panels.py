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
from xorjax.story.overlays import WORDS
from xorjax.story.titles import Caption, Heading, Legend
from xorjax.words.latex import with_maths
from xorjax.words.text import Text

MARGIN = 0.05  # of the frame, on each side
UNDER_TITLE = 30  # design pixels
ABOVE_CAPTION = 10
LANDSCAPE = 1.4  # the least width, for a height of 1
PORTRAIT = 0.8  # the greatest
MAKING_WAY = 0.7  # the share of an entrance in which the other panels slide aside
AT_ONCE = 0.01  # seconds


class PanelStage(Stage):
    """Its methods give animations to play later. They take it that these are played in the order asked for.

    Its `arguments` and `settings` are those of `Stage`.
    """

    lays_itself_out = True

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.on_stage: list[View] = []
        self.training_clocks: list[Clock] = []  # those of the `train` beat, once it has been stopped at
        self.begun = False  # whether any beat has been made
        self._left_out: list[Box] = []  # the places of panels that --panels or a square frame does without
        self._offset = np.zeros(2)  # by which the panels on stage are moved, to centre them

    def title(self) -> Text:
        """The scene's own."""
        return self.words("title") if self.name else (type(self).__name__,)

    def symbols_to_explain(self) -> list[Text]:
        """Those of its symbols that nothing else explains, each with its meaning."""
        return []

    @property
    def landscape(self) -> bool:
        """Whether the frame is much wider than it is high."""
        return self.design_frame.width >= LANDSCAPE * self.design_frame.height

    @property
    def square(self) -> bool:
        """Whether the frame is nearer to a square than to landscape or portrait."""
        return not self.landscape and self.design_frame.width > PORTRAIT * self.design_frame.height

    @cached_property
    def safe_area(self) -> Box:
        """The frame within its margins."""
        across = round(MARGIN * self.design_frame.width)
        down = round(MARGIN * self.design_frame.height)
        return self.design_frame.inset(across, down, across, down)

    @cached_property
    def heading(self) -> Heading:
        """The view of the title."""
        room = self.safe_area._replace(height=Heading.height_for(self.safe_area.width))
        given = self.recipe.output.title
        return Heading(room, with_maths(given) if given else self.title()).set_z_index(WORDS)

    @cached_property
    def symbol_legend(self) -> Legend:
        """The view of the `symbols_to_explain`, which comes and goes with the title."""
        room = self.safe_area.inset(top=self.heading.box.height)
        return Legend(room, self.symbols_to_explain()).set_z_index(WORDS)

    @cached_property
    def caption(self) -> Caption:
        """The view of the captions."""
        room = self.safe_area
        height = Caption.height_for(room.width)
        if self.recipe.say and not self.renderer.moving:  # a handout cannot turn pages
            height = max(height, Caption.height_of_whole(with_maths(self.recipe.say), self.look.theme.font, room))
        box = room.inset(top=room.height - height)
        return Caption(box, lambda: self.renderer.time).set_z_index(WORDS)

    @cached_property
    def body(self) -> Box:
        """What the title and the caption leave."""
        output = self.recipe.output
        above = 0 if output.no_title else self.heading.box.height + self.symbol_legend.taken + UNDER_TITLE
        below = 0 if output.no_captions else self.caption.box.height + ABOVE_CAPTION
        return self.safe_area.inset(top=above, bottom=below)

    def layout(self, *columns: Slot | Sequence[Slot | None]) -> dict[str, Box]:
        """A box for each slot, by its name. Those that `--panels` leaves out get one too, but are never shown.

        Args:
            *columns: From left to right, each a slot or a stack of them. A narrow frame breaks them into rows.
        """
        stacks = [[column] if isinstance(column, Slot) else list(filter(None, column)) for column in columns]
        kept = [list(filter(self._is_wanted, stack)) for stack in stacks]
        if self.square:
            narrow = [[slot for slot in stack if not slot.wide] for stack in kept]
            wide = [[slot._replace(width=self.body.width)] for stack in kept for slot in stack if slot.wide]
            kept = narrow + wide
        boxes = layout.arrange(list(filter(None, kept)), self.body) if any(kept) else {}
        return self._with_the_left_out(boxes, [slot for stack in stacks for slot in stack])

    def layout_around(
        self,
        subject: Slot,
        beside: Sequence[Slot | None] = (),
        under: Sequence[Slot | None] = (),
        *,
        is_slim: bool = False,
    ) -> dict[str, Box]:
        """As `layout`, but one panel takes all the room that its companions can spare.

        Args:
            subject: That panel.
            beside: Those in a column at its right, as wide as they ask. A narrow frame puts them under it.
            under: Those with a row each at the bottom, as high as they ask.
            is_slim: Whether the column stays at the right in a square frame too.
        """
        if not self._is_wanted(subject):
            return self.layout([subject, *beside, *under])
        column = list(filter(self._is_wanted, filter(None, beside)))
        rows = list(filter(self._is_wanted, filter(None, under)))
        is_wide = self.landscape or (is_slim and self.square)
        boxes = layout.around(subject.name, column, rows, self.body, is_wide=is_wide)
        return self._with_the_left_out(boxes, list(filter(None, [*beside, *under])))

    def _with_the_left_out(self, boxes: dict[str, Box], slots: Sequence[Slot]) -> dict[str, Box]:
        missing = {slot.name: Box.centred(0, 0, slot.width, slot.height) for slot in slots if slot.name not in boxes}
        self._left_out += missing.values()
        return boxes | missing

    def _is_wanted(self, slot: Slot) -> bool:
        chosen = self.recipe.output.panels
        return slot.name in chosen if chosen else not (slot.extra and self.square)

    def in_place_of(self, *boxes: Box, name: str | None = None) -> Box:
        """One box over `boxes`, for a panel that takes their place.

        `--panels` knows it by `name`. Without one, it is left out when any of them is.
        """
        kept = [box for box in boxes if not self.is_left_out(box)]
        whole = _around(kept or boxes)
        chosen = self.recipe.output.panels
        is_wanted = name in chosen if name and chosen else len(kept) == len(boxes)
        if not is_wanted:
            self._left_out.append(whole)
        return whole

    def is_left_out(self, box: Box) -> bool:
        """Whether `box` is the place of a panel that is never shown."""
        return any(box is other for other in self._left_out)

    def show(self, *views: View, run_time: float = 1) -> list[Animation]:
        """Fade `views` in over `run_time` seconds, while those on stage slide over to keep the picture centred.

        With no views, this only centres what is left.
        """
        old = self.on_stage
        new = [view for view in views if not self.is_left_out(view.place)]
        if not new and (views or not old):
            return []
        returning = [view for view in new if view in self.mobjects]
        moves = self.restage(new, [], MAKING_WAY * run_time)
        opens_the_clip = not self.begun and not old  # and no clip starts on an empty frame
        for view in new:
            if opens_the_clip:
                view.opacity = 1
            fading_in = late if old else ease  # once the others have made way
            tidying = self._at_home(view) if view in returning else {}
            moves.append(Tween(view, run_time, fading_in, opacity=1, **tidying))
        return moves

    def restage(self, coming: Sequence[View], going: Sequence[View], run_time: float) -> list[Animation]:
        """Count `coming` as on stage and `going` as off it. Those that stay slide aside, in `run_time` seconds."""
        staying = [view for view in self.on_stage if view not in going]
        self.on_stage = [*staying, *coming]
        around = _around([view.place for view in self.on_stage])
        before = self._offset
        self._offset = np.round([self.body.x - around.x, self.body.y - around.y])
        for view in coming:
            self._enter(view)
        if np.array_equal(before, self._offset):  # sliding nowhere would still draw them again for every frame
            return []
        return [Tween(view, run_time, slide=self._offset) for view in staying]

    def home_of(self, view: View) -> Box:
        """Where the main area of `view` rests among the panels now on stage, in design pixels from the centre."""
        left, top, width, height = view.main_area
        across, down = self._offset.tolist()
        return Box(view.place.left + across + left, view.place.top + down + top, width, height)

    def _at_home(self, view: View) -> dict[str, Any]:
        """Targets that put a view back in its place, and give it its labels."""
        home = self.home_of(view)
        return {"covering": lambda _: home, "trimmings": lambda _: 1}

    def hide(self, *views: View, run_time: float = 0.5) -> list[Animation]:
        """Fade `views` out over `run_time` seconds, or all that are on stage."""
        gone = [view for view in self.on_stage if view in views or not views]
        self.on_stage = [view for view in self.on_stage if view not in gone]
        return [view.to(run_time, opacity=0) for view in gone]

    def cut(
        self, *views: View, runs: Sequence[Run] = (), clock: Clock | None = None, title: Text = ()
    ) -> list[list[Animation]]:
        """Two moves: everything fades out, and then other panels fade in.

        Args:
            *views: The new panels.
            runs: What the subtitle is to describe.
            clock: Whose step it is to show.
            title: A new title, if there is to be one.
        """
        leaving = [*self.hide(), self.annotate(*runs, clock=clock)]
        if title:
            leaving.append(self.retitle(title))
        return [leaving, self.show(*views, run_time=0.7)]

    def swap(self, old: View, new: View, run_time: float = 0.4) -> list[Animation]:
        """Put `new` where `old` is, in `run_time` seconds. It covers `old` first, so what they share does not dip."""
        if old not in self.on_stage:
            return []
        self.on_stage[self.on_stage.index(old)] = new
        self._enter(new)
        return [Tween(new, run_time, lambda share: ease(2 * share), opacity=1), Tween(old, run_time, late, opacity=0)]

    def _enter(self, view: View) -> None:
        if view not in self.mobjects:  # nothing has played yet, so one that comes back is left as it first came
            self.add(view)
            view.opacity = 0
            view.slide = self._offset

    def retitle(self, title: Text) -> Animation:
        """Change to `title`, for a part of the story with a subject of its own. A title that the user gave stays."""
        return Dip(self.heading, "title_shown", title=self.heading.title if self.recipe.output.title else title)

    def follow(self, clock: Clock) -> Animation:
        """Show the step of `clock` in the subtitle from now on, for a scene without readouts."""
        return self._change_subtitle(clock=clock)

    def annotate(self, *runs: Run, clock: Clock | None = None) -> Animation:
        """From now on, the subtitle describes `runs`, or nothing, and shows the step of `clock`."""
        return self._change_subtitle(subtitle=describe(runs, self.words), clock=clock)

    def _change_subtitle(self, **changes: Any) -> Animation:
        return Dip(self.heading, "subtitle_shown", 0.5 if self.begun else AT_ONCE, **changes)


def _around(boxes: Sequence[Box]) -> Box:
    return Box.around(np.concatenate([box.corners for box in boxes]))
