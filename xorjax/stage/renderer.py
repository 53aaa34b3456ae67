"""Plays animations straight into one sink. There are no partial movies, and no cache to replay old footage."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from manim import Scene
from manim.mobject.svg.svg_mobject import SVG_HASH_TO_MOB_MAP
from manim.renderer.cairo_renderer import CairoRenderer

from xorjax.export.screen import Screen
from xorjax.export.sink import Sink
from xorjax.paint.strokes import Lettering
from xorjax.stage.camera import Camera
from xorjax.stage.composition import Composition
from xorjax.stage.manim_file import ManimFile
from xorjax.words.text import plain

ROUNDING = 1e-6  # so that a time on half a frame rounds the same way at the end of one play and the start of the next


class Renderer(CairoRenderer):
    """Manim's renderer for a `Stage`.

    Args:
        sink: Where the frames go. Without one, Manim's configuration says.
        camera: What draws them.
    """

    camera: Camera
    opening: Composition  # the first frame, once there is one

    def __init__(self, sink: Sink | None, camera: Camera) -> None:
        super().__init__(camera_class=lambda: camera)  # type: ignore[arg-type]
        SVG_HASH_TO_MOB_MAP.clear()  # Manim keeps drawings by their file's name, and would miss an edit
        self.sink = sink
        self.manim_file: ManimFile | None = None
        self.open_files = ExitStack()
        self.fast_forward = False  # animations take effect, but take no time
        self.on_frame: Callable[[], Any] = lambda: None
        self.stretch = 1.0  # of every animation's time
        self.trims_figures = False  # of the empty space around them
        self.frames = 0
        self.slide_first_frame = 0
        self.slide_start = 0.0  # in seconds

    @property
    def moving(self) -> bool:
        """Whether anyone wants the frames between the ends of slides."""
        if self.sink:
            return self.sink.moving
        output = self.file_writer.output_spec
        return output.enabled and not output.is_still

    def play(self, scene: Scene, *animations: Any, **settings: Any) -> None:
        self.skip_animations = self.fast_forward or not self.moving
        self.update_skipping_status()
        scene.compile_animation_data(*animations, **settings)
        scene.begin_animations()
        start = self.time
        duration = 0 if self.fast_forward else scene.duration * self.stretch
        count = 0 if self.skip_animations else self._frame_at(start + duration) - self._frame_at(start)
        for frame in range(1, count + 1):
            self.time = start + duration * frame / count
            scene.update_to_time(scene.duration * frame / count)
            self.emit(scene)
            if scene.stop_condition and scene.stop_condition():
                break
        if not count:
            self.time = start + duration
            scene.update_to_time(scene.duration)
        for animation in scene.animations or ():
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self.num_plays += 1

    def _frame_at(self, time: float) -> int:
        """Rounding the running total, and not each duration, keeps every clip at its exact length."""
        return round(time * self.camera.frame_rate + ROUNDING)

    def emit(self, scene: Scene) -> None:
        """Send `scene` as it stands as the next frame."""
        sink = self.sink or self._open_manim_file()
        if sink.wants(self.frames):
            if sink.wants_whole(self.frames):
                self.camera.reset()
            sink.write(self.camera.redraw(_mobjects(scene)))
        if sink.wants_figures:
            sink.write_figure(self.camera.figure(trimmed=self.trims_figures))
        if not self.frames:
            self.opening = Composition(self.camera)
        self.frames += 1
        self.on_frame()

    def has_unseen_changes(self, scene: Scene) -> bool:
        """Whether a deck would gain by one more picture of `scene`, as it does after `add` with no animation."""
        if not self.sink or (self.sink.moving and not self.sink.splits):
            return False
        return bool(self.frames or _mobjects(scene)) and self.camera.look_for_changes(_mobjects(scene))

    def texts_in(self, scene: Scene) -> set[str]:
        """All that views have written in `scene` as it stands, in plain form."""
        self.camera.look_for_changes(_mobjects(scene))
        return {plain(stroke.block.text) for stroke in self.camera.strokes if isinstance(stroke, Lettering)}

    def mark(self, scene: Scene, name: str, last: bool = False) -> int:
        """End a slide, and return how many frames it had.

        Args:
            scene: What is playing.
            name: The slide's.
            last: Whether the file would be left empty if this gave it no frame.
        """
        if self.sink:
            needs_first_frame = not self.frames and (last or self.sink.splits)
            if needs_first_frame or not self.sink.moving:
                self.emit(scene)
            self.sink.mark(name)
        count = self.frames - self.slide_first_frame
        self.slide_first_frame = self.frames
        self.slide_start = self.time
        return count

    def scene_finished(self, scene: Any) -> None:
        writer = self.file_writer
        if self.manim_file:
            self.manim_file.finish(scene.slides)
        elif writer.output_spec.enabled:
            self.update_frame(scene)
            writer.save_image(self.get_frame())

    def _open_manim_file(self) -> Sink:
        camera = self.camera
        transparent = self.file_writer.output_spec.transparent
        screen = Screen(camera.pixel_width, camera.pixel_height, camera.frame_rate, transparent)
        self.manim_file = ManimFile(self.file_writer, screen, self.open_files)
        self.sink = self.manim_file.sink
        return self.sink


def _mobjects(scene: Scene) -> list[Any]:
    return [*scene.mobjects, *scene.foreground_mobjects]
