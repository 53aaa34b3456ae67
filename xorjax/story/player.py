"""Playing a story's beats: which of them, for how long, and with what caption and voice."""

from collections.abc import Sequence
from typing import NamedTuple

from manim import Animation

from xorjax.errors import InputError
from xorjax.export.slide import Slide, numbered
from xorjax.progress import progress_bar
from xorjax.recipe.recipe import Recipe
from xorjax.stage.clock import Playback
from xorjax.story.beat import Beat
from xorjax.story.narration import Narration
from xorjax.story.pacing import SLOWEST_FOR_SPEECH, Pace, end_of_motion, silent_paces, spoken_paces
from xorjax.story.panels import PanelStage
from xorjax.story.titles import Heading
from xorjax.story.voice import narrate
from xorjax.words.text import plain

THINKING = 5.0  # seconds that a question stays, without a voice
THINKING_AFTER_SPEECH = 3.5
BREATH = 0.5  # after the narration of any other beat
SHORTEST_TO_FADE = 1.0  # a caption on a shorter beat appears at once

Moves = Sequence[Sequence[Animation]]


class Take(NamedTuple):
    """A beat that will be seen, with its words."""

    beat: Beat
    slide: Slide

    @property
    def seconds(self) -> float:
        """Long enough for its speech, and for the class to think after a question."""
        if not self.slide.speech:
            return self.beat.seconds
        pause = THINKING_AFTER_SPEECH if self.beat.question else BREATH
        moving = end_of_motion(self.beat, self.due) + self.beat.hold
        return max(self.beat.seconds, moving, self.slide.speech[-1].end + pause)

    @property
    def due(self) -> dict[int, float]:
        """The second at which each cue is spoken, by the index of its move."""
        return {index: self.slide.time_at(share) for index, share in self.beat.cues.items()}

    def paces(self, first: int) -> list[Pace]:
        """How each move plays, from the one at index `first` on."""
        if not self.slide.speech:
            return silent_paces(self.beat, first)
        return spoken_paces(self.beat, self.due, self.seconds, first)


