"""A scene told in beats: what its author writes with."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from manim import Animation

from xorjax.model.convergence import has_moved, overshoots
from xorjax.model.run import Run
from xorjax.model.verdict import Verdict
from xorjax.stage.view import View
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.direction import DirectedStage
from xorjax.story.facts import describe, evidence, facts
from xorjax.story.player import THINKING, Player, recording_names
from xorjax.story.voice import is_recorded, recordings
from xorjax.words import line_of

FINAL_HOLD = 2.0  # seconds
RIVALS = 8  # other starts that are tried before a network is called stuck
MOST_RIVAL_WORK = 400_000_000  # steps times rows times parameters, for them all: a fraction of a second


class Storyboard(DirectedStage):
    """A scene that yields beats from `story`, and so gets a title, captions, a layout for any frame, and a voice.

    All the beats are collected before any plays, so that the length is known. Its `arguments` and `settings` are
    those of `Stage`.

        class Mine(xorjax.Storyboard):
            def story(self):
                clock = Clock(self.run)
                self.show(InputSpace(clock, self.layout(InputSpace.SLOT)["plane"]))
                yield self.beat("train", clock.play(), caption="{steps} steps of training.")
                yield self.verdict()
    """

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.facts: dict[str, Any] = {}  # placeholders that every beat may use
        self._verdicts: dict[Run, Verdict] = {}

    def story(self) -> Iterator[Beat]:
        """The beats, in order. Each storyboard writes its own."""
        raise NotImplementedError

    def construct(self) -> None:
        Player(self, list(self.story())).play()

    @cached_property
    def run(self) -> Run:
        """The run that the options ask for. Its numbers fill the captions, and its model the subtitle."""
        run = super().run
        self.facts |= facts(run)
        self.heading.subtitle = describe([run], self.words)
        return run

    def wants(self, *beats: str) -> bool:
        """Whether any of `beats` will be seen. The story may skip the work for those that will not."""
        output = self.recipe.output
        if output.step is not None:
            return "train" in beats
        if output.file_format.gathers_runs:
            return "train" in beats or "result" in beats
        return not output.beats or any(name in output.beats for name in beats)

    def wants_extra(self, beat: str) -> bool:
        """As `wants`, but a `beat` that is not asked for by name is left out if a folder of recordings lacks it."""
        output = self.recipe.output
        if output.beats or self.recipe.say or not (output.voice and is_recorded(output.voice)):
            return self.wants(beat)
        (name,) = recording_names(self.recipe, [beat])
        return name.lower() in recordings(output.voice)

    def beat(
        self,
        key: str,
        *moves: Move | Cue,
        hold: float = 1.2,
        caption: str | None = None,
        narration: str = "",
        **values: Any,
    ) -> Beat:
        """One idea: what is said, and what moves meanwhile.

        Args:
            key: Its name, or `name.variant` where the run decides what to say.
            *moves: They play one after another. A list of animations plays together. A `Cue` holds back the next
                until the narration reaches its mark.
            hold: The least time to rest on the result, in seconds.
            caption: What it says. By default, the words that the scene's file has for `key`.
            narration: What is spoken in place of a given caption.
            **values: For the placeholders in its words, beside `self.facts`.
        """
        self.begun = True
        values = self.facts | values
        line = self.words.line(key, **values) if caption is None else line_of(caption, narration or caption, values)
        name, _, _ = key.partition(".")
        is_empty = bool(self.recipe.output.panels) and not self.on_stage
        return Beat(name, line, [], hold, empty=is_empty).with_moves(*map(self._seen, moves))

    def _seen(self, move: Move | Cue) -> Move | Cue:
        """`move` without the changes to panels that are left out, which would only take time."""
        if isinstance(move, Cue):
            return move
        animations = [move] if isinstance(move, Animation) else move
        return [animation for animation in animations if not self._changes_the_left_out(animation)]

    def _changes_the_left_out(self, animation: Animation) -> bool:
        subject = getattr(animation, "subject", None)
        return isinstance(subject, View) and self.is_left_out(subject.place)

    def ask(self, key: str, *moves: Move | Cue, **values: Any) -> Beat:
        """A beat that puts a question to the class, and waits. `key`, `moves` and `values` are as for `beat`."""
        return replace(self.beat(key, *moves, hold=THINKING, **values), question=True)

    def verdict(self, run: Run | None = None) -> Beat:
        """The `result` beat, which says how `run` ended: by default, the scene's own."""
        verdict = self.judge(run or self.run)
        return self.beat(f"result.{verdict.ending}", hold=FINAL_HOLD, **evidence(verdict, self.words))

    def is_spoken(self, beat: Beat, mark: str) -> bool:
        """Whether a voice will reach `mark` in `beat`, for a move that only the narration explains."""
        return bool(self.recipe.output.voice) and mark in beat.line.marks

    def judge(self, run: Run) -> Verdict:
        """What may be said of `run`, with other seeds trained as evidence where that is needed and quick."""
        if run not in self._verdicts:
            self._verdicts[run] = Verdict(run, partial(self._rivals, run))
        return self._verdicts[run]

    def _rivals(self, run: Run) -> Iterator[Run]:
        if self.recipe.run is not None:  # a saved run renders without JAX
            return
        experiment = self.recipe.experiment
        work = max(experiment.steps * experiment.work_per_step(run.model), 1)
        seeds = [seed for seed in range(RIVALS + 1) if seed != experiment.seed]
        init = None if experiment.has_own_start else experiment.init
        for seed in seeds[: min(RIVALS, MOST_RIVAL_WORK // work)]:
            yield self.trainer.fit(experiment.changed(seed=seed, weights=None, init=init), run.model)

    def training_key(self, *runs: Run, usual: str = "train", about_units: bool = False) -> str:
        """The variant of the `train` beat that is true of some runs.

        Args:
            *runs: Those that the beat plays.
            usual: The key for training that goes as the scene's words expect.
            about_units: Whether those words say that the hidden units move.
        """
        if not any(map(has_moved, runs)):
            return "train.still"
        if about_units and not any(has_moved(run, hidden_only=True) for run in runs):
            return "train.units-still"
        if self.words.has("train.wild.caption") and any(map(overshoots, runs)):
            return "train.wild"
        return usual
