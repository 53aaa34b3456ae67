"""Plays animations straight into one sink. There are no partial movies, and no cache to replay old footage."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from manim import Scene
from manim.mobject.svg.svg_mobject import SVG_HASH_TO_MOB_MAP
from manim.renderer.cairo_renderer import CairoRenderer

from xorjax.errors import InputError
from xorjax.export.opening import check_destination, open_sink
from xorjax.export.screen import Screen
from xorjax.export.sink import Sink
from xorjax.stage.camera import Camera
from xorjax.system.user_files import replacing


class Renderer(CairoRenderer):
    camera: Camera

    def __init__(self, sink: Sink | None) -> None:
        super().__init__(camera_class=Camera)
        SVG_HASH_TO_MOB_MAP.clear()  # Manim keeps drawings by their file's name, and would miss an edit
        self.sink = sink  # without one, Manim's configuration says where the frames go
        self.own_file = ExitStack()
        self.fast_forward = False  # animations take effect, but take no time
        self.on_frame: Callable[[], Any] = lambda: None
        self.stretch = 1.0  # of every animation's time
        self.frames = self.marked_frames = 0
        self.marked_at = 0.0

    @property
    def moving(self) -> bool:
        """Whether anyone wants the frames between the ends of beats."""
        return (
            self.sink.moving
            if self.sink
            else self.file_writer.output_spec.enabled and not self.file_writer.output_spec.is_still
        )

    def play(self, scene: Scene, *animations: Any, **settings: Any) -> None:
        self.skip_animations = self.fast_forward or not self.moving
        self.update_skipping_status()
        scene.compile_animation_data(*animations, **settings)
        scene.begin_animations()
        start, fps = self.time, self.camera.frame_rate
        duration = 0 if self.fast_forward else scene.duration * self.stretch
        # Rounding the running total keeps every clip at its exact length.
        count = 0 if self.skip_animations else round((start + duration) * fps + 1e-6) - round(start * fps + 1e-6)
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

    def emit(self, scene: Scene) -> None:
        """Send the scene as it stands as the next frame."""
        sink = self.sink or self._open_own_file()
        sink.write(self.camera.redraw([*scene.mobjects, *scene.foreground_mobjects]))
        self.frames += 1
        self.on_frame()

    def mark(self, scene: Scene, name: str, last: bool = False) -> int:
        """End a slide, and return how many frames it had."""
        if self.sink:
            if not self.sink.moving or (not self.frames and (last or self.sink.splits)):
                self.emit(scene)
            self.sink.mark(name)
        count, self.marked_frames, self.marked_at = self.frames - self.marked_frames, self.frames, self.time
        return count

    def scene_finished(self, scene: Scene) -> None:
        writer = self.file_writer
        if not self.sink and writer.output_spec.enabled:
            self.update_frame(scene)
            writer.save_image(self.get_frame())
        elif writer.output_spec.enabled:
            self.own_file.close()
            writer.print_file_ready_message(self.own_path)
            if writer.subcaptions:
                writer.write_subcaption_file()

    def _open_own_file(self) -> Sink:
        writer, camera = self.file_writer, self.camera
        spec = writer.output_spec
        if spec.save_sections:
            raise InputError("xorjax scenes are written as one file, so --save_sections does not apply")
        kind = "frames" if spec.is_image_sequence else spec.format.value
        self.own_path = writer.image_sequence_directory if spec.is_image_sequence else writer.movie_file_path
        screen = Screen(camera.pixel_width, camera.pixel_height, camera.frame_rate, spec.transparent)
        check_destination(kind, self.own_path)
        scratch = self.own_file.enter_context(replacing(self.own_path))
        self.sink = self.own_file.enter_context(open_sink(kind, scratch, screen))
        return self.sink