class Player:
    """Plays beats as the output options ask.

    Args:
        stage: What they play on.
        beats: The whole story.
    """

    def __init__(self, stage: PanelStage, beats: list[Beat]) -> None:
        self.stage = stage
        self.beats = beats
        self.output = stage.recipe.output

    def play(self) -> None:
        """All the chosen beats or, for `--step`, one still; or, for a page, the training step by step."""
        self._check_choices()
        for beat in self.beats:
            for page in beat.pages.values():
                self.stage.caption.size_for(page)  # a missing glyph fails now, not minutes in
        if not self.output.no_title:
            self.stage.add_fixed_in_frame_mobjects(self.stage.heading)
            if self.stage.symbol_legend.taken:
                self.stage.add_fixed_in_frame_mobjects(self.stage.symbol_legend)
        if not self.output.no_captions:
            self.stage.add_fixed_in_frame_mobjects(self.stage.caption)
        if self.stage.recipe.say:
            self._play_as_one()
        elif self.output.file_format.gathers_runs:
            self._step_through(self.stage.recipe.steps_shown)
        elif self.output.step is None:
            self._play_chosen()
        else:
            self._pose(self.output.step)

    def _is_chosen(self, beat: Beat) -> bool:
        return not beat.empty and (not self.output.beats or beat.name in self.output.beats)

    def _check_choices(self) -> None:
        names = dict.fromkeys(beat.name for beat in self.beats)
        for name in self.output.beats or ():
            if name not in names:
                raise InputError(f"--beats: this run has no beat '{name}', only {', '.join(names)}")
        if self.output.panels and not any(map(self._is_chosen, self.beats)):
            raise InputError(f"--panels: this run has none of {', '.join(self.output.panels)} in these beats")
        if not self.beats:
            raise InputError(f"{self.stage.recipe.scene.name} yields no beat from its story")

    def _takes(self) -> dict[int, Take]:
        """By the beat's place in the story."""
        keys = recording_names(self.stage.recipe, [beat.name for beat in self.beats])
        chosen = [index for index, beat in enumerate(self.beats) if self._is_chosen(beat)]
        slides = [_slide(self.beats[index], keys[index]) for index in chosen]
        if self.output.voice and self.stage.renderer.moving:
            slides = narrate(slides, self.output.voice, self.stage.words)
        return {index: Take(self.beats[index], slide) for index, slide in zip(chosen, slides)}

    def _play_chosen(self) -> None:
        renderer = self.stage.renderer
        takes = self._takes()
        natural = sum(take.seconds for take in takes.values())
        seconds = self.output.one_way or natural
        frames = round(seconds * renderer.camera.frame_rate) if renderer.moving else len(takes)
        if renderer.sink:
            renderer.sink.expect(frames)
        with progress_bar(self.stage.recipe.scene.name, frames, "frames") as bar:
            renderer.on_frame = bar.update
            for index, beat in enumerate(self.beats[: max(takes) + 1]):
                if index in takes:
                    self._play_take(takes[index], seconds / natural, opens=index == min(takes))
                else:
                    self._skip(beat.moves)

    def _play_as_one(self) -> None:
        """The chosen beats as one slide, under the lecturer's paragraph in place of their own words."""
        narration = Narration(self.stage)
        chosen = [index for index, beat in enumerate(self.beats) if self._is_chosen(beat)]
        lengths = {index: self.beats[index].motion + max(self.beats[index].hold, BREATH) for index in chosen}
        natural = sum(lengths.values())
        seconds = narration.slide_length(natural, self.stage.recipe.say_duration)
        slowing = min(seconds / natural, SLOWEST_FOR_SPEECH)
        narration.begin(seconds)
        end = 0.0
        for index, beat in enumerate(self.beats[: chosen[-1] + 1]):
            if index not in lengths:
                self._skip(beat.moves)
                continue
            first = self._open(beat) if index == chosen[0] else 0
            for move in beat.moves[first:]:
                for animation in move:
                    animation.run_time *= slowing
                self.stage.play(*move)
            end += lengths[index] * seconds / natural
            self.stage.wait(end - self.stage.renderer.time)
        narration.end()

    def _play_take(self, take: Take, stretch: float, *, opens: bool) -> None:
        beat = take.beat
        seconds = stretch * take.seconds
        self._say(beat, 0, at_once=opens or seconds < SHORTEST_TO_FADE)
        first = self._open(beat) if opens else 0
        for index, (move, pace) in enumerate(zip(beat.moves[first:], take.paces(first)), first):
            if pace.wait:
                self.stage.wait(stretch * pace.wait)
                seconds -= stretch * pace.wait
            self._say(beat, index)
            for animation in move:
                animation.run_time *= stretch * pace.slowing
            self.stage.play(*move)
            seconds -= self.stage.duration
        if len(beat.moves) in beat.pages and beat.moves:  # the last page has no move of its own
            reading = stretch * (beat.seconds - beat.page_starts[len(beat.moves)])
            self.stage.wait(max(seconds - reading, 0))
            seconds -= self.stage.duration
            self._say(beat, len(beat.moves))
        self.stage.wait(seconds)
        if not self.stage.renderer.moving:
            self._say_all(beat)
        self.stage.end_slide(take.slide)

    def _open(self, beat: Beat) -> int:
        """Start on this beat's own picture, not on what a skipped beat left to be cleared.

        Returns:
            The index of the first move that is left to play.
        """
        moves = beat.moves
        first = 0
        if beat is not self.beats[0] and len(moves) > 1 and _only_clears(moves[0]):
            first = 2
            self._skip(moves[:first])
        return first

    def _pose(self, step: int) -> None:
        """Stop the training beat at `step`."""
        beat = self._reach_training("--step", may_be_untrained=not step)
        for clock in self.stage.training_clocks:
            clock.step = step
        self._say(beat, _first_playback(beat), at_once=True)
        self.stage.end_slide(_slide(beat, beat.name))

    def _step_through(self, steps: Sequence[float]) -> None:
        """A frame at each of the `steps` of training, as one slide. Its caption says how the training ends."""
        training = self._reach_training(f"--format {self.output.kind}")
        for step in steps:
            for clock in self.stage.training_clocks:
                clock.step = step
            self.stage.renderer.emit(self.stage)
        later = self.beats[self.beats.index(training) :]
        result = next((beat for beat in later if beat.name == "result"), None)
        self.stage.end_slide(_slide(result, result.name) if result else Slide(training.name))

    def _reach_training(self, option: str, *, may_be_untrained: bool = False) -> Beat:
        """Skip to the end of the beat that plays the training, and note its clocks. `option` is what needs that."""
        for beat in self.beats:
            self._skip(beat.moves)
            playbacks = [animation for move in beat.moves for animation in move if isinstance(animation, Playback)]
            if beat.name == "train" and playbacks:
                self.stage.training_clocks = [playback.subject for playback in playbacks]
                return beat
            if beat.name == "result" and may_be_untrained:  # hand-set weights have no training beat
                return beat
        raise InputError(f"{option}: the {self.stage.recipe.scene.name} scene plays no training")

    def _say(self, beat: Beat, move: int, *, at_once: bool = False) -> None:
        """Show the page of the caption that goes with the `move` of that index."""
        _, page = max((index, page) for index, page in beat.pages.items() if index <= move)
        self.stage.caption.say(page, at_once=at_once, question=beat.question)

    def _say_all(self, beat: Beat) -> None:
        """Show the whole caption if there is room, since the reader of a still has not seen its earlier pages."""
        if len(beat.pages) > 1 and self.stage.caption.has_room_for(beat.line.caption):
            self.stage.caption.say(beat.line.caption, at_once=True, question=beat.question)

    def _skip(self, moves: Moves) -> None:
        self.stage.renderer.fast_forward = True
        for move in moves:
            self.stage.play(*move)
        self.stage.renderer.fast_forward = False


def recording_names(recipe: Recipe, beats: Sequence[str]) -> list[str]:
    """What the recordings are called for the `beats` with these names, in the scene of `recipe`."""
    return numbered(beats, f"{recipe.part or recipe.scene.name}-")


def _slide(beat: Beat, key: str) -> Slide:
    return Slide(beat.name, key, plain(beat.line.caption), plain(beat.line.narration))


def _first_playback(beat: Beat) -> int:
    """The index of the first move of `beat` that plays training, or else of its end."""
    playing = [any(isinstance(animation, Playback) for animation in move) for move in beat.moves]
    return [*playing, True].index(True)


def _only_clears(move: Sequence[Animation]) -> bool:
    """Whether it fades panels out, and at most changes the heading meanwhile."""
    others = [animation for animation in move if not isinstance(getattr(animation, "subject", None), Heading)]
    return bool(others) and all(getattr(animation, "targets", {}) == {"opacity": 0} for animation in others)
