"""A scene told in beats. Its options, layout, captions and timing are all handled here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from manim import Animation, config

from xorjax.errors import InputError
from xorjax.experiment import Experiment
from xorjax.export.sink import Sink
from xorjax.geometry import layout
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.outcome import outcome
from xorjax.model.run import Run
from xorjax.progress import progress_bar
from xorjax.recipe import Recipe
from xorjax.stage.beat import Beat, Move
from xorjax.stage.clock import Clock, Playback
from xorjax.stage.facts import describe, facts
from xorjax.stage.look import Look
from xorjax.stage.stage import Stage
from xorjax.stage.titles import Caption, Heading
from xorjax.stage.tween import Tween, ease, late
from xorjax.stage.view import View
from xorjax.theme import build_theme
from xorjax.words import Words
from xorjax.words.text import Line, plain

MARGIN = 0.05
FINAL_HOLD, THINKING = 2.0, 5.0


class Storyboard(Stage):
    """Subclasses name their catalogue entry and yield beats from `story`.

    The whole story is collected before any of it plays, so that its length is known.
    """

    name: ClassVar[str]

    def __init__(self, recipe: Recipe | None = None, sink: Sink | None = None) -> None:
        self.recipe = recipe or Recipe.build(self.name, seed=config.seed, theme=self.theme)
        output = self.recipe.output
        super().__init__(sink, Look(build_theme(output.theme), Words(self.name)))
        self.words = self.look.words
        self.captions: list[str] = []
        self.facts: dict[str, Any] = {}  # placeholders that every beat may use
        self._left_out: list[Box] = []
        self._shown: list[View] = []
        self._offset = np.zeros(2)
        self._begun = False

    def story(self) -> Iterator[Beat]:
        raise NotImplementedError

    @cached_property
    def run(self) -> Run:
        """The run that the recipe asks for. Its numbers fill the captions, and its model the heading."""
        _ = self.recipe.model  # checks that this scene can show it
        run = self.recipe.run or self.train()
        self.facts |= facts(run)
        self.heading.note = describe([run], self.words)
        return run

    def attempt(self, **changes: Any) -> Run:
        """A run of the recipe's experiment with these options changed, cut short if it diverges."""
        from xorjax.core.training import fit  # a saved run needs no JAX

        recipe = self.recipe
        experiment, vary = recipe.experiment.changed(**changes), recipe.many.vary
        if vary and list(changes) == [vary.option]:
            return fit(experiment, recipe.models[vary.values.index(changes[vary.option])])
        return fit(experiment, recipe.model if set(changes) <= {"seed"} else None)

    def train(self, **changes: Any) -> Run:
        """As `attempt`, but a run that diverges is an error."""
        from xorjax.core.training import converged

        return converged(self.attempt(**changes))

    def wants(self, *beats: str) -> bool:
        """Whether any of these beats will be seen. The story may skip the work for those that will not."""
        output = self.recipe.output
        return bool(set(beats) & set(output.beats or beats)) and (output.step is None or "train" in beats)

    def train_beside(self, **changes: Any) -> Run:
        """A well-trained linear model, or whatever `changes` make it, on the same points as the main run."""
        from xorjax.core.training import converged, fit

        model = self.recipe.model
        return converged(fit(replace(Experiment(data=model.data, scale=model.scaled, loss=model.loss), **changes)))

    def follow(self, clock: Clock) -> Animation:
        """Show this clock's step in the heading from now on, for a scene without readouts."""
        return self.heading.to(0.01, clock=clock)

    def annotate(self, *runs: Run, clock: Clock | None = None) -> Animation:
        """From now on, the heading describes these runs, or none."""
        return self.heading.to(0.01, note=describe(runs, self.words), clock=clock)

    @property
    def square(self) -> bool:
        """Whether the frame is nearer to a square than to landscape or portrait."""
        return 0.8 < self.frame.width / self.frame.height < 1.4

    @property
    def landscape(self) -> bool:
        return self.frame.width >= 1.4 * self.frame.height

    def layout(self, *columns: Slot | Sequence[Slot | None]) -> dict[str, Box]:
        """A box for each slot. Those that --panels leaves out get one too, but are never shown."""
        stacks = [[column] if isinstance(column, Slot) else list(filter(None, column)) for column in columns]
        chosen = self.recipe.output.panels
        kept = [
            [slot for slot in stack if (slot.name in chosen if chosen else not (slot.extra and self.square))]
            for stack in stacks
        ]
        boxes = layout.arrange(list(filter(None, kept)), self.body) if any(kept) else {}
        for slot in (slot for stack in stacks for slot in stack if slot.name not in boxes):
            boxes[slot.name] = Box.centred(0, 0, slot.width, slot.height)
            self._left_out.append(boxes[slot.name])
        return boxes

    def across(self, *boxes: Box) -> Box:
        """One box over several, for a panel that later takes their place."""
        kept = [box for box in boxes if not self._is_left_out(box)]
        whole = Box.around(np.concatenate([box.corners for box in kept or boxes]))
        if len(kept) < len(boxes):
            self._left_out.append(whole)
        return whole

    def within(self, room: Box, name: str) -> Box:
        """The same box for the panel `name`, which takes its turn there."""
        box, chosen = Box(*room), self.recipe.output.panels
        if chosen and name not in chosen:
            self._left_out.append(box)
        return box

    def _is_left_out(self, box: Box) -> bool:
        return any(box is other for other in self._left_out)

    def show(self, *views: View, run_time: float = 1) -> list[Animation]:
        """Fade panels in, while those on stage slide over to keep the whole picture centred.

        With no panels, this only centres what is left.
        """
        new = [view for view in views if not self._is_left_out(view.place)]
        old, self._shown = self._shown, self._shown + new
        if not (new or (old and not views)):
            return []
        around = Box.around(np.concatenate([view.place.corners for view in self._shown]))
        offset = self._offset = np.round([self.body.x - around.x, self.body.y - around.y])
        moves: list[Animation] = [Tween(view, 0.7 * run_time, slide=offset) for view in old]
        for view in new:
            self.add(view)
            view.opacity, view.slide = (float(not self._begun and not old), offset)  # no clip starts on an empty frame
            moves.append(Tween(view, run_time, late if old else ease, opacity=1))  # once the others have made way
        return moves

    def hide(self, *views: View, run_time: float = 0.5) -> list[Animation]:
        """Fade these panels out, or all of them."""
        gone = [view for view in self._shown if view in views or not views]
        self._shown = [view for view in self._shown if view not in gone]
        return [view.to(run_time, opacity=0) for view in gone]

    def cut(self, *views: View, runs: Sequence[Run] = (), clock: Clock | None = None) -> list[list[Animation]]:
        """Two moves: everything fades out, and then these panels fade in under a heading about `runs`."""
        return [self.hide(), [*self.show(*views, run_time=0.7), self.annotate(*runs, clock=clock)]]

    def swap(self, old: View, new: View, run_time: float = 0.4) -> list[Animation]:
        """Put `new` where `old` is. It covers `old` before that goes, so that what they share does not dip."""
        if old not in self._shown:
            return []
        self._shown[self._shown.index(old)] = new
        self.add(new)
        new.opacity, new.slide = 0, self._offset
        return [Tween(new, run_time, lambda t: ease(2 * t), opacity=1), Tween(old, run_time, late, opacity=0)]

    def beat(self, key: str, *moves: Move, hold: float = 1.2, **values: Any) -> Beat:
        """The beat whose words are under `key`: its name, or `name.variant` where the run decides what to say."""
        self._begun = True
        line = Line(*(self.words(f"{key}.{part}", **self.facts | values) for part in Line._fields))
        together = [[move] if isinstance(move, Animation) else list(move) for move in moves]
        return Beat(key.split(".")[0], line, list(filter(None, together)), hold)

    def ask(self, key: str, *moves: Move, **values: Any) -> Beat:
        """A beat that puts a question to the class, and waits."""
        return replace(self.beat(key, *moves, hold=THINKING, **values), question=True)

    def verdict(self, run: Run | None = None) -> Beat:
        """The `result` beat, which says how the run ended."""
        return self.beat(f"result.{outcome(run or self.run)}", hold=FINAL_HOLD)

    def construct(self) -> None:
        self._lay_out_words()
        beats = list(self.story())
        if not self.mobjects:
            raise InputError(f"--panels: this run has none of {', '.join(self.recipe.output.panels or ())}")
        self.add(*self._words_on_stage)
        for beat in beats:
            self.caption.size_for(beat.line.caption)  # a missing glyph fails now, not minutes in
        if self.recipe.output.step is None:
            self._perform(beats)
        else:
            self._pose(beats, self.recipe.output.step)

    def _lay_out_words(self) -> None:
        output, frame = self.recipe.output, self.frame
        across, down = round(MARGIN * frame.width), round(MARGIN * frame.height)
        room = frame.inset(across, down, across, down)
        above, below = Heading.height_for(room.width), Caption.height_for(room.width)
        self.heading = Heading(room._replace(height=above), self.words("title"))
        self.caption = Caption(room.inset(top=room.height - below), lambda: self.renderer.time)
        self.body = room.inset(top=0 if output.no_title else above + 30, bottom=0 if output.no_captions else below + 10)
        self._words_on_stage = [self.heading] * (not output.no_title) + [self.caption] * (not output.no_captions)

    def _perform(self, beats: list[Beat]) -> None:
        output = self.recipe.output
        chosen = [index for index, beat in enumerate(beats) if not output.beats or beat.name in output.beats]
        names = list(dict.fromkeys(beat.name for beat in beats))
        for name in set(output.beats or ()) - set(names):
            raise InputError(f"--beats: this run has no beat '{name}', only {', '.join(names)}")
        natural = sum(beats[index].seconds for index in chosen)
        stretch = (output.duration or natural) / natural
        frames = round(natural * stretch * self.renderer.camera.frame_rate) if self.renderer.moving else len(chosen)
        with progress_bar(self.name, frames, "frames") as bar:
            self.renderer.on_frame = bar.update
            for index, beat in enumerate(beats[: chosen[-1] + 1]):
                if index in chosen:
                    self._play_beat(beat, stretch, first=index == chosen[0])
                else:
                    self._skip(beat.moves)

    def _play_beat(self, beat: Beat, stretch: float, first: bool) -> None:
        self._say(beat, at_once=first or stretch * beat.seconds < 1)
        rest = stretch * (beat.seconds - beat.motion)
        for move in beat.moves:
            for animation in move:
                animation.run_time *= stretch
            self.play(*move)
        self.wait(rest)
        self.renderer.mark(self, beat.name)

    def _pose(self, beats: list[Beat], step: int) -> None:
        """Stop the training beat at `step`."""
        for beat in beats:
            self._skip(beat.moves)
            playbacks = [animation for move in beat.moves for animation in move if isinstance(animation, Playback)]
            if (beat.name == "train" and playbacks) or beat is beats[-1]:
                for playback in playbacks:
                    playback.subject.step = step
                self._say(beat, at_once=True)
                self.renderer.mark(self, beat.name)
                return

    def _say(self, beat: Beat, at_once: bool) -> None:
        self.caption.say(beat.line.caption, at_once=at_once, question=beat.question)
        if not self.recipe.output.no_captions:
            self.captions.append(plain(beat.line.caption))

    def _skip(self, moves: Sequence[Sequence[Animation]]) -> None:
        self.renderer.fast_forward = True
        for move in moves:
            self.play(*move)
        self.renderer.fast_forward = False
