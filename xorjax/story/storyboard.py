"""A scene told in beats. Their captions, timing and voice are all handled here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from manim import Animation

from xorjax.errors import InputError
from xorjax.export.slide import Slide, Speech, numbered
from xorjax.model.progress import has_moved, overshoots
from xorjax.model.run import Run
from xorjax.model.verdict import Verdict
from xorjax.progress import progress_bar
from xorjax.stage.clock import Playback
from xorjax.story.beat import Beat, Move
from xorjax.story.facts import describe, evidence, facts
from xorjax.story.panels import PanelStage
from xorjax.story.titles import Curtain, Heading
from xorjax.story.voice import narrate
from xorjax.words import fill
from xorjax.words.text import Line, plain

FINAL_HOLD, THINKING, CURTAIN = 2.0, 5.0, 0.4
SLOWEST_FOR_SPEECH = 1.6  # motion slows this much at most to keep up with a voice; the rest is a hold
RIVALS = 8  # other starts that are tried before a network is called stuck
MOST_RIVAL_WORK = 400_000_000  # steps times rows times parameters, for them all: a fraction of a second


class Storyboard(PanelStage):
    """Subclasses yield beats from `story`. All are collected before any plays, so that the length is known."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.facts: dict[str, Any] = {}  # placeholders that every beat may use
        self._verdicts: dict[Run, Verdict] = {}

    def story(self) -> Iterator[Beat]:
        raise NotImplementedError

    @cached_property
    def run(self) -> Run:
        """The run that the recipe asks for. Its numbers fill the captions, and its model the heading."""
        run = super().run
        self.facts |= facts(run)
        self.heading.subtitle = describe([run], self.words)
        return run

    def wants(self, *beats: str) -> bool:
        """Whether any of these beats will be seen. The story may skip the work for those that will not."""
        output = self.recipe.output
        return bool(set(beats) & set(output.beats or beats)) and (output.step is None or "train" in beats)

    def beat(
        self, key: str, *moves: Move, hold: float = 1.2, caption: str | None = None, narration: str = "", **values: Any
    ) -> Beat:
        """The beat `key`: its name, or `name.variant` where the run decides what to say.

        Its words are those of the scene's file, unless a `caption` is given.
        """
        self.begun, values = True, self.facts | values
        if caption is None:
            line = Line(*(self.words(f"{key}.{part}", **values) for part in Line._fields))
        else:
            line = Line(fill(caption, values), fill(narration or caption, values))
        together = [[move] if isinstance(move, Animation) else list(move) for move in moves]
        return Beat(
            key.split(".")[0],
            line,
            list(filter(None, together)),
            hold,
            empty=bool(self.recipe.output.panels) and not self.on_stage,
        )

    def ask(self, key: str, *moves: Move, **values: Any) -> Beat:
        """A beat that puts a question to the class, and waits."""
        return replace(self.beat(key, *moves, hold=THINKING, **values), question=True)

    def verdict(self, run: Run | None = None) -> Beat:
        """The `result` beat, which says how `run` ended: by default, the scene's own."""
        verdict = self.judge(run or self.run)
        return self.beat(f"result.{verdict.ending}", hold=FINAL_HOLD, **evidence(verdict, self.words))

    def judge(self, run: Run) -> Verdict:
        """What may be said of `run`, with other seeds trained as evidence where that is needed and quick."""
        if run not in self._verdicts:
            self._verdicts[run] = Verdict(run, partial(self._rivals, run))
        return self._verdicts[run]

    def _rivals(self, run: Run) -> Iterator[Run]:
        if self.recipe.run is not None:  # a saved run renders without JAX
            return
        experiment = self.recipe.experiment
        count = min(RIVALS, MOST_RIVAL_WORK // max(experiment.steps * experiment.work_per_step(run.model), 1))
        seeds = [seed for seed in range(RIVALS + 1) if seed != experiment.seed]
        for seed in seeds[:count]:
            yield self.trainer.fit(experiment.changed(seed=seed, weights=None, init=None), run.model)

    def training_key(self, *runs: Run, usual: str = "train", about_units: bool = False) -> str:
        """The variant of the `train` beat that is true of these runs.

        Args:
            runs: Those that the beat plays.
            usual: The key for training that goes as the scene's words expect.
            about_units: Whether those words say that the hidden units move.
        """
        if not any(map(has_moved, runs)):
            return "train.still"
        if about_units and not any(has_moved(run, hidden_only=True) for run in runs):
            return "train.units-still"
        return "train.wild" if self.words.has("train.wild.caption") and any(map(overshoots, runs)) else usual

    def construct(self) -> None:
        beats, output = list(self.story()), self.recipe.output
        names = dict.fromkeys(beat.name for beat in beats)
        for name in set(output.beats or ()) - set(names):
            raise InputError(f"--beats: this run has no beat '{name}', only {', '.join(names)}")
        if output.panels and all(beat.empty for beat in beats if beat.name in (output.beats or [beat.name])):
            raise InputError(f"--panels: this run has none of {', '.join(output.panels)} in these beats")
        self.add(*[self.heading] * (not output.no_title), *[self.caption] * (not output.no_captions))
        for beat in beats:
            self.caption.size_for(beat.line.caption)  # a missing glyph fails now, not minutes in
        if output.step is None:
            self._perform(beats)
        else:
            self._pose(beats, output.step)

    def _perform(self, beats: list[Beat]) -> None:
        recipe, output, names = self.recipe, self.recipe.output, [beat.name for beat in beats]
        keys = numbered(names, f"{recipe.part or recipe.scene.name}-")
        slides = {
            index: self._slide(beat, keys[index])
            for index, beat in enumerate(beats)
            if beat.name in (output.beats or names) and not beat.empty
        }
        if output.voice and self.renderer.moving:
            slides = dict(zip(slides, narrate(list(slides.values()), output.voice, self.words)))
        lengths = {index: _length(beats[index], slide.speech) for index, slide in slides.items()}
        stretch = (output.one_way or sum(lengths.values())) / sum(lengths.values())
        frames = round(sum(lengths.values()) * stretch * self.renderer.camera.frame_rate)
        with progress_bar(recipe.scene.name, frames if self.renderer.moving else len(slides), "frames") as bar:
            self.renderer.on_frame = bar.update
            for index, beat in enumerate(beats[: max(slides) + 1]):
                if index not in slides:
                    self._skip(beat.moves)
                    continue
                self._say(beat, at_once=index == min(slides) or stretch * lengths[index] < 1)
                moves = beat.moves
                if index == min(slides):
                    moves = self._open(beat, index)
                self._play(
                    moves, stretch * lengths[index], stretch * min(lengths[index] / beat.seconds, SLOWEST_FOR_SPEECH)
                )
                self.end_slide(slides[index])
            self._draw_curtain(0, 1)

    def _open(self, beat: Beat, index: int) -> Sequence[Sequence[Animation]]:
        """Start on this beat's own picture, not on what a skipped beat left to be cleared away."""
        moves = list(beat.moves)
        if index and len(moves) > 1 and _only_clears(moves[0]):
            self._skip(moves[:2])
            moves = moves[2:]
        self._draw_curtain(1, 0)
        return moves

    def _draw_curtain(self, start: float, end: float) -> None:
        """A part of a lecture fades in from the background, and out to it."""
        if self.recipe.part and self.renderer.moving:
            curtain = Curtain(self.design_frame)
            curtain.opacity = start
            self.add(curtain)
            self.play(curtain.to(CURTAIN, opacity=end))
            self.end_slide(Slide("fade", passing=True))

    def _play(self, moves: Sequence[Sequence[Animation]], seconds: float, stretch: float) -> None:
        for move in moves:
            for animation in move:
                animation.run_time *= stretch
            self.play(*move)
            seconds -= self.duration
        self.wait(seconds)

    def _pose(self, beats: list[Beat], step: int) -> None:
        """Stop the training beat at `step`."""
        for beat in beats:
            self._skip(beat.moves)
            playbacks = [animation for move in beat.moves for animation in move if isinstance(animation, Playback)]
            if beat.name == "train" and playbacks:
                for playback in playbacks:
                    playback.subject.step = step
                break
            if beat.name == "result" and not step:  # hand-set weights have no training beat
                break
        else:
            raise InputError(f"--step: the {self.recipe.scene.name} scene plays no training")
        self._say(beat, at_once=True)
        self.end_slide(self._slide(beat, beat.name))

    def _slide(self, beat: Beat, key: str) -> Slide:
        return Slide(beat.name, key, plain(beat.line.caption), plain(beat.line.narration))

    def _say(self, beat: Beat, at_once: bool) -> None:
        self.caption.say(beat.line.caption, at_once=at_once, question=beat.question)

    def _skip(self, moves: Sequence[Sequence[Animation]]) -> None:
        self.renderer.fast_forward = True
        for move in moves:
            self.play(*move)
        self.renderer.fast_forward = False


def _only_clears(move: Sequence[Animation]) -> bool:
    """Whether it fades panels out, and at most changes the heading meanwhile."""
    others = [animation for animation in move if not isinstance(getattr(animation, "subject", None), Heading)]
    return bool(others) and all(getattr(animation, "targets", {}) == {"opacity": 0} for animation in others)


def _length(beat: Beat, speech: Sequence[Speech]) -> float:
    """Long enough for its speech, and for the class to think after a question."""
    return max(beat.seconds, speech[-1].end + (0.7 * THINKING if beat.question else 0.5)) if speech else beat.seconds
